//! What is known of a puzzle so far. It carries over when a search starts again on better tables.

use super::Halt;
use crate::{
    search::{Budget, Outcome, Stop},
    tiles::{Move, tables::Lease},
};

pub(super) struct Record<'a> {
    /// No solution is shorter.
    pub lower_bound: usize,
    pub best: Option<Vec<Move>>,
    pub max_moves: usize,
    pub meter: Meter<'a>,
}

impl Record<'_> {
    /// Whether a wanted solution shorter than the best may exist.
    pub fn is_open(&self) -> bool {
        self.wants(self.lower_bound)
    }

    pub fn wants(&self, length: usize) -> bool {
        length <= self.max_moves && self.best.as_ref().is_none_or(|best| length < best.len())
    }

    pub fn raise(&mut self, lower_bound: usize) {
        self.lower_bound = self.lower_bound.max(lower_bound);
    }

    pub fn offer(&mut self, solution: Vec<Move>) {
        if self.wants(solution.len()) {
            self.best = Some(solution);
        }
    }

    pub fn into_outcome(self, stop: Option<Stop>) -> Outcome<Move> {
        let lower_bound = self.lower_bound;
        match (self.best, stop) {
            (Some(solution), _) => Outcome::Solved { lower_bound: lower_bound.min(solution.len()), solution },
            (None, Some(stop)) if lower_bound <= self.max_moves => Outcome::GaveUp { stop, lower_bound },
            (None, _) => Outcome::beyond(self.max_moves),
        }
    }
}

/// Charges a search's work to its budget, and to the ladder of tables that it may climb.
pub(super) struct Meter<'a> {
    pub budget: &'a Budget,
    pub lease: Option<Lease>,
}

impl Meter<'_> {
    /// Returns whether better tables are due.
    pub fn count(&self, expanded: u64, node_cost: u64) -> bool {
        self.budget.count(expanded);
        self.lease.as_ref().is_some_and(|lease| lease.spend(expanded * node_cost))
    }

    pub fn tick(
        &self,
        expanded: u64,
        node_cost: u64,
        lower_bound: usize,
        remaining: impl FnOnce() -> Option<f64>,
    ) -> Result<(), Halt> {
        let climb = self.count(expanded, node_cost);
        self.budget.report_now_and_then(|| self.budget.searching(lower_bound, remaining()));
        self.budget.check().map_err(Halt::Stop)?;
        if climb { Err(Halt::Climb) } else { Ok(()) }
    }
}
