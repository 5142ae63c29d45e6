//! Breadth-first search (BFS), a layer at a time.
//!
//! Every move can be undone, so a child that has been met before lies in one of the last two layers or
//! in the one being built. Older layers serve only to find the way back, and most large ones are dropped.

mod bidirectional;
mod layer;
mod listing;
mod parallel;
mod search;
mod spill;
#[cfg(test)]
mod tests;

pub(super) use bidirectional::{ResumableBfs, bidirectional_bfs};
pub(super) use layer::Layer;
pub(super) use listing::{by_distance, explore};
pub(super) use search::{Bfs, Purpose};
pub(crate) use spill::SpillFolder;
