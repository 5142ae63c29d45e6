//! Boards in rows: plain grids, ruled tables and what spreadsheets save.

use super::{
    Hints,
    line::{Line, SEPARATORS, quoted, second_board, tokens, unquoted},
    split,
};
use crate::text::{
    fault::{Fault, offset},
    sheet::{Row, Sheet, Tally, is_numbering, number, square, usual_width},
};

pub(super) fn read<'a>(lines: &[Line<'a>], hints: Hints) -> Result<Sheet<'a>, Fault> {
    let (mut texts, mut slashed) = (Vec::new(), false);
    let has_gates = lines.len() > 1 && has_gate_rows(lines);
    let is_column = hints.size.is_some_and(|size| size.columns == 1);
    for line in lines
        .iter()
        .filter(|line| lines.len() == 1 || !is_rule(line.text) || (has_gates && is_dashes(line.text)))
    {
        slashed |= split::rows(if is_column { line.text } else { unwrap(line.text) }, &mut texts)?;
    }
    unframe(&mut texts);
    let is_written = |text: &&str| tokens(text).next().is_some();
    if !slashed && texts.iter().copied().filter(is_written).count() <= 1 {
        let Some(only) = texts.iter().copied().find(is_written) else { return Ok(Sheet::list(Vec::new())) };
        match regroup(only) {
            Some(rows) => texts = rows,
            None if texts.len() == 1 || delimiter(&texts).is_none() => return list(only),
            None => {}
        }
    }
    let mut rows = rows(&texts, is_column)?;
    drop_indices(&mut rows);
    let mut sheet = Sheet::of_rows(&rows)?;
    check_gaps(lines, &sheet)?;
    if !slashed && rows.len() == 1 {
        sheet.size = None;
    }
    if !slashed && hints.size.is_none() {
        check_column(&sheet)?;
    }
    Ok(sheet)
}

/// Whether the line is ruled: `+---+---+`, `|:--|--:|`, `=====` or `-----`.
pub(super) fn is_rule(text: &str) -> bool {
    text.bytes().all(|byte| b"+-=|: \t".contains(&byte))
        && ["--", "==", "+-", "-+", "+=", ":-", "-:", "|-|"].iter().any(|stroke| text.contains(stroke))
}

fn is_dashes(text: &str) -> bool {
    text.trim().trim_matches('|').bytes().all(|byte| byte == b'-')
}

/// Whether a line of dashes would be a row of gates: the board is packed, and not one of tiles.
fn has_gate_rows(lines: &[Line]) -> bool {
    let mut rows = lines.iter().filter(|line| !is_rule(line.text) && !line.is_filler());
    let is_packed = rows.clone().all(|line| tokens(line.text).count() == 1);
    let width = |line: &Line| line.text.trim().chars().count();
    let is_boxed = rows.clone().all(|line| line.text.trim_start().starts_with('|'));
    let is_near = |row: &Line| {
        let mut dashes = lines.iter().filter(|line| is_rule(line.text) && is_dashes(line.text));
        dashes.all(|line| width(line).abs_diff(width(row)) < 2 && is_boxed == line.text.contains('|'))
    };
    is_packed
        && rows.clone().next().is_some_and(is_near)
        && rows.any(|line| line.text.contains(['.', '#', 'o']))
}

/// The inside of a line that is one quoted string.
fn unwrap(text: &str) -> &str {
    let trimmed = text.trim_end_matches([' ', ',', ';']).trim_start();
    let inside = ['"', '\''].into_iter().find_map(|quote| {
        trimmed.strip_prefix(quote)?.strip_suffix(quote).filter(|inside| !inside.contains(quote))
    });
    inside.filter(|inside| !inside.is_empty()).unwrap_or(text)
}

/// Takes away the bars at the ends of the rows. A gap in the right one may be the exit.
fn unframe(texts: &mut [&str]) {
    let written = || texts.iter().filter(|text| !text.trim().is_empty());
    if written().all(|text| text.trim_start().starts_with('|')) {
        for text in texts {
            let inside = text.trim().strip_prefix('|').unwrap_or(text);
            *text = inside.strip_suffix('|').unwrap_or(inside);
        }
    }
}

