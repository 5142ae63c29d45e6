//! Rush Hour as algorithm courses set it: the size, the number of other pieces, and a grid with `P` as
//! the target. A `K` just outside the grid marks the exit.

use super::{
    line::Line,
    size_line::{self, Stated},
    split,
};
use crate::{
    grid::Size,
    puzzle::{Kind, Puzzle, Side},
    text::sheet::Sheet,
};

pub(super) fn read<'a>(lines: &[Line<'a>]) -> Option<(Sheet<'a>, Puzzle)> {
    let mut texts = lines.iter().map(|line| line.text.trim()).filter(|text| !text.is_empty());
    let Stated::Two(height, width) = size_line::parse(texts.next()?)? else { return None };
    texts.next()?.parse::<u8>().ok()?;
    let (mut rows, mut exits) = (Vec::new(), Vec::new());
    for text in texts.take(height + 2) {
        let (row, exit) = match (text.strip_prefix('K'), text.strip_suffix('K')) {
            _ if text.len() == width => (text, None),
            (Some(""), _) => ("", Some(if rows.is_empty() { Side::Top } else { Side::Bottom })),
            (Some(row), None) => (row, Some(Side::Left)),
            (None, Some(row)) => (row, Some(Side::Right)),
            _ => return None,
        };
        rows.extend(Some(row).filter(|row| !row.is_empty()));
        exits.extend(exit);
    }
    let board = Sheet::of_rows(&split::packed_rows(&rows).ok()?).ok()?;
    let fits = board.size == Some(Size::new(height, width)) && board.cells.contains(&"P") && exits.len() <= 1;
    let (kind, target) = (Some(Kind::Blocks), Some("P".into()));
    fits.then(|| (board, Puzzle { kind, target, exit: exits.pop(), ..Puzzle::default() }))
}
