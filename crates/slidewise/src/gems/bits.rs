//! Sets of cells, one bit each, in three widths.

use std::{
    hash::Hash,
    ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr},
};

/// Shifts are by 1 to 32 bits.
pub(super) trait Bits:
    Copy
    + Eq
    + Hash
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const NONE: Self;

    fn bit(index: u32) -> Self;

    fn plus(self, other: Self) -> Self;

    fn count(self) -> u32;

    /// Removes the lowest bit and returns its index.
    fn pop(&mut self) -> Option<u32>;

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }

    #[inline(always)]
    fn indices(mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || self.pop())
    }
}

macro_rules! native_bits {
    ($($word:ty),+) => {$(
        impl Bits for $word {
            const NONE: Self = 0;

            #[inline(always)]
            fn bit(index: u32) -> Self {
                1 << index
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn pop(&mut self) -> Option<u32> {
                let index = (*self != 0).then(|| self.trailing_zeros())?;
                *self &= *self - 1;
                Some(index)
            }
        }
    )+};
}
native_bits!(u64, u128);

/// 256 bits: the low half, then the high one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Wide(u128, u128);

impl Bits for Wide {
    const NONE: Self = Self(0, 0);

    #[inline(always)]
    fn bit(index: u32) -> Self {
        if index < 128 { Self(1 << index, 0) } else { Self(0, 1 << (index - 128)) }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let (low, carry) = self.0.overflowing_add(other.0);
        Self(low, self.1.plus(other.1).plus(carry.into()))
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.0.count() + self.1.count()
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<u32> {
        self.0.pop().or_else(|| Some(128 + self.1.pop()?))
    }
}

macro_rules! by_halves {
    ($($operator:ident $method:ident),+) => {$(
        impl $operator for Wide {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    )+};
}
by_halves!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Wide {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0, !self.1)
    }
}

// The masks tell the compiler that a shift stays within one machine word.
impl Shl<u32> for Wide {
    type Output = Self;

    #[inline(always)]
    fn shl(self, by: u32) -> Self {
        let carried = (self.0 >> 64) as u64 >> (by.wrapping_neg() & 63);
        Self(self.0 << (by & 63), self.1 << (by & 63) | u128::from(carried))
    }
}

impl Shr<u32> for Wide {
    type Output = Self;

    #[inline(always)]
    fn shr(self, by: u32) -> Self {
        let carried = (self.1 as u64) << (by.wrapping_neg() & 63);
        Self(self.0 >> (by & 63) | u128::from(carried) << 64, self.1 >> (by & 63))
    }
}
