//! A game in words, so that a misreading cannot go unseen.

use std::fmt;

use super::{Family, Game};
use crate::{
    blocks::{self, BlockGame},
    settings::Movement,
    text::printable,
    tiles::{self, Layout, SubGoal, Tile, TileGame},
};

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.describe(f)?;
        self.notes.iter().try_for_each(|note| write!(f, "; {}", printable(note)))
    }
}

impl Game {
    /// The note that goes with "unsolvable", which is true only of the goal and the rules that were assumed.
    pub(crate) fn custom(&self) -> Option<String> {
        self.is_customary.then(|| format!("by custom, took it for {}", fmt::from_fn(|f| self.describe(f))))
    }

    fn describe(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.size(), self.kind())?;
        match &self.family {
            Family::Tiles(game) => match (&game.goal, Layout::of(game)) {
                (tiles::TileGoal::Magic(_), _) => write!(f, ", to the magic goal"),
                (_, Some(layout)) => write!(f, ", to the {layout} goal"),
                (tiles::TileGoal::Pattern(pattern), None) => match part_of(game, pattern) {
                    Some(part) => write!(f, ", to the {part} goal"),
                    None => write!(f, ", to the given goal"),
                },
            },
            Family::Blocks(game) => {
                let how = if game.movement == Movement::Lanes { "in lanes" } else { "moving freely" };
                write!(f, " {how}, {}", printable(&aim(game)))
            }
            Family::Gems(game) => write!(f, ", by the {} rules", game.rules),
        }
    }
}

/// The part of the standard layout that this goal is, if any.
fn part_of(game: &TileGame, pattern: &[Option<Tile>]) -> Option<SubGoal> {
    let whole = Layout::Standard.tiles(game.size);
    let is_numbered = game.labels.iter().enumerate().all(|(tile, label)| label.parse() == Ok(tile));
    let matches = |part: &SubGoal| {
        part.of(game.size, whole.iter().copied().map(Some)).is_some_and(|goal| goal == pattern)
    };
    (is_numbered && pattern.contains(&None)).then(|| SubGoal::all(game.size).find(matches))?
}

fn aim(game: &BlockGame) -> String {
    match &game.goal {
        blocks::BlockGoal::Nothing => "with no goal".into(),
        &blocks::BlockGoal::Exit { target, side } => {
            format!("{} to the {side} edge", game.pieces[target].label)
        }
        blocks::BlockGoal::Places { .. } => match game.place_at_bottom_centre() {
            Some(only) => format!("{} to the bottom centre", only.label),
            None => "to the given goal".into(),
        },
    }
}
