//! The ways that a board is written, a file each, and the choice between them.

mod array;
mod body;
mod comment;
mod course;
mod database;
mod heading;
mod line;
mod list;
mod rule;
mod section;
mod size_line;
mod spacing;
mod split;
mod spreadsheet;
mod table;
mod tatham;
pub(super) mod unblock;

use self::line::Line;
use super::{
    fault::{Fault, offset, shown},
    sheet::{Sheet, number, square},
};
use crate::{
    grid::Size,
    puzzle::{Kind, Puzzle},
};

/// What the settings say about a text before it is read.
#[derive(Clone, Copy, Default)]
pub(super) struct Hints {
    pub kind: Option<Kind>,
    pub size: Option<Size>,
    /// The goal is a board, so tiles may carry any word.
    pub drawn_goal: bool,
}

impl Hints {
    fn is_column(self) -> bool {
        self.size.is_some_and(|size| size.columns == 1)
    }
}

/// All that a text holds.
pub(super) struct Document<'a> {
    pub board: Sheet<'a>,
    /// The text under a heading such as `Goal:`.
    pub goal: Option<&'a str>,
    pub settings: Puzzle,
    /// Titles, headers and footers.
    pub skipped: Vec<&'a str>,
}

/// Reads tidied text.
pub(super) fn read(text: &str, mut hints: Hints) -> Result<Document<'_>, Fault> {
    let mut lines = line::split(text)?;
    comment::remove(&mut lines, hints);
    let (goal, settings) = (section::take_goal(text, &mut lines), section::take_settings(&mut lines)?);
    section::strip_row_numbers(&mut lines);
    hints.kind = hints.kind.or(settings.kind);
    let mut skipped = Vec::new();
    let (board, implied) = board(&mut lines, hints, &mut skipped)?;
    if board.cells.is_empty() {
        return Err(Fault::new(text, "there is no board: the text is empty, or holds only comments"));
    }
    check_neighbours(text, &board)?;
    Ok(Document { board, goal, settings: settings.or(&implied), skipped })
}

/// The board, and the settings that its format implies.
fn board<'a>(
    lines: &mut [Line<'a>],
    hints: Hints,
    skipped: &mut Vec<&'a str>,
) -> Result<(Sheet<'a>, Puzzle), Fault> {
    if let Some(found) = one_liner(lines, skipped) {
        return found.map(|(board, kind)| (board, Puzzle { kind: Some(kind), ..Puzzle::default() }));
    }
    if let Some(board) = array::read(lines, skipped) {
        return Ok((board?, Puzzle::default()));
    }
    if let Some(found) = course::read(lines) {
        return Ok(found);
    }
    let lines = heading::strip(lines, hints, skipped);
    let board = size_line::read(lines, hints, skipped)?;
    if hints.size.is_none() && !lines.iter().any(|line| line.text.contains('/')) {
        check_column(&board)?;
    }
    Ok((board, Puzzle::default()))
}

/// A board in a format of one line, with at most titles around it.
fn one_liner<'a>(lines: &[Line<'a>], skipped: &mut Vec<&'a str>) -> Option<Result<(Sheet<'a>, Kind), Fault>> {
    let read = |line: &Line<'a>| {
        let tiles = tatham::read(line.text).map(|board| (board, Kind::Tiles));
        tiles.or_else(|| database::read(line.text).map(|board| (board, Kind::Blocks)))
    };
    let (at, (board, kind)) = lines.iter().enumerate().find_map(|(at, line)| Some((at, read(line)?)))?;
    for line in lines[..at]
        .iter()
        .chain(&lines[at + 1..])
        .filter(|line| !line.is_filler() && !rule::is_rule(line.text))
    {
        if !line::has_word(line.text) || read(line).is_some() {
            return board.is_ok().then(|| Err(line::second_board(line.text)));
        }
        skipped.push(line.text);
    }
    Some(board.map(|board| (board, kind)))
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

/// Refuses a skipped line that holds the tiles of one more row. With `#REF!` or a word in one cell, a row
/// can pass for a comment or a title, and the other rows for a smaller board.
fn check_neighbours(text: &str, board: &Sheet) -> Result<(), Fault> {
    let (Some(size), [first, .., last]) = (board.size, &board.cells[..]) else { return Ok(()) };
    let above = text[..offset(text, first)].rsplit('\n').nth(1);
    let below = text[offset(text, last)..].split('\n').nth(1);
    let further = size.area() as i64..=(size.area() + size.columns) as i64;
    let is_row = |line: &&str| {
        let numbers = line::tokens(line).filter_map(number);
        !line.starts_with("# ")
            && numbers.clone().all(|number| further.contains(&number))
            && numbers.count() + 1 >= size.columns.max(3)
    };
    match above.into_iter().chain(below).find(is_row) {
        Some(row) => {
            let at = line::tokens(row).find(|token| number(token).is_none()).unwrap_or(row);
            Err(Fault::new(
                at,
                format!("this line looks like a row of the board, but {} is no tile", shown(at)),
            ))
        }
        None => Ok(()),
    }
}
