//! What a beam search is to solve.

use crate::{
    settings::Metric,
    tiles::{Scramble, Tile},
};

pub(in crate::tiles) struct Problem<'a> {
    pub scramble: &'a Scramble,
    pub metric: Metric,
    /// The goal, where it may have open cells.
    pub pattern: &'a [Option<Tile>],
}

impl<'a> Problem<'a> {
    #[cfg(feature = "train")]
    pub fn whole(scramble: &'a Scramble, metric: Metric) -> Self {
        Self { scramble, metric, pattern: &[] }
    }

    /// Whether the tile with this home may end anywhere.
    pub fn is_free(&self, home: usize) -> bool {
        self.pattern.get(home) == Some(&None)
    }
}
