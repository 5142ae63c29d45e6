//! The one envelope around what every task finds.

use std::ops::Deref;

use serde::Serialize;
use serde_json::Value;

use crate::{
    error::Error,
    game::Game,
    moves::{Moves, Notation},
    search::{Code, Stop, Unfinished},
    settings::{Kind, Metric},
};

/// How a task ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, serde::Deserialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// A solution was found, or the given moves are one.
    Solved,
    /// A solution is proved to exist.
    Solvable,
    /// It is proved that there is no solution.
    Unsolvable,
    /// The given moves are no solution.
    Rejected,
    /// A task that solves nothing is finished.
    Done,
    /// A limit was reached first.
    GaveUp,
    /// The input cannot be used.
    Invalid,
}

/// How a task ended, around what it found. The fields of `T` can be reached through it, and in JSON they stand
/// beside its own.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "{T}Reply"))]
#[non_exhaustive]
pub struct Reply<T> {
    /// The puzzle's `id`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    /// The puzzle's family, where there is a puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    /// How the task ended.
    pub status: Status,
    /// What counts as one move, where there is a puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metric: Option<Metric>,
    /// How its moves are written, unless in the standard way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notation: Option<Notation>,
    /// What is particular to the task.
    #[serde(flatten)]
    pub found: T,
    /// The solution, if the task was to find one and did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Moves>,
    /// When unsolvable, rejected or given up: why, for programs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<Code>,
    /// Why, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// What solving cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Stats>,
    /// What was assumed or skipped when the puzzle was read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The puzzle's `meta`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Option<Value>,
}

/// What an answer cost.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Stats {
    /// The positions that the search expanded.
    pub expanded: u64,
    /// The time of the search, without building and loading tables.
    pub seconds: f64,
}

/// A reply's `status`, `code` and `reason`.
pub(crate) struct Conclusion(pub Status, pub Option<Code>, pub Option<String>);

impl Conclusion {
    pub fn unsolvable(code: Code, reason: String) -> Self {
        Self(Status::Unsolvable, Some(code), Some(reason))
    }

    pub fn gave_up(stop: Stop, reason: String) -> Self {
        Self(Status::GaveUp, Some(stop.into()), Some(reason))
    }
}

impl From<Status> for Conclusion {
    fn from(status: Status) -> Self {
        Self(status, None, None)
    }
}

impl From<Stop> for Conclusion {
    fn from(stop: Stop) -> Self {
        Self::gave_up(stop, stop.reason().to_owned())
    }
}

impl Error {
    /// The conclusion `gave-up`, unless the input is at fault.
    pub(crate) fn into_conclusion(self) -> Result<Conclusion, Self> {
        match self.stop {
            Some(stop) => Ok(Conclusion::gave_up(stop, self.cause)),
            None => Err(self),
        }
    }
}

impl From<&Unfinished> for Conclusion {
    fn from(unfinished: &Unfinished) -> Self {
        let &Unfinished::TooLarge { digits } = unfinished else { return unfinished.stop().into() };
        let (leading, power) = (10_f64.powf(digits.fract()), digits.trunc());
        let reason =
            format!("the puzzle has about {leading:.2}e{power} states, too many for the memory limit");
        Self::gave_up(Stop::Memory, reason)
    }
}

impl<T> Reply<T> {
    /// A reply that is about no one puzzle.
    pub(crate) fn new(conclusion: impl Into<Conclusion>, found: T) -> Self {
        let Conclusion(status, code, reason) = conclusion.into();
        let (id, kind, metric, notation, moves, stats, meta) = Default::default();
        Self {
            id,
            kind,
            status,
            metric,
            notation,
            found,
            moves,
            code,
            reason,
            stats,
            notes: Vec::new(),
            meta,
        }
    }

    pub(crate) fn about(game: &Game, conclusion: impl Into<Conclusion>, found: T) -> Self {
        let reply = Self::new(conclusion, found);
        let custom = (reply.status == Status::Unsolvable).then(|| game.custom()).flatten();
        Self {
            id: game.id.clone(),
            kind: Some(game.kind()),
            metric: Some(game.metric()),
            notes: game.notes.iter().cloned().chain(custom).collect(),
            meta: game.meta.clone(),
            ..reply
        }
    }

    /// Records the notation of its moves, so that they can be read back.
    pub(crate) fn written_in(self, notation: Notation) -> Self {
        Self { notation: Some(notation).filter(|&notation| notation != Notation::Standard), ..self }
    }

    pub(crate) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Reply<U> {
        let Self { id, kind, status, metric, notation, found, moves, code, reason, stats, notes, meta } =
            self;
        let found = convert(found);
        Reply { id, kind, status, metric, notation, found, moves, code, reason, stats, notes, meta }
    }
}

impl<T> Deref for Reply<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.found
    }
}
