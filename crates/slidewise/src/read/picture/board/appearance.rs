//! How alike a grid's cells look.

use itertools::{Itertools, iproduct};

use crate::{
    grid::Cell,
    read::picture::{
        geometry::{Grid, distance},
        pyramid::Pyramid,
    },
};

/// Cells are compared at this many pixels a side.
const SIDE: usize = 10;

/// For each of some cells, its pixels in reading order. The middle weighs most, since the floor shows at the rim.
pub(in crate::read::picture) struct Appearances {
    cells: Vec<Vec<[f32; 3]>>,
    weights: Vec<f32>,
}

impl Appearances {
    /// The difference that resampling and compression make between two copies.
    pub const NOISE: f32 = 0.03;

    /// `span` is the share of each cell that is looked at.
    pub fn new(picture: &Pyramid, grid: &Grid, cells: impl IntoIterator<Item = Cell>, span: f64) -> Self {
        let pixels = |cell| {
            picture.cell(grid, cell, span, SIDE).values.chunks(4).map(|it| [it[0], it[1], it[2]]).collect()
        };
        let from_middle = |(y, x)| distance([x as f64, y as f64], [(SIDE - 1) as f64 / 2.0; 2]) / SIDE as f64;
        let bell = iproduct!(0..SIDE, 0..SIDE)
            .map(|place| (-8.0 * from_middle(place).powi(2)).exp() as f32)
            .collect_vec();
        let total: f32 = bell.iter().sum();
        Self {
            cells: cells.into_iter().map(pixels).collect(),
            weights: bell.iter().map(|weight| weight / total).collect(),
        }
    }

    /// Of its very middle: red, green and blue, from -1 to 1.
    pub fn colour(&self, cell: usize) -> [f32; 3] {
        let middle = iproduct!(SIDE / 2 - 2..SIDE / 2 + 2, SIDE / 2 - 2..SIDE / 2 + 2);
        [0, 1, 2]
            .map(|channel| middle.clone().map(|(y, x)| self.cells[cell][y * SIDE + x][channel] / 16.0).sum())
    }

    /// The root mean square difference of each two.
    pub fn distances(&self) -> Vec<Vec<f32>> {
        let mut distances = vec![vec![0.0; self.cells.len()]; self.cells.len()];
        for ((one, pixels), (other, others)) in self.cells.iter().enumerate().tuple_combinations() {
            let squares = pixels.iter().zip(others).zip(&self.weights).map(|((one, other), weight)| {
                let [r, g, b] = [one[0] - other[0], one[1] - other[1], one[2] - other[2]];
                // Light and shade change a cell's brightness more than its hue.
                weight
                    * (0.06 * (r + g + b).powi(2)
                        + 0.25 * ((r - g).powi(2) + (g - b).powi(2) + (b - r).powi(2)))
            });
            distances[one][other] = squares.sum::<f32>().sqrt();
            distances[other][one] = distances[one][other];
        }
        distances
    }
}
