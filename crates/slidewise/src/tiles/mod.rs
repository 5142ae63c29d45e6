//! Sliding tiles: one blank, and tiles that slide into it.

mod game;
mod layout;
mod scramble;

pub(crate) use game::{BLANK, Board, Game, Goal, Move, Tile};
pub(crate) use layout::Layout;
pub(crate) use scramble::Scramble;
