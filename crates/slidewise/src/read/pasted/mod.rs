//! Loose text, as people type it and as programs and spreadsheets print it. The named formats that may have
//! titles, comments and settings around them use it for those.

// Each group of modules uses only the groups above it.
mod error;

mod line;
mod sheet;

mod rule;

mod aside;
mod comment;
mod section;
mod spacing;
mod split;
mod spreadsheet;

mod list;
mod size_line;
mod tidy;

mod array;
mod heading;
mod table;

mod sized;

pub(super) use aside::{skipped_note, states_rule};
pub(super) use error::TextError;
pub(super) use line::{TextLine, has_both_cases, has_word, is_blank, is_word, quoted, tokens, unwrap};
pub(super) use rule::is_rule;
pub(super) use section::{heads_goal, heads_start, is_setting, labelled};
pub(super) use sheet::{Row, Sheet};
pub(super) use size_line::stated_size;
pub(super) use split::listed_cells;
pub(crate) use tidy::is_look_alike;
pub(super) use tidy::{is_ruled, tidy};

use super::{
    board::{Board, Cells, Spelling},
    found::{Clues, Found},
    label::{is_numbering, number},
    meaning::NamedGoal,
    puzzle::Puzzle,
    span::{Cursor, offset},
};
use crate::{
    error::{Error, ErrorKind},
    grid::Size,
    text::shown,
};

/// A puzzle as its format implies it, and its board if that is cut from the text.
pub(super) struct Listed<'a>(Option<Sheet<'a>>, Puzzle);

impl<'a> From<(Option<Sheet<'a>>, Puzzle)> for Listed<'a> {
    fn from((sheet, puzzle): (Option<Sheet<'a>>, Puzzle)) -> Self {
        Self(sheet, puzzle)
    }
}

impl From<Puzzle> for Listed<'_> {
    fn from(puzzle: Puzzle) -> Self {
        Self(None, puzzle)
    }
}

type Boards<'a> = Result<Vec<Listed<'a>>, TextError<'a>>;

pub(super) fn read(text: &str, clues: Clues) -> Result<Found, Error> {
    read_by(text, clues, |_, _| None)
}

/// The cells of a board that is loose text, or cells already.
pub(super) fn cells(board: &Board, clues: Clues) -> Result<Cells, Error> {
    let text = match &board.0 {
        Spelling::Cells(cells) => return Ok(cells.clone()),
        Spelling::Text(text, _) => text,
    };
    match read(text, clues)?.puzzles.pop() {
        Some(Puzzle { board: Board(Spelling::Cells(cells)), .. }) => Ok(cells),
        _ => Err(Error::new(ErrorKind::Syntax, "there is no board")),
    }
}

/// Whether the first line that is no title, comment or rule passes the test.
pub(super) fn begins_with(text: &str, test: impl Fn(&str) -> bool) -> bool {
    /// The named formats of one line are for boards that a person plays, and a huge line is slow to tidy.
    const LONGEST: usize = 1 << 20;
    let lines = text.split('\n').flat_map(|line| line.split('\r'));
    let mut lines = lines.map(|line| tidy(&line[..line.floor_char_boundary(LONGEST)])).peekable();
    let is_aside = |line: &str| {
        let start = line.trim_start_matches(line::SEPARATORS);
        start.is_empty() || start.starts_with(['#', '/', '`']) || rule::is_rule(line) || line::has_word(line)
    };
    while let Some(line) = lines.next() {
        if test(&line) {
            return true;
        }
        if lines.peek().is_none() || !is_aside(&line) {
            break;
        }
    }
    false
}

/// Reads a format that has a whole board on each line, and at most titles around those.
pub(super) fn read_one_a_line(
    text: &str,
    clues: Clues,
    board: impl for<'a> Fn(&'a str) -> Option<Result<Listed<'a>, TextError<'a>>>,
) -> Result<Found, Error> {
    read_by(text, clues, |lines, skipped| {
        lines.iter().find(|line| board(line.text).is_some())?;
        let written = lines.iter().filter(|line| !line.is_filler() && !rule::is_rule(line.text));
        let boards = written.filter_map(|line| match board(line.text) {
            None if line::has_word(line.text) => {
                skipped.push(line.text);
                None
            }
            None => Some(Err(TextError::new(
                line.text,
                "this line is not a puzzle in the form that the others have",
            ))),
            listed => listed,
        });
        Some(boards.take(crate::limits::PUZZLES + 1).collect())
    })
}

