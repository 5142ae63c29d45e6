//! Match-3 boards, cleared by swaps and cascades.

mod beam;
mod bits;
mod board;
mod bound;
mod census;
mod field;
mod generate;
mod packing;
mod proof;
mod solve;
mod spread;
#[cfg(test)]
mod tests;
mod trail;

pub(crate) use board::{BOMB, Board, EMPTY, GemGame, GemMove, MAX_SIDE, SKULL, STONE};
pub(crate) use census::census;
pub(crate) use generate::generate;
pub(crate) use solve::solve;
