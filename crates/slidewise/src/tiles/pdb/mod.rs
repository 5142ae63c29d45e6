//! Pattern databases, "tables" for short: how they are chosen, built and kept.

mod automaton;
mod cells;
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
mod registry;
mod store;
mod symmetry;
mod upgrade;

#[cfg(feature = "cache")]
pub use self::folder::TableFile;
pub(super) use self::{
    automaton::{Alphabet, Automaton},
    cells::MAX_CELLS,
    colouring::{Lines, MAX_LINE},
    heuristic::{ColouringView, Databases, PdbHeuristic, TileGroup},
    pattern::{PackedPdb, Placement, UnpackedPdb},
    symmetry::Symmetry,
    upgrade::UpgradePolicy,
};
use self::{
    cells::{CellSet, cells_of},
    progress::TableProgress,
};
pub(crate) use self::{plan::TableShape, registry::Tables};
