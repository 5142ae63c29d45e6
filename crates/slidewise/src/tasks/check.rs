//! Whether a puzzle can be solved, and why.

use std::time::Duration;

use serde::Serialize;

use super::{
    reply::{Conclusion, Reply, Status},
    search::{AUTO_TIME, aim, duration},
};
use crate::{
    engine::Engine,
    error::Error,
    game::{Family, Game},
    grid::Cell,
    read::AsGame,
    search::{Aim, Verdict},
    settings::Method,
    tiles::{self, Parity, Solvability},
};

/// How long the fast method may look for a solution.
const GLANCE: Duration = Duration::from_millis(200);

/// What the reason that tiles are `solvable` or `unsolvable` rests on.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Check {
    /// For distinct tiles: the counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parity: Option<Parity>,
    /// When the parity is wrong: two tiles whose swap would make the puzzle solvable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub swap: Option<[Cell; 2]>,
}

impl Engine {
    /// Decides whether a game can be solved from its position. Tiles need no search, unless there is a `max_moves`.
    ///
    /// # Errors
    /// When a puzzle is not valid, or has no goal.
    pub fn check(&self, puzzle: &impl AsGame) -> Result<Reply<Check>, Error> {
        let game = &*puzzle.as_game()?;
        game.require_certainty()?;
        game.require_goal()?;
        let limit = duration(game.time_limit)?;
        let argued = match &game.family {
            Family::Tiles(tiles) => {
                Some(tiles::check(tiles, &self.budget().within(limit.or(Some(AUTO_TIME)))))
            }
            _ => None,
        };
        let (conclusion, check) = match argued {
            Some(Solvability::Solvable { reason, parity }) if game.max_moves.is_none() => {
                (solvable(reason), Check { parity, swap: None })
            }
            Some(Solvability::Unsolvable { code, reason, parity, swap }) => {
                (Conclusion::unsolvable(code, reason), Check { parity, swap })
            }
            Some(Solvability::Unknown(stop)) => (stop.into(), Check::default()),
            _ => (self.by_search(game, limit)?, Check::default()),
        };
        Ok(Reply::about(game, conclusion, check))
    }

    fn by_search(&self, game: &Game, limit: Option<Duration>) -> Result<Conclusion, Error> {
        let (aim, budget) = (aim(game), self.budget().within(limit));
        // Any solution will do, so the proof is tried only where the fast method finds none.
        let mut verdict =
            self.search(&game.family, Aim { method: Method::Fast, ..aim }, Some(GLANCE), &budget)?;
        if matches!(verdict, Verdict::GaveUp { .. }) {
            verdict = self.search(&game.family, aim, limit, &budget)?;
        }
        Ok(match verdict {
            Verdict::Solved { solution, .. } => {
                solvable(format!("a solution of length {} was found", solution.len()))
            }
            Verdict::Unsolvable { code, reason } => Conclusion::unsolvable(code, reason),
            Verdict::GaveUp { stop, .. } => stop.into(),
        })
    }
}

fn solvable(reason: String) -> Conclusion {
    Conclusion(Status::Solvable, None, Some(reason))
}
