//! A line of Michael Fogleman's Rush Hour database: the length, the board and the number of states.

use super::{line::tokens, split};
use crate::text::{
    fault::Fault,
    sheet::{Sheet, Tally, number, square},
};

pub(super) fn read(text: &str) -> Option<Result<Sheet<'_>, Fault>> {
    let mut fields = tokens(text);
    let (length, board, states) = (fields.next()?, fields.next()?, fields.next());
    let is_board = board.len() >= 16
        && square(board.len()).is_some()
        && board.contains('A')
        && board.bytes().all(|cell| cell.is_ascii_alphabetic() || cell == b'.');
    let counts = number(length).is_some() && states.is_none_or(|states| number(states).is_some());
    (is_board && counts && fields.next().is_none())
        .then(|| Ok(Sheet::list(split::characters(board, &mut Tally::default())?.cells)))
}
