//! From what users write to valid games and typed moves.
//!
//! Reading goes one way: `decode` makes text of bytes, a reader in `formats` finds puzzles in it, and `meaning`
//! makes a game of each one's cells. A `picture` takes the place of the first two steps.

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

mod foreign;
mod moves;
mod picture;

mod columns;
mod extent;
mod formats;

mod goal;
mod options;
mod response;

mod reader;

mod entry;
mod intake;

pub(crate) mod judge;

pub use board::Board;
pub use columns::column_keys;
pub use decode::decode;
pub use entry::{AsGame, read};
pub(crate) use entry::{
    Member, gem_cells, identity, not_a_picture, read_each, read_line, read_object, read_pack, scan,
};
pub use formats::Format;
pub(crate) use moves::Played;
pub use options::Options;
pub(crate) use pasted::is_look_alike;
pub use picture::{Crop, Scan};
pub use puzzle::Puzzle;
pub(crate) use reader::{Entry, misplaced};
pub(crate) use response::{FinalAnswer, final_answer};
pub use script::Script;

#[cfg(test)]
mod tests;
