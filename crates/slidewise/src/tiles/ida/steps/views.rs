//! The views of one end of a puzzle, made ready for a search from the other.
//!
//! Both ends name a tile by its home in the goal, so each can follow the other's views.

use crate::{
    grid::{Direction, Size},
    tiles::pdb::{AdditivePdb, Placement, TileSteps},
};

/// The start or the goal.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub size: Size,
    /// The tile on each cell.
    pub tiles: [u8; 32],
    pub blank: usize,
}

impl End {
    pub fn cell_of(&self, tile: usize) -> usize {
        self.tiles.iter().position(|&other| usize::from(other) == tile).expect("it is on the board")
    }
}

/// Some tiles, and the table that knows their distance from an end.
pub(super) struct Group<'a> {
    pub table: &'a AdditivePdb,
    pub unpacked: Option<&'a [u8]>,
    /// The table's name for each cell and each direction.
    pub frame: [u8; 32],
    pub directions: [Direction; 4],
    /// In the table's order.
    pub tiles: Vec<usize>,
}

impl<'a> Group<'a> {
    fn cells(&self, end: &End) -> impl Iterator<Item = u8> {
        self.tiles.iter().map(|&tile| self.frame[end.cell_of(tile)])
    }

    pub fn place(&self, end: &End) -> Placement {
        self.table.place(&Vec::from_iter(self.cells(end)), self.frame[end.blank].into())
    }

    /// Each tile, and its way through the table.
    pub fn members(&self) -> impl Iterator<Item = (usize, TileSteps<'a>)> {
        self.tiles
            .iter()
            .enumerate()
            .map(|(place, &tile)| (tile, self.table.steps_of(place, self.directions)))
    }

    /// Names the placement in the cache of entries.
    pub fn code(&self, end: &End) -> u32 {
        self.cells(end).fold(0, |code, cell| code * end.size.area() as u32 + u32::from(cell))
    }
}

/// One partition of the tiles. Its groups' distances add up.
pub(super) struct View<'a> {
    /// Its number among the partitions.
    pub number: usize,
    pub groups: Vec<Group<'a>>,
    /// At the other end.
    pub placements: Vec<Placement>,
}

impl View<'_> {
    /// From one end to the other.
    pub fn distance(&self) -> usize {
        self.placements.iter().map(|placement| placement.distance()).sum()
    }
}
