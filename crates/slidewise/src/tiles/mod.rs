//! Sliding tiles: one blank, and tiles that slide into it.

mod game;
mod scramble;

pub(crate) use game::{BLANK, Board, Game, Goal, Move, Tile};
pub(crate) use scramble::Scramble;
