//! The bitboard of the largest boards. Shifts are by 1 to 32 bits only, which keeps them cheap.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use crate::search::Bits;

/// The low half, then the high one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct U256(u128, u128);

impl Bits for U256 {
    const ZERO: Self = Self(0, 0);

    #[inline(always)]
    fn bit(index: u32) -> Self {
        if index < 128 { Self(1 << index, 0) } else { Self(0, 1 << (index - 128)) }
    }

    fn lowest(mut self) -> u32 {
        self.pop().unwrap_or(256)
    }

    fn without_lowest(mut self) -> Self {
        self.pop();
        self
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
        impl $operator for U256 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    )+};
}
by_halves!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for U256 {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0, !self.1)
    }
}

// The masks tell the compiler that a shift stays within one machine word.
impl Shl<u32> for U256 {
    type Output = Self;

    #[inline(always)]
    fn shl(self, by: u32) -> Self {
        let carried = (self.0 >> 64) as u64 >> (by.wrapping_neg() & 63);
        Self(self.0 << (by & 63), self.1 << (by & 63) | u128::from(carried))
    }
}

impl Shr<u32> for U256 {
    type Output = Self;

    #[inline(always)]
    fn shr(self, by: u32) -> Self {
        let carried = (self.1 as u64) << (by.wrapping_neg() & 63);
        Self(self.0 >> (by & 63) | u128::from(carried) << 64, self.1 >> (by & 63))
    }
}
