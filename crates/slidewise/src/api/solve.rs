//! From a puzzle to its answer.

use std::time::Duration;

use super::{Answer, Stats, Status};
use crate::{
    blocks,
    engine::Engine,
    error::Error,
    game::Game,
    gems,
    moves::Moves,
    puzzle::{Method, Puzzle},
    search::{Aim, Budget, Outcome, Stop, Verdict},
    text::{self, Notated, Reading},
    tiles,
};

/// How long `auto` tries for a proof unless it is told.
pub(super) const AUTO_TIME: Duration = Duration::from_secs(10);

impl Engine {
    /// Solves the puzzle by its `method`. Each solution has been replayed by the plain rules.
    ///
    /// # Errors
    /// When the puzzle cannot be read. One that is unsolvable, or too hard, has an [`Answer`] that says so.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Answer, Error> {
        let budget = self.budget();
        self.solve_reading(text::read(puzzle)?, &budget)
    }

    pub(super) fn solve_reading(&self, reading: Reading, budget: &Budget) -> Result<Answer, Error> {
        let Reading { game, puzzle, .. } = reading;
        let (aim, limit) = (aim(&puzzle), time_limit(&puzzle)?);
        let (verdict, stages) = match (&game, aim.method) {
            (Game::Tiles(game), Method::Human) => self.teach(game, aim.max_moves, limit, budget)?,
            _ => (self.search(&game, aim, limit, budget)?, None),
        };
        let mut answer = Answer {
            id: puzzle.id,
            kind: game.kind(),
            status: Status::Solved,
            metric: game.metric(),
            length: None,
            optimal: None,
            lower_bound: None,
            moves: None,
            stages,
            code: None,
            reason: None,
            stats: Stats { expanded: budget.expanded(), seconds: 0.0 },
            meta: puzzle.meta,
        };
        match verdict {
            Verdict::Solved { solution, lower_bound } => {
                answer.length = Some(solution.len());
                answer.optimal = Some(solution.len() == lower_bound);
                answer.lower_bound = Some(lower_bound);
                answer.moves = Some(solution);
            }
            Verdict::Unsolvable { code, reason } => {
                (answer.status, answer.code, answer.reason) = (Status::Unsolvable, Some(code), Some(reason));
            }
            Verdict::GaveUp { stop, lower_bound } => {
                (answer.status, answer.code) = (Status::GaveUp, Some(stop.into()));
                (answer.reason, answer.lower_bound) = (Some(excuse(stop).to_owned()), Some(lower_bound));
            }
        }
        answer.stats.seconds = budget.search_time().as_secs_f64();
        Ok(answer)
    }

    /// Runs the family's solver, and writes its solution.
    pub(crate) fn search(
        &self,
        game: &Game,
        aim: Aim,
        time_limit: Option<Duration>,
        budget: &Budget,
    ) -> Result<Verdict<Moves>, Error> {
        if let Game::Tiles(game) = game {
            if self.preload {
                self.tables.preload(game, budget);
            }
            if (aim.method, time_limit) == (Method::Auto, None) {
                self.tables.catch_up(game, &self.limited(budget, None));
            }
        }
        let budget = &match (aim.method, time_limit) {
            (Method::Auto, None) => self.limited(budget, Some(AUTO_TIME)),
            // Given any deadline, this method would use all of it.
            (Method::Fast, None) => budget.clone(),
            _ => self.limited(budget, time_limit),
        };
        require_goal(game)?;
        match game {
            Game::Tiles(game) => self.replayed(game, tiles::solve(game, aim, &self.tables, budget)),
            _ if aim.method == Method::Human => {
                Err(Error::new(format!("the human method is for tiles, not for {}", game.kind())))
            }
            Game::Blocks(game) => self.replayed(game, self.making_room(|| blocks::solve(game, aim, budget))),
            Game::Gems(game) => self.replayed(game, self.making_room(|| gems::solve(game, aim, budget))),
        }
    }

    /// Tables that earlier puzzles loaded must not be why this one runs out of memory.
    fn making_room<M>(&self, search: impl Fn() -> Outcome<M>) -> Outcome<M> {
        match search() {
            Verdict::GaveUp { stop: Stop::Memory, .. } if self.tables.release() => search(),
            outcome => outcome,
        }
    }

    /// No solution leaves the engine unless the plain rules accept it.
    pub(super) fn replayed<R: Notated>(
        &self,
        rules: &R,
        outcome: Outcome<R::Move>,
    ) -> Result<Verdict<Moves>, Error> {
        let mut written = Moves::default();
        if let Verdict::Solved { solution, lower_bound } = &outcome {
            if *lower_bound > solution.len() || !rules.is_solved_by(solution) {
                return Err(Error::new("the solution that was found failed its check: this is a bug"));
            }
            written = text::write_moves(rules, solution, self.notation)?;
        }
        Ok(outcome.map(|_| written))
    }
}

pub(super) fn require_goal(game: &Game) -> Result<(), Error> {
    match game {
        Game::Blocks(game) if !game.has_goal() => Err(Error::new(
            "these blocks have no goal: draw one with --goal, or name a piece and a side with --target and --exit",
        )),
        _ => Ok(()),
    }
}

pub(super) fn aim(puzzle: &Puzzle) -> Aim {
    Aim { method: puzzle.method.unwrap_or(Method::Auto), max_moves: puzzle.max_moves.unwrap_or(usize::MAX) }
}

pub(super) fn time_limit(puzzle: &Puzzle) -> Result<Option<Duration>, Error> {
    seconds(puzzle.time_limit)
}

pub(super) fn seconds(limit: Option<f64>) -> Result<Option<Duration>, Error> {
    match limit {
        None => Ok(None),
        Some(seconds) if seconds >= 0.0 => {
            Ok(Some(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)))
        }
        Some(seconds) => {
            Err(Error::new(format!("the time limit must be a number of seconds, not {seconds}")))
        }
    }
}

pub(super) fn excuse(stop: Stop) -> &'static str {
    match stop {
        Stop::Time => "the time limit was reached",
        Stop::Memory => "the memory limit was reached",
        Stop::Cancelled => "the search was cancelled",
    }
}
