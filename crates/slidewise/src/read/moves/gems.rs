//! Gem moves: `r4c3:D`.

use super::token::{Misread, MoveBuffer, runs};
use crate::{grid::Cell, moves::GemMove};

const FORM: &str = "a swap is a row and a column, counted from 1, and a direction, such as r4c3:D";

pub(super) fn parse(token: &str, buffer: &mut MoveBuffer<GemMove>) -> Result<(), Misread> {
    let (row, column, way) = split(token).ok_or(Misread::NoMove(FORM))?;
    let mut runs = runs(way);
    let (Some(Some((direction, 1))), None) = (runs.next(), runs.next()) else {
        return Err(Misread::NoMove(FORM));
    };
    match (row.checked_sub(1), column.checked_sub(1)) {
        (Some(row), Some(column)) => buffer.push(GemMove { cell: Cell::new(row, column), direction }),
        _ => Err(Misread::Impossible("rows and columns count from 1".into())),
    }
}

fn split(token: &str) -> Option<(usize, usize, &str)> {
    let (cell, way) = token.split_once(':')?;
    let (row, column) = cell.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    Some((row.parse().ok()?, column.parse().ok()?, way))
}
