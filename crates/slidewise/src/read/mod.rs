//! From what users write to valid games and typed moves.
//!
//! Reading goes one way: `decode` makes text of bytes, a reader in `formats` finds puzzles in it, and `meaning`
//! makes a game of each one's cells.

// Each group of modules uses only the groups above it.
mod label;
mod span;

mod array;
mod decode;
mod json;
mod values;

mod board;
mod script;

mod puzzle;

mod found;
mod meaning;

mod pasted;

mod formats;
mod moves;

mod entry;

pub(crate) mod judge;

pub use board::Board;
pub use decode::decode;
pub use entry::{AsGame, Options, read};
pub(crate) use entry::{gem_cells, identity, misplaced_moves, read_line, read_object};
pub(crate) use moves::Played;
pub(crate) use pasted::is_look_alike;
pub use puzzle::Puzzle;
pub use script::Script;

#[cfg(test)]
mod tests;
