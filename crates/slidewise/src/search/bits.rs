//! Bit sets of any width: bitboards, and whatever else needs no more than these operations.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

pub(crate) trait Bits:
    Copy
    + Eq
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const ZERO: Self;

    fn bit(index: u32) -> Self;

    fn lowest(self) -> u32;

    fn without_lowest(self) -> Self;

    fn count(self) -> u32;

    /// Wraps round.
    fn plus(self, other: Self) -> Self;

    /// Removes the lowest bit and returns its index.
    #[inline(always)]
    fn pop(&mut self) -> Option<u32> {
        let index = self.any().then(|| self.lowest())?;
        *self = self.without_lowest();
        Some(index)
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::ZERO
    }

    #[inline(always)]
    fn indices(mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || self.pop())
    }

    fn from_bits(bits: impl Iterator<Item = usize>) -> Self {
        bits.fold(Self::ZERO, |set, bit| set | Self::bit(bit as u32))
    }
}

macro_rules! native_bits {
    ($($word:ty),+) => {$(
        impl Bits for $word {
            const ZERO: Self = 0;

            #[inline(always)]
            fn bit(index: u32) -> Self {
                1 << index
            }

            #[inline(always)]
            fn lowest(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
        }
    )+};
}
native_bits!(u64, u128);

/// Like [`Bits::indices`], but the loop is counted, so its length is known before it starts.
#[inline(always)]
pub(crate) fn bits_of(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    (0..word.count_ones()).map(move |_| {
        let bit = word.trailing_zeros() as usize % 64;
        word &= word - 1;
        bit
    })
}
