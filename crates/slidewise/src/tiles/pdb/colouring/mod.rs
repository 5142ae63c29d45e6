//! Tables for the `slide` metric. One slide moves tiles of several groups, so additive pattern databases do
//! not apply. These hold exact distances for a simpler puzzle, in which tiles of one colour are alike.
//!
//! A table is for solutions that end along one given axis. Every move then changes a distance by exactly
//! one, and an entry has a bit for each crossing line: whether the move to it lowers the distance.

mod builder;
mod lines;
mod sequences;
mod table;

pub(crate) use self::{
    builder::build,
    lines::GridLines,
    sequences::{CHUNKS, Sequences},
    table::{ColouringKey, ColouringPdb, MAX_LINE},
};
