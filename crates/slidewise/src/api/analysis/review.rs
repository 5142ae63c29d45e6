//! A played game, move by move.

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
    rules::{EventLog, Rules},
    search::Code,
    text::{self, Reading},
};

/// Every move of a game, rated.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The puzzle's `id`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    /// The puzzle's family.
    pub kind: Kind,
    /// Whether the start is `solvable` or `unsolvable`; or `gave-up`, if the effect of any move is unknown.
    pub status: Status,
    /// What counts as one move.
    pub metric: Metric,
    /// The fewest moves from the start to the goal, where that is proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<usize>,
    /// Whether the game ends at the goal.
    pub solved: bool,
    /// In the order played.
    pub moves: Vec<Rating>,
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
    /// Rates each move of a game, which need not be finished. The time limit is as for [`solve`](Self::solve).
    ///
    /// ```
    /// use slidewise::{Effect::{Gains, Wastes}, Engine, Puzzle};
    ///
    /// let review = Engine::default().review(&Puzzle::new("1 2 3/4 5 6/7 0 8"), "R L L")?;
    /// assert!(review.moves.iter().map(|rating| rating.effect).eq([Wastes, Gains, Gains]));
    /// # Ok::<(), slidewise::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the puzzle or the moves cannot be read, a move is illegal, or the game's boards do not fit in memory.
    pub fn review(&self, puzzle: &Puzzle, moves: &str) -> Result<Review, Error> {
        let Reading { game, puzzle, .. } = text::read(puzzle)?;
        require_goal(&game)?;
        with_rules!(&game, rules => {
            let Played { moves, end, .. } = Played::legal(rules, moves, self.notation)?;
            let mut gauge = Gauge::new(self, rules, &puzzle)?;
            let bounds = gauge.along(&moves)?;
            let tokens = text::write_moves(rules, &moves, self.notation)?;
            let rate = |(played, token)| gauge.rate(token, bounds[played], bounds[played + 1], played);
            let moves: Vec<_> = tokens.iter().enumerate().map(rate).collect();
            let (status, code, reason) = gauge.verdict(bounds[0], 0, &moves);
            let (Puzzle { id, meta, .. }, kind, metric) = (puzzle, game.kind(), game.metric());
            let (distance, solved) = (bounds[0].distance(), rules.is_goal(&end));
            Ok(Review { id, kind, status, metric, distance, solved, moves, code, reason, meta })
        })
    }
}

impl<R: Family> Gauge<'_, R> {
    /// The distance before the first move and after each.
    fn along(&mut self, moves: &[R::Move]) -> Result<Vec<Bounds>, Error> {
        let bytes = (self.rules.position_bytes() + 2 * size_of::<Rating>()).saturating_mul(moves.len());
        let too_long = |_| Error::new(format!("the boards of {} moves do not fit in memory", moves.len()));
        let _room = self.budget.memory.reserve(bytes).map_err(too_long)?;
        let mut positions = vec![self.rules.start().clone()];
        for (played, next) in moves.iter().enumerate() {
            let mut position = positions[played].clone();
            self.rules.play(&mut position, next, &mut EventLog::off()).map_err(Error::new)?;
            positions.push(position);
        }
        // From the end backwards, each search knows a solution already and need only look for a shorter one.
        let mut bounds = vec![Bounds::UNKNOWN; positions.len()];
        for (played, position) in positions.iter().enumerate().rev() {
            if let Some(next) = moves.get(played) {
                let can_undo = self.rules.can_undo(position, next, &positions[played + 1]);
                bounds[played] = bounds[played + 1].neighbour(true, can_undo);
            }
            bounds[played] = self.settle(position, bounds[played], played)?;
        }
        Ok(bounds)
    }
}
