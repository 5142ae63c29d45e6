//! Searches that hold only one path, and walk it depth first to an ever greater bound.

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::{Found, Problem};
use crate::search::Stop;

/// How one walk ended.
enum Walk {
    Solved {
        length: usize,
    },
    /// The least cost that was past the bound.
    CutOff {
        next_bound: usize,
    },
    Exhausted,
}

/// Tries the depths 0, 1, 2 and so on. The solution is a shortest one.
pub(crate) fn iterative_deepening<P: Problem>(problem: &mut P) -> Found {
    for limit in 0.. {
        // A node at the limit is still tested, but not expanded.
        match walk(problem, limit, &|depth, _| depth, &|depth| depth < limit)? {
            Walk::Solved { length } => return Ok(Some(length)),
            Walk::CutOff { .. } => {}
            Walk::Exhausted => break,
        }
    }
    Ok(None)
}

/// Bounds `f = g + h`, and raises the bound to the least `f` that passed it. With an admissible heuristic, the
/// solution is a shortest one.
pub(crate) fn ida_star<P: Problem>(problem: &mut P, h: &dyn Fn(&P::State) -> usize) -> Found {
    let mut bound = h(&problem.start());
    loop {
        match walk(problem, bound, &|g, state| g + h(state), &|_| true)? {
            Walk::Solved { length } => return Ok(Some(length)),
            Walk::CutOff { next_bound } => bound = next_bound,
            Walk::Exhausted => return Ok(None),
        }
    }
}

/// Visits the nodes whose cost is within the bound. A successor that is on the path already is dropped.
fn walk<P: Problem>(
    problem: &mut P,
    bound: usize,
    cost: &dyn Fn(usize, &P::State) -> usize,
    may_expand: &dyn Fn(usize) -> bool,
) -> Result<Walk, Stop> {
    let mut frontier = vec![(problem.start(), 0)];
    let mut path = IndexSet::<_, RandomState>::default();
    let mut next_bound = usize::MAX;
    while let Some((state, depth)) = frontier.pop() {
        let cost = cost(depth, &state);
        if cost > bound {
            next_bound = next_bound.min(cost);
        } else if problem.is_goal(&state) {
            return Ok(Walk::Solved { length: depth });
        } else if may_expand(depth) {
            let successors = problem.expand(&state)?;
            path.truncate(depth);
            path.insert(state);
            let fresh = successors.into_iter().filter(|successor| !path.contains(successor));
            frontier.extend(fresh.rev().map(|successor| (successor, depth + 1)));
            problem.hold(path.len() + frontier.len())?;
        } else {
            next_bound = bound + 1;
        }
    }
    Ok(if next_bound == usize::MAX { Walk::Exhausted } else { Walk::CutOff { next_bound } })
}
