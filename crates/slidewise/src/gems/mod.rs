//! Match-3 boards, cleared by swaps and cascades.

mod beam;
mod bits;
mod bound;
mod census;
mod field;
mod game;
mod generate;
mod packing;
mod proof;
mod solve;
mod spread;
#[cfg(test)]
mod tests;
mod trail;

pub(crate) use census::census;
pub(crate) use game::{BOMB, Board, EMPTY, Game, MAX_SIDE, Move, SKULL, STONE};
pub(crate) use generate::generate;
pub(crate) use solve::solve;
