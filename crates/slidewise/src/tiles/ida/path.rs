//! What a node knows of the way from the root, in either metric.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy)]
pub(super) struct PathState {
    pub slack: Slack,
    pub prefix: Prefix,
    /// The automaton's.
    pub state: u32,
    pub depth: u16,
    /// The blank's cell, or in the `slide` metric its line.
    pub place: u8,
}

impl PathState {
    pub fn root(state: u32, place: usize) -> Self {
        Self { slack: Slack::default(), prefix: Prefix::EMPTY, state, depth: 0, place: place as u8 }
    }

    #[inline(always)]
    pub fn then(&self, letter: u8, bits: u32, state: u32, place: u8, slack: Slack) -> Self {
        Self { slack, prefix: self.prefix.then(letter, bits), state, depth: self.depth + 1, place }
    }
}

/// As many moves as fit, after a leading 1.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Prefix(pub u64);

impl Prefix {
    pub const EMPTY: Self = Self(1);

    #[inline(always)]
    pub fn then(self, letter: u8, bits: u32) -> Self {
        Self(if self.0 >> (64 - bits) == 0 { self.0 << bits | u64::from(letter) } else { self.0 })
    }

    pub fn letters(self, bits: u32) -> impl Iterator<Item = u8> {
        (0..self.0.ilog2() / bits).rev().map(move |later| (self.0 >> (bits * later)) as u8 % (1 << bits))
    }
}

/// The most views that a search follows.
pub(super) const MAX_VIEWS: usize = 4;

/// For each view, how many more moves may raise its distance before the bound is broken. No distance is ever
/// looked up whole; a move either costs one of these or doesn't.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(4))]
pub(super) struct Slack(pub [i8; MAX_VIEWS]);

impl Slack {
    /// One bonus still fits. No board with tables needs twice this many moves more than any view says.
    pub const MOST: usize = 126;

    /// `None` if some view's distance exceeds the length, or differs from it by an odd number.
    pub fn of(distances: impl Iterator<Item = usize>, length: usize) -> Option<Self> {
        let mut slack = Self::default();
        for (lane, distance) in slack.0.iter_mut().zip(distances) {
            let spare = length.checked_sub(distance).filter(|spare| spare % 2 == 0)?;
            *lane = (spare / 2).min(Self::MOST) as i8;
        }
        Some(slack)
    }

    /// With room for two more moves.
    pub fn with_bonus(self) -> Self {
        Self(self.0.map(|lane| lane + 1))
    }

    #[inline(always)]
    pub fn least(self, lanes: Range<usize>) -> i32 {
        self.0[lanes].iter().copied().fold(i8::MAX, i8::min).into()
    }

    pub fn total(self, lanes: Range<usize>) -> i32 {
        self.0[lanes].iter().copied().map(i32::from).sum()
    }
}
