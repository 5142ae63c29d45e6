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
    collections::BTreeMap,
    ops::ControlFlow,
    sync::{
        Mutex, MutexGuard,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
        mpsc,
    },
    thread,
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
use crate::search::{Budget, Deliver, Order, Seen, Shortfall, Stop};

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
        streams: AtomicU64::new(0),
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
    streams: AtomicU64,
    is_over: AtomicBool,
}

/// A climb, and the puzzle that it has reached.
type Reached<'a> = (HillClimb<'a>, Result<Option<Finished>, Stop>);

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no climb panics")
}

impl Climbs<'_> {
    fn is_new(&self, made: &Finished) -> bool {
        let seen = locked(&self.seen);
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

    fn begin_next(&self) -> (u64, Reached<'_>) {
        let stream = self.streams.fetch_add(1, Relaxed);
        let mut mutator = Mutator { spec: self.spec, rng: self.order.rng(stream) };
        let wanted = mutator.within(self.spec.lengths_to_try(stream));
        let mut climb = HillClimb::new(mutator, wanted, self.budget, &self.is_over);
        let made = self.next(&mut climb, self.spec.least_for(wanted));
        (stream, (climb, made))
    }

    /// A puzzle from each climb in turn. Threads only work ahead, so they change no puzzle.
    fn in_turn(&self, threads: usize, deliver: Deliver<BlockGame>) -> Result<(), Stop> {
        if threads == 1 {
            return self.deliver(|_| self.begin_next().1, deliver);
        }
        thread::scope(|scope| {
            let (sender, reached) = mpsc::sync_channel(0);
            for sender in std::iter::repeat_n(sender, threads) {
                scope.spawn(move || {
                    while !self.is_over.load(Relaxed) {
                        let (stream, (climb, made)) = self.begin_next();
                        let has_stopped = made.is_err();
                        if sender.send((stream, (climb, made))).is_err() || has_stopped {
                            break;
                        }
                    }
                });
            }
            let mut early = BTreeMap::new();
            let of_stream = |stream| {
                while !early.contains_key(&stream) {
                    early.extend([reached.recv().expect("a thread has this stream")]);
                }
                early.remove(&stream).expect("it has come")
            };
            let ending = self.deliver(of_stream, deliver);
            self.is_over.store(true, Relaxed);
            ending
        })
    }

    fn deliver<'b>(
        &self,
        of_stream: impl FnMut(u64) -> Reached<'b>,
        deliver: Deliver<BlockGame>,
    ) -> Result<(), Stop> {
        for (mut climb, made) in (0..).map(of_stream) {
            let (mut made, wanted) = (made?, climb.wanted);
            // An earlier climb may have got there since.
            if made.as_ref().is_some_and(|made| !self.is_new(made)) {
                made = self.next(&mut climb, self.spec.least_for(wanted))?;
            }
            let Some(Finished { game, length, fingerprints }) = made else { continue };
            fingerprints
                .into_iter()
                .try_for_each(|fingerprint| locked(&self.seen).insert(fingerprint, ()).map(drop))?;
            if deliver(game, Some(length)).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Climbs until the time is up, and then delivers the best.
    fn hardest(&self, threads: usize, deliver: Deliver<BlockGame>) -> Result<(), Stop> {
        let best = Mutex::new(Vec::new());
        let work = || std::iter::repeat_with(|| self.outdo(&best)).find_map(Result::err);
        let stop = thread::scope(|scope| {
            (1..threads).for_each(|_| drop(scope.spawn(work)));
            work()
        });
        match locked(&best).drain(..).try_for_each(|made| deliver(made.game, Some(made.length))) {
            ControlFlow::Break(()) => Ok(()),
            ControlFlow::Continue(()) => stop.map_or(Ok(()), Err),
        }
    }

    /// One climb, whose puzzles join the best if they are among them.
    fn outdo(&self, best: &Mutex<Vec<Finished>>) -> Result<(), Stop> {
        let (spec, count) = (self.spec, self.order.count);
        let mutator = Mutator { spec, rng: self.order.rng(self.streams.fetch_add(1, Relaxed)) };
        let mut climb = HillClimb::new(mutator, spec.length.most, self.budget, &self.is_over);
        loop {
            let to_beat = locked(best).get(count - 1).map_or(0, |last| last.length);
            // Nothing better is wanted, so the rest of the time would be wasted.
            if to_beat == spec.length.most {
                self.is_over.store(true, Relaxed);
                return Err(Stop::Time);
            }
            let Some(made) = self.next(&mut climb, spec.length.least.max(to_beat + 1))? else {
                return Ok(());
            };
            let (mut best, [component, _]) = (locked(best), made.fingerprints);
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
