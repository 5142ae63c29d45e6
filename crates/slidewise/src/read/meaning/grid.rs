//! A board's labels once its size is settled, and the goal that goes with them.

use crate::{
    error::{Error, ErrorKind, Remedy},
    grid::Size,
    tiles::{Layout, SubGoal},
};

#[derive(Clone, Copy)]
pub(super) struct Grid<'a> {
    pub cells: &'a [&'a str],
    pub size: Size,
}

impl Grid<'_> {
    /// What is wrong with the cell that has this index.
    pub fn error(self, at: usize, cause: impl AsRef<str>) -> Error {
        Error::invalid(cause).in_cell(self.size.cell(at))
    }

    pub fn second_board(self, at: usize) -> Error {
        second_board().in_cell(self.size.cell(at))
    }
}

pub(in crate::read) fn second_board() -> Error {
    let cause = "a second board starts here: it may be a goal, or another puzzle";
    Error::new(ErrorKind::Ambiguous, cause).with_remedy(Remedy::Batch)
}

/// The goal as it was given.
#[derive(Clone, Copy)]
pub(in crate::read) enum Wanted<T> {
    Unstated,
    Named(NamedGoal),
    Drawn(T),
}

#[derive(Clone, Copy)]
pub(in crate::read) enum NamedGoal {
    Layout(Layout),
    /// A part of the standard layout.
    Part(SubGoal),
    Magic,
}

impl NamedGoal {
    /// The goal of this name, in any case.
    pub fn of(text: &str) -> Option<Self> {
        let name = Some(text.trim().trim_matches(['"', '\''])).filter(|name| name.len() < 24)?;
        match &*name.to_ascii_lowercase().replace(['_', ' '], "-") {
            "magic" => Some(Self::Magic),
            name => name.parse().ok().map(Self::Layout).or_else(|| name.parse().ok().map(Self::Part)),
        }
    }
}

impl<T> Wanted<T> {
    pub fn drawn(self) -> Option<T> {
        if let Self::Drawn(goal) = self { Some(goal) } else { None }
    }
}
