//! What a puzzle was taken to be.

use serde::Serialize;

use crate::{game::Game, grid::Size, read::Puzzle};

/// A game, for a front end to show. It is meant to be read as JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct View {
    size: Size,
    /// The name of the format that it was read in.
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<&'static str>,
    description: String,
    /// The label on each cell, in reading order.
    cells: Vec<String>,
    puzzle: Puzzle,
}

impl View {
    pub(super) fn of(game: &Game) -> Self {
        let (size, format, description) = (game.size(), game.format, game.to_string());
        Self { size, format, description, cells: game.owned_cells(), puzzle: game.to_puzzle() }
    }
}
