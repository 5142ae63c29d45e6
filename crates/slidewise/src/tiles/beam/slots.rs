//! The beam's positions, side by side.

use super::{
    dense::Sums,
    heuristic::BeamHeuristic,
    networks::Networks,
    tokens::{Token, Tokenizer},
};
use crate::{
    grid::Size,
    search::{Memory, Pages, Stop},
};

/// What the heuristic reads, and what each network reads if it is there.
pub(super) struct Position<'a> {
    pub board: &'a mut [i16],
    pub tokens: &'a mut [Token],
    pub sums: Option<&'a mut Sums>,
}

pub(super) struct Slots {
    entries: Pages<i16>,
    /// The entries in a slot, and how many of them are its board.
    stride: usize,
    board: usize,
    sums: Pages<Sums>,
}

impl Slots {
    /// What a slot takes with both networks.
    pub fn most_bytes(size: Size) -> usize {
        BeamHeuristic::entries(size) * size_of::<i16>() + Tokenizer::len(size) + size_of::<Sums>()
    }

    pub fn new(size: Size, networks: &Networks, count: usize, memory: &Memory) -> Result<Self, Stop> {
        let tokens = networks.convolution.as_ref().map_or(0, |_| Tokenizer::len(size));
        let board = BeamHeuristic::entries(size);
        let stride = board + tokens / size_of::<i16>();
        let sums = Pages::zeroed(networks.dense.as_ref().map_or(0, |_| count), memory)?;
        Ok(Self { entries: Pages::zeroed(count * stride, memory)?, stride, board, sums })
    }

    #[inline(always)]
    pub fn get(&mut self, slot: usize) -> Position<'_> {
        let (board, tokens) = self.entries[slot * self.stride..][..self.stride].split_at_mut(self.board);
        Position { board, tokens: bytemuck::cast_slice_mut(tokens), sums: self.sums.get_mut(slot) }
    }

    pub fn copy(&mut self, from: usize, to: usize) {
        self.entries.copy_within(from * self.stride..(from + 1) * self.stride, to * self.stride);
        if !self.sums.is_empty() {
            self.sums[to] = self.sums[from];
        }
    }
}
