//! What any task answers, to good input and to bad.

use serde::Serialize;

use super::{explore::StateMap, position::Snapshot, view::View};
use crate::{
    error::{Error, ErrorKind, Input, Remedy},
    game::Step,
    grid::Cell,
    read::{self, Options, Puzzle, Scan},
    tasks::{
        Analysis, Check, Comparison, Grade, Hints, Pack, Reply, Review, Solution, StateGraph, Status,
        Verification,
    },
    tiles::DecisionTree,
};

/// The reply to any [`Task`](crate::Task).
pub type Response = Reply<Body>;

/// What each task finds. Its JSON is that of the value inside.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are the keys that the manual describes")]
pub enum Body {
    /// To `read`.
    View(Box<View>),
    /// To `solve`.
    Solution(Solution),
    /// To `compare`.
    Comparison(Comparison),
    /// To `grade`.
    Grade(Grade),
    /// To `check`.
    Check(Check),
    /// To `verify`.
    Verification(Verification),
    /// To `replay`.
    Replay { start: Box<Reply<View>>, steps: Vec<Step> },
    /// To `position`.
    Position(Box<Snapshot>),
    /// To `hints`.
    Hints(Hints),
    /// To `review`.
    Review(Review),
    /// To `analyze`.
    Analysis(Box<Analysis>),
    /// To `graph`.
    Graph(StateGraph),
    /// To `explore`.
    Map(Box<StateMap>),
    /// To `trace`.
    Trace { fingerprints: Vec<u64> },
    /// To `render`.
    Picture { svg: String },
    /// To `render` of pages: the file, in base64.
    Pages { pdf: String },
    /// To `pack`.
    Pack(Pack),
    /// To `export` and `decode`.
    Text { text: String },
    /// To `convert` with a format.
    Texts { count: usize, texts: Vec<String> },
    /// To `generate` and `convert`.
    Puzzles { count: usize, puzzles: Vec<Puzzle> },
    /// To `scan`.
    Scan(Box<Scan>),
    /// To `settle`.
    Settled { cells: Vec<char> },
    /// To `human-rules`.
    HumanRules(DecisionTree),
    /// To any task whose input cannot be used.
    Invalid(Invalid),
    /// To any task that gave up before it knew anything.
    Nothing {},
}

/// An [`Error`], as a response with the status `invalid` has it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Invalid {
    /// The cause.
    pub error: String,
    /// What sort of thing is wrong.
    pub fault: ErrorKind,
    /// The input that is at fault.
    pub input: Input,
    /// The line of that input, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The character of that line, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
    /// The cell of the board or the goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell: Option<Cell>,
    /// What may settle it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remedy: Option<Remedy>,
}

impl From<Error> for Response {
    fn from(error: Error) -> Self {
        let error = match error.into_conclusion() {
            Ok(gave_up) => return Self::new(gave_up, Body::Nothing {}),
            Err(error) => error,
        };
        let (line, column) = (error.line(), error.column());
        let Error { kind, input, cause, cell, remedy, .. } = error;
        Self::new(
            Status::Invalid,
            Body::Invalid(Invalid { error: cause, fault: kind, input, line, column, cell, remedy }),
        )
    }
}

impl Response {
    /// The refusal of a puzzle, with as much of its `id` and `meta` as can be read.
    pub fn refusing(puzzle: &[u8], options: &Options, error: Error) -> Self {
        let (id, meta) = read::identity(puzzle, options);
        Self { id, meta, ..error.into() }
    }
}
