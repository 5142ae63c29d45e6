//! Short solutions without a proof: only the most promising boards of each depth are followed.

use std::hash::Hash;

use super::{
    GemMove,
    bound::{Needs, Surveyor},
    field::{FIRST_COLOUR, Field, Planes, Swap},
    trail::Trail,
};
use crate::search::{Bits, Budget, List, Stop};

/// A beam that has cleared nothing for this many swaps is lost.
const PATIENCE: usize = 120;

/// A child, which is played again if it is chosen: that is cheaper than keeping every board.
#[derive(Clone, Copy)]
struct Candidate {
    score: i32,
    parent: u32,
    swap: Swap,
}

pub(super) struct Beam<'a, B, const P: usize> {
    field: &'a Field<B, P>,
    surveyor: Surveyor<'a, B, P>,
    start: Planes<B, P>,
}

impl<'a, B: Bits + Hash, const P: usize> Beam<'a, B, P> {
    pub fn new(field: &'a Field<B, P>, start: Planes<B, P>) -> Self {
        Self { field, surveyor: Surveyor::new(field), start }
    }

    /// A solution of at most `limit` swaps, if `width` boards a depth find one.
    pub fn run(&mut self, width: usize, limit: usize, budget: &Budget) -> Result<Option<Vec<GemMove>>, Stop> {
        let mut trail = Trail::new(self.field, self.start, &budget.memory)?;
        let mut candidates = List::new(&budget.memory)?;
        let (mut layer, mut fewest_gems, mut last_gain) = (0..1, u32::MAX, 0);
        for depth in 1..=limit {
            for parent in layer.clone() {
                budget.count(1);
                budget.check()?;
                let gems = Field::gems(&trail.get(parent).0).count();
                if gems < fewest_gems {
                    (fewest_gems, last_gain) = (gems, depth);
                }
                if let Some(last) = self.expand(&trail, parent, limit - depth, &mut candidates)? {
                    return Ok(Some(trail.moves(parent, &[last])));
                }
                if candidates.len() > 8 * width {
                    keep_best(&mut candidates, 4 * width);
                }
            }
            candidates.sort_unstable_by_key(|candidate| candidate.score);
            layer = layer.end..layer.end;
            for &Candidate { parent, swap, .. } in candidates.iter() {
                if let Some((child, _)) = self.field.play(&trail.get(parent).0, swap) {
                    layer.end += u32::from(trail.add(child, parent, swap)?.is_some());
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
        trail: &Trail<B, P>,
        parent: u32,
        swaps_left: usize,
        candidates: &mut List<Candidate>,
    ) -> Result<Option<Swap>, Stop> {
        let board = trail.get(parent).0;
        let survey = self.surveyor.survey(&board);
        for swap in self.field.swaps(&board) {
            let Some((child, vanished)) = self.field.play(&board, swap) else { continue };
            if !Field::gems(&child).any() {
                return Ok(Some(swap));
            }
            if (vanished && self.surveyor.is_hopeless(&child)) || trail.has(&child) {
                continue;
            }
            let needs = if vanished {
                self.surveyor.survey(&child).needs
            } else {
                self.surveyor.after(&board, &survey, swap)
            };
            if needs.swaps() <= swaps_left {
                candidates.push(Candidate { score: self.score(&child, needs), parent, swap })?;
            }
        }
        Ok(None)
    }

    /// Lower is better: few gems, near their own colour's columns, in pairs, and in numbers that runs of
    /// three can clear. The weights were tried on random heaps.
    fn score(&self, board: &Planes<B, P>, needs: Needs) -> i32 {
        let (colours, (across, up)) = (self.field.defused(board), self.field.pairs(board));
        let burden = |code| match Field::cells_of(&colours, code).count() {
            4 => 4 * 4 + 12,
            5 => 4 * 5 + 18,
            count @ (7 | 8) => 4 * count + 6,
            count => 4 * count,
        };
        let burdens: u32 = (FIRST_COLOUR..self.field.codes()).map(burden).sum();
        (burdens + 3 * needs.total() as u32) as i32 - (across.count() + up.count()) as i32
    }
}

fn keep_best(candidates: &mut List<Candidate>, count: usize) {
    candidates.select_nth_unstable_by_key(count, |candidate| candidate.score);
    candidates.truncate(count);
}
