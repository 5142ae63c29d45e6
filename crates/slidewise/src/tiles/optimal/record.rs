//! What is known of a puzzle so far. It carries over when a search starts again on better tables.

use super::{Halt, pass::Forecast};
use crate::{
    search::{Budget, Outcome, Stop},
    tiles::{TileMove, tables::Ladder},
};

pub(super) struct Record<'a> {
    /// No solution is shorter.
    pub lower_bound: usize,
    pub best: Option<Vec<TileMove>>,
    pub max_moves: usize,
    pub forecast: Forecast,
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

    pub fn offer(&mut self, solution: Vec<TileMove>) {
        if self.wants(solution.len()) {
            self.best = Some(solution);
        }
    }

    pub fn into_outcome(self, stop: Option<Stop>) -> Outcome<TileMove> {
        let lower_bound = self.lower_bound;
        match (self.best, stop) {
            (Some(solution), _) => Outcome::Solved { lower_bound: lower_bound.min(solution.len()), solution },
            (None, Some(stop)) if lower_bound <= self.max_moves => Outcome::GaveUp { stop, lower_bound },
            (None, _) => Outcome::beyond(self.max_moves),
        }
    }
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
