//! Block puzzles to order.

mod catalogue;
mod climb;
mod fingerprint;
mod like;
mod mutate;
mod rating;
mod spec;
#[cfg(test)]
mod tests;

use std::{
    iter,
    ops::ControlFlow,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

pub(crate) use self::{
    catalogue::catalogue,
    like::{Survey, survey},
};
use self::{
    climb::{Finished, HillClimb},
    mutate::Mutator,
    spec::Spec,
};
use super::{BlockGame, meter::WorkMeter};
use crate::search::{
    Budget, Deliver, Order, Seen, Shortfall, Stop, lock, on_threads, stream_on_threads, take_next,
};

/// What an order's puzzles must be besides what it says itself.
pub(crate) struct Demands<'a> {
    /// The box whose pieces they have.
    pub like: Option<&'a BlockGame>,
    /// They are not among these, and join them.
    pub seen: &'a mut Seen,
    pub passes: &'a (dyn Fn(&BlockGame) -> Result<bool, Stop> + Sync),
}

pub(crate) fn generate(
    order: &Order,
    demands: Demands,
    budget: &Budget,
    deliver: Deliver<BlockGame>,
) -> Result<(), Shortfall> {
    let spec = &Spec::new(order, demands.like).map_err(Shortfall::Refused)?;
    let climbs = Climbs {
        order,
        spec,
        // The order of positions within a layer, and so the choice among them, would vary with threads.
        budget: &budget.with_threads(1),
        seen: Mutex::new(demands.seen),
        passes: demands.passes,
        is_over: AtomicBool::new(false),
    };
    Ok(match order.count {
        0 => Ok(()),
        _ if order.hardest => climbs.hardest(budget.threads, deliver),
        _ => climbs.in_turn(budget.threads, deliver),
    }?)
}

/// What keeps a puzzle out of an order: with all that it can reach, unless the order is for one box.
pub(crate) fn fingerprint(game: &BlockGame, is_for_a_box: bool, budget: &Budget) -> Result<u128, Stop> {
    if is_for_a_box {
        return Ok(fingerprint::position(game));
    }
    let component =
        fingerprint::component(game, spec::most_states(game.movement), &mut WorkMeter::new(budget, None))?;
    Ok(component.unwrap_or_else(|| fingerprint::invariants(game)))
}

/// The climbs of one order. Each has its own stream of the seed.
struct Climbs<'a> {
    order: &'a Order,
    spec: &'a Spec,
    budget: &'a Budget,
    seen: Mutex<&'a mut Seen>,
    passes: &'a (dyn Fn(&BlockGame) -> Result<bool, Stop> + Sync),
    is_over: AtomicBool,
}

/// A climb, and the puzzle that it has reached.
type Reached<'a> = (HillClimb<'a>, Result<Option<Finished>, Stop>);

impl Climbs<'_> {
    fn is_new(&self, made: &Finished) -> bool {
        let seen = lock(&self.seen);
        made.fingerprints.iter().all(|fingerprint| seen.number_of(fingerprint).is_none())
    }

    /// The climb's next puzzle that the order can take.
    fn next(&self, climb: &mut HillClimb, least: usize) -> Result<Option<Finished>, Stop> {
        while let Some(made) = climb.next(least)? {
            if self.is_new(&made) && (self.passes)(&made.game)? {
                return Ok(Some(made));
            }
        }
        Ok(None)
    }

    fn begin(&self, stream: u64) -> Reached<'_> {
        let mut mutator = Mutator { spec: self.spec, rng: self.order.rng(stream) };
        let wanted = mutator.within(self.spec.lengths_to_try(stream));
        let mut climb = HillClimb::new(mutator, wanted, self.budget, &self.is_over);
        let made = self.next(&mut climb, self.spec.least_for(wanted));
        (climb, made)
    }

    /// A puzzle from each climb in turn. Threads only work ahead, so they change no puzzle.
    fn in_turn(&self, threads: usize, deliver: Deliver<BlockGame>) -> Result<(), Stop> {
        let mut ending = Ok(());
        stream_on_threads(
            threads,
            0..,
            |stream| self.begin(stream),
            |reached| {
                let flow = self.take(reached, deliver).unwrap_or_else(|stop| {
                    ending = Err(stop);
                    ControlFlow::Break(())
                });
                self.is_over.store(flow.is_break(), Relaxed);
                flow
            },
        );
        ending
    }

    fn take(&self, (mut climb, made): Reached, deliver: Deliver<BlockGame>) -> Result<ControlFlow<()>, Stop> {
        let (mut made, least) = (made?, self.spec.least_for(climb.wanted));
        // An earlier climb may have got there since.
        if made.as_ref().is_some_and(|made| !self.is_new(made)) {
            made = self.next(&mut climb, least)?;
        }
        let Some(Finished { game, length, fingerprints }) = made else {
            return Ok(ControlFlow::Continue(()));
        };
        fingerprints
            .into_iter()
            .try_for_each(|fingerprint| lock(&self.seen).insert(fingerprint, ()).map(drop))?;
        Ok(deliver(game, Some(length)))
    }

    /// Climbs until the time is up, and then delivers the best.
    fn hardest(&self, threads: usize, deliver: Deliver<BlockGame>) -> Result<(), Stop> {
        let (best, streams) = (Mutex::new(Vec::new()), Mutex::new(0..));
        let work =
            || iter::from_fn(|| take_next(&streams)).find_map(|stream| self.outdo(stream, &best).err());
        let stop = on_threads(threads, work)[0];
        match lock(&best).drain(..).try_for_each(|made| deliver(made.game, Some(made.length))) {
            ControlFlow::Break(()) => Ok(()),
            ControlFlow::Continue(()) => stop.map_or(Ok(()), Err),
        }
    }

    /// One climb, whose puzzles join the best if they are among them.
    fn outdo(&self, stream: u64, best: &Mutex<Vec<Finished>>) -> Result<(), Stop> {
        let (spec, count) = (self.spec, self.order.count);
        let mutator = Mutator { spec, rng: self.order.rng(stream) };
        let mut climb = HillClimb::new(mutator, spec.length.most, self.budget, &self.is_over);
        loop {
            let to_beat = lock(best).get(count - 1).map_or(0, |last| last.length);
            // Nothing better is wanted, so the rest of the time would be wasted.
            if to_beat == spec.length.most {
                self.is_over.store(true, Relaxed);
                return Err(Stop::Time);
            }
            let Some(made) = self.next(&mut climb, spec.length.least.max(to_beat + 1))? else {
                return Ok(());
            };
            let (mut best, [component, _]) = (lock(best), made.fingerprints);
            if best.first().is_none_or(|first| made.length > first.length) {
                self.budget.note(format!("the hardest so far takes {} moves", made.length));
            }
            if !best.iter().any(|other| other.fingerprints[0] == component && other.length >= made.length) {
                best.retain(|other| other.fingerprints[0] != component);
                let rank = best.partition_point(|other| other.length >= made.length);
                best.insert(rank, made);
                best.truncate(count);
            }
        }
    }
}
