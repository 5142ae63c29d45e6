//! Match-3 boards, cleared by swaps and cascades.

mod astar;
mod beam;
mod bitboard;
mod board;
mod census;
mod closed;
mod fingerprint;
mod generate;
mod heuristic;
mod solve;
#[cfg(test)]
mod tests;
mod u256;

use board::MANA;
pub(crate) use board::{BOMB, EMPTY, GemBoard, GemGame, GemMove, MAX_SIDE, SKULL, STONE, fall};
pub(crate) use census::census;
pub(crate) use fingerprint::fingerprint;
pub(crate) use generate::generate;
pub(crate) use solve::solve;
