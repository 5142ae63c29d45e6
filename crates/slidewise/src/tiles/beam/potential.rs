//! A potential field: what the blank's cell adds to a position's rank. The whole beam shares it, and it
//! follows the best position.
//!
//! Where tiles drift apart, as they do at an edge or in a patch that has been worked over, the costs pay
//! the blank for coming in and charge it for leaving, which traps it. The potential rises by as much as that
//! drift falls, so that only what a round trip gains is left. It also dips towards the most urgent tile.

use super::heuristic::{BeamHeuristic, tile_on};
use crate::grid::Cell;

#[derive(Default)]
pub(super) struct Potential {
    pub heights: Vec<f32>,
    /// The heights that cancel the drift: a solution of Poisson's equation, improved at every update.
    drift: Vec<f32>,
    slopes: Vec<[f32; 4]>,
    cells: Vec<Cell>,
    /// The tiles that count, heaviest first.
    order: Vec<usize>,
    blank_home: usize,
    layers_to_update: usize,
    /// The least distance so far, and the layers since it was reached.
    nearest: i32,
    pub stall: usize,
}

impl Potential {
    pub fn new(heuristic: &BeamHeuristic, blank_home: usize) -> Self {
        let (area, weight) = (heuristic.size.area(), |tile: &usize| heuristic.cells[*tile].weight);
        let mut order: Vec<usize> = (0..area).filter(|tile| weight(tile) > 0.0).collect();
        order.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        let (heights, drift, slopes) = (vec![0.0; area], vec![0.0; area], vec![[0.0; 4]; area]);
        let cells = heuristic.size.cells().collect();
        Self { heights, drift, slopes, cells, order, blank_home, nearest: i32::MAX, ..Self::default() }
    }

    /// Call it once a layer, with the best position and its Manhattan distance.
    pub fn follow(&mut self, heuristic: &BeamHeuristic, board: &[i16], distance: i32, width: usize) {
        self.stall = if distance < self.nearest { 0 } else { self.stall + 1 };
        self.nearest = self.nearest.min(distance);
        if self.layers_to_update == 0 {
            // Seldom enough to cost little beside the beam.
            self.layers_to_update = self.cells.len() / (width / 2).max(64) + 1;
            if heuristic.coefficients.balance != 0.0 {
                self.relax(heuristic, board);
            }
            let urgent = self.order.iter().find(|&&tile| tile_on(board, tile) != tile);
            let place =
                urgent.and_then(|&tile| (0..self.cells.len()).find(|&cell| tile_on(board, cell) == tile));
            let (attractor, coefficients) =
                (self.cells[place.unwrap_or(self.blank_home)], heuristic.coefficients);
            let lateness = (1.0 - distance as f32 / self.cells.len() as f32).max(0.0);
            let delay = self.stall as f32 / (heuristic.size.rows + heuristic.size.columns) as f32;
            let pull = coefficients.pull + coefficients.closing * lateness + coefficients.impatience * delay;
            for ((height, drift), cell) in self.heights.iter_mut().zip(&self.drift).zip(&self.cells) {
                *height = coefficients.balance * drift + pull * cell.distance(attractor) as i32 as f32;
            }
        }
        self.layers_to_update -= 1;
    }

    /// One sweep of successive over-relaxation.
    fn relax(&mut self, heuristic: &BeamHeuristic, board: &[i16]) {
        for (cell, slopes) in self.slopes.iter_mut().enumerate() {
            *slopes = heuristic.slopes(tile_on(board, cell), cell);
        }
        for (cell, info) in heuristic.cells.iter().enumerate() {
            let (mut total, mut count) = (0.0, heuristic.coefficients.damping);
            for way in (0..4).filter(|way| info.ways & 1 << way != 0) {
                let next = usize::from(info.sources[way]);
                total += self.drift[next] + (self.slopes[next][way] - self.slopes[cell][way ^ 1]) / 2.0;
                count += 1.0;
            }
            self.drift[cell] += heuristic.coefficients.haste * (total / count - self.drift[cell]);
        }
    }
}
