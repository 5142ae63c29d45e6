//! What the batched search needs of a metric and its tables.
//!
//! A table read takes as long as several nodes' worth of work, so nodes are expanded a batch at a
//! time: each stage prefetches what the next will read, and none has a branch that is hard to predict.

use super::path::{MAX_VIEWS, PathState};

/// The nodes that are expanded together.
pub(super) const BATCH: usize = 64;

pub(super) trait IdaSpace: Sync {
    type Node: Copy + Send + Sync;
    /// Buffers that one thread reuses from batch to batch.
    type Scratch;

    /// The bits that a move's number takes in a prefix.
    const LETTER_BITS: u32;

    fn scratch(&self) -> Self::Scratch;

    /// About what a node costs, in nanoseconds.
    fn node_cost(&self) -> u64;

    /// The nodes from which solutions of exactly this length could start.
    fn roots(&self, length: usize) -> Vec<Self::Node>;

    fn path(node: &Self::Node) -> &PathState;

    fn path_mut(node: &mut Self::Node) -> &mut PathState;

    /// The more, the likelier that a solution lies below the node, and the larger its subtree.
    fn promise(&self, node: &Self::Node) -> i32 {
        Self::path(node).slack.total(0..MAX_VIEWS)
    }

    /// How many more moves may be wasted below the node.
    fn room(&self, node: &Self::Node) -> i32;

    /// Pushes the children that nothing rules out. There are at most [`BATCH`] parents.
    fn expand(&self, parents: &[Self::Node], scratch: &mut Self::Scratch, children: &mut Vec<Self::Node>);

    /// The goal test.
    fn finish(&self, node: &Self::Node) -> Option<Finish>;
}

#[derive(Clone, Copy)]
pub(super) enum Finish {
    Solved,
    /// Solved by this last move, which the tables do not count.
    After(u8),
}

impl Finish {
    pub fn last_move(self) -> Option<u8> {
        match self {
            Self::Solved => None,
            Self::After(letter) => Some(letter),
        }
    }
}

/// A choice among a batch's moves, as bits in registers. The usual branch-free list, `list[len] = x; len += keep`,
/// makes each store's address wait for a table read. Where the processor may not let loads pass such a store, as
/// on many cloud machines, that serialises all the reads.
///
/// A move's number is its parent's place in the batch times the bits to a parent, plus its own bit.
#[derive(Clone, Copy)]
pub(super) struct MoveMask<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> MoveMask<WORDS> {
    /// `moves` is given a parent's place too, and returns its own bits, of which there are `bits`.
    #[inline(always)]
    pub fn of<N>(parents: &[N], bits: usize, mut moves: impl FnMut(usize, &N) -> u32) -> Self {
        let mut words = [0; WORDS];
        for (index, (word, parents)) in words.iter_mut().zip(parents.chunks(64 / bits)).enumerate() {
            for (place, parent) in parents.iter().enumerate().rev() {
                *word = *word << bits | u64::from(moves(index * 64 / bits + place, parent));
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
    pub fn without(self, others: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & !others.0[index]))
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
