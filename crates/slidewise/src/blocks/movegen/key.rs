//! Keys of one, two or many words. `Wide` also serves as a bitboard and as a set of slots.

use std::{
    array::from_fn,
    ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr},
};

use bytemuck::Zeroable;

use crate::search::Bits;

/// A packed position.
pub(in crate::blocks) trait Key: Bits + Ord + std::hash::Hash + Zeroable {
    /// A few bits to flip, in the form that is quickest to apply without being large.
    type Patch: Copy + Send + Sync;

    fn patch(offset: u32, value: u32) -> Self::Patch;
    fn patched(self, patch: Self::Patch) -> Self;
    /// The 32 bits from `offset` up.
    fn field(self, offset: u32) -> u32;
    /// The top bits are the best mixed.
    fn hash(self) -> u64;

    #[inline(always)]
    fn from_field(offset: u32, value: u32) -> Self {
        Self::ZERO.patched(Self::patch(offset, value))
    }
}

#[inline(always)]
fn hash_words(words: &[u64]) -> u64 {
    words.iter().fold(0, |hash, word| (hash.rotate_left(32) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15))
}

macro_rules! native_key {
    ($type:ty, $words:expr) => {
        impl Key for $type {
            type Patch = Self;

            #[inline(always)]
            fn patch(offset: u32, value: u32) -> Self {
                Self::from(value) << offset
            }

            #[inline(always)]
            fn patched(self, patch: Self) -> Self {
                self ^ patch
            }

            #[inline(always)]
            fn field(self, offset: u32) -> u32 {
                (self >> offset) as u32
            }

            #[inline(always)]
            fn hash(self) -> u64 {
                hash_words(&$words(self))
            }
        }
    };
}

native_key!(u64, |bits| [bits]);
native_key!(u128, |bits| [bits as u64, (bits >> 64) as u64]);

/// The lowest word comes first.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialOrd, Ord, Zeroable)]
#[expect(clippy::derived_hash_with_manual_eq, reason = "both look at every word")]
pub(in crate::blocks) struct Wide<const WORDS: usize>([u64; WORDS]);

/// A derived comparison would call `memcmp`.
impl<const WORDS: usize> PartialEq for Wide<WORDS> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |differences, (a, b)| differences | a ^ b) == 0
    }
}

impl<const WORDS: usize> Wide<WORDS> {
    /// A word and the one above it; those beyond either end are zero.
    #[inline(always)]
    fn pair(&self, index: usize) -> u128 {
        let word = |index| u128::from(self.0.get(index).copied().unwrap_or(0u64));
        word(index) | word(index.wrapping_add(1)) << 64
    }
}

macro_rules! word_by_word {
    ($($operation:ident $method:ident),+) => {$(
        impl<const WORDS: usize> $operation for Wide<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|index| self.0[index].$method(other.0[index])))
            }
        }
    )+};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const WORDS: usize> Not for Wide<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(from_fn(|index| !self.0[index]))
    }
}

impl<const WORDS: usize> Shl<u32> for Wide<WORDS> {
    type Output = Self;

    #[inline]
    fn shl(self, by: u32) -> Self {
        Self(from_fn(|index| (self.pair(index.wrapping_sub(by as usize / 64 + 1)) << (by % 64) >> 64) as u64))
    }
}

impl<const WORDS: usize> Shr<u32> for Wide<WORDS> {
    type Output = Self;

    #[inline]
    fn shr(self, by: u32) -> Self {
        Self(from_fn(|index| (self.pair(index + by as usize / 64) >> (by % 64)) as u64))
    }
}

impl<const WORDS: usize> Key for Wide<WORDS> {
    type Patch = (u32, u32);

    fn patch(offset: u32, value: u32) -> (u32, u32) {
        (offset, value)
    }

    #[inline]
    fn patched(mut self, (offset, value): (u32, u32)) -> Self {
        let (index, bits) = (offset as usize / 64, u128::from(value) << (offset % 64));
        self.0[index] ^= bits as u64;
        if let Some(above) = self.0.get_mut(index + 1) {
            *above ^= (bits >> 64) as u64;
        }
        self
    }

    #[inline(always)]
    fn field(self, offset: u32) -> u32 {
        (self.pair(offset as usize / 64) >> (offset % 64)) as u32
    }

    #[inline]
    fn hash(self) -> u64 {
        hash_words(&self.0)
    }
}

impl<const WORDS: usize> Bits for Wide<WORDS> {
    const ZERO: Self = Self([0; WORDS]);

    #[inline(always)]
    fn bit(index: u32) -> Self {
        Self::from_field(index, 1)
    }

    #[inline]
    fn lowest(self) -> u32 {
        let index = self.0.iter().position(|&word| word != 0);
        index.map_or(64 * WORDS as u32, |index| 64 * index as u32 + self.0[index].trailing_zeros())
    }

    #[inline]
    fn without_lowest(mut self) -> Self {
        if let Some(word) = self.0.iter_mut().find(|word| **word != 0) {
            *word &= *word - 1;
        }
        self
    }

    #[inline]
    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    fn plus(self, other: Self) -> Self {
        let mut carry = false;
        Self(from_fn(|index| {
            let sum;
            (sum, carry) = self.0[index].carrying_add(other.0[index], carry);
            sum
        }))
    }
}
