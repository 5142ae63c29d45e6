//! A network's weights in floats, and their gradient descent.

use rand::Rng;
use rand_chacha::ChaCha8Rng;

use crate::tiles::beam::units::QUANTUM;

/// How much of the mean square of a gradient is kept at each step, and what is added to its root.
const MEMORY: f32 = 0.995;
const FLOOR: f32 = 0.3;
const DECAY: f32 = 0.01;

/// Rows of `N` weights. A hidden layer is a sum of rows.
pub(super) struct Parameters<const N: usize> {
    rows: Vec<[f32; N]>,
    pub gradients: Vec<[f32; N]>,
    mean_squares: Vec<[f32; N]>,
    steps: i32,
}

/// Weights whose two halves are equal and so cancel, which leaves the ranks as they are.
pub(super) fn neutral_weights(len: usize, units: usize, rng: &mut ChaCha8Rng) -> Vec<u8> {
    let mut weights = vec![0; len];
    for row in weights.chunks_mut(units) {
        row.fill_with(|| rng.random_range(-3..=3_i8).cast_unsigned());
        row.copy_within(..units / 2, units / 2);
    }
    weights
}

impl<const N: usize> Parameters<N> {
    pub fn new(weights: &[u8]) -> Self {
        let row = |bytes: &[u8; N]| bytes.map(|byte| f32::from(byte.cast_signed()) * QUANTUM);
        let zeros = vec![[0.0; N]; weights.len() / N];
        let rows = weights.as_chunks().0.iter().map(row).collect();
        Self { rows, gradients: zeros.clone(), mean_squares: zeros, steps: 0 }
    }

    pub fn weights(&self) -> Vec<u8> {
        // A cast rounds down once the number is positive, and is far quicker than `round`.
        self.rows.as_flattened().iter().map(|weight| (weight / QUANTUM + 128.5) as u8 ^ 128).collect()
    }

    /// The sum of these rows, rectified.
    #[inline(always)]
    pub fn forward(&self, rows: &[u16]) -> [f32; N] {
        let mut units = [0.0; N];
        for &row in rows {
            add(&mut units, &self.rows[usize::from(row)], 1.0);
        }
        for unit in &mut units {
            *unit = if *unit > 0.0 { *unit } else { 0.0 };
        }
        units
    }

    /// Adds the gradient, given what `forward` made of the rows and the loss's slope at the output.
    #[inline(always)]
    pub fn backward(&mut self, rows: &[u16], units: &[f32; N], slope: f32) {
        let mut gradient = [0.0; N];
        for unit in 0..N {
            let signed = if unit < N / 2 { slope } else { -slope };
            gradient[unit] = if units[unit] > 0.0 { signed } else { 0.0 };
        }
        for &row in rows {
            add(&mut self.gradients[usize::from(row)], &gradient, 1.0);
        }
    }

    /// One step of RMSProp down the gradients so far.
    #[inline(always)]
    pub fn descend(&mut self, rate: f32) {
        self.steps += 1;
        let rate = rate * (1.0 - MEMORY.powi(self.steps)).sqrt();
        let weights = self.rows.as_flattened_mut().iter_mut().zip(self.mean_squares.as_flattened_mut());
        for ((weight, mean_square), gradient) in weights.zip(self.gradients.as_flattened_mut()) {
            let gradient = std::mem::take(gradient);
            // The small constant keeps unused weights clear of denormal numbers, which are slow.
            *mean_square = MEMORY * *mean_square + (1.0 - MEMORY) * gradient * gradient + 1e-6;
            *weight -= rate * (gradient / (mean_square.sqrt() + FLOOR) + DECAY * *weight);
            *weight = weight.clamp(-127.0 * QUANTUM, 127.0 * QUANTUM);
        }
    }
}

/// Adds a blurred copy to gradients that form a cube with this side. Rows that are neighbours in it are much
/// alike, and learning them together takes far fewer boards.
#[inline(always)]
pub(super) fn share<const N: usize>(gradients: &mut [[f32; N]], side: usize, part: f32) {
    let (mut blurred, mut stride) = (gradients.to_vec(), 1);
    while stride < gradients.len() {
        let blocks = (0..gradients.len()).step_by(stride * side);
        for first in blocks.flat_map(|block| block..block + stride) {
            let mut before = [0.0; N];
            for index in (first..).step_by(stride).take(side) {
                let mut beside = std::mem::replace(&mut before, blurred[index]);
                if index < first + stride * (side - 1) {
                    add(&mut beside, &blurred[index + stride], 1.0);
                }
                add(&mut blurred[index], &beside, 0.5);
            }
        }
        stride *= side;
    }
    for (gradient, blurred) in gradients.iter_mut().zip(&blurred) {
        add(gradient, blurred, part);
    }
}

/// The first half of the units less the second.
#[inline(always)]
pub(super) fn output<const N: usize>(units: &[f32; N]) -> f32 {
    units[..N / 2].iter().zip(&units[N / 2..]).map(|(plus, minus)| plus - minus).sum()
}

#[inline(always)]
pub(super) fn add<const N: usize>(sum: &mut [f32; N], row: &[f32; N], factor: f32) {
    // A copy, so that the compiler knows that the two do not overlap.
    let row = *row;
    for unit in 0..N {
        sum[unit] += factor * row[unit];
    }
}
