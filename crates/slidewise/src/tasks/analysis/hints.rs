//! What each legal move would do.

use serde::Serialize;

use super::distance::{Bounds, DistanceSearch, Listed, Rating};
use crate::{
    engine::Engine,
    error::Error,
    game::{Family, Game, with_rules},
    rules::Rules,
    search::{Budget, Stop},
    tasks::reply::Reply,
};

/// More moves than any but a roomy tray of blocks has.
const MOVES_PER_CHECK: usize = 1024;

/// Every legal move of one position, rated. The status is `solvable` or `unsolvable`; or `gave-up`, if the
/// effect of any move is unknown.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hints {
    /// The fewest moves from the position to the goal, where that is proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<usize>,
    /// The best first. There are none if the moves are too many for the limits.
    pub hints: Vec<Rating>,
}

impl Engine {
    /// Rates every legal move of the game's position. It searches from each, so it works where the positions are
    /// too many to list. The time limit is as for [`solve`](Self::solve).
    ///
    /// ```
    /// use slidewise::{Effect, Engine, Puzzle};
    ///
    /// let reply = Engine::default().hints(&Puzzle::new("1 2 3/4 5 6/0 7 8").game()?)?;
    /// assert_eq!((reply.hints[0].token.as_str(), reply.hints[0].effect), ("L", Effect::Gains));
    /// assert_eq!((reply.hints[1].effect, reply.hints[1].distance), (Effect::Wastes, Some(3)));
    /// # Ok::<(), slidewise::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the game has no goal.
    pub fn hints(&self, game: &Game) -> Result<Reply<Hints>, Error> {
        game.require_certainty()?;
        game.require_goal()?;
        with_rules!(&game.family, rules => {
            let mut search = DistanceSearch::new(self, rules, game)?;
            let (here, hints) = search.hints(game.played)?;
            let conclusion = hints.as_ref().map_or_else(|&stop| stop.into(), |hints| search.conclude(here, game.played, hints));
            let found = Hints { distance: here.distance(), hints: hints.unwrap_or_default() };
            Ok(Reply::about(game, conclusion, found).written_in(game.notation_for(self.notation)))
        })
    }
}

/// A legal move, and what is known of the distance after it.
type Candidate<M> = (M, Bounds);

impl<R: Rules + Into<Family>> DistanceSearch<'_, R> {
    /// The start's own distance; and its moves, unless a limit keeps even their list from being made.
    pub(super) fn hints(&mut self, played: usize) -> Result<(Bounds, Result<Vec<Rating>, Stop>), Error> {
        let (rules, start, listed) = (self.rules, self.rules.start(), self.candidates());
        let (here, solution) =
            self.measure(start, Bounds::UNKNOWN, self.moves_left(played), &self.budget.clone())?;
        let (mut candidates, _room) = match listed {
            Ok(listed) => listed,
            Err(stop) => return Ok((here, Err(stop))),
        };
        let first = solution.and_then(|solution| solution.iter().next());
        for (next, after) in &mut candidates {
            *after = here.neighbour(rules.can_undo(start, next), true);
            if first == Some(next.clone().into()) {
                after.most = here.most - 1;
            }
        }
        if let Some(distance) = here.distance() {
            // First the searches that are sure to be short: they find every move that gains.
            let sure =
                |after: Bounds| if after.most == usize::MAX { distance.saturating_sub(1) } else { distance };
            self.narrow(&mut candidates, sure, |search| search.budget.clone())?;
            // Proving a loss may take any time, so no move gets all of it.
            let moves_left = self.moves_left(played + 1);
            self.narrow(&mut candidates, |_| moves_left, Self::share)?;
        }
        Ok((here, Ok(self.rate_all(here, candidates, played))))
    }

    /// The start's moves, with the room for their ratings.
    fn candidates(&self) -> Result<Listed<Candidate<R::Move>>, Stop> {
        let (mut candidates, mut room) = (Vec::new(), self.budget.memory.reserve(0)?);
        for next in self.rules.legal_moves(self.rules.start()) {
            self.budget.check_every(MOVES_PER_CHECK, candidates.len())?;
            room.grow(Rating::bytes(&next.clone().into()))?;
            candidates.push((next, Bounds::UNKNOWN));
        }
        Ok((candidates, room))
    }

    /// Searches after each move in turn, for as long as the budget lasts.
    fn narrow(
        &mut self,
        candidates: &mut [Candidate<R::Move>],
        ceiling: impl Fn(Bounds) -> usize,
        budget: impl Fn(&Self) -> Budget,
    ) -> Result<(), Error> {
        for (next, after) in candidates.iter_mut().filter(|(_, after)| after.least < after.most) {
            if self.is_spent() {
                break;
            }
            let child = self.rules.child(self.rules.start(), next);
            (*after, _) = self.measure(&child, *after, ceiling(*after), &budget(self))?;
        }
        Ok(())
    }

    /// Rates the start's moves, and puts the best first.
    pub(super) fn rate_all(
        &self,
        here: Bounds,
        candidates: impl IntoIterator<Item = Candidate<R::Move>>,
        played: usize,
    ) -> Vec<Rating> {
        let rate = |(next, after): Candidate<R::Move>| {
            let token = self.rules.token(&next, self.engine.notation);
            self.rate((next.into(), token), here, after, played)
        };
        let mut ratings: Vec<_> = candidates.into_iter().map(rate).collect();
        ratings.sort_by_key(|rating| (rating.effect, rating.distance.unwrap_or(usize::MAX)));
        ratings
    }
}
