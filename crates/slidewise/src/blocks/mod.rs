//! Sliding blocks: rigid pieces of any shape, in lanes or free.

mod game;
mod setup;
mod solve;

pub(crate) use game::{Game, Goal, Ground, Move, Piece, Place, Position, Shape};
pub(crate) use setup::{Drawing, MAX_PIECES, MAX_SIDE, Setup, Square, Wish};
pub(crate) use solve::solve;
