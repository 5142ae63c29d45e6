//! A lower bound on the swaps that clear a board.
//!
//! A swap moves at most two gems, of different colours, by one column each. So it takes at least the
//! highest [cost](super::spread) of any colour, and half the sum of them all. One swap lowers this bound
//! by at most one, which lets the search settle each position when it first meets it.

use super::{
    field::{FIRST_COLOUR, Field, Planes, Swap},
    spread::{Costs, ONE_IN, Spread},
};
use crate::search::Bits;

/// Colours with higher codes are left out, which only weakens the bound.
const CODES: usize = 16;

/// Each colour's cost. The empty cell and the stone cost nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Needs([u8; CODES]);

impl Needs {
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
pub(super) struct Survey {
    spreads: [Spread; CODES],
    pub needs: Needs,
}

pub(super) struct Surveyor<'a, B, const P: usize> {
    field: &'a Field<B, P>,
    costs: Costs,
}

impl<'a, B: Bits, const P: usize> Surveyor<'a, B, P> {
    pub fn new(field: &'a Field<B, P>) -> Self {
        Self { field, costs: Costs::new(field.columns()) }
    }

    /// Whether a colour is down to one or two gems, with no bomb to remove them.
    #[inline(always)]
    pub fn is_hopeless(&self, board: &Planes<B, P>) -> bool {
        let colours = self.field.defused(board);
        // Bombs may remove any colour, but only if they can match.
        let end = if self.field.bombs(board).any() { FIRST_COLOUR + 1 } else { self.field.codes() };
        (FIRST_COLOUR..end).any(|code| {
            let mut gems = Field::cells_of(&colours, code);
            gems.pop().is_some() && gems.pop().and(gems.pop()).is_none()
        })
    }

    #[inline(always)]
    pub fn survey(&mut self, board: &Planes<B, P>) -> Survey {
        let mut survey = Survey::default();
        if !self.field.bombs(board).any() {
            for code in FIRST_COLOUR..self.field.codes().min(CODES) {
                let gems = Field::cells_of(board, code).indices();
                survey.spreads[code] = gems.map(|index| ONE_IN[self.field.column(index) % 16]).sum();
                survey.needs.0[code] = self.costs.of(survey.spreads[code]);
            }
        }
        survey
    }

    /// The needs once the swap is made, without playing it. Whatever then vanishes cannot lower them.
    #[inline(always)]
    pub fn after(&mut self, board: &Planes<B, P>, survey: &Survey, swap: Swap) -> Needs {
        let mut needs = survey.needs;
        if swap.sideways {
            let (left, right) = (swap.index.into(), self.field.partner(swap));
            for (from, to) in [(left, right), (right, left)] {
                let code = Field::code_at(board, from);
                if let Some(&spread) = survey.spreads.get(code).filter(|&&spread| spread != 0) {
                    let one_at = |index| ONE_IN[self.field.column(index) % 16];
                    needs.0[code] = self.costs.of(spread - one_at(from) + one_at(to));
                }
            }
        }
        needs
    }
}
