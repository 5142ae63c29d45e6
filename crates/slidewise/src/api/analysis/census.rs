//! A puzzle's whole space of positions.

use std::time::Duration;

use serde::Serialize;
use serde_json::Value;

use super::{
    Effect, Rating,
    family::Family,
    gauge::{Bounds, Gauge},
};
use crate::{
    api::{
        Status,
        solve::{excuse, require_goal, time_limit},
    },
    engine::Engine,
    error::Error,
    game::with_rules,
    puzzle::{Kind, Metric, Puzzle},
    search::{Census, Code, Unfinished},
    text::{self, Reading},
};

/// Where the space cannot be listed, the start's moves are searched for this long instead.
const CONSOLATION: Duration = Duration::from_secs(1);

/// All the positions that a puzzle can reach. Mirror images are different states; blocks that the goal does
/// not tell apart, and tiles with equal labels, are interchangeable.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// The puzzle's `id`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    /// The puzzle's family.
    pub kind: Kind,
    /// `solvable`, `unsolvable` or `gave-up`; `done` for blocks without a goal, which are only counted.
    pub status: Status,
    /// What counts as one move.
    pub metric: Metric,
    /// The number of states.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub states: Option<u64>,
    /// The states at each distance from the goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub histogram: Option<Vec<u64>>,
    /// A position as far from the goal as any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hardest: Option<Hardest>,
    /// The fewest moves from the start to the goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<usize>,
    /// The number of solutions of that length, unless it needs more than 128 bits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortest_solutions: Option<u128>,
    /// Gems: the states from which the board can never be cleared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dead_ends: Option<u64>,
    /// Blocks: the pieces whose removal leaves the shortest solution as long as it was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub idle_pieces: Option<Vec<String>>,
    /// The legal moves of the start, the best first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hints: Vec<Rating>,
    /// When stopped at a limit: there are at least this many states.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub states_seen: Option<u64>,
    /// When stopped at a limit: the states at each distance from the start, as far as they were counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from_start: Option<Vec<u64>>,
    /// When unsolvable or given up: why, for programs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<Code>,
    /// When unsolvable or given up: why, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The puzzle's `meta`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Option<Value>,
}

/// A position as far from the goal as any.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hardest {
    /// With the puzzle's other settings, it is a puzzle of its own.
    pub board: String,
    /// The fewest moves from it to the goal.
    pub distance: usize,
}

impl Engine {
    /// Lists every position that can be reached. There is no time limit unless the puzzle has one.
    ///
    /// ```
    /// use slidewise::{Engine, Puzzle};
    ///
    /// let analysis = Engine::default().analyze(&Puzzle::new("1 2 3/4 5 6/0 7 8"))?;
    /// assert_eq!(analysis.states, Some(181_440));
    /// assert_eq!(analysis.hardest.unwrap().distance, 31);
    /// # Ok::<(), slidewise::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the puzzle cannot be read. A space that is too large has an [`Analysis`] that says so.
    pub fn analyze(&self, puzzle: &Puzzle) -> Result<Analysis, Error> {
        let Reading { game, puzzle, .. } = text::read(puzzle)?;
        let budget = self.limited(&self.budget(), time_limit(&puzzle)?);
        let has_goal = require_goal(&game).is_ok();
        let mut analysis = Analysis::empty(&puzzle, game.kind(), game.metric());
        with_rules!(&game, rules => match rules.census(&budget) {
            Ok(census) if has_goal => analysis.record(census, &Gauge::new(self, rules, &puzzle)?),
            Ok(census) => analysis.states = Some(census.states),
            Err(unfinished) => {
                analysis.give_up(unfinished);
                if has_goal && budget.check().is_ok() {
                    let mut gauge = Gauge::new(self, rules, &puzzle)?;
                    gauge.budget = budget.within(CONSOLATION);
                    analysis.search_start(gauge)?;
                }
            }
        });
        Ok(analysis)
    }
}

impl Analysis {
    fn empty(puzzle: &Puzzle, kind: Kind, metric: Metric) -> Self {
        Self {
            id: puzzle.id.clone(),
            kind,
            status: Status::Done,
            metric,
            states: None,
            histogram: None,
            hardest: None,
            distance: None,
            shortest_solutions: None,
            dead_ends: None,
            idle_pieces: None,
            hints: Vec::new(),
            states_seen: None,
            from_start: None,
            code: None,
            reason: None,
            meta: puzzle.meta.clone(),
        }
    }

    fn record<R: Family>(&mut self, census: Census<R::Position>, gauge: &Gauge<R>) {
        let Census { states, histogram, hardest, distance, shortest_solutions, after_moves, idle } = census;
        let (here, after) = (Bounds::exactly(distance), after_moves.into_iter().map(Bounds::exactly));
        self.hints = gauge.rate_all(gauge.rules.start(), here, after.collect(), 0);
        (self.status, self.code, self.reason) = gauge.verdict(here, 0, &self.hints);
        self.hardest =
            hardest.map(|far| Hardest { board: gauge.rules.board(&far), distance: histogram.len() - 1 });
        self.shortest_solutions = Some(shortest_solutions).filter(|&count| count < u128::MAX);
        self.dead_ends = (self.kind == Kind::Gems).then(|| states - histogram.iter().sum::<u64>());
        self.idle_pieces = (self.kind == Kind::Blocks && distance.is_some()).then_some(idle);
        (self.states, self.histogram, self.distance) = (Some(states), Some(histogram), distance);
    }

    fn give_up(&mut self, unfinished: Unfinished) {
        (self.status, self.code, self.reason) = give_up(&unfinished);
        if let Unfinished::Stopped { states, from_start, .. } = unfinished {
            (self.states_seen, self.from_start) = (Some(states), Some(from_start));
        }
    }

    fn search_start<R: Family>(&mut self, mut gauge: Gauge<R>) -> Result<(), Error> {
        let (here, hints) = gauge.hints(gauge.rules.start(), 0)?;
        self.distance = here.distance();
        if let (Some(reason), true) = (&mut self.reason, here == Bounds::exactly(None)) {
            reason.push_str("; but it is proved that the goal cannot be reached");
        }
        if hints.iter().any(|hint| hint.effect != Effect::Unknown) {
            self.hints = hints;
        }
        Ok(())
    }
}

/// The `status`, `code` and `reason` of a space that could not be listed.
pub(super) fn give_up(unfinished: &Unfinished) -> (Status, Option<Code>, Option<String>) {
    let reason = match *unfinished {
        Unfinished::Stopped { stop, .. } => excuse(stop).to_owned(),
        Unfinished::TooLarge { digits } => {
            let (leading, power) = (10_f64.powf(digits.fract()), digits.trunc());
            format!("the puzzle has about {leading:.2}e{power} states, too many for the memory limit")
        }
    };
    (Status::GaveUp, Some(unfinished.stop().into()), Some(reason))
}
