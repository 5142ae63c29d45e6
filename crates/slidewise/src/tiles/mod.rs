//! Sliding tiles: one blank, and tiles that slide into it.

mod beam;
mod board;
mod census;
mod check;
mod eight;
mod generate;
mod goals;
mod human;
mod ida;
mod layout;
mod pdb;
mod route;
mod scramble;
mod solve;
mod subgoal;
#[cfg(test)]
mod tests;

#[cfg(feature = "train")]
pub use beam::train::train;
pub(crate) use board::{BLANK, Tile, TileBoard, TileGame, TileGoal, TileMove};
pub(crate) use census::{census, ensure_room};
pub use check::Parity;
pub(crate) use check::{Solvability, check};
pub(crate) use eight::solve_eight;
pub(crate) use generate::{fingerprint, generate, mirror_images};
pub(crate) use human::{DECISION_TREE, Decision, teach};
pub use human::{DecisionTree, Rule};
pub(crate) use ida::split;
pub(crate) use layout::Layout;
#[cfg(feature = "cache")]
pub use pdb::TableFile;
#[cfg(any(test, feature = "cache"))]
pub(crate) use pdb::TableShape;
pub(crate) use pdb::Tables;
pub(crate) use scramble::Scramble;
pub(crate) use solve::solve;
pub(crate) use subgoal::SubGoal;
