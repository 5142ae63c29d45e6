//! Ever shorter solutions without proof, in rounds of doubling effort.

mod beam;
mod greedy;
mod shorten;

use super::{
    BlockMove,
    meter::WorkMeter,
    model::Model,
    movegen::{AnySpace, Key, StateSpace, with_space},
};
use crate::search::{Incumbent, Stop};

/// The search for good solutions without proof.
pub(super) trait AnytimeSearch {
    /// Does about twice the work of the round before, and offers each better solution.
    fn round(&mut self, meter: &mut WorkMeter, incumbent: &Incumbent<BlockMove>) -> Result<(), Stop>;
}

pub(super) fn anytime_search<'a>(
    model: &'a Model,
    any_space: &'a AnySpace,
    max_moves: usize,
) -> Box<dyn AnytimeSearch + 'a> {
    with_space!(any_space, space => {
        let width = ((1 << 15) / space.most_moves().max(128)).max(1);
        Box::new(AnytimeRounds { model, space, max_moves, width, best: None })
    })
}

struct AnytimeRounds<'a, K> {
    model: &'a Model<'a>,
    space: &'a dyn StateSpace<K>,
    max_moves: usize,
    width: usize,
    best: Option<Vec<K>>,
}

impl<K: Key> AnytimeRounds<'_, K> {
    /// Takes a chain if it is the best so far, and shortens it while the positions near it allow.
    fn offer(
        &mut self,
        mut chain: Vec<K>,
        meter: &mut WorkMeter,
        incumbent: &Incumbent<BlockMove>,
    ) -> Result<(), Stop> {
        loop {
            if self.best.as_ref().is_none_or(|best| chain.len() < best.len()) {
                incumbent.offer(self.space.moves_along(self.model, &chain));
                self.best = Some(chain.clone());
            }
            let shorter = shorten::shorten(self.space, &chain, self.width * 16, meter)?;
            if shorter.len() == chain.len() {
                return Ok(());
            }
            chain = shorter;
        }
    }
}

impl<K: Key> AnytimeSearch for AnytimeRounds<'_, K> {
    fn round(&mut self, meter: &mut WorkMeter, incumbent: &Incumbent<BlockMove>) -> Result<(), Stop> {
        let Self { model, space, max_moves, .. } = *self;
        self.width = self.width.checked_mul(2).filter(|&width| width < 1 << 24).ok_or(Stop::Memory)?;
        // The more moves a position has, the better the greedy search does against the beam.
        let greedy_work = self.width.saturating_mul((space.most_moves() / 8).saturating_pow(2).max(64));
        if let Some(best) = self.best.clone() {
            self.offer(best, meter, incumbent)?;
        } else if let Some(chain) = greedy::greedy(model, space, greedy_work, max_moves, meter)? {
            incumbent.offer(space.moves_along(model, &chain));
            self.best = Some(chain);
            return Ok(());
        }
        let longest = self.best.as_ref().map_or(max_moves, |best| (best.len() - 2).min(max_moves));
        beam::beam(model, space, self.width, longest, meter)?
            .map_or(Ok(()), |chain| self.offer(chain, meter, incumbent))
    }
}
