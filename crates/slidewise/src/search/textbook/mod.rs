//! The searches of a first course in artificial intelligence, written to be read. Each gives the length of the
//! solution that it finds, or `None` if there is none.
//!
//! A node is *expanded* when its successors are made, and each of those is then *generated*, even if it is a
//! duplicate. A node is tested for the goal when it is taken from the frontier, so a goal is never expanded.

mod bidirectional;
mod deepening;
mod frontier;

use std::hash::Hash;

pub(crate) use self::{
    bidirectional::bidirectional,
    deepening::{ida_star, iterative_deepening},
    frontier::{a_star, breadth_first, depth_first, greedy},
};
use super::{Budget, Reservation, Stop};
use crate::rules::Rules;

/// The limits are looked at after so many cells have been copied.
const CELLS_PER_CHECK: usize = 1 << 14;
/// What a held node takes besides its cells: its place in a table that may be growing, and in the frontier.
const BYTES_PER_NODE: usize = 250;

pub(crate) type Found = Result<Option<usize>, Stop>;

/// What a search needs to know of a puzzle.
pub(crate) trait Problem {
    type State: Clone + Eq + Hash;

    fn start(&self) -> Self::State;

    fn is_goal(&self, state: &Self::State) -> bool;

    /// The state after each legal move, in a fixed order.
    fn expand(&mut self, state: &Self::State) -> Result<Vec<Self::State>, Stop>;

    /// Tells how many nodes the search has in memory.
    fn hold(&mut self, nodes: usize) -> Result<(), Stop>;
}

/// The work of one search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub expanded: u64,
    pub generated: u64,
    pub most_held: usize,
}

/// A family's plain rules as a problem, which counts the work and keeps it within a budget.
pub(crate) struct Counted<'a, R> {
    pub counts: Counts,
    rules: &'a R,
    budget: &'a Budget,
    room: Reservation,
    unchecked_cells: usize,
}

impl<'a, R: Rules> Counted<'a, R> {
    pub fn new(rules: &'a R, budget: &'a Budget) -> Result<Self, Stop> {
        Ok(Self {
            counts: Counts::default(),
            rules,
            budget,
            room: budget.memory.reserve(0)?,
            unchecked_cells: 0,
        })
    }
}

impl<R: Rules> Problem for Counted<'_, R> {
    type State = R::Position;

    fn start(&self) -> Self::State {
        self.rules.state(self.rules.start())
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        self.rules.is_goal(state)
    }

    fn expand(&mut self, state: &Self::State) -> Result<Vec<Self::State>, Stop> {
        let mut successors = Vec::new();
        for child in self.rules.children(state) {
            successors.push(self.rules.normalised(child));
            self.unchecked_cells += self.rules.size().area();
            if self.unchecked_cells >= CELLS_PER_CHECK {
                self.unchecked_cells = 0;
                self.budget.check()?;
            }
        }
        self.counts.expanded += 1;
        self.counts.generated += successors.len() as u64;
        Ok(successors)
    }

    fn hold(&mut self, nodes: usize) -> Result<(), Stop> {
        if nodes > self.counts.most_held {
            let bytes_each = BYTES_PER_NODE + self.rules.size().area() * size_of::<u64>();
            self.room.grow((nodes - self.counts.most_held) * bytes_each)?;
            self.counts.most_held = nodes;
        }
        Ok(())
    }
}
