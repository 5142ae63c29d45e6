//! Moves of pieces of any shape, on a board `B` with a bit for each cell.

mod expand;
mod keys;
mod tight;

pub(super) use keys::FreeSpace;
pub(super) use tight::TightSpace;
