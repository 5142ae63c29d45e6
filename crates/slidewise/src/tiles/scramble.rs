//! A puzzle of distinct tiles, with its labels taken away.

use super::{TileGame, TileGoal};
use crate::{grid::Size, search::inversions};

/// Each tile is named by its home: the index of the cell where the goal wants it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Scramble {
    pub size: Size,
    /// The home of what stands on each cell, the blank included.
    pub homes: Vec<u32>,
    /// The index of the blank's cell.
    pub blank: usize,
}

impl Scramble {
    /// `None` unless the goal names every cell and no two tiles are equal.
    pub fn of(game: &TileGame) -> Option<Self> {
        let TileGoal::Pattern(pattern) = &game.goal else { return None };
        let mut home_of = vec![None; game.labels.len()];
        for (home, tile) in (0..).zip(pattern) {
            if home_of[(*tile)? as usize].replace(home).is_some() {
                return None;
            }
        }
        let homes = game.start.tiles.iter().map(|&tile| home_of[tile as usize]).collect::<Option<_>>()?;
        Some(Self { size: game.size, homes, blank: game.size.index(game.start.blank) })
    }

    pub fn blank_home(&self) -> usize {
        self.homes[self.blank] as usize
    }

    /// `homes` for a board that is small enough to have tables.
    pub fn home_bytes(&self) -> [u8; 32] {
        std::array::from_fn(|cell| self.homes.get(cell).map_or(0, |&home| home as u8))
    }

    /// The cell of what has each home.
    pub fn places(&self) -> Vec<u32> {
        let mut places = vec![0; self.homes.len()];
        (0..).zip(&self.homes).for_each(|(cell, &home)| places[home as usize] = cell);
        places
    }

    /// The tiles' Manhattan distances from their homes, added up.
    pub fn distance(&self) -> usize {
        let tiles = (0..self.homes.len()).filter(|&cell| cell != self.blank);
        let distance = |cell| self.size.cell(cell).distance(self.size.cell(self.homes[cell] as usize));
        tiles.map(distance).fold(0, usize::saturating_add)
    }

    pub fn is_solvable(&self) -> bool {
        if self.size.is_corridor() {
            // In a corridor no tile can pass another.
            return self.homes.iter().filter(|&&home| home != self.homes[self.blank]).is_sorted();
        }
        // Each step is one swap and moves the blank by one, so the two parities change together.
        let blank_distance = self.size.cell(self.blank).distance(self.size.cell(self.blank_home()));
        inversions(self.homes.iter().copied(), self.homes.len()) % 2 == blank_distance as u64 % 2
    }
}
