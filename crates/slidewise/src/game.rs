//! The three families behind one type.

use crate::{
    blocks, gems,
    grid::Size,
    puzzle::{Kind, Metric},
    rules::Rules,
    tiles,
};

/// A checked puzzle of any family.
#[derive(Clone, Debug)]
pub(crate) enum Game {
    Tiles(tiles::TileGame),
    Blocks(blocks::BlockGame),
    Gems(gems::GemGame),
}

/// Evaluates `$body` with `$rules` bound to the family's own game, which implements [`Rules`].
macro_rules! with_rules {
    ($game:expr, $rules:ident => $body:expr) => {
        match $game {
            $crate::game::Game::Tiles($rules) => $body,
            $crate::game::Game::Blocks($rules) => $body,
            $crate::game::Game::Gems($rules) => $body,
        }
    };
}
pub(crate) use with_rules;

impl Game {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Tiles(_) => Kind::Tiles,
            Self::Blocks(_) => Kind::Blocks,
            Self::Gems(_) => Kind::Gems,
        }
    }

    pub fn size(&self) -> Size {
        with_rules!(self, rules => rules.size())
    }

    pub fn metric(&self) -> Metric {
        with_rules!(self, rules => rules.metric())
    }
}
