//! What the two kinds of network read, as the trainer sees it: hidden layers that are sums of rows.

use super::parameters::share;
use crate::{
    grid::Cell,
    tiles::{
        Scramble,
        beam::{
            convolution::{self, CORNERS, Convolution},
            dense::{self, Dense, Inlay, SQUARE},
            networks::Networks,
            tokens::{SPAN, TOKENS, Tokenizer},
        },
    },
};

/// A network with `N` units.
pub(super) trait Learner<const N: usize> {
    const WEIGHTS: usize;
    /// The rows that a hidden layer adds up.
    const INPUTS: usize;
    /// The examples in each step of the descent.
    const BATCH: usize;
    /// The share of boards whose blank belongs on any cell.
    const ANY_GOAL: f64;

    fn networks(&self, weights: &[u8], scramble: &Scramble) -> Networks;

    /// What lists, for each hidden layer that differs between two positions of this board, the rows of each.
    fn reader(scramble: &Scramble) -> impl FnMut([&Scramble; 2]) -> Vec<u16>;

    /// The row that stands for this one on the transposed board.
    fn transposed(row: usize) -> usize;

    fn share(gradients: &mut [[f32; N]]);
}

pub(super) struct ConvolutionLearner;

impl Learner<{ convolution::UNITS }> for ConvolutionLearner {
    const WEIGHTS: usize = size_of::<convolution::Weights>();
    const INPUTS: usize = CORNERS;
    const BATCH: usize = 256;
    const ANY_GOAL: f64 = 0.1;

    fn networks(&self, weights: &[u8], scramble: &Scramble) -> Networks {
        let weights = weights.try_into().expect("the weights of a convolution");
        Networks { convolution: Some(Convolution::new(weights, scramble, false)), dense: None }
    }

    fn reader(scramble: &Scramble) -> impl FnMut([&Scramble; 2]) -> Vec<u16> {
        let tokenizer = Tokenizer::new(scramble, false);
        let (area, stride) = (tokenizer.walled.area(), tokenizer.walled.columns);
        let (mut first, mut second) = (vec![0; 2 * area], vec![0; 2 * area]);
        move |positions| {
            tokenizer.write(positions[0], &mut first);
            tokenizer.write(positions[1], &mut second);
            let mut rows = Vec::new();
            // A window that wraps round a side holds only wall, and so never differs.
            for at in 0..2 * area - stride - 1 {
                let window = |all: &[u8]| [all[at], all[at + 1], all[at + stride], all[at + stride + 1]];
                let (windows, grid) = ([window(&first), window(&second)], usize::from(at >= area));
                if windows[0] != windows[1] {
                    let row = |(index, &token): (usize, &u8)| {
                        ((grid * CORNERS + index % CORNERS) * TOKENS) as u16 + u16::from(token)
                    };
                    rows.extend(windows.as_flattened().iter().enumerate().map(row));
                }
            }
            rows
        }
    }

    fn transposed(row: usize) -> usize {
        let (grid, corner, token) = (row / TOKENS / CORNERS, row / TOKENS % CORNERS, row % TOKENS);
        let token = if token < SPAN * SPAN { token % SPAN * SPAN + token / SPAN } else { token };
        (grid * CORNERS + [0, 2, 1, 3][corner]) * TOKENS + token
    }

    #[inline(always)]
    fn share(gradients: &mut [[f32; convolution::UNITS]]) {
        for corner in gradients.chunks_mut(TOKENS) {
            share(&mut corner[..SPAN * SPAN], SPAN, 1.0);
        }
    }
}

/// Learns what this convolution leaves.
pub(super) struct DenseLearner<'a>(pub &'a [u8]);

impl Learner<{ dense::UNITS }> for DenseLearner<'_> {
    const WEIGHTS: usize = size_of::<dense::Weights>();
    const INPUTS: usize = SQUARE.area();
    const BATCH: usize = 1024;
    const ANY_GOAL: f64 = 0.0;

    fn networks(&self, weights: &[u8], scramble: &Scramble) -> Networks {
        let dense = Dense::new(weights.try_into().expect("the weights of a dense network"), scramble, false);
        Networks { dense, ..ConvolutionLearner.networks(self.0, scramble) }
    }

    fn reader(scramble: &Scramble) -> impl FnMut([&Scramble; 2]) -> Vec<u16> {
        let inlay = Inlay::new(scramble, false).expect("the board fits the network");
        move |positions| {
            let tiles =
                positions.iter().flat_map(|position| inlay.tiles(&position.homes).into_iter().enumerate());
            tiles.map(|(cell, tile)| (usize::from(tile) * SQUARE.area() + cell) as u16).collect()
        }
    }

    fn transposed(row: usize) -> usize {
        let turn = |index: usize| SQUARE.index(Cell::new(SQUARE.cell(index).column, SQUARE.cell(index).row));
        turn(row / SQUARE.area()) * SQUARE.area() + turn(row % SQUARE.area())
    }

    #[inline(always)]
    fn share(gradients: &mut [[f32; dense::UNITS]]) {
        share(gradients, SQUARE.rows, 3.0);
    }
}
