//! Breadth-first search, a layer at a time.
//!
//! Every move can be undone, so a child that has been met before lies in one of the last two layers or
//! in the one being built. Older layers serve only to find the way back, and most large ones are dropped.

mod layer;
mod listing;
mod parted;
mod search;
mod seen;
mod sweep;
#[cfg(test)]
mod tests;

pub(super) use layer::Layer;
pub(super) use listing::{by_distance, explore};
pub(super) use search::{Breadth, Purpose};
pub(super) use sweep::{Sweep, sweep};
