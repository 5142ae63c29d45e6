//! Sliding tiles: one blank, and tiles that slide into it.

mod board;
mod census;
mod check;
mod eight;
mod fast;
mod generate;
mod goals;
mod human;
mod layout;
mod optimal;
mod route;
mod scramble;
mod solve;
mod tables;
#[cfg(test)]
mod tests;

pub(crate) use board::{BLANK, Board, Goal, Tile, TileGame, TileMove};
pub(crate) use census::{census, ensure_room};
pub use check::Parity;
pub(crate) use check::{Solvability, check};
pub(crate) use eight::solve_eight;
#[cfg(feature = "train")]
pub use fast::train::train;
pub(crate) use generate::generate;
pub(crate) use human::{DECISION_TREE, Decision, teach};
pub use human::{DecisionTree, Rule};
pub(crate) use layout::Layout;
pub(crate) use scramble::Scramble;
pub(crate) use solve::solve;
#[cfg(feature = "cache")]
pub(crate) use tables::Shape;
#[cfg(feature = "cache")]
pub use tables::TableFile;
pub(crate) use tables::Tables;
