//! Short solutions at once: beam searches, each as wide as the time allows. `docs/fast.md` explains the parts.

mod beam;
mod formula;
mod network;
mod pace;
mod problem;
mod sieve;
mod style;
mod terrain;
mod trail;
#[cfg(feature = "train")]
pub(crate) mod train;

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

pub(super) use self::problem::Task;
use self::{
    beam::Beam,
    formula::{Formula, MAX_SIDE},
    network::{Network, Weights},
    pace::Pace,
    style::Style,
};
use super::{TileMove, human, route::Route};
use crate::{
    grid::Direction,
    puzzle::Metric,
    search::{Budget, Stop, on_threads},
};

/// Offers solutions until the budget's deadline, or until `offer` breaks. Each thread searches on its own,
/// with a slightly different guess: the better of two such runs is about as good as one twice as wide.
pub(super) fn improve(
    task: &Task<'_>,
    budget: &Budget,
    offer: &(dyn Fn(Vec<TileMove>) -> ControlFlow<()> + Sync),
) {
    let size = task.scramble.size;
    if size.rows.max(size.columns) > MAX_SIDE {
        return;
    }
    let (variants, is_done) = (AtomicUsize::new(0), AtomicBool::new(false));
    let memory = budget.memory.available() / budget.threads.max(1);
    on_threads(budget.threads, || {
        let mut pace = Pace::new(task, memory, budget);
        while !is_done.load(Relaxed) && pace.plan_run() {
            match search(task, variants.fetch_add(1, Relaxed), &mut pace, budget) {
                Ok(moves) => drop(is_done.fetch_or(offer(moves).is_break(), Relaxed)),
                Err(_) => break,
            }
        }
    });
}

/// One beam search. If it gets stuck or runs out of time, the human method takes over from its best position.
fn search(
    task: &Task<'_>,
    variant: usize,
    pace: &mut Pace<'_>,
    budget: &Budget,
) -> Result<Vec<TileMove>, Stop> {
    let is_whole = task.metric == Metric::Step && !task.pattern.contains(&None);
    let weights = Weights::of(task.scramble).filter(|_| is_whole);
    let network = weights.map(|weights| Network::new(weights, task.scramble, variant % 2 == 1));
    let style = Style::of(task.scramble.size, task.metric).varied(variant);
    let formula = Formula::new(task, style);
    let mut beam = Beam::new(task, (&formula, network.as_ref()), pace.capacity(), &budget.memory)?;
    let (path, is_solved) = beam.run(|_, leader, layer| pace.width(leader.distance, layer))?;
    drop(beam);
    let steps: Vec<Direction> = trail::steps(&path).collect();
    if is_solved {
        let mut route = Route::new(task.scramble, task.metric, budget)?;
        route.append(&steps)?;
        return Ok(route.into_moves());
    }
    finish(task, &steps, budget)
}

/// The steps, and then the human method's solution of what they leave.
pub(super) fn finish(task: &Task<'_>, steps: &[Direction], budget: &Budget) -> Result<Vec<TileMove>, Stop> {
    let (mut rest, size) = (task.scramble.clone(), task.scramble.size);
    let mut blank = size.cell(rest.blank);
    for step in steps {
        blank = size.step(blank, step.opposite()).expect("the beam made this step");
        rest.homes.swap(std::mem::replace(&mut rest.blank, size.index(blank)), size.index(blank));
    }
    let mut route = Route::new(task.scramble, task.metric, budget)?;
    route.append(steps)?;
    human::solve(&rest, |_, steps| route.join(steps))?;
    Ok(route.into_moves())
}
