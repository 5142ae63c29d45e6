//! The textbook's searches and our own, side by side on one puzzle.

mod heuristics;
#[cfg(test)]
mod tests;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use self::heuristics::{Estimate, Informed};
use super::{
    reply::{Conclusion, Reply, Status},
    search::duration,
};
use crate::{
    engine::Engine,
    error::{Error, Input},
    game::{Family, Game, with_rules},
    search::{
        Aim, Budget, Code, Stop,
        textbook::{self, Counted, Counts, Found, Problem},
    },
    settings::{Algorithm, Heuristic},
};

/// What each search gets unless the puzzle has a time limit.
const RUN_TIME: Duration = Duration::from_secs(10);
/// The same once one has given up, since many of the others then will.
const LATER_RUN_TIME: Duration = Duration::from_secs(4);

/// The searches to compare. An empty list is all that suit the puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Lineup {
    /// Those to run.
    pub algorithms: Vec<Algorithm>,
    /// Each of `greedy`, `astar` and `idastar` runs once with each of these.
    pub heuristics: Vec<Heuristic>,
}

/// The status is `solved` or `unsolvable` if any search found so, and else `gave-up`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// In the order of [`Algorithm`], so that Slidewise's own is the last.
    pub runs: Vec<Run>,
}

/// One search. What is not known is `null` in JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Run {
    /// The search.
    pub algorithm: Algorithm,
    /// Its heuristic. Slidewise's own search chooses among several.
    pub heuristic: Option<Heuristic>,
    /// What that says of the start.
    pub estimate: Option<usize>,
    /// `solved`, `unsolvable`, or `gave-up` with the counts so far.
    pub status: Status,
    /// Of the solution that it found. That of `dfs` or `greedy` need not be a shortest one.
    pub length: Option<usize>,
    /// The nodes whose successors were made.
    pub expanded: u64,
    /// Those successors, with duplicates.
    pub generated: Option<u64>,
    /// The most nodes in memory at once.
    pub most_held: Option<usize>,
    /// The time that it took, without building and loading tables.
    pub seconds: f64,
    /// The limit at which it gave up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<Code>,
}

impl Run {
    fn new(algorithm: Algorithm, found: Found, budget: &Budget) -> Self {
        let (status, code) = match found {
            Ok(Some(_)) => (Status::Solved, None),
            Ok(None) => (Status::Unsolvable, None),
            Err(stop) => (Status::GaveUp, Some(stop.into())),
        };
        let (length, expanded, seconds) =
            (found.ok().flatten(), budget.expanded(), budget.search_time().as_secs_f64());
        let (heuristic, estimate, generated, most_held) = Default::default();
        Self { algorithm, heuristic, estimate, status, length, expanded, generated, most_held, seconds, code }
    }
}

impl Engine {
    /// Runs the searches one after another. They share the game's time limit; without one, each has ten seconds,
    /// or four once one has given up.
    ///
    /// ```
    /// use slidewise::{Algorithm, Engine, Heuristic, Lineup, Puzzle};
    ///
    /// let mut lineup = Lineup::default();
    /// (lineup.algorithms, lineup.heuristics) = (vec![Algorithm::AStar], vec![Heuristic::Manhattan]);
    /// let comparison = Engine::default().compare(&Puzzle::new("1 2 3/4 0 6/7 5 8").game()?, &lineup)?;
    /// assert_eq!((comparison.runs[0].estimate, comparison.runs[0].expanded), (Some(2), 2));
    /// # Ok::<(), slidewise::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the game has no goal, or a search or a heuristic that is named does not suit it.
    pub fn compare(&self, game: &Game, lineup: &Lineup) -> Result<Reply<Comparison>, Error> {
        game.require_certainty()?;
        game.require_goal()?;
        let limit = duration(game.time_limit)?;
        let mut notes = Vec::from_iter(game.max_moves.map(|_| "the limit on moves is left out".to_owned()));
        let runs = with_rules!(&game.family, rules => self.starting(limit).run_all(rules, lineup, limit.is_some(), &mut notes))?;
        let has = |status| runs.iter().any(|run| run.status == status);
        let conclusion = if has(Status::Solved) {
            Status::Solved.into()
        } else if has(Status::Unsolvable) {
            Conclusion::unsolvable(Code::Exhausted, "the goal cannot be reached".into())
        } else {
            Conclusion(
                Status::GaveUp,
                runs.last().and_then(|run| run.code),
                Some("every search reached a limit".into()),
            )
        };
        let mut reply = Reply::about(game, conclusion, Comparison { runs });
        reply.notes.append(&mut notes);
        Ok(reply)
    }

