//! A played game, move by move.

use serde::Serialize;

use super::{
    distance::{Bounds, DistanceSearch, Listed, Rating, position_bytes},
    splits::Split,
};
use crate::{
    engine::Engine,
    error::Error,
    game::{Family, Game, with_rules},
    moves::Moves,
    read::{Played, Script},
    rules::Rules,
    search::Stop,
    tasks::reply::Reply,
};

/// Positions of so many bytes in all are made between two looks at the clock.
const BYTES_PER_CHECK: usize = 1 << 20;

/// Every move of a game, rated. The status says whether the start is `solvable` or `unsolvable`; or it is
/// `gave-up`, if the effect of any move, or the optimum of any stage, is unknown.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The fewest moves from the start to the goal, where that is proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<usize>,
    /// Whether the game ends at the goal.
    pub solved: bool,
    /// How many moves more than the fewest the game takes, if it is finished as well as can be. It is there
    /// where the distances of the start and of the end are proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub excess: Option<usize>,
    /// If they were asked for: the stages that the game finishes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub splits: Option<Vec<Split>>,
    /// In the order played; `moves` in JSON.
    #[serde(rename = "moves")]
    pub ratings: Vec<Rating>,
}

impl Engine {
    /// Rates each move of a game, which need not be finished. The time limit is as for [`solve`](Self::solve).
    ///
    /// ```
    /// use slidewise::{Effect::{Gains, Wastes}, Engine, Puzzle};
    ///
    /// let review = Engine::default().review(&Puzzle::new("1 2 3/4 5 6/7 0 8").game()?, "R L L")?;
    /// assert!(review.ratings.iter().map(|rating| rating.effect).eq([Wastes, Gains, Gains]));
    /// # Ok::<(), slidewise::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the game has no goal, a move cannot be read or is illegal, or the boards cannot even be held within the limits.
    pub fn review(&self, game: &Game, moves: impl Into<Script>) -> Result<Reply<Review>, Error> {
        self.review_with(game, &moves.into(), None)
    }

    /// As [`review`](Self::review), and for tiles also gives the splits of these stages, such as `first-row` or
    /// `fringe`. With none, each row is a stage, but for the last two.
    ///
    /// # Errors
    /// Also when the game is not of tiles, or has no such stage.
    pub fn review_in_stages(
        &self,
        game: &Game,
        moves: impl Into<Script>,
        stages: &[String],
    ) -> Result<Reply<Review>, Error> {
        self.review_with(game, &moves.into(), Some(stages))
    }

    fn review_with(
        &self,
        game: &Game,
        script: &Script,
        stages: Option<&[String]>,
    ) -> Result<Reply<Review>, Error> {
        game.require_certainty()?;
        game.require_goal()?;
        with_rules!(&game.family, rules => DistanceSearch::new(self, rules, game)?.review(game, script, stages))
    }
}

impl<R: Rules + Into<Family>> DistanceSearch<'_, R> {
    fn review(
        mut self,
        game: &Game,
        script: &Script,
        stages: Option<&[String]>,
    ) -> Result<Reply<Review>, Error> {
        let (notation, budget) = (self.engine.notation, &self.budget);
        let played = script.play(game, notation, budget).and_then(Played::legal);
        let Played { moves, end, .. } =
            played.map_err(|error| script.explain(error, game, notation, budget))?;
        let (line, _room) = self.line(&moves).map_err(|stop| stop.during("listing the game's boards"))?;
        let splits = stages.map(|stages| self.engine.splits(game, &moves, stages, budget)).transpose()?;
        let bounds = self.along(&line, game.played)?;
        let written = moves.iter().zip(moves.tokens().map(|token| token.to_string()));
        let rate = |(index, next)| self.rate(next, bounds[index], bounds[index + 1], game.played + index);
        let ratings: Vec<_> = written.enumerate().map(rate).collect();
        let is_open = |split: &Split| split.fewest_steps.and(split.fewest_slides).is_none();
        let conclusion = match splits.iter().flatten().any(is_open) {
            true => self.budget.check().err().unwrap_or(Stop::Time).into(),
            false => self.conclude(bounds[0], game.played, &ratings),
        };
        let (distance, left) = (bounds[0].distance(), bounds[moves.len()].distance());
        let excess = distance.zip(left).map(|(fewest, left)| moves.len() + left - fewest);
        let found = Review { distance, solved: end.is_solved(), excess, splits, ratings };
        Ok(Reply::about(game, conclusion, found).written_in(moves.notation()))
    }

    /// The start and the position after each of these legal moves, with the room for them and their ratings.
    fn line(&self, moves: &Moves) -> Result<Listed<Reached<R::Position>>, Stop> {
        let (rules, bytes) = (self.rules, position_bytes(self.rules));
        let mut room = self.budget.memory.reserve(bytes.saturating_mul(moves.len()))?;
        let mut line = vec![Reached { position: rules.start().clone(), can_undo: false }];
        for (played, action) in moves.iter().enumerate() {
            self.budget.check_every(BYTES_PER_CHECK.div_ceil(bytes), played)?;
            room.grow(Rating::bytes(&action))?;
            let (before, next) =
                (&line[played].position, R::own(&action).expect("it was played in this game"));
            line.push(Reached {
                position: rules.child(before, next),
                can_undo: rules.can_undo(before, next),
            });
        }
        Ok((line, room))
    }

    /// The distance of each position of a line that follows `earlier` moves.
    fn along(&mut self, line: &[Reached<R::Position>], earlier: usize) -> Result<Vec<Bounds>, Error> {
        // The start comes first, since it gives the excess, and settles every move of a perfect game.
        let (start, _) =
            self.measure(&line[0].position, Bounds::UNKNOWN, self.moves_left(earlier), &self.share())?;
        let mut bounds = vec![start];
        for (before, reached) in line[1..].iter().enumerate() {
            bounds.push(bounds[before].neighbour(reached.can_undo, true));
        }
        // From the end backwards, each search knows a solution already and need only look for a shorter one.
        for (played, Reached { position, .. }) in line.iter().enumerate().rev() {
            let next = line.get(played + 1);
            if let Some(next) = next {
                bounds[played] = bounds[played].and(bounds[played + 1].neighbour(true, next.can_undo));
            }
            if next.is_none() || !self.is_spent() {
                let ceiling = self.moves_left(earlier + played);
                (bounds[played], _) =
                    self.measure(position, bounds[played], ceiling, &self.budget.clone())?;
            }
        }
        Ok(bounds)
    }
}

/// A position of a game.
struct Reached<P> {
    position: P,
    /// Whether one move is known to lead back to the position before.
    can_undo: bool,
}
