//! How IDA* accounts for its work, and what interrupts it.

use crate::{
    search::{Budget, Stop},
    tiles::tables::Ladder,
};

/// Why a search ended before its puzzle was settled.
#[derive(Clone, Copy, Debug)]
pub(super) enum Halt {
    Stop(Stop),
    /// Better tables are due.
    Climb,
}

/// Charges a search's work to its budget, and to the ladder of tables that it may climb.
#[derive(Clone, Copy)]
pub(super) struct Meter<'a> {
    pub budget: &'a Budget,
    /// With the height of the tables in use.
    pub ladder: Option<(&'a Ladder, usize)>,
}

impl Meter<'_> {
    pub fn count(&self, expanded: u64, node_cost: u64) {
        self.budget.count(expanded);
        if let Some((ladder, _)) = self.ladder {
            ladder.spend(expanded * node_cost);
        }
    }

    /// Counts, reports now and then, and says whether the search may go on as it is.
    pub fn tick(
        &self,
        expanded: u64,
        node_cost: u64,
        lower_bound: usize,
        remaining: impl FnOnce() -> Option<f64>,
    ) -> Result<(), Halt> {
        self.count(expanded, node_cost);
        self.budget.report_now_and_then(|| self.budget.searching(lower_bound, remaining()));
        self.budget.check().map_err(Halt::Stop)?;
        match self.ladder {
            Some((ladder, height)) if ladder.height() != height || ladder.is_due(self.budget) => {
                Err(Halt::Climb)
            }
            _ => Ok(()),
        }
    }
}
