//! A table that may have its size above it.

use super::{
    error::TextError,
    heading,
    line::{TextLine, tokens},
    sheet::Sheet,
    size_line::{Stated, parse},
    table,
};
use crate::{
    read::{
        found::Clues,
        label::{is_numbering, number},
    },
    text::shown,
};

pub(super) fn read<'a>(
    lines: &mut [TextLine<'a>],
    clues: Clues,
    has_header: bool,
    skipped: &mut Vec<&'a str>,
) -> Result<Sheet<'a>, TextError<'a>> {
    let first = lines.iter().position(|line| !line.is_filler()).unwrap_or(0);
    let has_more = lines.iter().skip(first + 1).any(|line| !line.is_filler());
    let Some(mut stated) = has_more.then(|| parse(lines[first].text)).flatten() else {
        return table::read(lines, clues, has_header);
    };
    let whole = table::read(lines, clues, has_header);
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
    let rest = heading::strip(&mut lines[start..], clues, &mut titles)
        .and_then(|rest| table::read(rest, clues, has_header));
    let size = rest.as_ref().ok().and_then(|rest| stated.size_of(rest));
    // A spreadsheet pads the size with empty fields, which a board that spells its empty cells has none of.
    let is_padded = |rest: &Sheet| {
        tokens(at).count() < rest.size.map_or(0, |size| size.columns) && !rest.cells.contains(&"")
    };
    match (whole, rest) {
        // A line that could be a row is one, unless only without it the tiles are in order.
        (whole, Ok(rest)) if size.is_some() && (whole.is_err() || is_complete(&rest) || is_padded(&rest)) => {
            skipped.append(&mut titles);
            Ok(Sheet { size, ..rest })
        }
        (Ok(whole), _) => Ok(whole),
        (Err(_), Ok(rest)) => {
            let board =
                rest.size.map_or(format!("{} cells", rest.cells.len()), |size| format!("{size} board"));
            Err(TextError::new(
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
