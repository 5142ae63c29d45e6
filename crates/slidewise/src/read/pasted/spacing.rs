//! Boards in which spaces stand for the blank, or for empty cells.

use super::{
    line::{SEPARATORS, is_blank, tokens},
    sheet::Row,
};
use crate::read::span::offset;

/// Finds the blank that a program printed as spaces, from how the columns line up.
pub(super) fn restore_blank(rows: &mut [Row]) -> bool {
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let mut short = (0..rows.len()).filter(|&at| rows[at].cells.len() != width);
    let (Some(at), None) = (short.next(), short.next()) else { return false };
    let (row, model) = (&rows[at], &rows[usize::from(at == 0)]);
    if row.cells.len() + 1 != width || rows.iter().any(|row| row.cells.iter().any(|cell| is_blank(cell))) {
        return false;
    }
    let span = |row: &Row, column: usize| {
        let start = offset(row.text, row.cells[column]);
        start..start + row.cells[column].len()
    };
    let lines_up = |own: usize, column: usize| {
        let (own, model) = (span(row, own), span(model, column));
        own.start == model.start || own.end == model.end
    };
    let gap = (0..width - 1).find(|&column| !lines_up(column, column)).unwrap_or(width - 1);
    let space = span(model, gap).start;
    let is_printed = row.text.as_bytes().get(space) == Some(&b' ');
    let found = is_printed && (gap..width - 1).all(|column| lines_up(column, column + 1));
    if found {
        let row = &mut rows[at];
        row.cells.insert(gap, &row.text[space..space]);
    }
    found
}

/// Whether the rows are equally long, and some are packed: then the others' spaces are empty cells.
pub(super) fn is_packed_with_spaces(texts: &[&str]) -> bool {
    let written = texts.iter().filter(|text| !text.trim().is_empty());
    let (packed, spaced): (Vec<&str>, Vec<&str>) = written.partition(|text| !text.contains(SEPARATORS));
    let width = |text: &&str| text.chars().count();
    let is_plain_grid = spaced.iter().all(|text| tokens(text).count() == tokens(spaced[0]).count());
    let is_packed = if packed.is_empty() {
        spaced.iter().any(|text| tokens(text).any(repeats_a_letter))
    } else {
        packed.len() >= spaced.len() || !is_plain_grid
    };
    let mut rows = packed.iter().chain(&spaced);
    let first = rows.clone().next().map_or(0, width);
    is_packed && first > 2 && rows.all(|text| width(text) == first && !text.contains(['.', ',', '_']))
}

fn repeats_a_letter(token: &str) -> bool {
    token.as_bytes().windows(2).any(|pair| pair[0] == pair[1] && pair[0].is_ascii_uppercase())
}
