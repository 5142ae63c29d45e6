//! Whether a puzzle can be solved, and why.

use serde::Serialize;
use serde_json::Value;

use super::{
    Status,
    solve::{aim, excuse, time_limit},
};
use crate::{
    engine::Engine,
    error::Error,
    game::Game,
    puzzle::{Kind, Method, Puzzle},
    search::{Aim, Code, Verdict},
    text::{self, Reading},
    tiles::Scramble,
};

/// Whether a puzzle has a solution.
#[derive(Clone, Debug, PartialEq, Serialize)]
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
    /// What the puzzle was taken to be. It is not in the JSON.
    #[serde(skip)]
    pub description: String,
    /// The puzzle's `meta`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Option<Value>,
}

type Finding = (Status, Option<Code>, String);

impl Engine {
    /// Decides whether the puzzle has a solution. Tiles need no search, unless there is a `max_moves`.
    ///
    /// # Errors
    /// When the puzzle cannot be read.
    pub fn check(&self, puzzle: &Puzzle) -> Result<Check, Error> {
        let Reading { game, puzzle, description } = text::read(puzzle)?;
        let (status, code, reason) = match by_argument(&game) {
            Some(finding) if finding.0 == Status::Unsolvable || puzzle.max_moves.is_none() => finding,
            _ => self.by_search(&game, &puzzle)?,
        };
        Ok(Check { id: puzzle.id, kind: game.kind(), status, code, reason, description, meta: puzzle.meta })
    }

    fn by_search(&self, game: &Game, puzzle: &Puzzle) -> Result<Finding, Error> {
        let (aim, limit, budget) = (aim(puzzle), time_limit(puzzle)?, self.budget());
        // Any solution will do, so the proof is tried only where the fast method finds none.
        let mut verdict = self.search(game, Aim { method: Method::Fast, ..aim }, None, &budget)?;
        if matches!(verdict, Verdict::GaveUp { .. }) {
            verdict = self.search(game, aim, limit, &budget)?;
        }
        Ok(match verdict {
            Verdict::Solved { solution, .. } => {
                (Status::Solvable, None, format!("a solution of length {} was found", solution.len()))
            }
            Verdict::Unsolvable { code, reason } => (Status::Unsolvable, Some(code), reason),
            Verdict::GaveUp { stop, .. } => (Status::GaveUp, Some(stop.into()), excuse(stop).to_owned()),
        })
    }
}

fn by_argument(game: &Game) -> Option<Finding> {
    let Game::Tiles(game) = game else { return None };
    Some(if Scramble::of(game)?.is_solvable() {
        (Status::Solvable, None, "the order of the tiles has the parity that the goal needs".to_owned())
    } else {
        (Status::Unsolvable, Some(Code::Parity), "no moves can put the tiles in the goal's order".to_owned())
    })
}
