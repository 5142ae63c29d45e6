//! Exact answers about a puzzle's positions and moves.

mod census;
mod distance;
mod graph;
mod hints;
mod review;
#[cfg(test)]
mod tests;
#[cfg(feature = "textbook")]
mod textbook;

pub use census::{Analysis, Hardest};
pub use distance::{Effect, Rating};
pub use graph::{Edge, Node, StateGraph};
pub use hints::Hints;
pub use review::Review;
