//! The `slide` metric, seen as a walk between lines.
//!
//! Sliding along the blank's row changes neither that row's number nor the order of the tiles when
//! read row by row. So all boards one such slide apart share one *line state*: a line, and a sequence
//! of tiles. The same holds for columns. A shortest solution uses rows and columns by turns, so a move
//! leads from a row's line state to a column's, or back.

use crate::{
    grid::{Cell, Size},
    tiles::pdb::MAX_CELLS,
};

/// Rows are numbered first, then columns.
#[derive(Clone, Copy)]
pub(crate) struct GridLines(pub Size);

impl GridLines {
    pub fn count(self) -> usize {
        self.0.rows + self.0.columns
    }

    pub fn is_row(self, line: usize) -> bool {
        line < self.0.rows
    }

    pub fn through(self, cell: usize) -> [usize; 2] {
        let Cell { row, column } = self.0.cell(cell);
        [row, self.0.rows + column]
    }

    /// The lines that cross this one.
    pub fn across(self, line: usize) -> std::ops::Range<usize> {
        if self.is_row(line) { self.0.rows..self.count() } else { 0..self.0.rows }
    }

    /// On a square board, the row for a column, or the column for a row.
    pub fn transposed(self, line: usize) -> usize {
        (line + self.0.rows) % self.count()
    }

    pub fn crossing(self, line: usize, other: usize) -> usize {
        self.0.index(Cell::new(line.min(other), line.max(other) - self.0.rows))
    }

    /// The cells in the order of this line's sequence.
    pub fn reading(self, line: usize, blank: usize) -> impl Iterator<Item = usize> {
        let (size, is_row) = (self.0, self.is_row(line));
        let cell = move |place: usize| {
            if is_row { place } else { place % size.rows * size.columns + place / size.rows }
        };
        (0..size.area()).map(cell).filter(move |&cell| cell != blank)
    }

    /// For each place of the sequence after a move from `line` to `next`, the place that it had before.
    pub fn shuffle(self, line: usize, next: usize) -> [u8; MAX_CELLS] {
        let blank = self.crossing(line, next);
        let (mut before, mut shuffle) = ([0; MAX_CELLS], [0; MAX_CELLS]);
        (0..).zip(self.reading(line, blank)).for_each(|(place, cell)| before[cell] = place);
        shuffle.iter_mut().zip(self.reading(next, blank)).for_each(|(place, cell)| *place = before[cell]);
        shuffle
    }
}
