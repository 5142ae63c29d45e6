//! The positions that a search has met, and the way to each.

use std::hash::Hash;

use super::{
    GemMove,
    bitboard::{Bitboards, Planes, Swap},
};
use crate::search::{Bits, Memory, Stop, Store};

#[derive(Clone, Copy, Default)]
struct Arrival {
    parent: u32,
    swap: Swap,
    depth: u16,
}

/// The start is number 0.
pub(super) struct ClosedSet<'a, B, const P: usize> {
    bitboards: &'a Bitboards<B, P>,
    store: Store<Planes<B, P>, Arrival>,
}

impl<'a, B: Bits + Hash, const P: usize> ClosedSet<'a, B, P> {
    pub fn new(bitboards: &'a Bitboards<B, P>, start: Planes<B, P>, memory: &Memory) -> Result<Self, Stop> {
        let mut store = Store::new(memory)?;
        store.insert(start, Arrival::default())?;
        Ok(Self { bitboards, store })
    }

    /// The board and its distance from the start.
    pub fn get(&self, number: u32) -> (Planes<B, P>, usize) {
        let (board, arrival) = self.store.get(number);
        (*board, arrival.depth.into())
    }

    pub fn has(&self, board: &Planes<B, P>) -> bool {
        self.store.number_of(board).is_some()
    }

    /// The board's number, if it is new.
    pub fn add(&mut self, board: Planes<B, P>, parent: u32, swap: Swap) -> Result<Option<u32>, Stop> {
        let depth = self.store.get(parent).1.depth.checked_add(1).ok_or(Stop::Memory)?;
        let (number, is_new) = self.store.insert(board, Arrival { parent, swap, depth })?;
        Ok(is_new.then_some(number))
    }

    /// The moves from the start to this position, and then those of `ending`.
    pub fn moves(&self, number: u32, ending: &[Swap]) -> Vec<GemMove> {
        let swaps = self.store.path_to(number, |arrival| arrival.parent).map(|(_, arrival)| &arrival.swap);
        let mut board = self.get(0).0;
        let name_and_play = |&swap: &Swap| {
            let named = self.bitboards.plain_move(&board, swap);
            board = self.bitboards.play(&board, swap).map_or(board, |(next, _)| next);
            named
        };
        swaps.skip(1).chain(ending).map(name_and_play).collect()
    }
}
