//! Short solutions at once: beam searches, each as wide as the time allows. `docs/fast.md` explains the parts.

mod coefficients;
mod convolution;
mod dense;
mod heuristic;
mod links;
mod networks;
mod potential;
mod schedule;
mod scorer;
mod search;
mod select;
mod slots;
#[cfg(test)]
mod tests;
mod tokens;
#[cfg(feature = "train")]
pub(crate) mod train;
#[cfg(any(test, feature = "train"))]
mod trial;
mod units;

use std::{
    ops::{ControlFlow, Range},
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

pub(super) use self::heuristic::Problem;
use self::{
    coefficients::Tuned, heuristic::MAX_SIDE, links::Link, networks::Networks, schedule::WidthSchedule,
    scorer::Scorer, search::Beam,
};
use super::{Scramble, TileMove, human, route::Route};
use crate::{
    grid::Direction,
    search::{Budget, Memory, Stop, on_threads},
};

/// With this many rows and columns together, luck decides whether the last few tiles cost hundreds of moves,
/// so a quarter of the time is kept for further tries at the endgame. Larger boards seldom get that far.
const CHANCY_SIDES: Range<usize> = 30..120;
const ENDGAME_TRIES: u32 = 4;

/// Offers solutions until the budget's deadline, or until `offer` breaks. Each thread searches on its own,
/// with a slightly different heuristic: the better of two such runs is about as good as one twice as wide.
pub(super) fn improve(problem: &Problem<'_>, budget: &Budget, offer: &Offer<'_>) {
    let size = problem.scramble.size;
    if size.rows.max(size.columns) > MAX_SIDE {
        return;
    }
    let memory = budget.memory.available() / budget.threads.max(1);
    // A run that will be cut short gains more from getting further than from choosing better.
    let time = WidthSchedule::new(problem, memory, budget).narrowest_runs();
    let (uses_networks, retries_endgame) = (time >= 0.7, time >= 2.0);
    let runs = Runs { problem, offer, memory, uses_networks, variants: 0.into(), is_done: false.into() };
    let part = |parts: u32, of: u32| budget.within(budget.time_left().map(|left| left / of * parts));
    on_threads(budget.threads, || {
        if !(retries_endgame && CHANCY_SIDES.contains(&(size.rows + size.columns))) {
            return drop(runs.after(&[], budget));
        }
        let opening = runs.after(&[], &part(3, 4));
        for tries_left in (1..=ENDGAME_TRIES).rev() {
            runs.after(&opening, &part(1, tries_left));
        }
    });
}

type Offer<'a> = dyn Fn(Vec<TileMove>) -> ControlFlow<()> + Sync + 'a;

/// What the runs of all threads share.
struct Runs<'a> {
    problem: &'a Problem<'a>,
    offer: &'a Offer<'a>,
    /// For each thread.
    memory: usize,
    uses_networks: bool,
    variants: AtomicUsize,
    is_done: AtomicBool,
}

impl Runs<'_> {
    /// Fills the time with runs that begin after these steps. Where one gets stuck or runs out of time,
    /// the human method takes over. Returns the last run's steps up to its endgame.
    fn after(&self, opening: &[Direction], budget: &Budget) -> Vec<Direction> {
        let scramble = &after_steps(self.problem.scramble, opening.iter().copied());
        let rest = Problem { scramble, ..*self.problem };
        let (mut schedule, mut early) = (WidthSchedule::new(&rest, self.memory, budget), Vec::new());
        while !self.is_done.load(Relaxed) && schedule.plan_run() {
            let variant = self.variants.fetch_add(1, Relaxed);
            let Ok(run) = search(&rest, variant, self.uses_networks, &mut schedule, &budget.memory) else {
                break;
            };
            let steps: Vec<Direction> = opening.iter().copied().chain(links::steps(&run.path)).collect();
            let complete = if run.is_solved { as_moves } else { finish };
            let Ok(moves) = complete(self.problem, &steps, budget) else { break };
            self.is_done.fetch_or((self.offer)(moves).is_break(), Relaxed);
            early = links::steps(&run.path[..run.endgame]).collect();
        }
        early
    }
}

struct Run {
    path: Vec<Link>,
    is_solved: bool,
    /// The moves until the tiles are on average one step from home, or all of them.
    endgame: usize,
}

fn search(
    problem: &Problem<'_>,
    variant: usize,
    uses_networks: bool,
    schedule: &mut WidthSchedule<'_>,
    memory: &Memory,
) -> Result<Run, Stop> {
    let size = problem.scramble.size;
    let _tables = memory.reserve(Scorer::bytes(size))?;
    let networks =
        if uses_networks { Networks::trained(problem, variant % 2 == 1) } else { Networks::default() };
    let tuned = Tuned::nearest(size, problem.metric, networks.convolution.is_some());
    let scorer = Scorer::new(problem, tuned.coefficients.varied(variant), networks);
    let mut endgame = 0;
    let (path, is_solved) = Beam::new(problem, scorer, schedule.capacity(), memory)?.run(|beam, layer| {
        endgame += usize::from(beam.distance() as usize > size.area());
        schedule.width(beam.distance(), layer)
    });
    Ok(Run { endgame: endgame.min(path.len()), path, is_solved })
}

fn as_moves(problem: &Problem<'_>, steps: &[Direction], budget: &Budget) -> Result<Vec<TileMove>, Stop> {
    let mut route = Route::new(problem.scramble, problem.metric, budget)?;
    route.append(steps)?;
    Ok(route.into_moves())
}

/// The steps, and then the human method's solution of what they leave.
pub(super) fn finish(
    problem: &Problem<'_>,
    steps: &[Direction],
    budget: &Budget,
) -> Result<Vec<TileMove>, Stop> {
    let rest = after_steps(problem.scramble, steps.iter().copied());
    let mut route = Route::new(problem.scramble, problem.metric, budget)?;
    route.append(steps)?;
    human::solve(&rest, |_, steps| route.join(steps))?;
    Ok(route.into_moves())
}

/// The position after these steps, each the way that its tile goes.
fn after_steps(start: &Scramble, steps: impl IntoIterator<Item = Direction>) -> Scramble {
    let mut end = start.clone();
    for step in steps {
        let from = end.blank.wrapping_add_signed(-end.size.stride(step));
        end.homes.swap(from, std::mem::replace(&mut end.blank, from));
    }
    end
}
