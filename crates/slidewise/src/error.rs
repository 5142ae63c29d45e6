//! What is wrong with an input, and where.

use crate::grid::Cell;

/// Input that cannot be used. Its text names the place, where there is one, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", .place.map_or(String::new(), |(line, column)| format!("line {line}, column {column}: ")))]
pub struct Error {
    cause: String,
    place: Option<(usize, usize)>,
    part: Option<Part>,
}

/// The text of a puzzle that an error's place is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Board,
    Goal,
}

impl Error {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), place: None, part: None }
    }

    pub(crate) fn at(self, line: usize, column: usize) -> Self {
        Self { place: Some((line, column)), ..self }
    }

    pub(crate) fn within(self, part: Part) -> Self {
        Self { part: Some(part), ..self }
    }

    pub(crate) fn part(&self) -> Option<Part> {
        self.part
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Whether the place is in the text of the puzzle's `goal`, and not in that of its `board`.
    pub fn is_in_goal(&self) -> bool {
        self.part == Some(Part::Goal)
    }

    /// The line of the input, from 1.
    pub fn line(&self) -> Option<usize> {
        self.place.map(|(line, _)| line)
    }

    /// The character of that line, from 1.
    pub fn column(&self) -> Option<usize> {
        self.place.map(|(_, column)| column)
    }
}

/// Why a board is no valid puzzle. The reader turns its cell into a line and a column of the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Flaw {
    pub cause: String,
    pub spot: Spot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spot {
    Whole,
    Board(Cell),
    Goal(Cell),
}

impl Flaw {
    pub fn new(spot: Spot, cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), spot }
    }
}
