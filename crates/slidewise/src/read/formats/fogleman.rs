//! Lines of a collection of block puzzles: a board among numbers or a name. In Michael Fogleman's Rush Hour
//! database, those are the length and the number of states.

use crate::{
    error::Error,
    grid::Size,
    read::{
        found::{Clues, Found},
        label::{graphemes, number},
        pasted::{self, Sheet, tokens},
    },
    settings::Kind,
};

const MOST_FIELDS: usize = 8;

pub(super) fn detect(text: &str, _: Clues) -> bool {
    pasted::begins_with(text, |line| board(line).is_some())
}

pub(super) fn read(text: &str, clues: Clues) -> Result<Found, Error> {
    pasted::read_one_a_line(text, clues, Kind::Blocks, |line| {
        Some(Ok(Sheet::list(graphemes(board(line)?).collect())))
    })
}

fn board(line: &str) -> Option<&str> {
    let fields = || tokens(line).take(MOST_FIELDS + 1);
    // A board alone on its line is loose text.
    fields().nth(1)?;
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
