//! A line of a collection of block puzzles: a board among numbers or a name. In Michael Fogleman's Rush Hour
//! database, those are the length and the number of states.

use super::{line::tokens, split};
use crate::text::{
    fault::Fault,
    sheet::{Sheet, Tally, number, square},
};

const MOST_FIELDS: usize = 8;

pub(super) fn read(text: &str) -> Option<Result<Sheet<'_>, Fault>> {
    let fields = || tokens(text).take(MOST_FIELDS + 1);
    let mut long = fields().filter(|field| field.len() >= 16 && field.is_ascii());
    let (board, None) = (long.next()?, long.next()) else { return None };
    let is_named = fields().any(|field| field != board && number(field).is_none());
    // Beside other words, one in lower case is a word too.
    let is_cell = |cell: u8| {
        cell.is_ascii_uppercase() || b".@ox".contains(&cell) || (cell.is_ascii_lowercase() && !is_named)
    };
    let is_board = (square(board.len()).is_some() || board.len() == 20)
        && board.contains(['.', '@', 'o'])
        && board.contains(char::is_uppercase)
        && board.bytes().all(is_cell);
    (is_board && (2..=MOST_FIELDS).contains(&fields().count()))
        .then(|| Ok(Sheet::list(split::characters(board, &mut Tally::default())?.cells)))
}
