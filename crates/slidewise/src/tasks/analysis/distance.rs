//! How far a position is from the goal, found by search, and what a move does to that.

use serde::Serialize;

use crate::{
    engine::Engine,
    error::Error,
    game::{Family, Game},
    moves::{Move, Moves},
    rules::Rules,
    search::{Aim, Budget, Code, Reservation, Stop, Verdict},
    settings::Method,
    tasks::{
        reply::{Conclusion, Status},
        search::{AUTO_TIME, aim, duration},
    },
};

/// What a move does to the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Effect {
    /// The goal is one move nearer.
    Gains,
    /// The goal is no nearer, but can still be reached.
    Wastes,
    /// A limit was reached before the move's effect was proved.
    Unknown,
    /// The goal can no longer be reached, or not within `max_moves`.
    Loses,
    /// The game was lost before this move.
    Lost,
}

/// A move and its proved effect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// The move. It is not in the JSON.
    #[serde(skip)]
    pub action: Move,
    /// The move as it is written; `move` in JSON.
    #[serde(rename = "move")]
    pub token: String,
    /// What it does.
    pub effect: Effect,
    /// The fewest moves to the goal after it, where that is proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<usize>,
}

impl Rating {
    /// About what this move's rating takes, on its way and once it is written out.
    pub(super) fn bytes(action: &Move) -> usize {
        let steps = if let Move::Block(block) = action { block.path.len() } else { 0 };
        256 + 2 * steps
    }
}

/// Moves or positions, with the room for them and for their ratings.
pub(super) type Listed<T> = (Vec<T>, Reservation);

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

    /// What both show together.
    pub fn and(self, other: Self) -> Self {
        Self { least: self.least.max(other.least), most: self.most.min(other.most) }
    }

    /// What follows for a position one move away: from one that leads here, one that this leads to, or both.
    pub fn neighbour(self, leads_here: bool, follows: bool) -> Self {
        let least = if self.least == usize::MAX { usize::MAX } else { self.least.saturating_sub(1) };
        let most = self.most.saturating_add(1);
        Self { least: if follows { least } else { 0 }, most: if leads_here { most } else { usize::MAX } }
    }
}

/// Measures the positions of one puzzle, within its limits.
pub(super) struct DistanceSearch<'a, R> {
    pub engine: &'a Engine,
    pub rules: &'a R,
    max_moves: usize,
    pub budget: Budget,
    /// The limit that was reached.
    stop: Option<Stop>,
    /// How the latest unsolvable position was proved so.
    dead_end: Code,
}

impl<'a, R: Rules + Into<Family>> DistanceSearch<'a, R> {
    /// As for `solve`, only the `optimal` method has no time limit by default.
    pub fn new(engine: &'a Engine, rules: &'a R, game: &Game) -> Result<Self, Error> {
        let max_moves = game.max_moves.unwrap_or(usize::MAX);
        let limit = duration(game.time_limit)?.or((aim(game).method != Method::Optimal).then_some(AUTO_TIME));
        let budget = engine.budget().within(limit);
        Ok(Self { engine, rules, max_moves, budget, stop: None, dead_end: Code::Exhausted })
    }

    /// Narrows the bounds by a search for a solution of at most `ceiling` moves, and gives any that it finds.
    pub fn measure(
        &mut self,
        position: &R::Position,
        known: Bounds,
        ceiling: usize,
        budget: &Budget,
    ) -> Result<(Bounds, Option<Moves>), Error> {
        if self.rules.is_goal(position) {
            return Ok((Bounds::exactly(Some(0)), None));
        }
        let max_moves = if known.most == usize::MAX { ceiling } else { ceiling.min(known.most - 1) };
        if known.least == known.most || known.least > max_moves {
            return Ok((known, None));
        }
        let game = self.rules.restarted(position.clone()).into();
        let at_least = |least| (Bounds { least, ..Bounds::UNKNOWN }, None);
        let (found, solution) =
            match self.engine.search(&game, Aim { max_moves, ..Aim::OPTIMAL }, None, budget)? {
                Verdict::Solved { solution, lower_bound } => {
                    (Bounds { least: lower_bound, most: solution.len() }, Some(solution))
                }
                Verdict::Unsolvable { code: Code::MaxMoves, .. } => at_least(max_moves.saturating_add(1)),
                Verdict::Unsolvable { code, .. } => {
                    self.dead_end = code;
                    at_least(usize::MAX)
                }
                Verdict::GaveUp { stop, lower_bound } => {
                    self.stop.get_or_insert(stop);
                    at_least(lower_bound)
                }
            };
        Ok((known.and(found), solution))
    }

    /// Whether the budget has ended. Even a search that stops at once takes a while to set up.
    pub fn is_spent(&mut self) -> bool {
        self.budget.check().inspect_err(|&stop| self.stop = Some(stop)).is_err()
    }

    /// A part of the time that is left, for a search that might take all of it.
    pub fn share(&self) -> Budget {
        self.budget.within(self.budget.time_left().map(|left| left / 3))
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
    pub fn rate(
        &self,
        (action, token): (Move, String),
        before: Bounds,
        after: Bounds,
        played: usize,
    ) -> Rating {
        let effect = match (self.is_winnable(before, played), self.is_winnable(after, played + 1)) {
            (Some(false), _) => Effect::Lost,
            (Some(true), Some(false)) => Effect::Loses,
            (_, Some(true)) if after.most < before.least => Effect::Gains,
            (_, Some(true)) if after.least >= before.most => Effect::Wastes,
            _ => Effect::Unknown,
        };
        Rating { action, token, effect, distance: after.distance() }
    }

    /// What follows from a position and the ratings of some moves.
    pub fn conclude(&self, bounds: Bounds, played: usize, ratings: &[Rating]) -> Conclusion {
        let is_complete = ratings.iter().all(|rating| rating.effect != Effect::Unknown);
        match self.is_winnable(bounds, played).filter(|_| is_complete) {
            Some(true) => Status::Solvable.into(),
            Some(false) if bounds.least == usize::MAX => {
                Conclusion::unsolvable(self.dead_end, "the goal cannot be reached".into())
            }
            Some(false) => Conclusion::unsolvable(
                Code::MaxMoves,
                format!("the goal cannot be reached by move {}", self.max_moves),
            ),
            None => self.stop.unwrap_or(Stop::Time).into(),
        }
    }
}

/// About the bytes that a position owns.
pub(super) fn position_bytes(rules: &impl Rules) -> usize {
    rules.size().area() * size_of::<u64>()
}
