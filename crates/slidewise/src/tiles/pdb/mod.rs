//! Pattern databases, "tables" for short: how they are chosen, built and kept.

mod automaton;
mod colouring;
#[cfg_attr(not(feature = "cache"), path = "no_folder.rs")]
mod folder;
mod heuristic;
#[cfg(feature = "cache")]
mod maintenance;
mod partitions;
mod pattern;
mod plan;
mod progress;
mod store;
mod symmetry;
mod upgrade;

#[cfg(feature = "cache")]
pub use self::folder::TableFile;
pub(super) use self::{
    automaton::{Alphabet, Automaton},
    colouring::{GridLines, MAX_LINE},
    heuristic::{ColouringView, Databases, PdbHeuristic, TileGroup},
    pattern::{PackedPdb, Placement, UnpackedPdb},
    symmetry::{MAX_CELLS, Symmetry},
    upgrade::UpgradePolicy,
};
pub(crate) use self::{plan::TableShape, upgrade::Tables};
use self::{
    progress::TableProgress,
    symmetry::{CellSet, cells_of},
};
