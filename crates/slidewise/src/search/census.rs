//! What is learnt by listing every position that can be reached.

use super::Stop;

/// Mirror images are different states. `P` is the family's position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Census<P> {
    /// Those beyond a goal, and those that cannot reach one, included.
    pub states: u64,
    /// The states at each distance from the nearest goal. Empty if no goal can be reached.
    pub histogram: Vec<u64>,
    /// A state at the greatest distance; the same one on every run.
    pub hardest: Option<P>,
    /// The start's distance from the goal.
    pub distance: Option<usize>,
    /// The shortest sequences of moves from the start to a goal. It saturates.
    pub shortest_solutions: u128,
    /// The distance after each of the start's `legal_moves`, in their order.
    pub after_moves: Vec<Option<usize>>,
    /// The labels of the blocks whose removal leaves the shortest solution as long as it was.
    pub idle: Result<Vec<String>, Stop>,
}

impl<P> Census<P> {
    /// The states from which no goal can be reached.
    pub fn dead_ends(&self) -> u64 {
        self.states - self.histogram.iter().sum::<u64>()
    }

    pub fn map<Q>(self, convert: impl FnOnce(P) -> Q) -> Census<Q> {
        let Self { states, histogram, hardest, distance, shortest_solutions, after_moves, idle } = self;
        let hardest = hardest.map(convert);
        Census { states, histogram, hardest, distance, shortest_solutions, after_moves, idle }
    }
}

/// A census that could not be finished.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Unfinished {
    /// The size is known and cannot fit, so nothing was tried.
    TooLarge {
        /// The common logarithm of the number of states.
        digits: f64,
    },
    Stopped {
        stop: Stop,
        /// There are at least this many.
        states: u64,
        /// The states at each distance from the start, as far as those layers are complete.
        from_start: Vec<u64>,
    },
}

impl Unfinished {
    pub fn stop(&self) -> Stop {
        match *self {
            Self::TooLarge { .. } => Stop::Memory,
            Self::Stopped { stop, .. } => stop,
        }
    }
}

impl From<Stop> for Unfinished {
    fn from(stop: Stop) -> Self {
        Self::Stopped { stop, states: 1, from_start: vec![1] }
    }
}
