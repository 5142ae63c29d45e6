//! What a search is asked for, and what it finds.

use super::Stop;
use crate::puzzle::{Method, named_enum};

/// What the caller wants of a solver. The time limit is the budget's deadline; without one,
/// `Method::Fast` chooses its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aim {
    pub method: Method,
    /// No longer solution may be returned. `usize::MAX` when there is no such limit.
    pub max_moves: usize,
}

impl Aim {
    pub const OPTIMAL: Self = Self { method: Method::Optimal, max_moves: usize::MAX };
}

pub(crate) type Outcome<M> = Verdict<Vec<M>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Verdict<S> {
    /// It is optimal exactly when its length is `lower_bound`.
    Solved {
        solution: S,
        lower_bound: usize,
    },
    /// Proved.
    Unsolvable {
        code: Code,
        reason: String,
    },
    GaveUp {
        stop: Stop,
        lower_bound: usize,
    },
}

impl<S> Verdict<S> {
    pub fn beyond(max_moves: usize) -> Self {
        let plural = if max_moves == 1 { "" } else { "s" };
        Self::Unsolvable {
            code: Code::MaxMoves,
            reason: format!("there is no solution within {max_moves} move{plural}"),
        }
    }

    pub fn map<T>(self, convert: impl FnOnce(S) -> T) -> Verdict<T> {
        match self {
            Self::Solved { solution, lower_bound } => {
                Verdict::Solved { solution: convert(solution), lower_bound }
            }
            Self::Unsolvable { code, reason } => Verdict::Unsolvable { code, reason },
            Self::GaveUp { stop, lower_bound } => Verdict::GaveUp { stop, lower_bound },
        }
    }
}

impl<M> Outcome<M> {
    pub fn optimal(solution: Vec<M>) -> Self {
        Self::Solved { lower_bound: solution.len(), solution }
    }

    /// The proved shortest length, or `None` if there is proved to be no solution.
    #[cfg(test)]
    pub fn proved_length(&self) -> Option<usize> {
        match self {
            Self::Solved { solution, lower_bound } if solution.len() == *lower_bound => Some(*lower_bound),
            Self::Unsolvable { .. } => None,
            _ => panic!("nothing was proved"),
        }
    }
}

named_enum! {
    /// Why a puzzle is unsolvable, or why a search gave up.
    Code {
        /// The tiles are in an order that no moves can mend.
        Parity = "parity",
        /// Something can never get where it must.
        Blocked = "blocked",
        /// Every reachable position was tried.
        Exhausted = "exhausted",
        /// There is no solution within `max_moves`.
        MaxMoves = "max-moves",
        /// The time limit was reached.
        Time = "time",
        /// The memory limit was reached.
        Memory = "memory",
        /// The caller cancelled the search.
        Cancelled = "cancelled",
    }
}

impl From<Stop> for Code {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Time => Self::Time,
            Stop::Memory => Self::Memory,
            Stop::Cancelled => Self::Cancelled,
        }
    }
}
