//! Sizes, cells and directions.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// The size of a board, written `ROWSxCOLUMNS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Size {
    /// The height.
    pub rows: usize,
    /// The width.
    pub columns: usize,
}

impl Size {
    /// A size from its height and width.
    pub const fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns }
    }

    /// The square that has this many cells.
    pub(crate) fn square(area: usize) -> Option<Self> {
        Some(Self::new(area.isqrt(), area.isqrt())).filter(|size| size.area() == area)
    }

    pub(crate) const fn area(self) -> usize {
        self.rows * self.columns
    }

    /// Whether this is a single row or column.
    pub(crate) const fn is_corridor(self) -> bool {
        self.rows == 1 || self.columns == 1
    }

    /// The cell's number in reading order.
    pub(crate) const fn index(self, cell: Cell) -> usize {
        cell.row * self.columns + cell.column
    }

    pub(crate) const fn cell(self, index: usize) -> Cell {
        Cell::new(index / self.columns, index % self.columns)
    }

    pub(crate) const fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.column < self.columns
    }

    /// Every cell, in reading order.
    pub(crate) fn cells(self) -> impl DoubleEndedIterator<Item = Cell> + Clone {
        (0..self.area()).map(move |index| self.cell(index))
    }

    /// How a step changes a cell's index.
    pub(crate) const fn stride(self, direction: Direction) -> isize {
        let (down, right) = direction.delta();
        down * self.columns as isize + right
    }

    /// The neighbouring cell, unless it lies off the board.
    pub(crate) fn step(self, cell: Cell, direction: Direction) -> Option<Cell> {
        let (down, right) = direction.delta();
        let next = Cell::new(cell.row.checked_add_signed(down)?, cell.column.checked_add_signed(right)?);
        self.contains(next).then_some(next)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // Sides of 16 bits keep the area within a 32-bit `usize`.
        let side = |text: &str| text.trim().parse::<u16>().ok().filter(|&n| n > 0).map(usize::from);
        text.split_once(['x', 'X', '×'])
            .and_then(|(rows, columns)| Some(Self::new(side(rows)?, side(columns)?)))
            .ok_or_else(|| format!("{text:?} is not a size: write ROWSxCOLUMNS, such as 3x4"))
    }
}

impl TryFrom<String> for Size {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Size> for String {
    fn from(size: Size) -> Self {
        size.to_string()
    }
}

/// A place on a board, counted from 0 at the top left. Its text, for people, counts from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Cell {
    /// Counted from the top.
    pub row: usize,
    /// Counted from the left.
    pub column: usize,
}

impl Cell {
    /// A cell from its row and column.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The cell so many rows down and columns right. Past the top or the left it wraps round, off any board.
    pub(crate) const fn shifted(self, (down, right): (isize, isize)) -> Self {
        Self::new(self.row.wrapping_add_signed(down), self.column.wrapping_add_signed(right))
    }

    /// The Manhattan distance.
    pub(crate) const fn distance(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column)
    }

    /// The way to another cell of the same row or column.
    pub(crate) fn direction_to(self, other: Self) -> Direction {
        match (self.row == other.row, other < self) {
            (true, true) => Direction::Left,
            (true, false) => Direction::Right,
            (false, true) => Direction::Up,
            (false, false) => Direction::Down,
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row + 1, self.column + 1)
    }
}

/// The way that a piece goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Direction {
    /// `U`
    #[serde(rename = "U")]
    Up,
    /// `D`
    #[serde(rename = "D")]
    Down,
    /// `L`
    #[serde(rename = "L")]
    Left,
    /// `R`
    #[serde(rename = "R")]
    Right,
}

impl Direction {
    /// In the order of `direction as usize`; opposites differ in the lowest bit.
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub(crate) const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    pub(crate) const fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// Rows down and columns right.
    pub(crate) const fn delta(self) -> (isize, isize) {
        [(-1, 0), (1, 0), (0, -1), (0, 1)][self as usize]
    }

    pub(crate) const fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    pub(crate) const fn word(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }
}
