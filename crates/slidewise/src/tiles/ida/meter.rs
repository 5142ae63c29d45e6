//! How IDA* accounts for its work, and what interrupts it.

use crate::{
    search::{Budget, Stop},
    tiles::pdb::UpgradePolicy,
};

/// Why a search ended before its puzzle was settled.
#[derive(Clone, Copy, Debug)]
pub(super) enum Halt {
    Stop(Stop),
    /// Better tables are due.
    Upgrade,
}

/// Charges a search's work to its budget, and to the policy that may upgrade its tables.
#[derive(Clone, Copy)]
pub(super) struct NodeMeter<'a> {
    pub budget: &'a Budget,
    /// With the level of the tables in use.
    pub policy: Option<(&'a UpgradePolicy, usize)>,
}

impl NodeMeter<'_> {
    pub fn count(&self, expanded: u64, node_cost: u64) {
        self.budget.count(expanded);
        if let Some((policy, _)) = self.policy {
            policy.spend(expanded * node_cost);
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
        match self.policy {
            Some((policy, level)) if policy.level() != level || policy.is_due(self.budget) => {
                Err(Halt::Upgrade)
            }
            _ => Ok(()),
        }
    }
}
