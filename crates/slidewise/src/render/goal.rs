//! The goal, for a picture whose board does not tell it.

use crate::{
    blocks::{BlockGame, BlockGoal},
    game::{Family, Game},
    settings::Match,
    tiles::{Layout, TileGoal},
};

/// Stands on a cell of a goal that any tile may fill.
pub(super) const ANY_TILE: &str = "?";

pub(super) struct Goal {
    pub caption: &'static str,
    /// The label on each cell, unless the caption says it all.
    pub cells: Option<Vec<String>>,
}

impl Goal {
    /// `None` for a usual goal: numbers in order, an exit, one block to the bottom centre, or no gems left.
    pub fn of(game: &Game) -> Option<Self> {
        match &game.family {
            Family::Tiles(game) if Layout::of(game) == Some(Layout::Standard) => None,
            Family::Tiles(game) => Some(match &game.goal {
                TileGoal::Magic(_) => {
                    Self { caption: "Goal: every row, column and diagonal has the same sum", cells: None }
                }
                TileGoal::Pattern(pattern) => {
                    let label =
                        |tile: &Option<_>| tile.map_or(ANY_TILE, |tile| &game.labels[tile as usize]).into();
                    Self { caption: "Goal", cells: Some(pattern.iter().map(label).collect()) }
                }
            }),
            Family::Blocks(game) => Self::of_blocks(game),
            Family::Gems(_) => None,
        }
    }

    fn of_blocks(game: &BlockGame) -> Option<Self> {
        let BlockGoal::Places { places, matching } = &game.goal else { return None };
        let mut cells = vec![String::new(); game.size.area()];
        if *matching == Match::Shape {
            return Some(Self { caption: "Goal, by shape", cells: Some(cells) });
        }
        for place in places {
            place
                .shape
                .at(place.corner)
                .for_each(|cell| cells[game.size.index(cell)].clone_from(&place.label));
        }
        game.place_at_bottom_centre().is_none().then_some(Self { caption: "Goal", cells: Some(cells) })
    }
}
