//! What a format's reader is told, and what it finds.

use super::{board::Board, puzzle::Puzzle};
use crate::{
    grid::{Cell, Size},
    settings::{Kind, RuleSet},
};

/// What the settings say about a text before it is read.
#[derive(Clone, Copy, Default)]
pub(super) struct Clues<'a> {
    pub kind: Option<Kind>,
    pub size: Option<Size>,
    pub rules: Option<RuleSet>,
    pub goal: Option<&'a Board>,
    /// The goal is a board, so tiles may carry any label, and more than once.
    pub drawn_goal: bool,
    pub has_target: bool,
    /// The format was named, so it needs no evidence.
    pub is_named: bool,
    /// The text is a drawn board and nothing more, as a goal is.
    pub is_grid: bool,
    /// The text was cut from one with several boards.
    pub is_section: bool,
    /// Two boards are two puzzles, unless the second is plainly a goal.
    pub wants_many: bool,
}

impl Clues<'_> {
    pub fn is_column(self) -> bool {
        self.size.is_some_and(|size| size.columns == 1)
    }

    pub fn may_be(self, kind: Kind) -> bool {
        self.kind.is_none_or(|own| own == kind)
    }
}

/// The puzzles of one input, not yet validated, and what was assumed or skipped.
pub(super) struct Found {
    pub puzzles: Vec<Puzzle>,
    pub notes: Vec<String>,
    /// The goal of the clues was in this format too, and is now the puzzle's own.
    pub took_goal: bool,
    /// The cells of a picture that may have been misread.
    pub doubts: Vec<Cell>,
}

impl Found {
    pub fn noting(mut self, notes: impl IntoIterator<Item: Into<String>>) -> Self {
        self.notes.extend(notes.into_iter().map(Into::into));
        self
    }
}

impl From<Vec<Puzzle>> for Found {
    fn from(puzzles: Vec<Puzzle>) -> Self {
        Self { puzzles, notes: Vec::new(), took_goal: false, doubts: Vec::new() }
    }
}

impl From<Puzzle> for Found {
    fn from(puzzle: Puzzle) -> Self {
        vec![puzzle].into()
    }
}