/// Takes away comments, a goal and settings, and offers the other lines to `format`, which adds those that it
/// skips to the list. If it finds nothing, they are loose text.
pub(super) fn read_by(
    text: &str,
    clues: Clues,
    format: impl for<'a> Fn(&[TextLine<'a>], &mut Vec<&'a str>) -> Option<Boards<'a>>,
) -> Result<Found, Error> {
    let text = &*tidy(text);
    let read = |mut clues: Clues| {
        let mut lines = line::split(text)?;
        comment::remove(&mut lines, clues);
        let goal = section::take_goal(text, &mut lines);
        let mut settings = section::take_settings(&mut lines)?;
        section::strip_row_numbers(&mut lines);
        clues.kind = clues.kind.or(settings.kind);
        clues.drawn_goal |= goal.is_some_and(|goal| NamedGoal::of(goal).is_none());
        settings.goal = goal.map(|goal| Board::section(&mut Cursor::new(text), goal));
        let mut skipped = Vec::new();
        let boards = match format(&lines, &mut skipped) {
            Some(boards) => boards?,
            None => vec![Listed(Some(loose(text, &mut lines, clues, &mut skipped)?), Puzzle::default())],
        };
        let is_tiles = || matches!(&boards[..], [Listed(Some(sheet), _), ..] if is_numbering(sheet.cells.iter().copied()));
        let mut notes = Vec::from_iter(skipped_note(&skipped, !skipped.is_empty() && is_tiles())?);
        if settings.goal.is_none()
            && clues.goal.is_none()
            && text.contains(['#', '/', '%'])
            && let Some((layout, comment)) = aside::commented_goal(text)?.filter(|_| is_tiles())
        {
            notes.push(format!("took the {layout} goal, for the comment {}", shown(comment)));
            settings.goal = Some(layout.to_string().into());
        }
        let mut cursor = Cursor::new(text);
        let puzzle = |Listed(sheet, implied): Listed| {
            let settings = settings.or(&implied);
            Puzzle {
                board: sheet.map_or(implied.board, |sheet| sheet.into_cells(&mut cursor).into()),
                ..settings
            }
        };
        Ok(Found::from(boards.into_iter().map(puzzle).collect::<Vec<_>>()).noting(notes))
    };
    read(clues).map_err(|error: TextError| error.within(text))
}

fn loose<'a>(
    text: &'a str,
    lines: &mut [TextLine<'a>],
    clues: Clues,
    skipped: &mut Vec<&'a str>,
) -> Result<Sheet<'a>, TextError<'a>> {
    let board = match array::read(lines, clues, skipped) {
        Some(board) => board?,
        None => {
            let lines = heading::strip(lines, clues, skipped)?;
            let board =
                sized::read(lines, clues, skipped.iter().any(|line| heading::is_header(line)), skipped)?;
            if clues.size.is_none() && !lines.iter().any(|line| line.text.contains('/')) {
                check_column(&board)?;
            }
            board
        }
    };
    if board.cells.is_empty() {
        return Err(TextError::new(text, "there is no board: the text is empty, or holds only comments"));
    }
    check_neighbours(text, &board).map(|()| board)
}

/// One number a line is a column, but it is also how programs save a flattened square.
fn check_column<'a>(sheet: &Sheet<'a>) -> Result<(), TextError<'a>> {
    match (sheet.size, Size::square(sheet.cells.len())) {
        (Some(column), Some(square)) if column.columns == 1 && square.rows > 2 => Err(TextError::ambiguous(
            sheet.cells[0],
            format!("one cell a line could be a {square} or a {column} board"),
        )),
        _ => Ok(()),
    }
}

/// Refuses a skipped line that holds the tiles of one more row. With `#REF!` or a word in one cell, a row
/// can pass for a comment or a title, and the other rows for a smaller board.
fn check_neighbours<'a>(text: &'a str, board: &Sheet) -> Result<(), TextError<'a>> {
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
            Err(TextError::new(
                at,
                format!("this line looks like a row of the board, but {} is no tile", shown(at)),
            ))
        }
        None => Ok(()),
    }
}
