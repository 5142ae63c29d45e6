//! What is wrong with an input, and where.

use std::{fmt, io};

use serde::{Deserialize, Serialize};

use crate::{grid::Cell, text::printable};

/// Input that cannot be used, or not within the limits. Its text gives the place, where there is one, and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub(crate) kind: ErrorKind,
    pub(crate) input: Input,
    pub(crate) cause: String,
    pub(crate) span: Option<Span>,
    pub(crate) cell: Option<Cell>,
    pub(crate) remedy: Option<Remedy>,
    pub(crate) stop: Option<Stop>,
}

/// The limit that ended a task early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Time,
    Memory,
    Cancelled,
    /// A layer could not be written or read.
    Disk(io::ErrorKind),
}

impl Stop {
    pub fn is_full_disk(self) -> bool {
        use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
        matches!(self, Self::Disk(StorageFull | QuotaExceeded | FileTooLarge))
    }

    pub fn reason(self) -> &'static str {
        match self {
            Self::Time => "the time limit was reached",
            Self::Memory => "the memory limit was reached",
            Self::Cancelled => "the search was cancelled",
            _ if self.is_full_disk() => "the disk is full, or allows no more",
            Self::Disk(
                io::ErrorKind::InvalidData | io::ErrorKind::NotFound | io::ErrorKind::UnexpectedEof,
            ) => "a layer on disk is damaged or missing, so the search needs an empty folder",
            Self::Disk(_) => "a layer could not be written to the disk or read from it",
        }
    }

    /// The error of a step that has nothing to show for itself, such as "drawing the picture".
    pub fn during(self, step: &str) -> Error {
        Error { stop: Some(self), ..Error::limit(format!("{} while {step}", self.reason())) }
    }
}

/// What sort of thing is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The bytes are not text.
    Encoding,
    /// The text is in no form that is read.
    Syntax,
    /// More than one reading fits.
    Ambiguous,
    /// It is well written, but is no puzzle, or its settings contradict it.
    Invalid,
    /// A move breaks the rules.
    IllegalMove,
    /// It is past a limit on size, time or memory.
    Limit,
    /// The task or the format does not suit this puzzle.
    Unsupported,
    /// A file or a connection failed.
    Io,
    /// Slidewise has a bug.
    Internal,
}

/// The input that an error concerns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Input {
    /// The board, or a setting.
    Puzzle,
    /// The goal. If that was given apart from the board, the span is in the goal's own text.
    Goal,
    /// The moves.
    Moves,
    /// What was ordered from a generator.
    Order,
    /// A picture to read or to draw.
    Picture,
    /// The request as a whole.
    Request,
    /// The cache of tables.
    Cache,
}

/// What may settle an error. Each front end has its own way to give it, and words its own advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Remedy {
    /// The setting `kind`.
    Kind,
    /// The setting `size`.
    Size,
    /// A board as the `goal`.
    Goal,
    /// The setting `target`.
    Target,
    /// A `goal`, or a `target` and an `exit`.
    GoalOrExit,
    /// A batch, which takes many puzzles.
    Batch,
    /// The setting `pick`, or a batch.
    Pick,
    /// A `goal` by its name.
    NamedGoal,
    /// The setting `rules`, or else `size`.
    Rules,
    /// A `crop` to the board, and its `kind` and `size`.
    Crop,
    /// The solved picture as the `goal`.
    GoalPicture,
    /// The board as text, or without `meta.doubts`, once a person has checked it.
    Confirm,
}

/// A stretch of one line of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// From 1.
    pub line: u32,
    /// The first character, from 1.
    pub column: u32,
    /// In characters.
    pub length: u32,
}

impl Error {
    /// An error that concerns the puzzle, and has no place.
    pub fn new(kind: ErrorKind, cause: impl AsRef<str>) -> Self {
        let cause = printable(cause.as_ref()).into_owned();
        Self { kind, input: Input::Puzzle, cause, span: None, cell: None, remedy: None, stop: None }
    }

    pub(crate) fn invalid(cause: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::Invalid, cause)
    }

    pub(crate) fn limit(cause: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::Limit, cause)
    }

    pub(crate) fn unsupported(cause: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::Unsupported, cause)
    }

    pub(crate) fn lacks(feature: &str) -> Self {
        Self::unsupported(format!("this needs the Cargo feature {feature}, which this build lacks"))
            .about(Input::Request)
    }

    /// The same error, about another input.
    #[must_use]
    pub fn about(self, input: Input) -> Self {
        Self { input, ..self }
    }

    pub(crate) fn at(self, span: Option<Span>) -> Self {
        Self { span, ..self }
    }

    /// The same error, of one of several puzzles.
    pub(crate) fn in_puzzle(self, index: usize) -> Self {
        Self { cause: format!("puzzle {}: {}", index + 1, self.cause), ..self }
    }

    pub(crate) fn in_cell(self, cell: Cell) -> Self {
        Self { cell: Some(cell), ..self }
    }

    pub(crate) fn with_remedy(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    /// What sort of thing is wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Whether the input may be sound, and the work ran out of time or memory or was cancelled. As a
    /// [`Response`](crate::Response) it then has the status `gave-up`.
    pub fn gave_up(&self) -> bool {
        self.stop.is_some()
    }

    /// The input that is at fault.
    pub fn input(&self) -> Input {
        self.input
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Where the fault is written, if the input was text.
    pub fn span(&self) -> Option<Span> {
        self.span
    }

    /// The cell of the board or the goal that is at fault.
    pub fn cell(&self) -> Option<Cell> {
        self.cell
    }

    /// What may settle it.
    pub fn remedy(&self) -> Option<Remedy> {
        self.remedy
    }

    /// The line of the span.
    pub fn line(&self) -> Option<usize> {
        self.span.map(|span| span.line as usize)
    }

    /// The column of the span.
    pub fn column(&self) -> Option<usize> {
        self.span.map(|span| span.column as usize)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.span, self.cell) {
            (Some(Span { line, column, .. }), _) => write!(f, "line {line}, column {column}: ")?,
            (None, Some(cell)) => write!(f, "{cell}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}
