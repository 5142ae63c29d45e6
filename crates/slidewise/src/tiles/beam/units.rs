//! A network's hidden layer, in whole numbers. The loops are written for the compiler to vectorise.

use bytemuck::Zeroable;

/// What a weight of 1 is worth in the heuristic's units.
pub(super) const QUANTUM: f32 = 1.0 / 64.0;

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Units<const N: usize>(pub [i16; N]);

impl<const N: usize> Units<N> {
    pub fn from_bytes(bytes: &[u8; N]) -> Self {
        Self(bytes.map(|byte| byte.cast_signed().into()))
    }

    #[inline(always)]
    pub fn moved(mut self, from: &Self, to: &Self) -> Self {
        for unit in 0..N {
            self.0[unit] = self.0[unit].wrapping_sub(from.0[unit]).wrapping_add(to.0[unit]);
        }
        self
    }

    #[inline(always)]
    pub fn rectified(mut self) -> Self {
        for unit in 0..N {
            self.0[unit] = self.0[unit].max(0);
        }
        self
    }

    /// The first half of the units less the second.
    #[inline(always)]
    pub fn output(&self) -> f32 {
        let mut total = 0i16;
        for unit in 0..N / 2 {
            total = total.wrapping_add(self.0[unit].wrapping_sub(self.0[N / 2 + unit]));
        }
        f32::from(total) * QUANTUM
    }
}
