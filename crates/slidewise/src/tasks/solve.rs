//! From a game to its answer.

use std::time::Duration;

use serde::Serialize;

use super::{
    reply::{Conclusion, Reply, Stats, Status},
    search::{aim, duration},
};
use crate::{
    engine::Engine,
    error::Error,
    game::{Family, Game},
    grid::Cell,
    moves::{Moves, Notation},
    read::AsGame,
    search::{Aim, Budget, Verdict},
    settings::Method,
    tiles::{self, Rule, TileGame},
};

/// A solution, or why there is none: the status is `solved`, `unsolvable` or `gave-up`.
pub type Answer = Reply<Solution>;

/// What is known of the shortest solution.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Solution {
    /// When solved: the number of moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    /// When solved: whether it is proved that no solution is shorter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optimal: Option<bool>,
    /// Unless unsolvable: no solution is shorter than this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<usize>,
    /// When solved by the human method: the solution as a lesson.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stages: Option<Vec<Stage>>,
    /// When all were asked for: the number of shortest solutions, unless it needs more than 128 bits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution_count: Option<u128>,
    /// When all were asked for: the first of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Vec<Moves>>,
}

/// A part of the human method's solution: one rule, applied to one tile.
#[derive(Clone, Debug, PartialEq, Serialize)]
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
    /// Solves a game from its position, by its `method`. Each solution has been replayed by the plain rules.
    ///
    /// # Errors
    /// When a puzzle is not valid, or has no goal. One that is unsolvable, or too hard, has an answer that says so.
    pub fn solve(&self, puzzle: &impl AsGame) -> Result<Answer, Error> {
        let game = &*puzzle.as_game()?;
        game.require_certainty()?;
        game.require_goal()?;
        let (aim, limit, budget) = (aim(game), duration(game.time_limit)?, self.budget());
        let spill = self.spill_folder(&game.family)?;
        let (verdict, stages) = match (&game.family, aim.method) {
            (Family::Tiles(tiles), Method::Human) => self.teach(tiles, aim.max_moves, limit, &budget)?,
            (family, _) => (self.search_spilling(family, aim, limit, spill.as_ref(), &budget)?, None),
        };
        let stats = Stats { expanded: budget.expanded(), seconds: budget.search_time().as_secs_f64() };
        let mut answer = Answer::of(game, verdict, stats);
        answer.found.stages = stages;
        Ok(answer)
    }

    /// Solves by the human method. If that takes more than `max_moves`, `auto` answers instead, without stages.
    fn teach(
        &self,
        game: &TileGame,
        max_moves: usize,
        time_limit: Option<Duration>,
        budget: &Budget,
    ) -> Result<(Verdict<Moves>, Option<Vec<Stage>>), Error> {
        let mut taught = None;
        let outcome = tiles::teach(game, &budget.within(time_limit)).map(|(moves, lesson)| {
            taught = Some(lesson);
            moves
        });
        if matches!(&outcome, Verdict::Solved { solution, .. } if solution.len() > max_moves) {
            let aim = Aim { method: Method::Auto, max_moves };
            return Ok((self.search(&game.clone().into(), aim, time_limit, budget)?, None));
        }
        let verdict = self.replayed(game, outcome)?;
        let (Verdict::Solved { solution, .. }, Some(lesson)) = (&verdict, taught) else {
            return Ok((verdict, None));
        };
        let mut rest = solution.clone();
        let stages = lesson.passages(game).map(|passage| Stage {
            rule: passage.rule,
            tile: passage.tile.map(|(label, _)| label.to_owned()),
            home: passage.tile.map(|(_, home)| home),
            text: passage.text,
            moves: rest.split_off_first(passage.length),
        });
        Ok((verdict, Some(stages.collect())))
    }
}

impl Answer {
    /// The one place that calls a solution optimal.
    pub(crate) fn of(game: &Game, verdict: Verdict<Moves>, stats: Stats) -> Self {
        let (conclusion, lower_bound, moves) = match verdict {
            Verdict::Solved { solution, lower_bound } => {
                (Status::Solved.into(), Some(lower_bound), Some(solution))
            }
            Verdict::Unsolvable { code, reason } => (Conclusion::unsolvable(code, reason), None, None),
            Verdict::GaveUp { stop, lower_bound } => (stop.into(), Some(lower_bound), None),
        };
        let length = moves.as_ref().map(Moves::len);
        let optimal = length.map(|length| Some(length) == lower_bound);
        let found = Solution { length, optimal, lower_bound, ..Solution::default() };
        let notation = moves.as_ref().map_or(Notation::Standard, Moves::notation);
        Self { moves, stats: Some(stats), ..Self::about(game, conclusion, found) }.written_in(notation)
    }
}
