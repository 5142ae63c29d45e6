//! How the block searches account for their work.

use super::BlockMove;
use crate::search::{Budget, Incumbent, Stop};

/// Counts work, and consults the budget now and then.
pub(super) struct WorkMeter<'a> {
    pub budget: &'a Budget,
    /// That of the caller's puzzle, if one is being solved.
    incumbent: Option<&'a Incumbent<'a, BlockMove>>,
    is_aside: bool,
    expanded: usize,
    work: usize,
}

impl<'a> WorkMeter<'a> {
    /// The work between two looks at the clock, which then cost next to nothing.
    const INTERVAL: usize = 8192;

    pub fn new(budget: &'a Budget, incumbent: Option<&'a Incumbent<'a, BlockMove>>) -> Self {
        Self { budget, incumbent, is_aside: false, expanded: 0, work: 0 }
    }

    /// A meter for another thread, or for work on another puzzle, whose bounds say nothing of the caller's.
    pub fn aside(&self) -> Self {
        Self { is_aside: true, expanded: 0, work: 0, ..*self }
    }

    pub fn raise(&self, lower_bound: usize) {
        self.incumbent.filter(|_| !self.is_aside).inspect(|incumbent| incumbent.raise(lower_bound));
    }

    /// `work` is in positions handled.
    pub fn spend(&mut self, expanded: usize, work: usize) -> Result<(), Stop> {
        self.expanded += expanded;
        self.work += expanded + work;
        if self.work < Self::INTERVAL {
            return Ok(());
        }
        self.work = 0;
        self.budget
            .tick(std::mem::take(&mut self.expanded) as u64, self.incumbent.map_or(0, Incumbent::lower_bound))
    }
}

impl Drop for WorkMeter<'_> {
    fn drop(&mut self) {
        self.budget.count(self.expanded as u64);
    }
}
