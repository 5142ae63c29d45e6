//! How far a position is from the goal, found by search, and what a move does to that.

use serde::Serialize;

use super::family::Family;
use crate::{
    api::{
        Status,
        solve::{AUTO_TIME, aim, excuse, time_limit},
    },
    engine::Engine,
    error::Error,
    puzzle::{Method, Puzzle, named_enum},
    search::{Aim, Budget, Code, Stop, Verdict},
    text,
};

named_enum! {
    /// What a move does to the game.
    Effect {
        /// The goal is one move nearer.
        Gains = "gains",
        /// The goal is no nearer, but can still be reached.
        Wastes = "wastes",
        /// A limit was reached before the move's effect was proved.
        Unknown = "unknown",
        /// The goal can no longer be reached, or not within `max_moves`.
        Loses = "loses",
        /// The game was lost before this move.
        Lost = "lost",
    }
}

/// A move and its proved effect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// The move as it is written; `move` in JSON.
    #[serde(rename = "move")]
    pub token: String,
    /// What it does.
    pub effect: Effect,
    /// The fewest moves to the goal after it, where that is proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<usize>,
}

/// What is proved about a distance. `usize::MAX` stands for a goal that cannot be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub least: usize,
    pub most: usize,
}

impl Bounds {
    pub const UNKNOWN: Self = Self { least: 0, most: usize::MAX };

    pub fn exactly(distance: Option<usize>) -> Self {
        let distance = distance.unwrap_or(usize::MAX);
        Self { least: distance, most: distance }
    }

    pub fn distance(self) -> Option<usize> {
        (self.least == self.most && self.most != usize::MAX).then_some(self.most)
    }

    /// What follows for a position one move away: from one that leads here, one that this leads to, or both.
    pub fn neighbour(self, leads_here: bool, follows: bool) -> Self {
        let least = if self.least == usize::MAX { usize::MAX } else { self.least.saturating_sub(1) };
        let most = self.most.saturating_add(1);
        Self { least: if follows { least } else { 0 }, most: if leads_here { most } else { usize::MAX } }
    }
}

/// Measures the positions of one puzzle, within its limits.
pub(super) struct Gauge<'a, R> {
    engine: &'a Engine,
    pub rules: &'a R,
    max_moves: usize,
    pub budget: Budget,
    /// The first limit that was reached.
    stop: Option<Stop>,
    /// How the latest unsolvable position was proved so.
    dead_end: Code,
}

impl<'a, R: Family> Gauge<'a, R> {
    /// As for `solve`, only the `optimal` method has no time limit by default.
    pub fn new(engine: &'a Engine, rules: &'a R, puzzle: &Puzzle) -> Result<Self, Error> {
        let Aim { method, max_moves } = aim(puzzle);
        let limit = time_limit(puzzle)?.or((method != Method::Optimal).then_some(AUTO_TIME));
        let budget = engine.limited(&engine.budget(), limit);
        Ok(Self { engine, rules, max_moves, budget, stop: None, dead_end: Code::Exhausted })
    }

    /// Narrows the bounds by a search for a solution of at most `ceiling` moves.
    pub fn measure(
        &mut self,
        position: &R::Position,
        known: Bounds,
        ceiling: usize,
        budget: &Budget,
    ) -> Result<Bounds, Error> {
        if self.rules.is_goal(position) {
            return Ok(Bounds::exactly(Some(0)));
        }
        let max_moves = if known.most == usize::MAX { ceiling } else { ceiling.min(known.most - 1) };
        if known.least == known.most || known.least > max_moves {
            return Ok(known);
        }
        let game = self.rules.restarted(position.clone()).into_game();
        let (least, most) =
            match self.engine.search(&game, Aim { max_moves, ..Aim::OPTIMAL }, None, budget)? {
                Verdict::Solved { solution, lower_bound } => (lower_bound, solution.len()),
                Verdict::Unsolvable { code: Code::MaxMoves, .. } => (max_moves.saturating_add(1), usize::MAX),
                Verdict::Unsolvable { code, .. } => {
                    self.dead_end = code;
                    (usize::MAX, usize::MAX)
                }
                Verdict::GaveUp { stop, lower_bound } => {
                    self.stop.get_or_insert(stop);
                    (lower_bound, usize::MAX)
                }
            };
        Ok(Bounds { least: least.max(known.least), most: most.min(known.most) })
    }

    /// Measures a position that comes after `played` moves, as far as `max_moves` makes it matter.
    pub fn settle(&mut self, position: &R::Position, known: Bounds, played: usize) -> Result<Bounds, Error> {
        self.measure(position, known, self.moves_left(played), &self.budget.clone())
    }

    pub fn moves_left(&self, played: usize) -> usize {
        if self.max_moves == usize::MAX { usize::MAX } else { self.max_moves.saturating_sub(played) }
    }

    /// Whether the game can be won from there, if that is proved.
    fn is_winnable(&self, bounds: Bounds, played: usize) -> Option<bool> {
        let is_near =
            |distance: usize| distance != usize::MAX && distance.saturating_add(played) <= self.max_moves;
        (is_near(bounds.least) == is_near(bounds.most)).then_some(is_near(bounds.most))
    }

    /// Rates the move that follows `played` others.
    pub fn rate(&self, token: &str, before: Bounds, after: Bounds, played: usize) -> Rating {
        let effect = match (self.is_winnable(before, played), self.is_winnable(after, played + 1)) {
            (Some(false), _) => Effect::Lost,
            (Some(true), Some(false)) => Effect::Loses,
            (_, Some(true)) if after.most < before.least => Effect::Gains,
            (_, Some(true)) if after.least >= before.most => Effect::Wastes,
            _ => Effect::Unknown,
        };
        Rating { token: token.to_owned(), effect, distance: after.distance() }
    }

    /// The written form of one move from this position.
    pub fn token(&self, position: &R::Position, next: R::Move) -> String {
        let written = text::write_moves(
            &self.rules.restarted(position.clone()),
            std::slice::from_ref(&next),
            self.engine.notation,
        );
        written.map_or_else(|_| self.rules.token(&next).to_string(), |moves| moves.to_string())
    }

    /// The `status`, `code` and `reason` for a position and the ratings of some moves.
    pub fn verdict(
        &self,
        bounds: Bounds,
        played: usize,
        ratings: &[Rating],
    ) -> (Status, Option<Code>, Option<String>) {
        let is_complete = ratings.iter().all(|rating| rating.effect != Effect::Unknown);
        let (status, code, reason) = match self.is_winnable(bounds, played).filter(|_| is_complete) {
            Some(true) => return (Status::Solvable, None, None),
            Some(false) if bounds.least == usize::MAX => {
                (Status::Unsolvable, self.dead_end, "the goal cannot be reached".to_owned())
            }
            Some(false) => (
                Status::Unsolvable,
                Code::MaxMoves,
                format!("the goal cannot be reached by move {}", self.max_moves),
            ),
            None => {
                let stop = self.stop.unwrap_or(Stop::Time);
                (Status::GaveUp, stop.into(), excuse(stop).to_owned())
            }
        };
        (status, Some(code), Some(reason))
    }
}
