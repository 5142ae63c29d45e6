//! Zero-aware additive pattern databases for the `step` metric: the steps that a group's own tiles need to get
//! home. Disjoint groups' distances add up to an admissible heuristic.
//!
//! A step changes a distance by exactly one, so a table keeps only bit 1 of each. With the parity of
//! the occupied cells that gives the distance modulo 4, which tells a step up from a step down.

mod builder;
mod cohorts;
mod orderings;
mod packed;
#[cfg(test)]
mod tests;
mod unpacked;

pub(crate) use self::{
    builder::build,
    cohorts::{Cohorts, Edges},
    orderings::{MAX_TILES, Orderings},
    packed::{PackedPdb, PatternKey, Placement},
    unpacked::UnpackedPdb,
};
