//! Whether a puzzle can be solved, and why.

use std::time::Duration;

use serde::Serialize;
use serde_json::Value;

use super::{
    Status,
    solve::{AUTO_TIME, aim, excuse, time_limit},
};
use crate::{
    engine::Engine,
    error::Error,
    game::Game,
    grid::Cell,
    puzzle::{Kind, Method, Puzzle},
    search::{Aim, Code, Stop, Verdict},
    text::{self, Reading},
    tiles::{self, Parity, Solvability},
};

/// Whether a puzzle has a solution.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Check {
    /// The puzzle's `id`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    /// The puzzle's family.
    pub kind: Kind,
    /// `solvable`, `unsolvable` or `gave-up`.
    pub status: Status,
    /// Unless solvable: why not, for programs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<Code>,
    /// Why, in words.
    pub reason: String,
    /// For distinct tiles: the counts that the reason rests on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parity: Option<Parity>,
    /// When the parity is wrong: two tiles whose swap would make the puzzle solvable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub swap: Option<[Cell; 2]>,
    /// What the puzzle was taken to be. It is not in the JSON.
    #[serde(skip)]
    pub description: String,
    /// The puzzle's `meta`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Option<Value>,
}

/// How long the fast method may look for a solution.
const GLANCE: Duration = Duration::from_millis(200);

type Finding = (Status, Option<Code>, String);

impl Engine {
    /// Decides whether the puzzle has a solution. Tiles need no search, unless there is a `max_moves`.
    ///
    /// # Errors
    /// When the puzzle cannot be read.
    pub fn check(&self, puzzle: &Puzzle) -> Result<Check, Error> {
        let Reading { game, puzzle, description } = text::read(puzzle)?;
        let (mut argued, mut parity, mut swap) = (None, None, None);
        if let Game::Tiles(game) = &game {
            let budget = self.limited(&self.budget(), time_limit(&puzzle)?.or(Some(AUTO_TIME)));
            (argued, parity, swap) = match tiles::check(game, &budget) {
                Solvability::Solvable { .. } if puzzle.max_moves.is_some() => (None, None, None),
                Solvability::Solvable { reason, parity } => {
                    (Some((Status::Solvable, None, reason)), parity, None)
                }
                Solvability::Unsolvable { code, reason, parity, swap } => {
                    (Some((Status::Unsolvable, Some(code), reason)), parity, swap)
                }
                Solvability::Unknown(stop) => (Some(stopped(stop)), None, None),
            };
        }
        let (status, code, reason) = argued.map_or_else(|| self.by_search(&game, &puzzle), Ok)?;
        let (id, kind, meta) = (puzzle.id, game.kind(), puzzle.meta);
        Ok(Check { id, kind, status, code, reason, parity, swap, description, meta })
    }

    fn by_search(&self, game: &Game, puzzle: &Puzzle) -> Result<Finding, Error> {
        let (aim, limit, budget) = (aim(puzzle), time_limit(puzzle)?, self.budget());
        let budget = self.limited(&budget, limit);
        // Any solution will do, so the proof is tried only where the fast method finds none.
        let mut verdict = self.search(game, Aim { method: Method::Fast, ..aim }, Some(GLANCE), &budget)?;
        if matches!(verdict, Verdict::GaveUp { .. }) {
            verdict = self.search(game, aim, limit, &budget)?;
        }
        Ok(match verdict {
            Verdict::Solved { solution, .. } => {
                (Status::Solvable, None, format!("a solution of length {} was found", solution.len()))
            }
            Verdict::Unsolvable { code, reason } => (Status::Unsolvable, Some(code), reason),
            Verdict::GaveUp { stop, .. } => stopped(stop),
        })
    }
}

fn stopped(stop: Stop) -> Finding {
    (Status::GaveUp, Some(stop.into()), excuse(stop).to_owned())
}
