//! Gem moves: `r4c3:D`.

use super::{Notated, Notation, Stop, runs};
use crate::{
    gems::{GemGame, GemMove},
    grid::Cell,
    text::limits::STEPS,
};

const FORM: &str = "a swap is a row and a column, counted from 1, and a direction, such as r4c3:D";

impl Notated for GemGame {
    fn reader(&self, _: Notation) -> impl FnMut(&str, &mut Vec<GemMove>) -> Result<(), Stop> {
        |token, moves| {
            let (row, column, way) = split(token).ok_or(Stop::Unreadable(FORM))?;
            let mut runs = runs(way);
            let (Some(Some((direction, 1))), None) = (runs.next(), runs.next()) else {
                return Err(Stop::Unreadable(FORM));
            };
            if !(1..=self.size.rows).contains(&row) || !(1..=self.size.columns).contains(&column) {
                return Err(Stop::Impossible(format!(
                    "row {row}, column {column} is off the {} board",
                    self.size
                )));
            }
            if moves.len() == STEPS {
                return Err(Stop::PastLimit(STEPS));
            }
            moves.push(GemMove { cell: Cell::new(row - 1, column - 1), direction });
            Ok(())
        }
    }
}

fn split(token: &str) -> Option<(usize, usize, &str)> {
    let (cell, way) = token.split_once(':')?;
    let (row, column) = cell.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    Some((row.parse().ok()?, column.parse().ok()?, way))
}
