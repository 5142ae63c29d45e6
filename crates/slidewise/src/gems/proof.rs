//! The search for the fewest swaps: A* that stores only the positions within the current bound.
//!
//! Each round raises the bound by one, returns to the positions that held children back, and goes on
//! depth first from the children that now fit. When none holds any back, every position has been tried.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use super::{
    GemMove,
    bound::Surveyor,
    field::{Field, Planes, Swap},
    trail::Trail,
};
use crate::search::{Bits, Budget, Finding, List, Stop};

const EXPANSIONS_PER_TICK: u64 = 256;
const RECENT_BOARDS: usize = 1024;

pub(super) struct Proof<'a, B, const P: usize> {
    field: &'a Field<B, P>,
    surveyor: Surveyor<'a, B, P>,
    trail: Trail<'a, B, P>,
    /// No solution is shorter.
    pub bound: usize,
    this_round: List<u32>,
    next_round: List<u32>,
    /// By their hashes, some boards that no single swap clears. Swaps in another order lead to them again.
    recent: Vec<Planes<B, P>>,
    expanded: u64,
}

impl<'a, B: Bits + Hash, const P: usize> Proof<'a, B, P> {
    /// The start must have gems.
    pub fn new(field: &'a Field<B, P>, start: Planes<B, P>, budget: &Budget) -> Result<Self, Stop> {
        let mut surveyor = Surveyor::new(field);
        let bound = surveyor.survey(&start).needs.swaps().max(1);
        let (mut this_round, next_round) = (List::new(&budget.memory)?, List::new(&budget.memory)?);
        this_round.push(0)?;
        let trail = Trail::new(field, start, &budget.memory)?;
        Ok(Self { field, surveyor, trail, bound, this_round, next_round, recent: Vec::new(), expanded: 0 })
    }

    /// Looks for a solution of at most `limit` swaps, expanding about `effort` more positions.
    pub fn advance(&mut self, limit: usize, effort: u64, budget: &Budget) -> Result<Finding<GemMove>, Stop> {
        let mut spent = 0;
        let finding = loop {
            if self.bound > limit {
                break Finding::Bound(self.bound);
            }
            if self.expanded >= EXPANSIONS_PER_TICK {
                spent += self.expanded;
                budget.tick(std::mem::take(&mut self.expanded), self.bound)?;
                if spent >= effort {
                    break Finding::Bound(self.bound);
                }
            }
            if let Some(number) = self.this_round.pop() {
                if let Some(solution) = self.expand(number)? {
                    break Finding::Shortest(solution);
                }
            } else if self.next_round.is_empty() {
                break Finding::Exhausted;
            } else {
                std::mem::swap(&mut self.this_round, &mut self.next_round);
                self.bound += 1;
            }
        };
        budget.count(std::mem::take(&mut self.expanded));
        Ok(finding)
    }

    fn expand(&mut self, number: u32) -> Result<Option<Vec<GemMove>>, Stop> {
        let (board, depth) = self.trail.get(number);
        let swaps_left = self.bound - depth - 1;
        if swaps_left == 0 {
            self.next_round.push(number)?;
            return Ok(self.finish(&board).map(|last| self.trail.moves(number, &[last])));
        }
        self.expanded += 1;
        let survey = self.surveyor.survey(&board);
        let mut holds_back = false;
        for swap in self.field.swaps(&board) {
            // 1. Most swaps fail on the columns alone, before they are played.
            if self.surveyor.after(&board, &survey, swap).swaps() > swaps_left {
                holds_back = true;
                continue;
            }
            // 2. What vanishes may strand the rest.
            let Some((child, vanished)) = self.field.play(&board, swap) else { continue };
            if vanished && self.surveyor.is_hopeless(&child) {
                continue;
            }
            // 3. The last layer is by far the largest, so it is tried at once and never stored.
            if swaps_left == 1 {
                holds_back = true;
                if !self.is_recent(child)
                    && let Some(last) = self.finish(&child)
                {
                    return Ok(Some(self.trail.moves(number, &[swap, last])));
                }
            } else if vanished && self.surveyor.survey(&child).needs.swaps() > swaps_left {
                holds_back = true;
            } else if let Some(new) = self.trail.add(child, number, swap)? {
                self.this_round.push(new)?;
            }
        }
        if holds_back {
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
        let clears =
            |&swap: &Swap| self.field.play(board, swap).is_some_and(|(end, _)| !Field::gems(&end).any());
        self.field.matching_swaps(board).find(clears)
    }
}
