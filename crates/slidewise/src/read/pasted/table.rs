//! Boards in rows: plain grids, ruled tables and what spreadsheets save.

use itertools::Itertools;

use super::{
    error::TextError,
    line::{SEPARATORS, TextLine, tokens, unwrap},
    list, rule,
    sheet::{CellCount, Row, Sheet, usual_width},
    spacing::{is_packed_with_spaces, restore_blank},
    split,
    spreadsheet::{drop_indices, drop_padding, has_one_blank},
};
use crate::{
    read::{
        found::Clues,
        label::{is_numbering, number},
    },
    settings::Kind,
    text::shown,
};

/// `has_header`: the names of columns stood above the lines.
pub(super) fn read<'a>(
    lines: &[TextLine<'a>],
    clues: Clues,
    has_header: bool,
) -> Result<Sheet<'a>, TextError<'a>> {
    let lines = rule::without_rules(lines);
    let (mut texts, mut slashed) = (Vec::new(), false);
    for line in &lines {
        slashed |= split::rows(if clues.is_column() { line.text } else { unwrap(line.text) }, &mut texts)?;
    }
    rule::unframe(&mut texts);
    drop_terminator(&mut texts);
    let is_written = |text: &&str| tokens(text).next().is_some();
    if !slashed && texts.iter().copied().filter(is_written).count() <= 1 {
        let Some(only) = texts.iter().copied().find(is_written) else { return Ok(Sheet::list(Vec::new())) };
        match list::regroup(only) {
            Some(rows) => texts = rows,
            None if texts.len() == 1 || split::delimiter(&texts).is_none() => return list::read(only),
            None => {}
        }
    }
    let mut rows = rows(&texts, clues)?;
    // No data frame prints slashes. A column of blocks or gems may count up by chance, and so may equal tiles.
    let may_be_tiles = clues.drawn_goal && !has_header && has_one_blank(&rows);
    if !slashed && !may_be_tiles && clues.kind.is_none_or(|kind| kind == Kind::Tiles) {
        drop_indices(&mut rows);
    }
    if clues.size.is_none() {
        check_widths(&rows)?;
    }
    let sheet = Sheet::of_rows(&rows)?;
    check_gaps(&lines, &sheet)?;
    Ok(if slashed || rows.len() > 1 { sheet } else { Sheet::list(sheet.cells) })
}

/// Rows that differ by more than a slip are no rows.
fn check_widths<'a>(rows: &[Row<'a>]) -> Result<(), TextError<'a>> {
    let usual = usual_width(rows);
    let is_off = |row: &&Row| row.cells.len() != usual;
    let is_far_off = |row: &&Row| row.cells.len().abs_diff(usual) > 2 || 2 * row.cells.len() < usual;
    let is_mixed = || rows.len() > 3 && 2 * rows.iter().filter(is_off).count() >= rows.len();
    if let Ok(row) = rows.iter().filter(is_off).exactly_one()
        && let (Some(&[mark]), true) = (row.cells.get(usual..), rows.len() > 4 && usual > 4)
        && rows.iter().flat_map(|row| &row.cells).filter(|&&cell| cell == mark).count() == 1
        && number(mark).is_none()
    {
        let cause = format!(
            "{} stands outside the board: if it marks the exit, remove it and state \"exit: right\"",
            shown(mark)
        );
        return Err(TextError::new(mark, cause));
    }
    match rows.iter().find(is_far_off).or_else(|| rows.iter().find(is_off).filter(|_| is_mixed())) {
        Some(row) => Err(TextError::new(
            row.text.trim_start(),
            format!(
                "this line has {} where others have {usual}, so it may be a header, a rule or a piece in a form that is \
                 not read: keep only the board, drawn as equal rows such as 8 6 7/2 5 4/3 0 1 or AA.B/...B",
                if row.cells.len() == 1 { "1 field".into() } else { format!("{} fields", row.cells.len()) }
            ),
        )),
        None => Ok(()),
    }
}

/// Drops the line `0` that ends the input of Gem Squares.
fn drop_terminator(texts: &mut Vec<&str>) {
    if let [rows @ .., last] = &texts[..]
        && last.trim() == "0"
        && rows.len() == 8
        && rows.iter().all(|row| row.trim().len() == 8)
    {
        texts.pop();
    }
}

fn rows<'a>(texts: &[&'a str], clues: Clues) -> Result<Vec<Row<'a>>, TextError<'a>> {
    let split = |delimiter: Option<u8>| -> Result<Vec<Row<'a>>, TextError<'a>> {
        let mut counted = CellCount::default();
        let is_row = |text: &&&str| {
            !text.trim_matches(SEPARATORS).is_empty()
                || delimiter.is_some_and(|mark| text.as_bytes().contains(&mark))
        };
        texts.iter().filter(is_row).map(|text| split::cells(text, delimiter, &mut counted)).collect()
    };
    let is_even = |rows: &[Row]| rows.iter().all(|row| row.cells.len() == rows[0].cells.len());
    let delimiter = split::delimiter(texts);
    let mut rows = split(delimiter)?;
    if delimiter.is_some() {
        drop_padding(&mut rows, clues.kind);
    }
    // Tabs may only line the columns up.
    if delimiter == Some(b'\t') && !is_even(&rows) {
        rows = Some(split(None)?).filter(|loose| is_even(loose)).unwrap_or(rows);
    }
    if delimiter.is_none() && !is_even(&rows) && !restore_blank(&mut rows) && is_packed_with_spaces(texts) {
        let width = texts.iter().map(|text| text.chars().count()).max().unwrap_or(0);
        let texts: Vec<&str> = texts.iter().copied().filter(|text| text.chars().count() == width).collect();
        return split::packed_rows(&texts);
    }
    if clues.is_column() || rows.iter().any(|row| row.cells.len() != 1) {
        return Ok(rows);
    }
    let only: Vec<&str> = rows.iter().map(|row| row.cells[0]).collect();
    // A whole row for the blank alone: these are the tiles of one column.
    let has_lone_blank = only
        .iter()
        .any(|cell| matches!(*cell, "0" | "_" | "-1") || (cell.contains("e+") && number(cell) == Some(0)));
    let has_empty_cells = only.iter().any(|cell| cell.contains('.') && number(cell).is_none());
    if has_lone_blank && !has_empty_cells && only.len() > 1 { Ok(rows) } else { split::packed_rows(&only) }
}

/// Refuses two boards with an empty line between them, which would pass for one tall one.
fn check_gaps<'a>(lines: &[TextLine<'a>], sheet: &Sheet) -> Result<(), TextError<'a>> {
    let written = || lines.iter().filter(|line| !line.is_filler());
    let Some(height) = written().skip(1).position(|line| line.after_gap).map(|rows| rows + 1) else {
        return Ok(());
    };
    let is_pair = (height > 1 || lines[0].text.contains('/'))
        && written().count() % height == 0
        && written().count() >= 2 * height;
    let is_stacked =
        is_pair && written().enumerate().skip(1).all(|(at, line)| line.after_gap == (at % height == 0));
    match written().nth(height) {
        Some(second) if is_stacked && !is_numbering(sheet.cells.iter().copied()) => {
            Err(TextError::second_board(second.text))
        }
        _ => Ok(()),
    }
}
