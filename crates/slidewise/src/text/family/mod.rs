//! What the cells mean in each family, and which family a board is of.

pub(super) mod blocks;
pub(super) mod gems;
mod recognise;
mod survey;
pub(super) mod tiles;

pub(super) use recognise::recognise;

use super::sheet::Grid;
use crate::tiles::Layout;

/// The goal as it was given.
#[derive(Clone, Copy)]
pub(super) enum Wanted<'a> {
    Unstated,
    Layout(Layout),
    Magic,
    Drawn(Grid<'a>),
}

impl Wanted<'_> {
    /// The goal of this name, in any case.
    pub fn named(text: &str) -> Option<Self> {
        let name = text.trim().trim_matches(['"', '\'']);
        let name = name.starts_with(char::is_alphabetic).then(|| name.get(..12).unwrap_or(name))?;
        match &*name.to_ascii_lowercase().replace(['_', ' '], "-") {
            "magic" => Some(Self::Magic),
            name => name.parse().ok().map(Self::Layout),
        }
    }
}
