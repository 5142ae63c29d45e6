//! A choice among a batch's moves, as bits in registers.
//!
//! The usual branch-free list, `list[len] = x; len += keep`, makes each store's address wait for a table
//! read. Where the processor may not let loads pass such a store, as on many cloud machines, that
//! serialises all the reads.

/// A move's number is its parent's place in the batch times the bits to a parent, plus its own bit.
#[derive(Clone, Copy)]
pub(super) struct MoveMask<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> MoveMask<WORDS> {
    /// `moves` gives each parent's own bits, of which there are `bits`.
    #[inline(always)]
    pub fn of<N>(parents: &[N], bits: usize, mut moves: impl FnMut(&N) -> u32) -> Self {
        let mut words = [0; WORDS];
        for (word, parents) in words.iter_mut().zip(parents.chunks(64 / bits)) {
            for parent in parents.iter().rev() {
                *word = *word << bits | u64::from(moves(parent));
            }
        }
        Self(words)
    }

    #[inline(always)]
    pub fn filter(self, mut keep: impl FnMut(usize) -> bool) -> Self {
        let mut kept = [0; WORDS];
        for (index, mut word) in self.0.into_iter().enumerate() {
            let mut bits = 0;
            while word != 0 {
                let bit = word.trailing_zeros();
                bits |= u64::from(keep(64 * index + bit as usize)) << bit;
                word &= word - 1;
            }
            kept[index] = bits;
        }
        Self(kept)
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        self.filter(
            #[inline(always)]
            |number| {
                visit(number);
                false
            },
        );
    }
}