/// The rows of one line such as `1 2; 3 0`, where a stronger separator stands between groups of cells.
fn regroup(text: &str) -> Option<Vec<&str>> {
    [';', '|', ','].into_iter().filter(|&mark| text.contains(mark)).find_map(|mark| {
        let groups = text.trim().trim_end_matches(mark).split(mark);
        let is_group = |group: &str| tokens(group).nth(1).is_some() && quoted(group.trim()).is_none();
        groups.clone().all(is_group).then(|| groups.collect::<Vec<_>>()).filter(|groups| groups.len() > 1)
    })
}

/// The delimiter that every row has.
fn delimiter(texts: &[&str]) -> Option<u8> {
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

fn cells<'a>(text: &'a str, delimiter: Option<u8>, tally: &mut Tally) -> Result<Row<'a>, Fault> {
    split::cells(if delimiter.is_some() { text } else { text.trim_end_matches([' ', ';']) }, delimiter, tally)
}

/// A board on one line.
fn list(text: &str) -> Result<Sheet<'_>, Fault> {
    let mut cells = cells(text, delimiter(&[text]), &mut Tally::default())?.cells;
    // Empty cells at the ends are padding, unless one of them is the blank.
    let padding = |cells: &mut dyn Iterator<Item = &&str>| cells.take_while(|cell| cell.is_empty()).count();
    let (before, after) = (padding(&mut cells.iter()), padding(&mut cells.iter().rev()));
    let inner = before..(cells.len() - after).max(before);
    if before + after > 0 && (inner.len() == 1 || cells[inner.clone()].iter().any(|cell| is_blank(cell))) {
        cells = cells[inner].to_vec();
    }
    match cells[..] {
        [packed] => Ok(Sheet::list(split::characters(packed, &mut Tally::default())?.cells)),
        _ if split::are_rows(&cells) => Sheet::of_rows(&split::packed_rows(&cells)?),
        _ => Ok(Sheet::list(without_side(cells))),
    }
}

/// A list of tiles without the side that a judge's input puts before them: `3 8 6 7 2 5 4 3 0 1`.
fn without_side(mut cells: Vec<&str>) -> Vec<&str> {
    if let [side, tiles @ ..] = &cells[..]
        && square(tiles.len()).is_some_and(|size| size.rows > 1 && number(side) == Some(size.rows as i64))
        && tiles.contains(side)
        && is_numbering(tiles.iter().copied())
    {
        cells.remove(0);
    }
    cells
}

fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "0" | "." | "x" | "X" | "-1") || cell.bytes().all(|byte| byte == b'_')
}

fn rows<'a>(texts: &[&'a str], is_column: bool) -> Result<Vec<Row<'a>>, Fault> {
    let split = |delimiter: Option<u8>| -> Result<Vec<Row<'a>>, Fault> {
        let mut tally = Tally::default();
        let is_row = |text: &&&str| {
            !text.trim_matches(SEPARATORS).is_empty()
                || delimiter.is_some_and(|mark| text.as_bytes().contains(&mark))
        };
        texts.iter().filter(is_row).map(|text| cells(text, delimiter, &mut tally)).collect()
    };
    let is_even = |rows: &[Row]| rows.iter().all(|row| row.cells.len() == rows[0].cells.len());
    let delimiter = delimiter(texts);
    let mut rows = split(delimiter)?;
    if delimiter.is_some() {
        drop_padding(&mut rows);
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
    if is_column || rows.iter().any(|row| row.cells.len() != 1) {
        return Ok(rows);
    }
    let only: Vec<&str> = rows.iter().map(|row| row.cells[0]).collect();
    // A whole row for the blank alone: these are the tiles of one column.
    let has_lone_blank = only
        .iter()
        .any(|cell| matches!(*cell, "0" | "_" | "-1") || (cell.contains('.') && number(cell) == Some(0)));
    if has_lone_blank && only.len() > 1 { Ok(rows) } else { split::packed_rows(&only) }
}

