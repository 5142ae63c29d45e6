//! What a search is asked for, what it finds, and why it ends early.

use crate::{error::Stop, moves::Moves, settings::Method, text::counted};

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
        let reason = format!("there is no solution within {}", counted(max_moves, "move"));
        Self::Unsolvable { code: Code::MaxMoves, reason }
    }

    fn measured(&self, length: impl FnOnce(&S) -> usize) -> Result<Option<usize>, Stop> {
        match self {
            Self::Solved { solution, .. } => Ok(Some(length(solution))),
            Self::Unsolvable { .. } => Ok(None),
            Self::GaveUp { stop, .. } => Err(*stop),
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

impl Verdict<Moves> {
    /// The length of the solution, if it is proved shortest; or `None` if there is proved to be none.
    pub fn distance(&self) -> Result<Option<usize>, Stop> {
        match self {
            Self::Solved { solution, lower_bound } if *lower_bound < solution.len() => Err(Stop::Time),
            _ => self.measured(Moves::len),
        }
    }
}

impl<M> Outcome<M> {
    pub fn optimal(solution: Vec<M>) -> Self {
        Self::Solved { lower_bound: solution.len(), solution }
    }

    /// The length of the solution, or `None` if there is proved to be none.
    pub fn length(&self) -> Result<Option<usize>, Stop> {
        self.measured(Vec::len)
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

/// Why a puzzle is unsolvable, why moves are rejected, or why a search gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Code {
    /// The tiles are in an order that no moves can mend.
    Parity,
    /// Something can never get where it must.
    Blocked,
    /// Every reachable position was tried.
    Exhausted,
    /// There is no solution within `max_moves`, or the given one is longer.
    MaxMoves,
    /// A move breaks the rules.
    Illegal,
    /// The moves are legal, but do not end at the goal.
    Incomplete,
    /// A response has no clear answer.
    NoAnswer,
    /// A response says that there is no solution, but there is one.
    FalseClaim,
    /// The time limit was reached.
    Time,
    /// The memory limit was reached.
    Memory,
    /// The caller cancelled the search.
    Cancelled,
    /// The disk that holds the search's layers is full, or failed.
    Disk,
}

impl From<Stop> for Code {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Time => Self::Time,
            Stop::Memory => Self::Memory,
            Stop::Cancelled => Self::Cancelled,
            Stop::Disk(_) => Self::Disk,
        }
    }
}
