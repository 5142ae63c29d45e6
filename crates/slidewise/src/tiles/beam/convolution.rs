//! A small convolutional network that corrects the heuristic, on a board of any size.
//!
//! It looks at every 2x2 window of both grids of [tokens](super::tokens). A window adds up a vector for the
//! token in each corner. Its value is the positive sums of the first half, less those of the second.
//! A step changes only the windows around three places.

use bytemuck::Zeroable;

use super::{
    tokens::{BLANK, Edit, TOKENS, Token, Tokenizer},
    units::Units,
};
use crate::tiles::Scramble;

pub(super) const UNITS: usize = 16;
pub(super) const CORNERS: usize = 4;

/// A signed byte by grid, corner, token and unit.
pub(super) type Weights = [u8; 2 * CORNERS * TOKENS * UNITS];

/// By corner and token. Any byte is in bounds.
type Kernel = [[Units<UNITS>; 256]; CORNERS];

pub(super) struct Convolution {
    pub tokenizer: Tokenizer,
    /// For the grid of cells, and the grid of homes.
    kernels: Box<[Kernel; 2]>,
}

impl Convolution {
    pub const KERNEL_BYTES: usize = 2 * size_of::<Kernel>();

    pub fn new(weights: &Weights, scramble: &Scramble, is_transposed: bool) -> Self {
        let mut kernels: Box<[Kernel; 2]> = bytemuck::zeroed_box();
        let vectors = kernels.as_flattened_mut().iter_mut().flat_map(|corner| &mut corner[..TOKENS]);
        for (vector, bytes) in vectors.zip(weights.as_chunks::<UNITS>().0) {
            *vector = Units::from_bytes(bytes);
        }
        Self { tokenizer: Tokenizer::new(scramble, is_transposed), kernels }
    }

    /// How the output changes with the edit. The tokens are left as they were.
    #[inline(always)]
    pub fn change(&self, tokens: &mut [Token], edit: Edit) -> f32 {
        let ([cells, homes], mut changes) = (&*self.kernels, Units::zeroed());
        self.replace(homes, tokens, edit.home, edit.token, &mut changes);
        self.replace(cells, tokens, edit.from, BLANK, &mut changes);
        let lifted = std::mem::replace(&mut tokens[edit.from], BLANK);
        self.replace(cells, tokens, edit.to, edit.token, &mut changes);
        tokens[edit.from] = lifted;

        changes.output()
    }

    /// Adds how each unit changes, in the four windows around the place, if it gets this token.
    #[inline(always)]
    fn replace(
        &self,
        kernel: &Kernel,
        tokens: &[Token],
        place: usize,
        new: Token,
        changes: &mut Units<UNITS>,
    ) {
        let stride = self.tokenizer.walled.columns;
        let row = |middle: usize| <[Token; 3]>::try_from(&tokens[middle - 1..][..3]).expect("three tokens");
        let patch = [row(place - stride), row(place), row(place + stride)];
        for window in 0..CORNERS {
            let vector = |corner: usize| {
                let token = patch[window / 2 + corner / 2][window % 2 + corner % 2];
                &kernel[corner][usize::from(token)].0
            };
            // The place is the last corner of the first window, and so on.
            let own = CORNERS - 1 - window;
            let others = [vector(own ^ 1), vector(own ^ 2), vector(own ^ 3)];
            let (before, after) = (vector(own), &kernel[own][usize::from(new)].0);
            for unit in 0..UNITS {
                let rest = others[0][unit] + others[1][unit] + others[2][unit];
                changes.0[unit] += (rest + after[unit]).max(0) - (rest + before[unit]).max(0);
            }
        }
    }
}
