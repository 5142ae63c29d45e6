//! Sliding blocks: rigid pieces of any shape, in lanes or free.

// Each group of modules uses only the groups above it.
mod board;
mod parts;
mod setup;

mod meter;
mod model;

mod movegen;

mod bfs;

mod heuristic;

mod astar;

mod anytime;
mod relaxation;

mod solve;

mod census;
mod generate;

#[cfg(test)]
mod samples;
#[cfg(test)]
mod tests;

pub(crate) use bfs::SpillFolder;
pub(crate) use board::{BlockGame, BlockMove, Position};
pub(crate) use census::{census, distance_table};
pub(crate) use generate::{Demands, Survey, catalogue, fingerprint, generate, survey};
pub(crate) use parts::{BlockGoal, Ground, MAX_PIECES, MAX_SIDE, Piece, Place, Shape};
pub(crate) use setup::{Drawing, GoalSpec, Setup, Square};
pub(crate) use solve::{solve, solve_spilling};
