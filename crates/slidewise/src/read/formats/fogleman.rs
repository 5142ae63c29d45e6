//! Lines of a collection of block puzzles: a board among numbers or a name. In Michael Fogleman's Rush Hour
//! database, those are the length and the number of states.

use itertools::Itertools;
use serde_json::Value;

use super::Reading;
use crate::{
    error::{Error, ErrorKind},
    grid::Size,
    read::{
        found::{Clues, Found},
        json,
        label::{graphemes, number},
        pasted::{self, Sheet, TextError, skipped_note, tokens},
        puzzle::Puzzle,
    },
    settings::Kind,
    text::shown,
};

const MOST_FIELDS: usize = 40;

pub(super) fn read(text: &str, clues: Clues) -> Reading {
    // A board alone on its line is loose text.
    pasted::begins_with(text, |line| {
        (clues.is_named || tokens(line).nth(1).is_some()) && board(line).is_some()
    })
    .then(|| {
        let found = pasted::read_one_a_line(text, clues, |line| Some(entry(line, board(line)?)))?;
        Ok(found.noting(["read as a line of a collection, and skipped any numbers beside the board"]))
    })
}

fn entry<'a>(line: &'a str, board: &'a str) -> Result<pasted::Listed<'a>, TextError<'a>> {
    let mut words = tokens(line).filter(|&field| field != board && number(field).is_none());
    let is_fuel = |word: &&str| {
        word.split_at_checked(1).is_some_and(|(car, cells)| board.contains(car) && number(cells).is_some())
    };
    if let Some(fuel) = words.clone().find(is_fuel) {
        let cause = format!(
            "{} may limit how far that car goes, which is no rule here: remove it, or list a car that cannot move in fixed",
            shown(fuel)
        );
        return Err(TextError::unclear(fuel, cause));
    }
    let beside =
        line.split(board).map(str::trim).filter(|part| part.contains(char::is_alphabetic)).collect_vec();
    skipped_note(&beside, false)?;
    let id = Some(words.join(" ")).filter(|name| !name.is_empty()).map(Value::from);
    Ok((
        Some(Sheet::list(graphemes(board).collect())),
        Puzzle { id, kind: Some(Kind::Blocks), ..Puzzle::default() },
    )
        .into())
}

/// Reasoning Gym keeps such a board in `metadata`.
pub(super) fn read_gym(text: &str, _: Clues) -> Reading {
    const KEY: &str = "board_config";
    let objects = json::foreign_objects(text.contains(KEY).then_some(text)?, &["metadata", KEY])?;
    let puzzle = |object: &serde_json::Map<String, Value>| {
        let board = object.get(KEY).or_else(|| object.get("metadata")?.get(KEY)).and_then(Value::as_str);
        let board = board.ok_or_else(|| Error::new(ErrorKind::Syntax, "an entry has no board_config"))?;
        Ok(Puzzle { id: object.get("id").cloned(), kind: Some(Kind::Blocks), ..Puzzle::new(board) })
    };
    let puzzles: Result<Vec<_>, _> = objects.iter().map(puzzle).collect();
    Some(puzzles.map(|puzzles| {
        Found::from(puzzles).noting(["took board_config for the board, and skipped the other keys"])
    }))
}

fn board(line: &str) -> Option<&str> {
    let fields = || tokens(line).take(MOST_FIELDS + 1);
    let mut long = fields().filter(|field| field.len() >= 16 && field.is_ascii());
    let (board, None) = (long.next()?, long.next()) else { return None };
    let is_named = fields().any(|field| field != board && number(field).is_none());
    // Beside other words, one in lower case is a word too.
    let is_cell = |cell: u8| {
        cell.is_ascii_uppercase() || b".@ox".contains(&cell) || (cell.is_ascii_lowercase() && !is_named)
    };
    let is_board = (Size::square(board.len()).is_some_and(|size| size.rows <= 32) || board.len() == 20)
        && board.contains(['.', '@', 'o'])
        && board.contains(char::is_uppercase)
        && board.bytes().all(is_cell);
    (is_board && fields().count() <= MOST_FIELDS).then_some(board)
}
