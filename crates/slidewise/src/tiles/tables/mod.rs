//! Tables of distances that guide the optimal search, and how they are chosen, built and kept.

mod automaton;
mod cells;
mod colouring;
#[cfg_attr(not(feature = "cache"), path = "no_folder.rs")]
mod folder;
mod guide;
mod ladder;
mod partitions;
mod pattern;
mod plan;
mod registry;
mod store;
mod symmetry;
#[cfg(feature = "cache")]
mod upkeep;
mod watch;

#[cfg(feature = "cache")]
pub use self::upkeep::TableFile;
pub(super) use self::{
    automaton::{Alphabet, Automaton},
    cells::MAX_CELLS,
    colouring::{Lines, MAX_LINE},
    guide::{Bounds, Coloured, Group, Guide},
    ladder::Ladder,
    pattern::{Pattern, Placement, Rises},
    symmetry::Symmetry,
};
use self::{
    cells::{CellSet, cells_of},
    watch::Watch,
};
pub(crate) use self::{plan::Shape, registry::Tables};
