//! Short solutions at once: beam searches, each as wide as the time allows. `docs/fast.md` explains the parts.

mod coefficients;
mod heuristic;
mod links;
mod network;
mod potential;
mod schedule;
mod search;
mod select;
#[cfg(feature = "train")]
pub(crate) mod train;

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

pub(super) use self::heuristic::Problem;
use self::{
    coefficients::Coefficients,
    heuristic::{BeamHeuristic, MAX_SIDE},
    network::{Network, Weights},
    schedule::WidthSchedule,
    search::Beam,
};
use super::{TileMove, human, route::Route};
use crate::{
    grid::Direction,
    search::{Budget, Stop, on_threads},
    settings::Metric,
};

/// Offers solutions until the budget's deadline, or until `offer` breaks. Each thread searches on its own,
/// with a slightly different heuristic: the better of two such runs is about as good as one twice as wide.
pub(super) fn improve(
    problem: &Problem<'_>,
    budget: &Budget,
    offer: &(dyn Fn(Vec<TileMove>) -> ControlFlow<()> + Sync),
) {
    let size = problem.scramble.size;
    if size.rows.max(size.columns) > MAX_SIDE {
        return;
    }
    let (variants, is_done) = (AtomicUsize::new(0), AtomicBool::new(false));
    let memory = budget.memory.available() / budget.threads.max(1);
    on_threads(budget.threads, || {
        let mut schedule = WidthSchedule::new(problem, memory, budget);
        while !is_done.load(Relaxed) && schedule.plan_run() {
            match search(problem, variants.fetch_add(1, Relaxed), &mut schedule, budget) {
                Ok(moves) => drop(is_done.fetch_or(offer(moves).is_break(), Relaxed)),
                Err(_) => break,
            }
        }
    });
}

/// One beam search. If it gets stuck or runs out of time, the human method takes over from its best position.
fn search(
    problem: &Problem<'_>,
    variant: usize,
    schedule: &mut WidthSchedule<'_>,
    budget: &Budget,
) -> Result<Vec<TileMove>, Stop> {
    let is_whole = problem.metric == Metric::Step && !problem.pattern.contains(&None);
    let weights = Weights::of(problem.scramble).filter(|_| is_whole);
    let network = weights.map(|weights| Network::new(weights, problem.scramble, variant % 2 == 1));
    let coefficients = Coefficients::of(problem.scramble.size, problem.metric).varied(variant);
    let heuristic = BeamHeuristic::new(problem, coefficients);
    let mut beam = Beam::new(problem, (&heuristic, network.as_ref()), schedule.capacity(), &budget.memory)?;
    let (path, is_solved) = beam.run(|_, best_child, layer| schedule.width(best_child.distance, layer))?;
    drop(beam);
    let steps: Vec<Direction> = links::steps(&path).collect();
    if is_solved {
        let mut route = Route::new(problem.scramble, problem.metric, budget)?;
        route.append(&steps)?;
        return Ok(route.into_moves());
    }
    finish(problem, &steps, budget)
}

/// The steps, and then the human method's solution of what they leave.
pub(super) fn finish(
    problem: &Problem<'_>,
    steps: &[Direction],
    budget: &Budget,
) -> Result<Vec<TileMove>, Stop> {
    let (mut rest, size) = (problem.scramble.clone(), problem.scramble.size);
    let mut blank = size.cell(rest.blank);
    for step in steps {
        blank = size.step(blank, step.opposite()).expect("the beam made this step");
        rest.homes.swap(std::mem::replace(&mut rest.blank, size.index(blank)), size.index(blank));
    }
    let mut route = Route::new(problem.scramble, problem.metric, budget)?;
    route.append(steps)?;
    human::solve(&rest, |_, steps| route.join(steps))?;
    Ok(route.into_moves())
}
