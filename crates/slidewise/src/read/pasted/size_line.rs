//! A line above the board that gives its size: `3`, `3 4`, `3x4` or `size: 3`.

use super::{section::labelled, sheet::Sheet};
use crate::{grid::Size, read::label::is_numbering};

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

/// The rows and the columns, if the line gives both, perhaps before a comment.
pub(in crate::read) fn stated_size(line: &str) -> Option<Size> {
    match parse(line.split(['#', '/']).next()?)? {
        Stated::Two(rows, columns) => Some(Size::new(rows, columns)),
        Stated::One(_) => None,
    }
}

impl Stated {
    /// The size of the board, if this can be a statement about it.
    pub fn size_of(self, board: &Sheet) -> Option<Size> {
        let count = board.cells.len();
        let size = match self {
            Self::One(side) if side * side == count => Size::new(side, side),
            // The number of cells, the 8 of "8-puzzle", or a judge's count of cases.
            Self::One(number) if count > 3 && [count, count - 1, 1].contains(&number) => {
                let size = board.size.or(Size::square(count))?;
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
