//! Puzzles and moves as text.
//!
//! Reading goes one way: `decode` makes plain text of bytes, a reader in `format` cuts it into a sheet of
//! cells, and one in `family` gives the cells their meaning.

mod decode;
mod family;
mod fault;
mod format;
pub(crate) mod json;
pub(crate) mod judge;
pub mod limits;
mod notation;
mod read;
mod sheet;
mod sizing;
mod write;

pub use decode::decode;
pub(crate) use format::unblock::write as write_unblock;
pub use notation::Notation;
pub(crate) use notation::{Notated, read_moves, repeats, write_moves};
pub(crate) use read::{Reading, read};
pub(crate) use write::write;

#[cfg(test)]
mod tests;