    fn run_all<R: Informed + Into<Family>>(
        &self,
        rules: &R,
        lineup: &Lineup,
        is_timed: bool,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Run>, Error> {
        let entries = entries(rules, lineup, notes)?;
        let mut runs = Vec::new();
        for &(algorithm, heuristic) in &entries {
            let whole = self.budget();
            let share = whole.time_left().map(|left| left / (entries.len() - runs.len()) as u32);
            let is_hard = runs.iter().any(|run: &Run| run.status == Status::GaveUp);
            let usual = if is_hard { LATER_RUN_TIME } else { RUN_TIME };
            let budget = &whole.within(share).within((!is_timed).then_some(usual));
            runs.push(match algorithm {
                Algorithm::Slidewise => {
                    let verdict = self.search(&rules.clone().into(), Aim::OPTIMAL, None, budget)?;
                    Run::new(algorithm, verdict.distance(), budget)
                }
                _ => run_textbook(rules, algorithm, heuristic, budget),
            });
        }
        Ok(runs)
    }
}

/// Each search with each of its heuristics.
fn entries(
    rules: &impl Informed,
    lineup: &Lineup,
    notes: &mut Vec<String>,
) -> Result<Vec<(Algorithm, Heuristic)>, Error> {
    let refusal = |cause: String| Err(Error::unsupported(cause).about(Input::Request));
    let suits = |name: &Heuristic| rules.heuristic(*name).is_some();
    if let Some(name) = lineup.heuristics.iter().find(|name| **name != Heuristic::None && !suits(name)) {
        return refusal(format!("the heuristic {name} does not suit this puzzle"));
    }
    let is_wanted = |name: &Heuristic| {
        if lineup.heuristics.is_empty() { suits(name) } else { lineup.heuristics.contains(name) }
    };
    let mut heuristics: Vec<_> = Heuristic::VARIANTS.iter().copied().filter(is_wanted).collect();
    if heuristics.is_empty() {
        heuristics.push(Heuristic::None);
    }
    let mut entries = Vec::new();
    for &algorithm in Algorithm::VARIANTS {
        match algorithm {
            _ if !lineup.algorithms.is_empty() && !lineup.algorithms.contains(&algorithm) => {}
            Algorithm::Greedy | Algorithm::AStar | Algorithm::IdaStar => {
                entries.extend(heuristics.iter().map(|&heuristic| (algorithm, heuristic)));
            }
            Algorithm::Bidirectional if rules.only_goal().is_none() => {
                let cause = "bidirectional search needs tiles whose goal is one position";
                if !lineup.algorithms.is_empty() {
                    return refusal(cause.into());
                }
                notes.push(format!("{cause}, so it is left out"));
            }
            _ => entries.push((algorithm, Heuristic::None)),
        }
    }
    Ok(entries)
}

fn run_textbook<R: Informed>(rules: &R, algorithm: Algorithm, heuristic: Heuristic, budget: &Budget) -> Run {
    let h: Estimate<R::Position> = rules.heuristic(heuristic).unwrap_or_else(|| Box::new(|_| 0));
    let mut counts = Counts::default();
    let mut search = || -> Result<_, Stop> {
        let problem = &mut Counted::new(rules, budget)?;
        let found = problem.hold(1).and_then(|()| match (algorithm, rules.only_goal()) {
            (Algorithm::Dfs, _) => textbook::depth_first(problem),
            (Algorithm::Iddfs, _) => textbook::iterative_deepening(problem),
            (Algorithm::Greedy, _) => textbook::greedy(problem, &h),
            (Algorithm::AStar, _) => textbook::a_star(problem, &h),
            (Algorithm::IdaStar, _) => textbook::ida_star(problem, &h),
            (Algorithm::Bidirectional, Some(goal)) => textbook::bidirectional(problem, goal),
            _ => textbook::breadth_first(problem),
        });
        counts = problem.counts;
        found
    };
    let run = Run::new(algorithm, search(), budget);
    Run {
        heuristic: Some(heuristic),
        estimate: Some(h(rules.start())),
        expanded: counts.expanded,
        generated: Some(counts.generated),
        most_held: Some(counts.most_held),
        ..run
    }
}
