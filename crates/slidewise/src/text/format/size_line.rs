//! A line above the board that gives its size: `3`, `3 4`, `3x4` or `size: 3`.

use super::{Hints, heading, line::Line, section::labelled, table};
use crate::{
    grid::Size,
    text::{
        fault::{Fault, shown},
        sheet::{Sheet, is_numbering, number, square},
    },
};

#[derive(Clone, Copy)]
pub(super) enum Stated {
    One(usize),
    Two(usize, usize),
}

pub(super) fn parse(text: &str) -> Option<Stated> {
    let is_size =
        |name: &str| ["size", "n", "dim", "dimensions"].iter().any(|key| key.eq_ignore_ascii_case(name));
    let text = match labelled(text).or_else(|| text.trim().split_once(' ')) {
        Some((name, value)) if is_size(name) => value,
        _ => text,
    };
    let parts =
        text.split([' ', '\t', ',', ';', 'x', 'X', '×', '"', '(', ')']).filter(|part| !part.is_empty());
    let mut numbers =
        parts.map(|part| part.parse().ok().filter(|side| (1..=usize::from(u16::MAX)).contains(side)));
    match (numbers.next()??, numbers.next(), numbers.next()) {
        (side, None, _) if !text.contains(['x', 'X']) => Some(Stated::One(side)),
        (rows, Some(columns), None) => Some(Stated::Two(rows, columns?)),
        _ => None,
    }
}

impl Stated {
    /// The size of the board, if this can be a statement about it.
    fn size_of(self, board: &Sheet) -> Option<Size> {
        let count = board.cells.len();
        let size = match self {
            Self::One(side) if side * side == count => Size::new(side, side),
            // The number of cells, the 8 of "8-puzzle", or a judge's count of cases.
            Self::One(number) if count > 3 && [count, count - 1, 1].contains(&number) => {
                let size = board.size.or(square(count))?;
                return is_numbering(board.cells.iter().copied()).then_some(size);
            }
            Self::One(_) => return None,
            Self::Two(rows, columns) => Size::new(rows, columns),
        };
        match board.size {
            // Rows that are written out leave no doubt, even if the width came first.
            Some(drawn) if drawn == size || drawn == Size::new(size.columns, size.rows) => Some(drawn),
            Some(drawn) if drawn.columns > 1 => None,
            _ => (size.area() == count && count > 1).then_some(size),
        }
    }
}

/// Reads a table that may have its size above it.
pub(super) fn read<'a>(
    lines: &mut [Line<'a>],
    hints: Hints,
    skipped: &mut Vec<&'a str>,
) -> Result<Sheet<'a>, Fault> {
    let first = lines.iter().position(|line| !line.is_filler()).unwrap_or(0);
    let has_more = lines.iter().skip(first + 1).any(|line| !line.is_filler());
    let Some(mut stated) = has_more.then(|| parse(lines[first].text)).flatten() else {
        return table::read(lines, hints);
    };
    let whole = table::read(lines, hints);
    if whole.as_ref().is_ok_and(is_complete) {
        return whole;
    }
    let (at, mut start) = (lines[first].text, first + 1);
    // The rows and the columns may have a line each.
    if let (Stated::One(rows), Some(Stated::One(columns))) = (stated, parse(lines[start].text))
        && lines.len() - start - 1 == rows
        && rows > 1
    {
        (stated, start) = (Stated::Two(rows, columns), start + 1);
    }
    let mut titles = Vec::new();
    let rest = table::read(heading::strip(&mut lines[start..], hints, &mut titles), hints);
    let size = rest.as_ref().ok().and_then(|rest| stated.size_of(rest));
    match (whole, rest) {
        // A line that could be a row is one, unless only without it the tiles are in order.
        (whole, Ok(rest)) if size.is_some() && (whole.is_err() || is_complete(&rest)) => {
            skipped.append(&mut titles);
            Ok(Sheet { size, ..rest })
        }
        (Ok(whole), _) => Ok(whole),
        (Err(_), Ok(rest)) => {
            let board =
                rest.size.map_or(format!("{} cells", rest.cells.len()), |size| format!("{size} board"));
            Err(Fault::new(
                at,
                format!("{} is neither a row nor the size of the {board} below it", shown(at.trim())),
            ))
        }
        (Err(_), rest) => rest,
    }
}

/// Whether the board has each of its numbered tiles once.
fn is_complete(board: &Sheet) -> bool {
    let (cells, count) = (board.cells.iter().copied(), board.cells.len() as i64);
    let has = |wanted: i64| cells.clone().any(|cell| number(cell) == Some(wanted));
    is_numbering(cells.clone()) && has(1) && cells.clone().filter_map(number).all(|number| number <= count)
}
