//! Searches that remember every state that they have reached. They differ in which node leaves the frontier next.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
};

use foldhash::{HashSet, HashSetExt, fast::RandomState};
use indexmap::IndexMap;

use super::{Found, Problem};

/// The oldest node first. The solution is a shortest one.
pub(crate) fn breadth_first<P: Problem>(problem: &mut P) -> Found {
    let mut frontier = VecDeque::from([(problem.start(), 0)]);
    let mut reached = HashSet::from_iter([problem.start()]);
    while let Some((state, depth)) = frontier.pop_front() {
        if problem.is_goal(&state) {
            return Ok(Some(depth));
        }
        for successor in problem.expand(&state)? {
            if reached.insert(successor.clone()) {
                frontier.push_back((successor, depth + 1));
            }
        }
        problem.hold(reached.len())?;
    }
    Ok(None)
}

/// The newest node first, and of siblings the first. The solution may be very long.
pub(crate) fn depth_first<P: Problem>(problem: &mut P) -> Found {
    let mut frontier = vec![(problem.start(), 0)];
    let mut expanded = HashSet::new();
    while let Some((state, depth)) = frontier.pop() {
        if problem.is_goal(&state) {
            return Ok(Some(depth));
        }
        if expanded.insert(state.clone()) {
            let fresh = problem.expand(&state)?.into_iter().filter(|successor| !expanded.contains(successor));
            frontier.extend(fresh.rev().map(|successor| (successor, depth + 1)));
            problem.hold(expanded.len() + frontier.len())?;
        }
    }
    Ok(None)
}

/// The node that seems nearest to the goal first. The solution need not be a shortest one.
pub(crate) fn greedy<P: Problem>(problem: &mut P, h: &dyn Fn(&P::State) -> usize) -> Found {
    // A state's index in `reached` says how old it is, which breaks ties.
    let mut reached = IndexMap::<_, _, RandomState>::from_iter([(problem.start(), 0)]);
    let mut frontier = BinaryHeap::from([Reverse((h(&problem.start()), 0))]);
    while let Some(Reverse((_, index))) = frontier.pop() {
        let (state, &depth) = reached.get_index(index).expect("it has been reached");
        if problem.is_goal(state) {
            return Ok(Some(depth));
        }
        for successor in problem.expand(state)? {
            if !reached.contains_key(&successor) {
                frontier.push(Reverse((h(&successor), reached.len())));
                reached.insert(successor, depth + 1);
            }
        }
        problem.hold(reached.len())?;
    }
    Ok(None)
}

/// The least `f = g + h` first, where `g` counts the moves so far; then the least `h`; then the state that was
/// reached first. With an admissible heuristic, the solution is a shortest one.
pub(crate) fn a_star<P: Problem>(problem: &mut P, h: &dyn Fn(&P::State) -> usize) -> Found {
    let estimate = h(&problem.start());
    let mut least_g = IndexMap::<_, _, RandomState>::from_iter([(problem.start(), 0)]);
    let mut frontier = BinaryHeap::from([Reverse((estimate, estimate, 0))]);
    while let Some(Reverse((f, estimate, index))) = frontier.pop() {
        let (state, &g) = least_g.get_index(index).expect("it has been reached");
        if f > g + estimate {
            continue; // A shorter way to this state has been found since.
        }
        if problem.is_goal(state) {
            return Ok(Some(g));
        }
        for successor in problem.expand(state)? {
            if least_g.get(&successor).is_none_or(|&known| g + 1 < known) {
                let estimate = h(&successor);
                let (index, _) = least_g.insert_full(successor, g + 1);
                frontier.push(Reverse((g + 1 + estimate, estimate, index)));
            }
        }
        problem.hold(least_g.len())?;
    }
    Ok(None)
}
