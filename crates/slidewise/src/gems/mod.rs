//! Match-3 boards, cleared by swaps and cascades.

mod game;

pub(crate) use game::{BOMB, Board, EMPTY, Game, MAX_SIDE, Move, SKULL, STONE};
