//! How IDA* accounts for its work, and what interrupts it.

use crate::{
    search::{Budget, Stop},
    tiles::pdb::TableSupply,
};

/// Why a search ended before its puzzle was settled.
#[derive(Clone, Copy, Debug)]
pub(super) enum Halt {
    Stop(Stop),
    /// Better tables are due, if the nanoseconds that the next iteration would take are counted.
    Upgrade {
        foreseen: u64,
    },
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

/// Charges a search's work to its budget, and to the supply that may upgrade its tables.
#[derive(Clone, Copy)]
pub(super) struct NodeMeter<'a> {
    pub budget: &'a Budget,
    /// With the level of the tables in use.
    pub supply: Option<(&'a TableSupply, usize)>,
}

impl NodeMeter<'_> {
    pub fn count(&self, expanded: u64, node_cost: u64) {
        self.budget.count(expanded);
        if let Some((supply, _)) = self.supply {
            supply.spend(expanded * node_cost);
        }
    }

    /// Counts, reports now and then, and checks the limits.
    pub fn tick(
        &self,
        expanded: u64,
        node_cost: u64,
        lower_bound: usize,
        remaining: impl FnOnce() -> Option<f64>,
    ) -> Result<(), Halt> {
        self.count(expanded, node_cost);
        self.budget.report_now_and_then(|| self.budget.searching(lower_bound, remaining()));
        Ok(self.budget.check()?)
    }

    /// Whether the search should go on with the tables that it has.
    pub fn review(&self, foreseen: u64) -> Result<(), Halt> {
        match self.supply {
            Some((supply, level)) if supply.level() != level || supply.is_due(foreseen, self.budget) => {
                Err(self.budget.check().map_or_else(Halt::Stop, |()| Halt::Upgrade { foreseen }))
            }
            _ => Ok(()),
        }
    }
}
