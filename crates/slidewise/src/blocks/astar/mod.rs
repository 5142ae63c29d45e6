//! Optimal searches on the admissible heuristic, for puzzles whose BFS frontier grows too fast.

mod best_first;
mod bfida;
mod relaxation;

pub(super) use best_first::{Arrival, Frontier, chain_to};
pub(super) use relaxation::Relaxation;
#[cfg(test)]
pub(super) use {best_first::astar, bfida::bfida};
