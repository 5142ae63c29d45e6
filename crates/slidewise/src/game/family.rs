//! The three families behind one type.

use crate::{
    blocks::BlockGame,
    gems::GemGame,
    moves::{Move, Moves, Notation},
    rules::{EventLog, IllegalMove, Rules, Violation},
    tiles::TileGame,
};

/// One family's rules, whose start is the position on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Tiles(TileGame),
    Blocks(BlockGame),
    Gems(GemGame),
}

/// Evaluates `$body` with `$rules` bound to the family's own game, which implements [`Rules`].
macro_rules! with_rules {
    ($family:expr, $rules:ident => $body:expr) => {
        match $family {
            $crate::game::Family::Tiles($rules) => $body,
            $crate::game::Family::Blocks($rules) => $body,
            $crate::game::Family::Gems($rules) => $body,
        }
    };
}
pub(crate) use with_rules;

impl From<TileGame> for Family {
    fn from(game: TileGame) -> Self {
        Self::Tiles(game)
    }
}

impl From<BlockGame> for Family {
    fn from(game: BlockGame) -> Self {
        Self::Blocks(game)
    }
}

impl From<GemGame> for Family {
    fn from(game: GemGame) -> Self {
        Self::Gems(game)
    }
}

/// Makes the position after the move the start.
pub(super) fn advance<R: Rules>(rules: &mut R, next: &Move, log: &mut EventLog) -> Result<(), IllegalMove> {
    let next = R::own(next).ok_or_else(|| Violation::other_kind(R::KIND))?;
    let mut position = std::mem::take(rules.start_mut());
    let played = rules.play(&mut position, next, log);
    *rules.start_mut() = position;
    played
}

/// `None` if a move is of another family.
pub(super) fn notate<R: Rules>(rules: &R, moves: &[Move], notation: Notation) -> Option<Moves> {
    let own = moves.iter().map(|next| R::own(next).cloned()).collect::<Option<_>>()?;
    Some(rules.notate(own, notation))
}
