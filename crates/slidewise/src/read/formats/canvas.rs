//! A block board that is drawn from a list of pieces.

use crate::{
    blocks::MAX_SIDE,
    grid::{Cell, Size},
    read::{
        board::{Board, Cells},
        puzzle::Puzzle,
    },
    settings::{Kind, Movement},
};

const EMPTY: &str = ".";

#[derive(Clone, PartialEq)]
pub(super) struct Canvas {
    pub size: Size,
    pub labels: Vec<String>,
}

impl Canvas {
    pub fn new(size: Size) -> Result<Self, String> {
        if ![size.rows, size.columns].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(format!("a block board has 1 to {MAX_SIDE} rows and columns, and is not {size}"));
        }
        Ok(Self { size, labels: vec![EMPTY.into(); size.area()] })
    }

    /// Draws a rectangle by its top left cell.
    pub fn draw(&mut self, label: &str, corner: Cell, shape: Size) -> Result<(), String> {
        if shape.rows == 0 || shape.columns == 0 {
            return Err(format!("piece {label} has no cells"));
        }
        let last = Cell::new(
            corner.row.saturating_add(shape.rows - 1),
            corner.column.saturating_add(shape.columns - 1),
        );
        if !self.size.contains(last) {
            return Err(format!("piece {label} leaves the {} board", self.size));
        }
        for cell in shape.cells().map(|cell| Cell::new(corner.row + cell.row, corner.column + cell.column)) {
            let other = std::mem::replace(&mut self.labels[self.size.index(cell)], label.into());
            if other != EMPTY {
                let Cell { row, column } = cell;
                return Err(format!(
                    "piece {label} overlaps piece {other} at row {row}, col {column} (counted from 0)"
                ));
            }
        }
        Ok(())
    }

    /// The goal that has the target in the one place where it covers the marked cells, or lies within them.
    pub fn covering(&self, target: &str, marked: &[Cell]) -> Result<Self, &'static str> {
        let size = self.size;
        let own: Vec<Cell> = size.cells().filter(|&cell| self.labels[size.index(cell)] == target).collect();
        let first = *own.first().ok_or("the board has no target")?;
        let moved = |to: Cell| {
            let shift = |cell: &Cell| {
                Some(Cell::new(
                    cell.row + to.row - first.row,
                    (cell.column + to.column).checked_sub(first.column)?,
                ))
            };
            let is_open = |cell: &Cell| size.contains(*cell) && self.labels[size.index(*cell)] != "#";
            own.iter().map(|cell| shift(cell).filter(is_open)).collect::<Option<Vec<_>>>()
        };
        let covers = |cells: &Vec<Cell>| {
            cells.iter().filter(|cell| marked.contains(cell)).count() == own.len().min(marked.len())
        };
        let mut places = size.cells().filter_map(moved).filter(covers);
        match (places.next(), places.next()) {
            _ if marked.is_empty() => Err("the board marks no goal"),
            (Some(cells), None) => {
                let label = |cell| if cells.contains(&cell) { target } else { EMPTY }.into();
                Ok(Self { size, labels: size.cells().map(label).collect() })
            }
            (None, _) => Err("the target does not fit the cells of its goal"),
            _ => Err("the target fits the cells of its goal in several places, and a goal here is one place"),
        }
    }

    pub fn puzzle(self, movement: Movement) -> Puzzle {
        Puzzle { kind: Some(Kind::Blocks), movement: Some(movement), ..Puzzle::new(self) }
    }
}

impl From<Canvas> for Cells {
    fn from(canvas: Canvas) -> Self {
        Self { labels: canvas.labels.iter().collect(), size: Some(canvas.size), spans: Vec::new() }
    }
}

impl From<Canvas> for Board {
    fn from(canvas: Canvas) -> Self {
        Cells::from(canvas).into()
    }
}
