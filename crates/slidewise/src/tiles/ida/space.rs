//! What the batched search needs of a metric and its tables.
//!
//! A table read takes as long as some ten nodes' worth of work, so nodes are expanded a batch at a
//! time: each stage prefetches what the next will read, and none has a branch that is hard to predict.

use bytemuck::Zeroable;

use crate::tiles::pdb::Automaton;

/// The nodes that are expanded together.
pub(super) const BATCH: usize = 32;

pub(super) trait IdaSpace: Sync {
    type Node: Copy + Send + Sync + Zeroable;
    /// Buffers that one thread reuses from batch to batch.
    type Scratch: Send + Zeroable;

    fn automaton(&self) -> &Automaton;

    /// About what a node costs, in nanoseconds.
    fn node_cost(&self) -> u64;

    /// No solution is shorter.
    fn lower_bound(&self) -> usize;

    /// Gets ready for an iteration of this length, and of about so many nodes.
    fn adapt(&mut self, _length: usize, _nodes: u64) {}

    /// The nodes from which solutions of exactly this length could start.
    fn roots(&self, length: usize) -> Vec<Self::Node>;

    fn path(node: &Self::Node) -> &PathState;

    /// Pushes the children that no table and no duplicate rules out. There are at most [`BATCH`] parents.
    fn expand(
        &self,
        parents: &[Self::Node],
        rules: &[DepthRule],
        scratch: &mut Self::Scratch,
        children: &mut Vec<Self::Node>,
    );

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

/// What an iteration does to the moves that are made at one depth.
#[derive(Clone, Copy, Default)]
pub(super) struct DepthRule {
    /// A move's number is multiplied by this and added to the prefix; 0 leaves it out.
    pub weight: u64,
    /// Slack that is granted after them, in every view.
    pub bonus: Slack,
}

/// The way from the root to a node.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct PathState {
    pub slack: Slack,
    /// As many of the moves as fit.
    pub prefix: u64,
    /// The automaton's.
    pub state: u32,
    pub depth: u16,
    /// The blank's cell, or in the `slide` metric its line.
    pub place: u8,
}

impl PathState {
    #[inline(always)]
    pub fn then(&self, letter: u8, state: u32, place: u8, slack: Slack, rules: &[DepthRule]) -> Self {
        let rule = &rules[usize::from(self.depth)];
        let prefix = self.prefix.wrapping_add(u64::from(letter) * rule.weight);
        Self { slack: slack.plus(rule.bonus), prefix, state, depth: self.depth + 1, place }
    }
}

/// For each of up to 16 views, a byte: how many more moves may raise that view's distance before the
/// bound is broken. No distance is ever looked up whole; a move either costs one of these or doesn't.
#[derive(Clone, Copy, Default, Zeroable)]
pub(super) struct Slack(wide::i8x16);

impl Slack {
    pub const ONE: Self = Self(wide::i8x16::from_array([1; 16]));

    /// `None` if some view's distance exceeds the length, or differs from it by an odd number.
    pub fn of(distances: &[usize], length: usize) -> Option<Self> {
        let mut lanes = [0; 16];
        for (lane, &distance) in lanes.iter_mut().zip(distances) {
            let spare = length.checked_sub(distance).filter(|spare| spare % 2 == 0)?;
            // No board with tables needs 250 moves more than any view says.
            *lane = (spare / 2).min(126) as i8;
        }
        Some(Self(lanes.into()))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    #[inline(always)]
    pub fn apply(self, delta: &SlackDelta, rose: bool) -> Self {
        Self(self.0 - delta.0[usize::from(rose)])
    }

    #[inline(always)]
    pub fn holds(self) -> bool {
        self.0.to_bitmask() == 0
    }

    /// A bit for each view that has none left.
    #[inline(always)]
    pub fn tight(self) -> u32 {
        self.0.simd_eq(wide::i8x16::splat(0)).to_bitmask()
    }

    pub fn total(self) -> i32 {
        self.0.to_array().into_iter().map(i32::from).sum()
    }
}

/// The slack that a move takes from each view if a table's distance falls, and if it rises.
#[derive(Clone, Copy, Default)]
pub(super) struct SlackDelta([wide::i8x16; 2]);

impl SlackDelta {
    /// For a table that counts in these views.
    pub fn in_views(views: &[usize]) -> Self {
        Self([[0; 16].into(), std::array::from_fn(|view| i8::from(views.contains(&view))).into()])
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
