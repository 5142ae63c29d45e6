//! From a grid's evidence to its cells, for each look of board. A cost is a negative logarithm of a probability.

mod assignment;
pub(super) mod blocks;
mod clusters;
pub(super) mod gems;
pub(super) mod matching;
pub(super) mod numbers;
mod packing;

use std::collections::BTreeSet;

use super::geometry::Grid;
use crate::{grid::Cell, read::puzzle::Puzzle};

/// What a grid was read as. It may not be a valid puzzle.
pub(super) struct Draft {
    pub grid: Grid,
    /// In reading order.
    pub labels: Vec<String>,
    pub doubts: BTreeSet<Cell>,
    pub settings: Puzzle,
    pub notes: Vec<String>,
    /// The mean cost of a cell: 0 if the picture shows just this, and about 1 if it hardly does.
    pub misfit: f32,
}

impl Draft {
    pub fn doubt_all(&mut self) {
        self.doubts.extend(self.grid.size.cells());
    }
}

/// No network is surer than this.
fn cost(probability: f32) -> f32 {
    -probability.max(1e-6).ln()
}

/// The index of the least value.
fn least(values: impl IntoIterator<Item = f32>) -> Option<usize> {
    values.into_iter().enumerate().min_by(|one, other| one.1.total_cmp(&other.1)).map(|(index, _)| index)
}
