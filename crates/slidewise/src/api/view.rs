//! What a puzzle was taken to be.

use serde::Serialize;

use crate::{
    engine::Engine,
    error::Error,
    game::with_rules,
    grid::Size,
    puzzle::{Kind, Metric, Puzzle},
    rules::Rules,
    text::{self, Reading},
};

/// A puzzle that has been read and checked.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct View {
    /// Its family.
    pub kind: Kind,
    /// The size of its board.
    pub size: Size,
    /// What counts as one move.
    pub metric: Metric,
    /// What it was taken to be, in words.
    pub description: String,
    /// The label on each cell at the start, in reading order.
    pub cells: Vec<String>,
    /// The same puzzle in Slidewise's own spelling, with nothing left to a default.
    pub puzzle: Puzzle,
}

impl View {
    pub(crate) fn of(reading: &Reading) -> Self {
        let Reading { game, puzzle: given, description } = reading;
        let Puzzle { id, meta, max_moves, method, time_limit, .. } = given.clone();
        Self {
            kind: game.kind(),
            size: game.size(),
            metric: game.metric(),
            description: description.clone(),
            cells: with_rules!(game, rules => cells(rules, rules.start())),
            puzzle: Puzzle { id, meta, max_moves, method, time_limit, ..text::write(game) },
        }
    }
}

pub(super) fn cells<R: Rules>(rules: &R, position: &R::Position) -> Vec<String> {
    rules.labels(position).into_iter().map(str::to_owned).collect()
}

impl Engine {
    /// Reads and checks the puzzle, without solving it.
    ///
    /// # Errors
    /// When the puzzle cannot be read.
    pub fn read(&self, puzzle: &Puzzle) -> Result<View, Error> {
        Ok(View::of(&text::read(puzzle)?))
    }
}
