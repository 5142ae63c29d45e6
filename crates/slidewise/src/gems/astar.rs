//! A* with partial expansion: it stores only the positions within the current bound.
//!
//! Each round raises the bound by one, returns to the positions that have children beyond the old one, and
//! goes on depth first from the children that now fit. When none has any left, every position has been tried.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use super::{
    GemMove,
    bitboard::{Bitboards, Planes, Swap},
    closed::ClosedSet,
    heuristic::ColumnHeuristic,
};
use crate::search::{Bits, Budget, List, SearchResult, Stop};

const EXPANSIONS_PER_TICK: u64 = 256;
/// Repeats come close together, so a table that stays in the cache catches them.
const RECENT_BOARDS: usize = 1024;

pub(super) struct PartialAStar<'a, B, const P: usize> {
    bitboards: &'a Bitboards<B, P>,
    heuristic: ColumnHeuristic<'a, B, P>,
    closed: ClosedSet<'a, B, P>,
    /// No solution is shorter.
    pub bound: usize,
    this_round: List<u32>,
    next_round: List<u32>,
    /// By their hashes, some boards that no single swap clears. Swaps in another order lead to them again.
    recent: Vec<Planes<B, P>>,
    expanded: u64,
}

impl<'a, B: Bits + Hash, const P: usize> PartialAStar<'a, B, P> {
    /// The start must have gems.
    pub fn new(bitboards: &'a Bitboards<B, P>, start: Planes<B, P>, budget: &Budget) -> Result<Self, Stop> {
        let mut heuristic = ColumnHeuristic::new(bitboards);
        let bound = heuristic.evaluate(&start).costs.swaps().max(1);
        let (mut this_round, next_round) = (List::new(&budget.memory)?, List::new(&budget.memory)?);
        this_round.push(0)?;
        let closed = ClosedSet::new(bitboards, start, &budget.memory)?;
        let recent = Vec::new();
        Ok(Self { bitboards, heuristic, closed, bound, this_round, next_round, recent, expanded: 0 })
    }

    /// Looks for a solution of at most `limit` swaps, expanding about `effort` more positions.
    pub fn advance(
        &mut self,
        limit: usize,
        effort: u64,
        budget: &Budget,
    ) -> Result<SearchResult<GemMove>, Stop> {
        let mut spent = 0;
        let result = loop {
            if self.bound > limit {
                break SearchResult::Bound(self.bound);
            }
            if self.expanded >= EXPANSIONS_PER_TICK {
                spent += self.expanded;
                budget.tick(std::mem::take(&mut self.expanded), self.bound)?;
                if spent >= effort {
                    break SearchResult::Bound(self.bound);
                }
            }
            if let Some(number) = self.this_round.pop() {
                if let Some(solution) = self.expand(number)? {
                    break SearchResult::Shortest(solution);
                }
            } else if self.next_round.is_empty() {
                break SearchResult::Exhausted;
            } else {
                std::mem::swap(&mut self.this_round, &mut self.next_round);
                self.bound += 1;
            }
        };
        budget.count(std::mem::take(&mut self.expanded));
        Ok(result)
    }

    fn expand(&mut self, number: u32) -> Result<Option<Vec<GemMove>>, Stop> {
        let (board, depth) = self.closed.get(number);
        let swaps_left = self.bound - depth - 1;
        if swaps_left == 0 {
            self.next_round.push(number)?;
            return Ok(self.finish(&board).map(|last| self.closed.moves(number, &[last])));
        }
        self.expanded += 1;
        let evaluation = self.heuristic.evaluate(&board);
        let mut is_partial = false;
        for swap in self.bitboards.swaps(&board) {
            // 1. Most swaps fail on the columns alone, before they are played.
            if self.heuristic.after(&board, &evaluation, swap).swaps() > swaps_left {
                is_partial = true;
                continue;
            }
            // 2. What vanishes may strand the rest.
            let Some((child, vanished)) = self.bitboards.play(&board, swap) else { continue };
            if vanished && self.heuristic.is_hopeless(&child) {
                continue;
            }
            // 3. The last layer is by far the largest, so it is tried at once and never stored.
            if swaps_left == 1 {
                is_partial = true;
                if !self.is_recent(child)
                    && let Some(last) = self.finish(&child)
                {
                    return Ok(Some(self.closed.moves(number, &[swap, last])));
                }
            } else if vanished && self.heuristic.evaluate(&child).costs.swaps() > swaps_left {
                is_partial = true;
            } else if let Some(new) = self.closed.add(child, number, swap)? {
                self.this_round.push(new)?;
            }
        }
        if is_partial {
            self.next_round.push(number)?;
        }
        Ok(None)
    }

    fn is_recent(&mut self, board: Planes<B, P>) -> bool {
        self.recent.resize(RECENT_BOARDS, [B::ZERO; P]);
        let slot = FixedState::default().hash_one(board) as usize % RECENT_BOARDS;
        std::mem::replace(&mut self.recent[slot], board) == board
    }

    /// A swap that clears the board.
    fn finish(&mut self, board: &Planes<B, P>) -> Option<Swap> {
        self.expanded += 1;
        let clears = |&swap: &Swap| {
            self.bitboards.play(board, swap).is_some_and(|(end, _)| !Bitboards::gems(&end).any())
        };
        self.bitboards.matching_swaps(board).find(clears)
    }
}
