//! Sets of cells, and the reflections and rotations that let one table serve many goals and groups.

use crate::grid::{Cell, Direction, Size};

/// Larger boards have no tables.
pub(crate) const MAX_CELLS: usize = 25;

/// A set of cells, one bit each in reading order.
pub(crate) type CellSet = u32;

pub(crate) fn cells_of(mut set: CellSet) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = set.trailing_zeros() as usize;
        set = set.checked_sub(1)? & set;
        Some(cell)
    })
}

/// Flips a board of size `from`, then perhaps transposes it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Symmetry {
    from: Size,
    flip_rows: bool,
    flip_columns: bool,
    transpose: bool,
}

impl Symmetry {
    pub fn identity(from: Size) -> Self {
        Self { from, flip_rows: false, flip_columns: false, transpose: false }
    }

    /// All eight, the identity first.
    pub fn all(from: Size) -> impl Iterator<Item = Self> + Clone {
        (0..8).map(move |bits| Self {
            from,
            transpose: bits & 1 != 0,
            flip_rows: bits & 2 != 0,
            flip_columns: bits & 4 != 0,
        })
    }

    /// Those that keep the size.
    pub fn within(size: Size) -> impl Iterator<Item = Self> + Clone {
        Self::all(size).filter(move |symmetry| symmetry.size() == size)
    }

    /// The reflection in the main diagonal, if the board is square.
    pub fn transposition(size: Size) -> Option<Self> {
        Self::within(size).find(|symmetry| symmetry.transpose)
    }

    pub fn size(self) -> Size {
        if self.transpose { Size::new(self.from.columns, self.from.rows) } else { self.from }
    }

    pub fn cell(self, index: usize) -> usize {
        let Cell { mut row, mut column } = self.from.cell(index);
        if self.flip_rows {
            row = self.from.rows - 1 - row;
        }
        if self.flip_columns {
            column = self.from.columns - 1 - column;
        }
        self.size().index(if self.transpose { Cell::new(column, row) } else { Cell::new(row, column) })
    }

    pub fn direction(self, direction: Direction) -> Direction {
        let is_flipped = if direction.is_vertical() { self.flip_rows } else { self.flip_columns };
        Direction::ALL[direction as usize ^ usize::from(is_flipped) ^ (2 * usize::from(self.transpose))]
    }

    pub fn set(self, set: CellSet) -> CellSet {
        cells_of(set).fold(0, |image, cell| image | 1 << self.cell(cell))
    }

    pub fn inverse(self) -> Self {
        let (flip_rows, flip_columns) = if self.transpose {
            (self.flip_columns, self.flip_rows)
        } else {
            (self.flip_rows, self.flip_columns)
        };
        Self { from: self.size(), flip_rows, flip_columns, transpose: self.transpose }
    }
}
