//! Moves of pieces of any shape, on a board `B` with a bit for each cell.

mod expand;
mod keys;
mod tables;
mod tight;

pub(super) use keys::Free;
pub(super) use tight::Tight;
