//! The ways that a board is written, a file each, and the choice between them.

mod array;
mod comment;
mod database;
mod heading;
mod line;
mod section;
mod size_line;
mod split;
mod table;
mod tatham;
pub(super) mod unblock;

use self::line::Line;
use super::{fault::Fault, sheet::Sheet};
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
    let (goal, mut settings) = (section::take_goal(text, &mut lines), section::take_settings(&mut lines)?);
    hints.kind = hints.kind.or(settings.kind);
    let mut skipped = Vec::new();
    let board = match array::read(&lines, &mut skipped) {
        Some(board) => board?,
        None => {
            let lines = heading::strip(&mut lines, hints, &mut skipped);
            let (board, kind) = read_bare(lines, hints, &mut skipped)?;
            settings.kind = settings.kind.or(kind);
            board
        }
    };
    if board.cells.is_empty() {
        return Err(Fault::new(text, "there is no board: the text is empty, or holds only comments"));
    }
    Ok(Document { board, goal, settings, skipped })
}

/// The board of lines that hold nothing else, and its kind if only one is written that way.
fn read_bare<'a>(
    lines: &mut [Line<'a>],
    hints: Hints,
    skipped: &mut Vec<&'a str>,
) -> Result<(Sheet<'a>, Option<Kind>), Fault> {
    let Some(first) = lines.first() else { return Ok((Sheet::list(Vec::new()), None)) };
    let one_liner = (tatham::read(first.text).map(|board| (board, Kind::Tiles)))
        .or_else(|| database::read(first.text).map(|board| (board, Kind::Blocks)));
    match (one_liner, lines[1..].iter().find(|line| !line.is_filler())) {
        (Some(_), Some(second)) => Err(line::second_board(second.text)),
        (Some((board, kind)), None) => Ok((board?, Some(kind))),
        (None, _) => Ok((size_line::read(lines, hints, skipped)?, None)),
    }
}
