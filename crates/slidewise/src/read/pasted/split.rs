//! Cutting a line into rows, and a row into cells.

use itertools::Itertools;

use super::{
    error::TextError,
    line::{SEPARATORS, quoted, tokens, unquoted},
    sheet::{CellCount, Row},
};
use crate::{
    limits,
    read::label::{are_rows, graphemes},
};

/// Adds the rows of a line, and says whether a `/` ended any. So does a typed-out `\n`.
pub(super) fn rows<'a>(text: &'a str, rows: &mut Vec<&'a str>) -> Result<bool, TextError<'a>> {
    let mut start = 0;
    for at in unquoted(text, |byte| matches!(byte, b'/' | b'\\')) {
        let Some(mark) = ["/", "\\n"].into_iter().find(|mark| text[at..].starts_with(mark)) else { continue };
        if rows.len() >= limits::LINES {
            return Err(TextError::limit(
                &text[at..],
                format!("the board is past the limit of {} rows", limits::LINES),
            ));
        }
        rows.push(&text[start..at]);
        start = at + mark.len();
    }
    if start == 0 || !text[start..].trim().is_empty() {
        rows.push(&text[start..]);
    }
    Ok(start > 0)
}

/// The cells of a row. Spaces always separate. Between two delimiters there is a cell, even an empty one;
/// without a delimiter, commas count as spaces.
pub(super) fn cells<'a>(
    text: &'a str,
    delimiter: Option<u8>,
    counted: &mut CellCount,
) -> Result<Row<'a>, TextError<'a>> {
    let separates = |byte: u8| matches!(byte, b' ' | b'\t') || byte == delimiter.unwrap_or(b',');
    let unended = text.trim_end().strip_suffix(';').filter(|_| delimiter.is_none());
    let (mut cells, mut rest, mut field_is_empty) = (Vec::with_capacity(8), unended.unwrap_or(text), true);
    while let Some(&byte) = rest.as_bytes().first() {
        if Some(byte) == delimiter {
            if field_is_empty {
                counted.push(&mut cells, &rest[..0])?;
            }
            (rest, field_is_empty) = (&rest[1..], true);
        } else if separates(byte) {
            rest = &rest[1..];
        } else {
            let (cell, after) = (quoted(rest).map(|(cell, after)| (cell.trim(), after)))
                .unwrap_or_else(|| rest.split_at(rest.bytes().position(separates).unwrap_or(rest.len())));
            counted.push(&mut cells, cell)?;
            (rest, field_is_empty) = (after, false);
        }
    }
    if delimiter.is_some() && field_is_empty {
        counted.push(&mut cells, rest)?;
    }
    Ok(Row { text, cells })
}

/// The cells of a list with commas or spaces.
pub(in crate::read) fn listed_cells(text: &str) -> Result<Vec<&str>, TextError<'_>> {
    Ok(cells(text, None, &mut CellCount::default())?.cells)
}

/// A row in which each character, as a reader sees one, is a cell. A space is an empty cell.
pub(super) fn characters<'a>(text: &'a str, counted: &mut CellCount) -> Result<Row<'a>, TextError<'a>> {
    let mut cells = Vec::with_capacity(text.len().min(64));
    let add = |cell: &'a str| match cell {
        "\t" => Err(TextError::new(cell, "a tab stands among packed cells: write . for an empty cell")),
        " " => counted.push(&mut cells, &cell[..0]),
        _ => counted.push(&mut cells, cell),
    };
    graphemes(text).try_for_each(add)?;
    Ok(Row { text, cells })
}

pub(super) fn packed_rows<'a>(texts: &[&'a str]) -> Result<Vec<Row<'a>>, TextError<'a>> {
    let mut counted = CellCount::default();
    texts.iter().map(|text| characters(text, &mut counted)).collect()
}

/// Whether the items of a list are whole rows, as in `867 254 301`.
pub(super) fn are_even_rows(items: &[&str]) -> bool {
    are_rows(items.iter().copied()) && items.iter().map(|item| graphemes(item).count()).all_equal()
}

/// The delimiter that every row has.
pub(super) fn delimiter(texts: &[&str]) -> Option<u8> {
    let written = || texts.iter().filter(|text| !text.trim().is_empty());
    b"|;,\t".iter().copied().find(|&mark| {
        let has = |text: &str| {
            text.as_bytes().contains(&mark) && unquoted(text, |byte| byte == mark).next().is_some()
        };
        // One that only ends the rows, or indents them, delimits nothing.
        let is_inside = |text: &&str| has(text.trim_matches(SEPARATORS));
        written().all(|text| has(text))
            && (written().any(is_inside) || written().all(|text| tokens(text).count() < 2))
    })
}
