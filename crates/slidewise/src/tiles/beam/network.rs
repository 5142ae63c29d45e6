//! A small network that corrects the heuristic on boards whose blank belongs in a corner.
//!
//! Each tile on each cell has a vector, and a position sums its tiles' vectors, so a step changes the
//! sums by two of them. The output adds the positive sums of the first half and subtracts those of the second.

use bytemuck::{Pod, Zeroable};

use crate::{
    grid::{Cell, Size},
    tiles::Scramble,
};

pub(super) const UNITS: usize = 64;
/// What a weight of 1 is worth in the heuristic's units.
pub(super) const QUANTUM: f32 = 1.0 / 64.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Sums([i16; UNITS]);

/// The weights for a square board with the blank's home last: a signed byte by tile, cell and unit.
#[derive(Clone, Copy)]
pub(super) struct Weights<'a> {
    pub side: usize,
    pub bytes: &'a [u8],
}

const TRAINED: [Weights<'static>; 3] = [
    Weights { side: 5, bytes: include_bytes!("weights/5x5.bin") },
    Weights { side: 6, bytes: include_bytes!("weights/6x6.bin") },
    Weights { side: 7, bytes: include_bytes!("weights/7x7.bin") },
];

impl Weights<'static> {
    /// The smallest network that has room for the board, if the blank's home is a corner.
    pub fn of(scramble: &Scramble) -> Option<Self> {
        let (Size { rows, columns }, home) = (scramble.size, scramble.size.cell(scramble.blank_home()));
        let is_corner = [0, rows - 1].contains(&home.row) && [0, columns - 1].contains(&home.column);
        TRAINED.into_iter().find(|weights| is_corner && weights.side >= rows.max(columns))
    }
}

/// The weights, arranged for one board.
pub(super) struct Network {
    area: usize,
    /// By tile and cell.
    vectors: Vec<Sums>,
    pub start: Sums,
}

impl Network {
    /// Lays the board into the network's last corner, as if the rest of that were solved.
    pub fn new(weights: Weights<'_>, scramble: &Scramble, is_transposed: bool) -> Self {
        let (size, square) = (scramble.size, Size::new(weights.side, weights.side));
        let (home, last) = (size.cell(scramble.blank_home()), weights.side - 1);
        let lay = |cell: Cell| {
            let (row, column) =
                (last - cell.row.abs_diff(home.row), last - cell.column.abs_diff(home.column));
            square.index(if is_transposed { Cell::new(column, row) } else { Cell::new(row, column) })
        };
        let laid: Vec<usize> = size.cells().map(lay).collect();
        let vector = |tile: usize, cell: usize| {
            let bytes = &weights.bytes[(tile * square.area() + cell) * UNITS..][..UNITS];
            Sums(std::array::from_fn(|unit| bytes[unit].cast_signed().into()))
        };
        let mut tiles: Vec<usize> = (0..square.area()).collect();
        laid.iter().zip(&scramble.homes).for_each(|(&cell, &tile)| tiles[cell] = laid[tile as usize]);
        let add = |sums: Sums, (cell, &tile)| sums.moved(&Sums::zeroed(), &vector(tile, cell));
        // The blank goes where the tile came from, so its vectors fold into the tiles'.
        let folded = |tile, cell| vector(tile, cell).moved(&vector(square.area() - 1, cell), &Sums::zeroed());
        Self {
            area: size.area(),
            vectors: laid.iter().flat_map(|&tile| laid.iter().map(move |&cell| folded(tile, cell))).collect(),
            start: tiles.iter().enumerate().fold(Sums::zeroed(), add),
        }
    }

    #[inline(always)]
    pub fn after(&self, sums: &Sums, tile: usize, from: usize, to: usize) -> Sums {
        sums.moved(&self.vectors[tile * self.area + from], &self.vectors[tile * self.area + to])
    }
}

impl Sums {
    #[inline(always)]
    fn moved(mut self, from: &Self, to: &Self) -> Self {
        for unit in 0..UNITS {
            self.0[unit] = self.0[unit].wrapping_sub(from.0[unit]).wrapping_add(to.0[unit]);
        }
        self
    }

    #[inline(always)]
    pub fn output(&self) -> f32 {
        let mut total = 0i16;
        for unit in 0..UNITS / 2 {
            total = total.wrapping_add(self.0[unit].max(0).wrapping_sub(self.0[UNITS / 2 + unit].max(0)));
        }
        f32::from(total) * QUANTUM
    }
}
