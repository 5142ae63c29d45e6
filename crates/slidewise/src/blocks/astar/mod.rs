//! Optimal searches on the admissible heuristic, for puzzles whose BFS frontier grows too fast.

mod best_first;
mod bfida;
mod relaxation;
mod tree;

pub(super) use best_first::Frontier;
pub(super) use relaxation::Relaxation;
pub(super) use tree::{NodeId, SearchTree, TreeNode};
#[cfg(test)]
pub(super) use {best_first::astar, bfida::bfida};
