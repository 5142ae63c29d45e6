//! Beam search: only the most promising boards of each depth are followed.

use std::hash::Hash;

use super::{
    GemMove,
    bitboard::{Bitboards, FIRST_COLOUR, Planes, Swap},
    closed::ClosedSet,
    heuristic::{ColourCosts, ColumnHeuristic},
};
use crate::search::{Bits, Budget, List, Stop};

/// A beam that has cleared nothing for this many swaps has stalled.
const PATIENCE: usize = 120;

/// A child, which is played again if it is chosen: that is cheaper than keeping every board.
#[derive(Clone, Copy)]
struct ScoredSwap {
    score: i32,
    parent: u32,
    swap: Swap,
}

pub(super) struct GemBeam<'a, B, const P: usize> {
    bitboards: &'a Bitboards<B, P>,
    heuristic: ColumnHeuristic<'a, B, P>,
    start: Planes<B, P>,
}

impl<'a, B: Bits + Hash, const P: usize> GemBeam<'a, B, P> {
    pub fn new(bitboards: &'a Bitboards<B, P>, start: Planes<B, P>) -> Self {
        Self { bitboards, heuristic: ColumnHeuristic::new(bitboards), start }
    }

    /// A solution of at most `limit` swaps, if `width` boards a depth find one.
    pub fn run(&mut self, width: usize, limit: usize, budget: &Budget) -> Result<Option<Vec<GemMove>>, Stop> {
        let mut closed = ClosedSet::new(self.bitboards, self.start, &budget.memory)?;
        let mut candidates = List::new(&budget.memory)?;
        let (mut layer, mut fewest_gems, mut last_gain) = (0..1, u32::MAX, 0);
        for depth in 1..=limit {
            for parent in layer.clone() {
                budget.count(1);
                budget.check()?;
                let gems = Bitboards::gems(&closed.get(parent).0).count();
                if gems < fewest_gems {
                    (fewest_gems, last_gain) = (gems, depth);
                }
                if let Some(last) = self.expand(&closed, parent, limit - depth, &mut candidates)? {
                    return Ok(Some(closed.moves(parent, &[last])));
                }
                // Several times the width is kept, since many will turn out to be repeats.
                if candidates.len() > 8 * width {
                    candidates.select_nth_unstable_by_key(4 * width, |candidate| candidate.score);
                    candidates.truncate(4 * width);
                }
            }
            candidates.sort_unstable_by_key(|candidate| candidate.score);
            layer = layer.end..layer.end;
            for &ScoredSwap { parent, swap, .. } in candidates.iter() {
                if let Some((child, _)) = self.bitboards.play(&closed.get(parent).0, swap) {
                    layer.end += u32::from(closed.add(child, parent, swap)?.is_some());
                }
                if layer.len() == width {
                    break;
                }
            }
            candidates.truncate(0);
            if layer.is_empty() || depth > last_gain + PATIENCE {
                break;
            }
        }
        Ok(None)
    }

    /// Lists the children that may still be cleared in `swaps_left`, or returns a swap that clears the board.
    fn expand(
        &mut self,
        closed: &ClosedSet<B, P>,
        parent: u32,
        swaps_left: usize,
        candidates: &mut List<ScoredSwap>,
    ) -> Result<Option<Swap>, Stop> {
        let board = closed.get(parent).0;
        let evaluation = self.heuristic.evaluate(&board);
        for swap in self.bitboards.swaps(&board) {
            let Some((child, vanished)) = self.bitboards.play(&board, swap) else { continue };
            if !Bitboards::gems(&child).any() {
                return Ok(Some(swap));
            }
            if (vanished && self.heuristic.is_hopeless(&child)) || closed.has(&child) {
                continue;
            }
            let costs = if vanished {
                self.heuristic.evaluate(&child).costs
            } else {
                self.heuristic.after(&board, &evaluation, swap)
            };
            if costs.swaps() <= swaps_left {
                candidates.push(ScoredSwap { score: self.score(&child, costs), parent, swap })?;
            }
        }
        Ok(None)
    }

    /// Lower is better: few gems, near their own colour's columns, in pairs, and in numbers that runs of
    /// three can clear. The weights suit random heaps.
    fn score(&self, board: &Planes<B, P>, costs: ColourCosts) -> i32 {
        let (colours, (across, up)) = (self.bitboards.defused(board), self.bitboards.pairs(board));
        let penalty = |code| match Bitboards::cells_of(&colours, code).count() {
            4 => 4 * 4 + 12,
            5 => 4 * 5 + 18,
            count @ (7 | 8) => 4 * count + 6,
            count => 4 * count,
        };
        let penalties: u32 = (FIRST_COLOUR..self.bitboards.codes()).map(penalty).sum();
        (penalties + 3 * costs.total() as u32) as i32 - (across.count() + up.count()) as i32
    }
}
