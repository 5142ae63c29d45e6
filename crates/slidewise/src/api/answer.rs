//! What `solve` answers, and what any task answers to bad input.

use serde::Serialize;
use serde_json::Value;

use super::Stage;
use crate::{
    error::Error,
    moves::Moves,
    puzzle::{Kind, Metric, Puzzle, named_enum},
    search::Code,
};

named_enum! {
    /// How a task ended.
    Status {
        /// A solution was found, or the given moves are one.
        Solved = "solved",
        /// A solution is proved to exist.
        Solvable = "solvable",
        /// It is proved that there is no solution.
        Unsolvable = "unsolvable",
        /// The given moves are no solution.
        Rejected = "rejected",
        /// A task that solves nothing is finished.
        Done = "done",
        /// A limit was reached first.
        GaveUp = "gave-up",
        /// The input cannot be used.
        Invalid = "invalid",
    }
}

/// A solution, or why there is none.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Answer {
    /// The puzzle's `id`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    /// The puzzle's family.
    pub kind: Kind,
    /// `solved`, `unsolvable` or `gave-up`.
    pub status: Status,
    /// What counts as one move.
    pub metric: Metric,
    /// When solved: the number of moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    /// When solved: whether it is proved that no solution is shorter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optimal: Option<bool>,
    /// Unless unsolvable: no solution is shorter than this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<usize>,
    /// When solved: the solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Moves>,
    /// When solved by the human method: the solution as a lesson.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stages: Option<Vec<Stage>>,
    /// Unless solved: why not, for programs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<Code>,
    /// Unless solved: why not, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// What the answer cost.
    pub stats: Stats,
    /// The puzzle's `meta`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Option<Value>,
}

/// What an answer cost.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Stats {
    /// The positions that the search expanded.
    pub expanded: u64,
    /// All of this puzzle's work but building and loading tables.
    pub seconds: f64,
}

/// An [`Error`] as an answer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Invalid {
    /// The puzzle's `id`, if that much could be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    /// Always `invalid`.
    pub status: Status,
    /// The cause.
    pub error: String,
    /// The line of the input, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The character of that line, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
    /// The puzzle's `meta`, if that much could be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Option<Value>,
}

impl Invalid {
    /// A refusal that names no place.
    pub fn new(cause: impl Into<String>) -> Self {
        Self { id: None, status: Status::Invalid, error: cause.into(), line: None, column: None, meta: None }
    }

    /// The same refusal, echoing this puzzle's `id` and `meta`.
    #[must_use]
    pub fn about(self, puzzle: Puzzle) -> Self {
        Self { id: puzzle.id, meta: puzzle.meta, ..self }
    }
}

impl From<Error> for Invalid {
    fn from(error: Error) -> Self {
        Self { line: error.line(), column: error.column(), ..Self::new(error.cause()) }
    }
}