/// Drops the empty rows and columns around a spreadsheet's cells, unless they can be part of the board.
fn drop_padding(rows: &mut Vec<Row>) {
    let filled = || rows.iter().flat_map(|row| &row.cells).copied().filter(|cell| !cell.is_empty());
    let spells_empty =
        |cell: &str| matches!(cell, "_" | "@" | "o") || (cell.contains('.') && number(cell).is_none());
    let is_packed = rows.iter().all(|row| row.cells.iter().skip(1).all(|cell| cell.is_empty()));
    let is_tiles = || {
        is_numbering(filled().skip_while(|_| false))
            || is_numbering(
                rows.iter()
                    .skip(1)
                    .flat_map(|row| row.cells.iter().skip(1))
                    .copied()
                    .filter(|cell| !cell.is_empty()),
            ) && filled().count() > 8
    };
    if !(is_packed || filled().any(spells_empty) || is_tiles()) {
        return;
    }
    rows.retain(|row| row.cells.iter().any(|cell| !cell.is_empty()));
    let mut used = vec![false; rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)];
    for row in rows.iter() {
        row.cells.iter().zip(&mut used).for_each(|(cell, used)| *used |= !cell.is_empty());
    }
    // In a single row, an unused column is the blank.
    if rows.len() > 1 {
        for row in rows {
            let mut used = used.iter();
            row.cells.retain(|_| used.next() == Some(&true));
        }
    }
}

/// Finds the blank that a program printed as spaces, from how the columns line up.
fn restore_blank(rows: &mut [Row]) -> bool {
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
fn is_packed_with_spaces(texts: &[&str]) -> bool {
    let packed = texts.iter().find(|text| text.len() > 2 && !text.contains(SEPARATORS));
    let is_as_long = |text: &&str| {
        text.trim().is_empty() || Some(text.chars().count()) == packed.map(|row| row.chars().count())
    };
    packed.is_some() && texts.iter().all(is_as_long) && !texts.iter().any(|text| text.contains(['.', ',']))
}

/// Drops the numbers that a data frame prints above its columns and beside its rows.
fn drop_indices(rows: &mut Vec<Row>) {
    fn counts<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
        (0..2).any(|from| cells.clone().zip(from..).all(|(cell, index)| number(cell) == Some(index)))
    }
    let Some(top) = rows.first().filter(|_| rows.len() > 1) else { return };
    let has_header = counts(top.cells.iter().copied().skip_while(|cell| cell.is_empty()));
    let has_index =
        |header: usize| counts(rows[header..].iter().map(|row| row.cells.first().copied().unwrap_or("")));
    let choices =
        [(0, 0, true), (1, 1, has_header && has_index(1)), (1, 0, has_header), (0, 1, has_index(0))];
    if choices[1..].iter().all(|&(.., possible)| !possible) {
        return;
    }
    // Only what leaves each tile exactly once is sure to be an index.
    let leaves_tiles = |&(header, index, possible): &(usize, usize, bool)| {
        let cells = || rows[header..].iter().flat_map(|row| row.cells.iter().skip(index).copied());
        let (count, width) = (cells().count() as i64, usual_width(&rows[header..]));
        let is_even = rows[header..].iter().all(|row| row.cells.len() == width);
        let is_board = header + index == 0 || (rows.len() - header > 1 && width > index + 1 && count > 4);
        possible
            && is_even
            && is_board
            && is_numbering(cells())
            && cells().filter_map(number).all(|n| n <= count)
    };
    if let Some((header, index, _)) = choices.into_iter().find(leaves_tiles) {
        rows.drain(..header);
        rows.iter_mut().for_each(|row| drop(row.cells.drain(..index)));
    }
}

/// Refuses two boards with an empty line between them, which would pass for one tall one.
fn check_gaps(lines: &[Line], sheet: &Sheet) -> Result<(), Fault> {
    let written = || lines.iter().filter(|line| !line.is_filler() && !is_rule(line.text));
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
            Err(second_board(second.text))
        }
        _ => Ok(()),
    }
}

/// One number a line is a column, but it is also how programs save a flattened square.
fn check_column(sheet: &Sheet) -> Result<(), Fault> {
    match (sheet.size, square(sheet.cells.len())) {
        (Some(column), Some(square)) if column.columns == 1 && square.rows > 2 => Err(Fault::new(
            sheet.cells[0],
            format!("one cell a line could be a {square} or a {column} board: say which with --size"),
        )),
        _ => Ok(()),
    }
}
