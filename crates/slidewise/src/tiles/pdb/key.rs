//! Names a table of any kind, and says what it costs.

use super::{automaton::AutomatonKey, colouring::ColouringKey, pattern::PatternKey};
use crate::search::choose;

/// Its costs are estimates in nanoseconds: they only steer the choice between searching on and fetching
/// better tables, and being fixed they keep that choice reproducible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
pub(crate) enum TableKey {
    #[strum(transparent)]
    Pattern(PatternKey),
    #[strum(to_string = "{0}-unpacked")]
    Unpacked(PatternKey),
    #[strum(transparent)]
    Colouring(ColouringKey),
    #[strum(transparent)]
    Automaton(AutomatonKey),
}

impl TableKey {
    pub fn pattern(&self) -> Option<PatternKey> {
        if let Self::Pattern(key) = *self { Some(key) } else { None }
    }

    /// Whether it is made from another table.
    pub fn is_unpacked(&self) -> bool {
        matches!(self, Self::Unpacked(_))
    }

    /// A pattern database also pays for each set of cells, which it visits once a level.
    pub fn build_cost(&self) -> u64 {
        match self {
            Self::Pattern(key) => 8 * key.placements() + 3_000 * choose(key.size.area(), key.tiles()) as u64,
            Self::Unpacked(key) => 10 * key.placements(),
            Self::Colouring(key) => 20 * key.entries(),
            Self::Automaton(key) => 240 * key.walks(),
        }
    }

    /// Between checking a file that the system has in memory, and reading it from a fast disk.
    pub fn load_cost(&self) -> u64 {
        // An automaton is copied, too.
        self.bytes() / if let Self::Automaton(_) = self { 2 } else { 6 }
    }

    /// About what it takes in memory, and on disk.
    pub fn bytes(&self) -> u64 {
        match self {
            Self::Pattern(key) => key.bytes(),
            Self::Unpacked(key) => 4 * key.placements(),
            Self::Colouring(key) => key.bytes(),
            Self::Automaton(key) => key.walks(),
        }
    }

    /// What building it takes besides.
    pub fn scratch_bytes(&self) -> u64 {
        match self {
            Self::Pattern(key) => 2 * key.bytes(),
            Self::Unpacked(key) => key.bytes(),
            Self::Colouring(key) => key.entries() / 8,
            Self::Automaton(key) => 12 * key.walks(),
        }
    }

    /// Small tables are quicker built than read.
    pub fn is_worth_storing(&self) -> bool {
        self.build_cost() >= 20_000_000
    }
}
