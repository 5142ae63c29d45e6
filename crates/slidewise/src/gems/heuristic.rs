//! A consistent heuristic for the swaps that clear a board.
//!
//! A swap moves at most two gems, of different colours, by one column each. So it takes at least the
//! highest [cost](super::columns) of any colour, and half the sum of them all. One swap lowers that
//! by at most one, which lets the search settle each position when it first meets it.

use super::{
    bitboard::{Bitboards, FIRST_COLOUR, Planes, Swap},
    columns::{ColumnCounts, CostCache, ONE_IN},
};
use crate::search::Bits;

/// Colours with higher codes are left out, which only weakens the heuristic.
const CODES: usize = 16;

/// Each colour's cost. The empty cell and the stone cost nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct ColourCosts([u8; CODES]);

impl ColourCosts {
    #[inline(always)]
    pub fn total(self) -> usize {
        self.0.iter().sum::<u8>().into()
    }

    #[inline(always)]
    pub fn swaps(self) -> usize {
        self.total().div_ceil(2).max(self.0.into_iter().fold(0, u8::max).into())
    }
}

/// Where the colours of one board stand.
#[derive(Default)]
pub(super) struct Evaluation {
    columns: [ColumnCounts; CODES],
    pub costs: ColourCosts,
}

pub(super) struct ColumnHeuristic<'a, B, const P: usize> {
    bitboards: &'a Bitboards<B, P>,
    cache: CostCache,
}

impl<'a, B: Bits, const P: usize> ColumnHeuristic<'a, B, P> {
    pub fn new(bitboards: &'a Bitboards<B, P>) -> Self {
        Self { bitboards, cache: CostCache::new(bitboards.encoding.size.columns) }
    }

    /// Whether a colour is down to one or two gems, with no bomb to remove them.
    #[inline(always)]
    pub fn is_hopeless(&self, board: &Planes<B, P>) -> bool {
        let colours = self.bitboards.defused(board);
        // Bombs may remove any colour, but only if they can match.
        let end = if self.bitboards.bombs(board).any() { FIRST_COLOUR + 1 } else { self.bitboards.codes() };
        (FIRST_COLOUR..end).any(|code| {
            let mut gems = Bitboards::cells_of(&colours, code);
            gems.pop().is_some() && gems.pop().and(gems.pop()).is_none()
        })
    }

    #[inline(always)]
    pub fn evaluate(&mut self, board: &Planes<B, P>) -> Evaluation {
        let mut evaluation = Evaluation::default();
        if !self.bitboards.bombs(board).any() {
            for code in FIRST_COLOUR..self.bitboards.codes().min(CODES) {
                let gems = Bitboards::cells_of(board, code).indices();
                evaluation.columns[code] = gems.map(|index| ONE_IN[self.bitboards.column(index) % 16]).sum();
                evaluation.costs.0[code] = self.cache.of(evaluation.columns[code]);
            }
        }
        evaluation
    }

    /// The costs once the swap is made, without playing it. Whatever then vanishes cannot lower them.
    #[inline(always)]
    pub fn after(&mut self, board: &Planes<B, P>, evaluation: &Evaluation, swap: Swap) -> ColourCosts {
        let mut costs = evaluation.costs;
        if swap.sideways {
            let (left, right) = (swap.index.into(), self.bitboards.partner(swap));
            for (from, to) in [(left, right), (right, left)] {
                let code = Bitboards::code_at(board, from);
                if let Some(&counts) = evaluation.columns.get(code).filter(|&&counts| counts != 0) {
                    let one_at = |index| ONE_IN[self.bitboards.column(index) % 16];
                    costs.0[code] = self.cache.of(counts - one_at(from) + one_at(to));
                }
            }
        }
        costs
    }
}
