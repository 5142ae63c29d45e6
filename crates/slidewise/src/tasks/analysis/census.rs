//! A puzzle's whole space of positions.

use std::time::Duration;

use serde::Serialize;

use super::distance::{Bounds, DistanceSearch, Effect, Rating};
use crate::{
    blocks,
    engine::Engine,
    error::Error,
    game::{Family, Game},
    gems,
    read::Puzzle,
    rules::Rules,
    search::{Budget, Census, Unfinished},
    settings::Kind,
    tasks::{
        reply::{Conclusion, Reply, Status},
        search::duration,
    },
    tiles,
    write::board_text,
};

/// Where the space cannot be listed, the start's moves are searched for this long instead.
const FALLBACK_HINT_TIME: Duration = Duration::from_secs(1);

/// All the positions that a puzzle can reach. Mirror images are different states; blocks that the goal does
/// not tell apart, and tiles with equal labels, are interchangeable.
///
/// The status is `solvable`, `unsolvable` or `gave-up`; or `done` for blocks without a goal, which are only counted.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Analysis {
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
}

/// A position as far from the goal as any.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hardest {
    /// The position alone.
    pub board: String,
    /// The fewest moves from it to the goal.
    pub distance: usize,
    /// The position with the goal and the rules, unless a block stands on a gate, which no board can show.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<Puzzle>,
}

impl Hardest {
    fn of<R: Rules + Into<Family>>(rules: &R, position: R::Position, distance: usize) -> Self {
        let (board, game) = (board_text(rules, &position), Game::new(rules.restarted(position)));
        Self { board, distance, puzzle: game.is_drawable().then(|| game.to_puzzle()) }
    }
}

impl Engine {
    /// Lists every position that can be reached. There is no time limit unless the puzzle has one.
    ///
    /// ```
    /// use slidewise::{Engine, Puzzle};
    ///
    /// let analysis = Engine::default().analyze(&Puzzle::new("1 2 3/4 5 6/0 7 8").game()?)?;
    /// assert_eq!(analysis.states, Some(181_440));
    /// assert_eq!(analysis.found.hardest.unwrap().distance, 31);
    /// # Ok::<(), slidewise::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the time limit is no time. A space that is too large has a reply that says so.
    pub fn analyze(&self, game: &Game) -> Result<Reply<Analysis>, Error> {
        game.require_certainty()?;
        let budget = &self.budget().within(duration(game.time_limit)?);
        let (conclusion, analysis) = match &game.family {
            Family::Tiles(rules) => self.report(game, rules, tiles::census(rules, budget), budget),
            Family::Blocks(rules) => self.report(game, rules, blocks::census(rules, budget), budget),
            Family::Gems(rules) => self.report(game, rules, gems::census(rules, budget), budget),
        }?;
        Ok(Reply::about(game, conclusion, analysis).written_in(game.notation_for(self.notation)))
    }

    fn report<R: Rules + Into<Family>>(
        &self,
        game: &Game,
        rules: &R,
        census: Result<Census<R::Position>, Unfinished>,
        budget: &Budget,
    ) -> Result<(Conclusion, Analysis), Error> {
        let (mut search, has_goal) = (DistanceSearch::new(self, rules, game)?, game.require_goal().is_ok());
        let unfinished = match census {
            Ok(census) if has_goal => return Ok(complete(census, &search, game.played)),
            Ok(Census { states, .. }) => {
                return Ok((Status::Done.into(), Analysis { states: Some(states), ..Analysis::default() }));
            }
            Err(unfinished) => unfinished,
        };
        let (mut conclusion, mut analysis) = (Conclusion::from(&unfinished), Analysis::default());
        if let Unfinished::Stopped { states, from_start, .. } = unfinished {
            (analysis.states_seen, analysis.from_start) = (Some(states), Some(from_start));
        }
        if has_goal && budget.check().is_ok() {
            search.budget = budget.within(FALLBACK_HINT_TIME);
            let (here, hints) = search.hints(game.played)?;
            analysis.distance = here.distance();
            if let (Some(reason), true) = (&mut conclusion.2, here == Bounds::exactly(None)) {
                reason.push_str("; but it is proved that the goal cannot be reached");
            }
            let is_telling = |hints: &Vec<Rating>| hints.iter().any(|hint| hint.effect != Effect::Unknown);
            analysis.hints = hints.ok().filter(is_telling).unwrap_or_default();
        }
        Ok((conclusion, analysis))
    }
}

fn complete<R: Rules + Into<Family>>(
    census: Census<R::Position>,
    search: &DistanceSearch<R>,
    played: usize,
) -> (Conclusion, Analysis) {
    let dead_ends = (R::KIND == Kind::Gems).then(|| census.dead_ends());
    let Census { states, histogram, hardest, distance, shortest_solutions, after_moves, idle } = census;
    let (here, after) = (Bounds::exactly(distance), after_moves.into_iter().map(Bounds::exactly));
    let analysis = Analysis {
        states: Some(states),
        hardest: hardest.map(|far| Hardest::of(search.rules, far, histogram.len() - 1)),
        distance,
        shortest_solutions: Some(shortest_solutions).filter(|&count| count < u128::MAX),
        dead_ends,
        idle_pieces: idle.clone().ok().filter(|_| R::KIND == Kind::Blocks && distance.is_some()),
        hints: search.rate_all(here, search.rules.legal_moves(search.rules.start()).zip(after), played),
        histogram: Some(histogram),
        ..Analysis::default()
    };
    let conclusion = match idle {
        Ok(_) => search.conclude(here, played, &analysis.hints),
        Err(stop) => {
            Conclusion::gave_up(stop, format!("{} before it was settled which pieces matter", stop.reason()))
        }
    };
    (conclusion, analysis)
}
