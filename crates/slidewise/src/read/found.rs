//! What a format's reader is told, and what it finds.

use super::puzzle::Puzzle;
use crate::{grid::Size, settings::Kind};

/// What the settings say about a text before it is read.
#[derive(Clone, Copy, Default)]
pub(super) struct Clues {
    pub kind: Option<Kind>,
    pub size: Option<Size>,
    /// The goal is a board, so tiles may carry any label, and more than once.
    pub drawn_goal: bool,
}

impl Clues {
    pub fn is_column(self) -> bool {
        self.size.is_some_and(|size| size.columns == 1)
    }
}

/// The puzzles of one input, not yet validated, and what was assumed or skipped.
pub(super) struct Found {
    pub puzzles: Vec<Puzzle>,
    pub notes: Vec<String>,
}

impl From<Vec<Puzzle>> for Found {
    fn from(puzzles: Vec<Puzzle>) -> Self {
        Self { puzzles, notes: Vec::new() }
    }
}
