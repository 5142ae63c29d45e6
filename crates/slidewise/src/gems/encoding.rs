//! Which code stands for which gem, and which bit for which cell.

use itertools::Itertools;

use super::{BOMB, EMPTY, GemGame, SKULL, STONE};
use crate::{
    grid::{Cell, Size},
    settings::RuleSet,
};

/// How one game's boards are packed, whatever the width of the words.
pub(super) struct Encoding {
    pub size: Size,
    pub height: usize,
    /// What each code stands for.
    pub gems: Vec<char>,
    pub rules: RuleSet,
    pub has_bombs: bool,
}

impl Encoding {
    pub fn of(game: &GemGame) -> Self {
        let has_bombs = game.start.iter().any(|&gem| game.is_bomb(gem));
        let first_codes: &[char] = if has_bombs { &[EMPTY, STONE, SKULL, BOMB] } else { &[EMPTY, STONE] };
        let gems = first_codes.iter().chain(game.start.iter().dedup()).copied().unique().collect();
        let first = game.start.iter().position(|&gem| gem != EMPTY);
        let tallest = first.map_or(1, |index| game.size.rows - game.size.cell(index).row);
        // Lifting a gem above every pile changes nothing, unless runs are waiting for the first swap.
        let needs_headroom = tallest < game.size.rows && game.has_runs(&game.start);
        let height = tallest + usize::from(needs_headroom);
        Self { size: game.size, height, gems, rules: game.rules, has_bombs }
    }

    pub fn cells(&self) -> usize {
        self.height * self.size.columns
    }

    pub fn codes(&self) -> usize {
        self.gems.len()
    }

    pub fn cell(&self, index: usize) -> Cell {
        Cell::new(self.size.rows - 1 - index % self.height, index / self.height)
    }
}
