//! What names a pattern database, and how large it is.

use std::fmt;

use super::cohorts::Masks;
use crate::{
    grid::Size,
    search::{choose, factorial},
    tiles::pdb::{CellSet, Symmetry},
};

/// Names a table. Groups that are images of one another have one key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct PatternKey {
    pub size: Size,
    pub homes: CellSet,
    /// The first cell of the blank's region at the goal.
    pub blank: usize,
}

impl PatternKey {
    /// The key for a group, and the symmetry that takes the board into that table's frame.
    pub fn of(size: Size, homes: CellSet, blank_home: usize) -> (Self, Symmetry) {
        let region = Masks::new(size).flood(homes, 1 << blank_home);
        let image = |symmetry: Symmetry| {
            let (homes, blank) = (symmetry.set(homes), symmetry.set(region).trailing_zeros() as usize);
            (Self { size, homes, blank }, symmetry)
        };
        Symmetry::within(size).map(image).min_by_key(|&(key, _)| key).expect("the identity keeps the size")
    }

    pub fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }

    /// The ways to place the tiles.
    pub fn placements(self) -> u64 {
        choose(self.size.area(), self.tiles()) as u64 * factorial(self.tiles())
    }

    /// An estimate: the denser the tiles, the more regions they cut off.
    fn cohorts(self) -> u64 {
        let sets = choose(self.size.area(), self.tiles()) as u64;
        sets + sets * 7 * (self.tiles() as u64).pow(2) / (self.size.area() as u64).pow(2)
    }

    pub fn bytes(self) -> u64 {
        8 * self.stride() as u64 * self.cohorts()
    }

    /// What the [`Edges`](super::Edges) take that all tables of its size and number of tiles share.
    pub fn edges_bytes(self) -> u64 {
        self.cohorts() * (16 * self.tiles() as u64 + 12) + 70 * factorial(self.tiles())
    }

    /// The nanoseconds that making them takes.
    pub fn edges_cost(self) -> u64 {
        self.edges_bytes()
    }

    /// The 64-bit words that hold one cohort's bits.
    pub fn stride(self) -> usize {
        factorial(self.tiles()).div_ceil(64) as usize
    }
}

impl fmt::Display for PatternKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "step-{}-{:07x}-{}", self.size, self.homes, self.blank)
    }
}
