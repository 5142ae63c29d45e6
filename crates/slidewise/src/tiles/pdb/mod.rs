//! Pattern databases, "tables" for short: how they are chosen, built and kept.

mod automaton;
mod colouring;
mod estimate;
#[cfg_attr(not(feature = "cache"), path = "no_folder.rs")]
mod folder;
mod key;
mod loaded;
#[cfg(feature = "cache")]
mod maintenance;
mod partitions;
mod pattern;
mod payload;
mod plan;
mod progress;
mod series;
mod store;
mod symmetry;
mod tables;
mod upgrade;

#[cfg(feature = "cache")]
pub use self::folder::TableFile;
pub(super) use self::{
    automaton::Automaton,
    colouring::{GridLines, MAX_LINE},
    loaded::{ColouringView, Databases, LoadedPlan, Partitions},
    pattern::{AdditivePdb, EntryCache, Lookup, Placement, Salt, Slot, Slots, TileSteps, Unpacking},
    symmetry::{MAX_CELLS, Symmetry},
    tables::{HeldTables, TableSupply},
};
use self::{
    payload::Payload,
    progress::TableProgress,
    symmetry::{CellSet, cells_of},
};
pub(crate) use self::{plan::TableShape, tables::Tables};
