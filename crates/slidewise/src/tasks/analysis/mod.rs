//! Exact answers about a puzzle's positions and moves.

mod census;
mod distance;
mod graph;
mod hints;
mod review;
mod solutions;
mod splits;
#[cfg(test)]
mod tests;

pub use census::{Analysis, Hardest};
pub use distance::{Effect, Rating};
pub use graph::{Edge, Node, StateGraph};
pub use hints::Hints;
pub use review::Review;
pub use splits::Split;
