//! A dense network that sees the whole board, and corrects what the convolution misses on small ones.
//!
//! Each tile on each cell has a vector, and a position sums its tiles' vectors, so a step changes the
//! sums by two of them.

use bytemuck::Zeroable;

use super::units::Units;
use crate::{
    grid::{Cell, Size},
    tiles::Scramble,
};

pub(super) const UNITS: usize = 64;
/// The board that the weights are for. The blank's home is its last cell.
pub(super) const SQUARE: Size = Size::new(7, 7);
const AREA: usize = SQUARE.area();

/// A signed byte by tile, cell and unit.
pub(super) type Weights = [u8; AREA * AREA * UNITS];
pub(super) type Sums = Units<UNITS>;

/// The weights, arranged for one board.
pub(super) struct Dense {
    area: usize,
    /// By tile and cell.
    vectors: Vec<Sums>,
    pub start: Sums,
}

/// Lays a board into the last corner of the square, as if the rest of that were solved.
pub(super) struct Inlay {
    cells: Vec<usize>,
}

impl Inlay {
    /// `None` unless the board fits, and its blank belongs in a corner.
    pub fn new(scramble: &Scramble, is_transposed: bool) -> Option<Self> {
        let (size, home) = (scramble.size, scramble.size.cell(scramble.blank_home()));
        let is_corner =
            [0, size.rows - 1].contains(&home.row) && [0, size.columns - 1].contains(&home.column);
        let lay = |cell: Cell| {
            let (up, left) = (cell.row.abs_diff(home.row), cell.column.abs_diff(home.column));
            AREA - 1 - SQUARE.index(if is_transposed { Cell::new(left, up) } else { Cell::new(up, left) })
        };
        let fits = is_corner && size.rows.max(size.columns) <= SQUARE.rows;
        fits.then(|| Self { cells: size.cells().map(lay).collect() })
    }

    /// The tile on each cell of the square.
    pub fn tiles(&self, homes: &[u32]) -> [u8; AREA] {
        let mut tiles = std::array::from_fn(|cell| cell as u8);
        self.cells.iter().zip(homes).for_each(|(&cell, &tile)| tiles[cell] = self.cells[tile as usize] as u8);
        tiles
    }
}

impl Dense {
    pub fn most_bytes(size: Size) -> usize {
        if size.area() <= AREA { size.area().pow(2) * size_of::<Sums>() } else { 0 }
    }

    pub fn new(weights: &Weights, scramble: &Scramble, is_transposed: bool) -> Option<Self> {
        let inlay = Inlay::new(scramble, is_transposed)?;
        let vector = |tile: usize, cell: usize| Sums::from_bytes(&weights.as_chunks().0[tile * AREA + cell]);
        let add =
            |sums: Sums, (cell, tile): (usize, u8)| sums.moved(&Sums::zeroed(), &vector(tile.into(), cell));
        let start = inlay.tiles(&scramble.homes).into_iter().enumerate().fold(Sums::zeroed(), add);
        let mut vectors = Vec::with_capacity(inlay.cells.len().pow(2));
        for &tile in &inlay.cells {
            // The blank goes where the tile came from, so its vectors fold into the tiles'.
            let folded = |&cell: &usize| vector(tile, cell).moved(&vector(AREA - 1, cell), &Sums::zeroed());
            vectors.extend(inlay.cells.iter().map(folded));
        }
        Some(Self { area: inlay.cells.len(), vectors, start })
    }

    #[inline(always)]
    pub fn after(&self, sums: &Sums, tile: usize, from: usize, to: usize) -> Sums {
        sums.moved(&self.vectors[tile * self.area + from], &self.vectors[tile * self.area + to])
    }
}
