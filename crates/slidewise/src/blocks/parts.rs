//! What a block puzzle is made of.

use crate::{
    grid::{Cell, Direction, Size},
    settings::{Axis, Match, Side},
};

pub(crate) const MAX_SIDE: usize = 32;
pub(crate) const MAX_PIECES: usize = 255;

/// What a cell is, whatever stands on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    Floor,
    Wall,
    Gate,
}

/// Cells in reading order, counted from the top left corner of the box around them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Shape {
    pub cells: Vec<Cell>,
    pub size: Size,
}

impl Shape {
    /// The corner and the shape of some cells, given in reading order.
    pub fn of(mut cells: Vec<Cell>) -> (Cell, Self) {
        let left = cells.iter().map(|cell| cell.column).min().unwrap_or(0);
        let corner = Cell::new(cells.first().map_or(0, |cell| cell.row), left);
        let mut size = Size::new(0, 0);
        for cell in &mut cells {
            *cell = Cell::new(cell.row - corner.row, cell.column - corner.column);
            size = Size::new(cell.row + 1, size.columns.max(cell.column + 1));
        }
        (corner, Self { cells, size })
    }

    pub fn covers(&self, corner: Cell, cell: Cell) -> bool {
        let inside = cell.row.checked_sub(corner.row).zip(cell.column.checked_sub(corner.column));
        inside.is_some_and(|(row, column)| self.cells.binary_search(&Cell::new(row, column)).is_ok())
    }

    pub fn at(&self, corner: Cell) -> impl Iterator<Item = Cell> + Clone {
        self.cells.iter().map(move |cell| Cell::new(corner.row + cell.row, corner.column + cell.column))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub label: String,
    pub shape: Shape,
    /// The way its lane runs, if it has one.
    pub axis: Option<Axis>,
    pub fixed: bool,
    /// The goal names it, so it may cross gates.
    pub named: bool,
}

impl Piece {
    pub fn may_go(&self, direction: Direction) -> bool {
        !self.fixed && self.axis.is_none_or(|axis| (axis == Axis::Vertical) == direction.is_vertical())
    }

    pub fn may_stand_on(&self, ground: Ground) -> bool {
        ground == Ground::Floor || (ground == Ground::Gate && self.named)
    }
}

/// A piece as the goal draws it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub label: String,
    pub shape: Shape,
    pub corner: Cell,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BlockGoal {
    Nothing,
    Exit { target: usize, side: Side },
    Places { places: Vec<Place>, matching: Match },
}
