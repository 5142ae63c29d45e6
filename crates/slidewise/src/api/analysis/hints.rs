//! What each legal move would do.

use serde::Serialize;
use serde_json::Value;

use super::{
    Rating,
    family::Family,
    gauge::{Bounds, Gauge},
};
use crate::{
    api::{Status, solve::require_goal, verify::Played},
    engine::Engine,
    error::Error,
    game::with_rules,
    puzzle::{Kind, Metric, Puzzle},
    search::Code,
    text::{self, Reading},
};

/// Every legal move of one position, rated.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hints {
    /// The puzzle's `id`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    /// The puzzle's family.
    pub kind: Kind,
    /// `solvable` or `unsolvable`; or `gave-up`, if the effect of any move is unknown.
    pub status: Status,
    /// What counts as one move.
    pub metric: Metric,
    /// The fewest moves from the position to the goal, where that is proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<usize>,
    /// The best first.
    pub hints: Vec<Rating>,
    /// Unless solvable: why not, for programs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<Code>,
    /// Unless solvable: why not, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The puzzle's `meta`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Option<Value>,
}

impl Engine {
    /// Rates every legal move of the position after `moves`, which may be empty. It searches from each, so it
    /// works where the positions are too many to list. The time limit is as for [`solve`](Self::solve).
    ///
    /// ```
    /// use slidewise::{Effect, Engine, Puzzle};
    ///
    /// let hints = Engine::default().hints(&Puzzle::new("1 2 3/4 5 6/0 7 8"), "")?.hints;
    /// assert_eq!((hints[0].token.as_str(), hints[0].effect), ("L", Effect::Gains));
    /// assert_eq!((hints[1].effect, hints[1].distance), (Effect::Wastes, Some(3)));
    /// # Ok::<(), slidewise::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the puzzle or the moves cannot be read, or a move is illegal.
    pub fn hints(&self, puzzle: &Puzzle, moves: &str) -> Result<Hints, Error> {
        let Reading { game, puzzle, .. } = text::read(puzzle)?;
        require_goal(&game)?;
        with_rules!(&game, rules => {
            let Played { moves, end, .. } = Played::legal(rules, moves, self.notation)?;
            let mut gauge = Gauge::new(self, rules, &puzzle)?;
            let (here, hints) = gauge.hints(&end, moves.len())?;
            let (status, code, reason) = gauge.verdict(here, moves.len(), &hints);
            let (Puzzle { id, meta, .. }, distance) = (puzzle, here.distance());
            Ok(Hints { id, kind: game.kind(), status, metric: game.metric(), distance, hints, code, reason, meta })
        })
    }
}

impl<R: Family> Gauge<'_, R> {
    /// The position's own distance, and its moves.
    pub(super) fn hints(
        &mut self,
        position: &R::Position,
        played: usize,
    ) -> Result<(Bounds, Vec<Rating>), Error> {
        let here = self.settle(position, Bounds::UNKNOWN, played)?;
        let children = self.rules.children(position);
        let neighbour = |(next, child)| here.neighbour(self.rules.can_undo(position, &next, child), true);
        let mut after: Vec<_> =
            self.rules.legal_moves(position).into_iter().zip(&children).map(neighbour).collect();
        if let Some(distance) = here.distance() {
            // First the searches that are sure to be short: they find every move that gains.
            for (child, bounds) in children.iter().zip(&mut after) {
                let ceiling = if bounds.most == usize::MAX { distance.saturating_sub(1) } else { distance };
                *bounds = self.measure(child, *bounds, ceiling, &self.budget.clone())?;
            }
            // Proving a loss may take any time, so no move gets all of it.
            for (child, bounds) in children.iter().zip(&mut after) {
                let share =
                    self.budget.time_left().map_or(self.budget.clone(), |left| self.budget.within(left / 3));
                *bounds = self.measure(child, *bounds, self.moves_left(played + 1), &share)?;
            }
        }
        Ok((here, self.rate_all(position, here, after, played)))
    }

    /// Rates the legal moves, given what is known after each, and puts the best first.
    pub(super) fn rate_all(
        &self,
        position: &R::Position,
        here: Bounds,
        after: Vec<Bounds>,
        played: usize,
    ) -> Vec<Rating> {
        let rate = |(next, after)| self.rate(&self.token(position, next), here, after, played);
        let mut ratings: Vec<_> = self.rules.legal_moves(position).into_iter().zip(after).map(rate).collect();
        ratings.sort_by_key(|rating| (rating.effect, rating.distance.unwrap_or(usize::MAX)));
        ratings
    }
}
