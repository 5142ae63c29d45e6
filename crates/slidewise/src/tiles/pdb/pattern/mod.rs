//! Zero-aware additive pattern databases for the `step` metric: the steps that a group's own tiles need to get
//! home. Disjoint groups' distances add up to an admissible heuristic.
//!
//! A step changes a distance by exactly one, so a table keeps only bit 1 of each. With the parity of
//! the occupied cells that gives the distance modulo 4, which tells a step up from a step down.

mod builder;
mod cohorts;
mod edges;
mod entry;
mod entry_cache;
mod key;
mod orderings;
mod table;
#[cfg(test)]
mod tests;
mod unpacked;

pub(crate) use self::{
    builder::build,
    edges::Edges,
    entry::Unpacking,
    entry_cache::{EntryCache, GrowingCache, Salt, Slot, Slots},
    key::PatternKey,
    orderings::MAX_TILES,
    table::{AdditivePdb, Lookup, Placement, TileSteps},
    unpacked::unpack,
};
