//! A board's cells and its goal, made into a game.

use std::borrow::Cow;

use super::{
    board::{Board, Cells, Origin, Spelling},
    decode::check_length,
    formats,
    found::Clues,
    label::is_numbering,
    meaning::{self, NamedGoal, Wanted},
    puzzle::Puzzle,
    span,
};
use crate::{
    error::{Error, ErrorKind, Input},
    game::Game,
    text::shown,
};

pub(super) fn game(board: &Cells, settings: &Puzzle) -> Result<Game, Error> {
    let Some(goal) = &settings.goal else { return meaning::game(board, Wanted::Unstated, settings) };
    let game = match goal.as_text().and_then(NamedGoal::of) {
        Some(name) => meaning::game(board, Wanted::Named(name), settings),
        None => goal_cells(goal, board, settings).map_err(|error| error.about(Input::Goal)).and_then(
            |(goal, notes)| {
                let mut game = meaning::game(board, Wanted::Drawn(&*goal), settings)?;
                game.notes.extend(notes.iter().map(|note| format!("in the goal, {note}")));
                Ok(game)
            },
        ),
    };
    game.map_err(|error| match (error.input, &goal.0) {
        (Input::Goal, Spelling::Text(_, origin)) => in_goal(error, *origin),
        (Input::Goal, Spelling::Cells(_)) => in_goal(error, Origin::Key),
        _ => error,
    })
}

fn in_goal(mut error: Error, origin: Origin) -> Error {
    if !error.cause.contains("goal") {
        error.cause.insert_str(0, "in the goal, ");
    }
    origin.place(error)
}

/// Cells, and what was skipped around them.
type Noted<'a> = (Cow<'a, Cells>, Vec<String>);

fn goal_cells<'a>(goal: &'a Board, board: &Cells, settings: &Puzzle) -> Result<Noted<'a>, Error> {
    let has_words = board.labels.iter().any(|cell| cell.contains(char::is_alphabetic) && cell != "x");
    let (kind, size) = (settings.kind.or_else(|| settings.implied_kind()), settings.size.or(board.size));
    let drawn_goal = has_words || !is_numbering(board.labels.iter());
    let cells = cells_of(goal, Clues { kind, size, drawn_goal, is_grid: true, ..Clues::default() });
    let text = goal.as_text().unwrap_or_default();
    let name = text.trim();
    let is_name = name.starts_with(char::is_alphabetic)
        && name.chars().all(|letter| letter.is_alphabetic() || "-_".contains(letter));
    if is_name
        && !cells.as_ref().is_ok_and(|(cells, _)| cells.labels.len() == board.labels.len() && has_words)
    {
        let cause = "is neither a board of this size nor standard, blank-first, snail or magic, nor a part such as first-row or fringe";
        return Err(Error::invalid(format!("the goal {} {cause}", shown(name))).at(span::of(text, name)));
    }
    cells
}

/// The cells of something that must be just one board.
pub(super) fn cells_of<'a>(board: &'a Board, clues: Clues) -> Result<Noted<'a>, Error> {
    let text = match &board.0 {
        Spelling::Cells(cells) => return Ok((Cow::Borrowed(cells), Vec::new())),
        Spelling::Text(text, _) => text.trim_start_matches('\u{feff}').trim_end_matches('\x1a'),
    };
    check_length(text.len())?;
    let found = formats::find(text, None, clues).1?;
    match <[Puzzle; 1]>::try_from(found.puzzles) {
        Ok([Puzzle { board: Board(Spelling::Cells(cells)), .. }]) => Ok((Cow::Owned(cells), found.notes)),
        _ => Err(Error::new(ErrorKind::Syntax, "one board is wanted here, without settings")),
    }
}
