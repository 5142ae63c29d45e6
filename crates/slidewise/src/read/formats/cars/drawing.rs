//! The board that a list of cars makes, in one way of reading its columns.

use super::layout::{Car, Layout};
use crate::{
    grid::{Cell, Size},
    labels::letter,
    read::{formats::canvas::Canvas, pasted::TextError, puzzle::Puzzle},
    settings::{Axis, Movement, Side},
};

/// A car's line, and its fields.
pub(super) type CarLine<'a> = (&'a str, Vec<&'a str>);

/// How a place names a cell of its car.
#[derive(Clone, Copy)]
pub(super) struct Counting {
    pub origin: usize,
    /// An upright car is placed by its bottom cell.
    pub by_last_cell: bool,
}

pub(super) struct Drawing {
    pub puzzle: Puzzle,
    pub counting: Counting,
    /// The rows of the cars that could be the target.
    pub rows: Vec<usize>,
}

impl Drawing {
    pub fn new<'a>(
        lines: &[CarLine<'a>],
        layout: &Layout,
        counting: Counting,
        size: Size,
    ) -> Result<Self, TextError<'a>> {
        let mut canvas = Canvas::new(size).map_err(|cause| TextError::new(lines[0].0, cause))?;
        let mut cars: Vec<(String, Axis, usize)> = Vec::new();
        for (index, (line, fields)) in lines.iter().enumerate() {
            let fault = |cause: String| TextError::new(line, cause);
            let car =
                layout.car(fields).ok_or_else(|| fault("this car is not written as the first is".into()))?;
            let label = match car.label {
                None => letter(index),
                // In a drawing, these are walls and an empty cell.
                Some("#" | "x") => "X".into(),
                Some("o") => "O".into(),
                Some(label) => label.into(),
            };
            if cars.iter().any(|(other, ..)| *other == label) || matches!(&*label, "." | "-" | "_") {
                return Err(fault(format!("{label} cannot be this car's label: give each its own")));
            }
            let (corner, shape) = counting
                .place(car)
                .ok_or_else(|| fault(format!("car {label} is off the board, or shorter than two cells")))?;
            canvas.draw(&label, corner, shape).map_err(fault)?;
            cars.push((label, car.axis, corner.row));
        }
        let is_red = |(label, ..): &&(String, _, _)| label == "X" || label.eq_ignore_ascii_case("red");
        let target = if layout.has_labels() { cars.iter().find(is_red) } else { cars.first() };
        let suspects =
            cars.iter().filter(|&car| car.1 == Axis::Horizontal && target.is_none_or(|target| target == car));
        let puzzle = Puzzle {
            target: target.map(|(label, ..)| label.clone()),
            exit: target
                .map(|&(_, axis, _)| if axis == Axis::Horizontal { Side::Right } else { Side::Bottom }),
            ..canvas.puzzle(Movement::Lanes)
        };
        Ok(Self { puzzle, counting, rows: suspects.map(|&(.., row)| row).collect() })
    }
}

impl Counting {
    fn place(self, Car { axis, x, y, length, .. }: Car) -> Option<(Cell, Size)> {
        let shape = if axis == Axis::Horizontal { Size::new(1, length) } else { Size::new(length, 1) };
        let above = if self.by_last_cell { shape.rows.saturating_sub(1) } else { 0 };
        let corner = Cell::new(y.checked_sub(self.origin)?.checked_sub(above)?, x.checked_sub(self.origin)?);
        (length > 1).then_some((corner, shape))
    }
}
