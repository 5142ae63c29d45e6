//! The probabilities of what a grid's cells hold, averaged over several views.

use std::array;

use itertools::Itertools;

use super::{
    appearance::Appearances,
    locate::best_pitch,
    prediction::{Outputs, Prediction, sigmoid},
    seams::{self, Seam},
};
use crate::{
    grid::{Cell, Direction, Size},
    read::picture::{
        geometry::{Grid, Homography, Point, centre},
        networks::softmax,
        pyramid::Pyramid,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read::picture) enum Content {
    Empty,
    Piece,
    /// Among gems, a stone.
    Wall,
}

pub(in crate::read::picture) struct Evidence {
    pub size: Size,
    /// Each with the map from cells to its points.
    views: Vec<(Prediction, Homography)>,
    /// How unlike each two cells look.
    distances: Vec<Vec<f32>>,
    /// By cell and `Content`.
    contents: Vec<[f32; 3]>,
}

impl Evidence {
    pub fn gather(picture: &Pyramid, grid: &Grid) -> Self {
        Self::from_views(picture, grid, &[(0.9, false), (1.0, true), (1.12, false), (1.25, true)])
    }

    /// From one view.
    pub fn glance(picture: &Pyramid, grid: &Grid) -> Self {
        Self::from_views(picture, grid, &[(1.0, false)])
    }

    fn from_views(picture: &Pyramid, grid: &Grid, views: &[(f64, bool)]) -> Self {
        let views = views.iter().map(|&(zoom, is_mirrored)| {
            let prediction = Prediction::of(picture, grid, zoom * best_pitch(grid.size), is_mirrored);
            let from_cells = prediction.to_picture.inverse() * grid.to_picture;
            (prediction, from_cells)
        });
        let distances = Appearances::new(picture, grid, grid.size.cells(), 0.95).distances();
        let mut new = Self { size: grid.size, views: views.collect(), distances, contents: Vec::new() };
        let seen = |cell| new.mean(centre(cell), |outputs| softmax::<3>(&outputs.contents));
        new.contents = pooled(&grid.size.cells().map(seen).collect::<Vec<_>>(), &new.distances);
        new
    }

    /// For each of `Look::ALL`.
    pub fn looks(&self) -> [f32; 5] {
        let cells =
            self.size.cells().map(|cell| self.mean(centre(cell), |outputs| softmax::<5>(&outputs.looks)));
        cells.fold([0.0; 5], |sums, cell| {
            array::from_fn(|look| sums[look] + cell[look] / self.size.area() as f32)
        })
    }

    pub fn holds(&self, cell: Cell, content: Content) -> f32 {
        self.contents[self.size.index(cell)][content as usize]
    }

    /// The empty cells that look unlike the others, where those look like each other.
    pub fn unlike_the_floor(&self) -> Vec<Cell> {
        let floor =
            self.contents.iter().positions(|contents| contents[Content::Empty as usize] > 0.5).collect_vec();
        if floor.len() <= 4 {
            return Vec::new();
        }
        let median = |values| seams::quantile(values, 0.5);
        let apart = |&cell: &usize| median(floor.iter().map(|&other| self.distances[cell][other]).collect());
        let apart = floor.iter().map(apart).collect_vec();
        let most = 0.5 + 4.0 * median(apart.clone());
        floor
            .iter()
            .zip(apart)
            .filter(|&(_, apart)| apart > most)
            .map(|(&cell, _)| self.size.cell(cell))
            .collect()
    }

    pub fn is_target(&self, cell: Cell) -> f32 {
        self.mean(centre(cell), |outputs| [sigmoid(outputs.target)])[0]
    }

    /// By cell, that one block covers it and its neighbour: to the right, and below.
    pub fn joins(&self, picture: &Pyramid, grid: &Grid) -> Vec<[f32; 2]> {
        let seam = |cell: Cell, towards: Direction| {
            let (other, axis) = (self.size.step(cell, towards)?, usize::from(towards.is_vertical()));
            Some(Seam {
                joined: self.mean(beside(cell, towards, 0.5), |outputs| [sigmoid(outputs.joined[axis])])[0],
                is_between_blocks: self.holds(cell, Content::Piece) * self.holds(other, Content::Piece),
                difference: self.distances[self.size.index(cell)][self.size.index(other)],
                contrast: seams::contrast(picture, grid, cell, towards),
            })
        };
        let mut all = self
            .size
            .cells()
            .map(|cell| [Direction::Right, Direction::Down].map(|way| seam(cell, way)))
            .collect_vec();
        seams::reconsider(&mut all.iter_mut().flatten().flatten().collect_vec());
        all.into_iter().map(|pair| pair.map(|seam| seam.map_or(0.0, |seam| seam.joined))).collect()
    }

    /// That an exit is marked beyond this cell of the board's edge.
    pub fn is_exit(&self, cell: Cell, towards: Direction) -> f32 {
        self.mean(beside(cell, towards, 0.7), |outputs| [sigmoid(outputs.exit)])[0]
    }

    fn mean<const N: usize>(&self, place: Point, measure: impl Fn(Outputs) -> [f32; N]) -> [f32; N] {
        let seen =
            self.views.iter().filter_map(|(prediction, from_cells)| prediction.at(from_cells.map(place)));
        let count = self.views.len() as f32;
        seen.map(measure).fold([0.0; N], |sums, view| array::from_fn(|at| sums[at] + view[at] / count))
    }
}

/// Cells that look the same hold the same, so each takes the geometric mean of the probabilities of all like it.
fn pooled(contents: &[[f32; 3]], distances: &[Vec<f32>]) -> Vec<[f32; 3]> {
    let pool = |distances: &Vec<f32>| {
        let likeness =
            distances.iter().map(|distance| (-(distance / (2.0 * Appearances::NOISE)).powi(2)).exp());
        let total: f32 = likeness.clone().sum();
        let logarithm = |content: usize| {
            likeness
                .clone()
                .zip(contents)
                .map(|(likeness, cell)| likeness * (cell[content] + 1e-4).ln())
                .sum::<f32>()
        };
        softmax(&[0, 1, 2].map(|content| logarithm(content) / total))
    };
    distances.iter().map(pool).collect()
}

fn beside(cell: Cell, towards: Direction, cells: f64) -> Point {
    let ([x, y], (down, right)) = (centre(cell), towards.delta());
    [x + right as f64 * cells, y + down as f64 * cells]
}
