//! The human method's answer, with its stages.

use std::time::Duration;

use serde::Serialize;

use crate::{
    engine::Engine,
    error::Error,
    game::Game,
    grid::Cell,
    moves::Moves,
    puzzle::Method,
    search::{Aim, Budget, Verdict},
    tiles::{self, Rule},
};

/// A part of the human method's solution: one rule, applied to one tile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Stage {
    /// The leaf of the decision tree that the solver reached.
    pub rule: Rule,
    /// The label of the tile in hand, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tile: Option<String>,
    /// Where that tile belongs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub home: Option<Cell>,
    /// What to do, in words.
    pub text: String,
    /// The stage's share of the answer's moves.
    pub moves: Moves,
}

impl Engine {
    /// Solves by the human method. If that takes more than `max_moves`, `auto` answers instead, without stages.
    pub(super) fn teach(
        &self,
        game: &tiles::TileGame,
        max_moves: usize,
        time_limit: Option<Duration>,
        budget: &Budget,
    ) -> Result<(Verdict<Moves>, Option<Vec<Stage>>), Error> {
        let mut taught = None;
        let outcome = tiles::teach(game, &self.limited(budget, time_limit)).map(|(moves, lesson)| {
            taught = Some(lesson);
            moves
        });
        if matches!(&outcome, Verdict::Solved { solution, .. } if solution.len() > max_moves) {
            let aim = Aim { method: Method::Auto, max_moves };
            return Ok((self.search(&Game::Tiles(game.clone()), aim, time_limit, budget)?, None));
        }
        let verdict = self.replayed(game, outcome)?;
        let (Verdict::Solved { solution, .. }, Some(lesson)) = (&verdict, taught) else {
            return Ok((verdict, None));
        };
        let mut take = solution.dispenser();
        let stages = lesson.passages(game).map(|passage| Stage {
            rule: passage.rule,
            tile: passage.tile.map(|(label, _)| label.to_owned()),
            home: passage.tile.map(|(_, home)| home),
            text: passage.text,
            moves: take(passage.length),
        });
        let stages = stages.collect();
        drop(take);
        Ok((verdict, Some(stages)))
    }
}
