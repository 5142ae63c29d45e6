//! How the block searches account for their work.

use crate::search::{Budget, Stop};

/// Counts work, and consults the budget now and then.
pub(super) struct Meter<'a> {
    pub budget: &'a Budget,
    /// No solution of the caller's puzzle is shorter.
    pub lower_bound: usize,
    is_aside: bool,
    expanded: usize,
    work: usize,
}

impl<'a> Meter<'a> {
    const INTERVAL: usize = 8192;

    pub fn new(budget: &'a Budget, lower_bound: usize) -> Self {
        Self { budget, lower_bound, is_aside: false, expanded: 0, work: 0 }
    }

    /// A meter for work on another puzzle, whose bounds say nothing of the caller's.
    pub fn aside(&self) -> Self {
        Self { is_aside: true, expanded: 0, work: 0, ..*self }
    }

    pub fn raise(&mut self, lower_bound: usize) {
        if !self.is_aside {
            self.lower_bound = self.lower_bound.max(lower_bound);
        }
    }

    /// `work` is in positions handled.
    pub fn spend(&mut self, expanded: usize, work: usize) -> Result<(), Stop> {
        self.expanded += expanded;
        self.work += expanded + work;
        if self.work < Self::INTERVAL {
            return Ok(());
        }
        self.work = 0;
        self.budget.tick(std::mem::take(&mut self.expanded) as u64, self.lower_bound)
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget.count(self.expanded as u64);
    }
}
