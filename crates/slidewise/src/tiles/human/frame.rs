//! The unsolved part of the board, turned so that the line to fill next is its top row.

use crate::grid::{Cell, Direction, Size};

#[derive(Clone, Copy, Debug)]
pub(super) struct WorkFrame {
    pub size: Size,
    /// Where the frame's top left cell lies on the board.
    corner: Cell,
    /// What each of the frame's directions is on the board.
    directions: [Direction; 4],
}

impl WorkFrame {
    pub fn whole(size: Size) -> Self {
        Self { size, corner: Cell::new(0, 0), directions: Direction::ALL }
    }

    pub fn direction_on_board(&self, direction: Direction) -> Direction {
        self.directions[direction as usize]
    }

    pub fn on_board(&self, cell: Cell) -> Cell {
        let [down, right] =
            [Direction::Down, Direction::Right].map(|way| self.direction_on_board(way).delta());
        let (row, column) = (cell.row as isize, cell.column as isize);
        self.corner.shifted((row * down.0 + column * right.0, row * down.1 + column * right.1))
    }

    /// The frame's name for one of the board's cells within it.
    pub fn locate(&self, cell: Cell) -> Cell {
        let (rows, columns) = (cell.row.abs_diff(self.corner.row), cell.column.abs_diff(self.corner.column));
        if self.is_transposed() { Cell::new(columns, rows) } else { Cell::new(rows, columns) }
    }

    pub fn is_transposed(&self) -> bool {
        !self.direction_on_board(Direction::Down).is_vertical()
    }

    pub fn transposed(self) -> Self {
        let [up, down, left, right] = self.directions;
        let size = Size::new(self.size.columns, self.size.rows);
        Self { size, directions: [left, right, up, down], ..self }
    }

    pub fn upside_down(self) -> Self {
        let [up, down, left, right] = self.directions;
        let corner = self.on_board(Cell::new(self.size.rows - 1, 0));
        Self { corner, directions: [down, up, left, right], ..self }
    }

    pub fn without_top_row(self) -> Self {
        let size = Size::new(self.size.rows - 1, self.size.columns);
        Self { size, corner: self.on_board(Cell::new(1, 0)), ..self }
    }
}
