//! Hill climbing: random changes that make a board harder tend to be kept.

use std::{
    cmp::Reverse,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use super::{
    fingerprint, like,
    mutate::{self, Mutator},
    rating::{self, RatedBoard, Undecided},
};
use crate::{
    blocks::{BlockGame, meter::WorkMeter},
    rules::Rules,
    search::{Budget, Stop},
    settings::Movement,
};

/// A climb is given up after this many changes without a new best, for each move of that best.
const PATIENCE: usize = 40;

/// A finished puzzle.
pub(super) struct Finished {
    pub game: BlockGame,
    pub length: usize,
    /// Of its component, and of its start.
    pub fingerprints: [u128; 2],
}

pub(super) struct HillClimb<'a> {
    mutator: Mutator<'a>,
    /// No greater length is of use.
    pub wanted: usize,
    current: Option<RatedBoard>,
    /// If boxes are drawn: the solved boards that are left to try, once they are known.
    components: Option<Vec<BlockGame>>,
    record: usize,
    changes_left: usize,
    meter: WorkMeter<'a>,
    is_needless: &'a AtomicBool,
}

impl<'a> HillClimb<'a> {
    pub fn new(mutator: Mutator<'a>, wanted: usize, budget: &'a Budget, is_needless: &'a AtomicBool) -> Self {
        let meter = WorkMeter::new(budget, None);
        Self {
            mutator,
            wanted,
            current: None,
            components: None,
            record: 0,
            changes_left: PATIENCE,
            meter,
            is_needless,
        }
    }

    /// Climbs to the next puzzle that is at least this long, unless the climb stalls first.
    pub fn next(&mut self, least: usize) -> Result<Option<Finished>, Stop> {
        while self.changes_left > 0 && !self.is_needless.load(Relaxed) {
            self.changes_left -= 1;
            self.meter.budget.check()?;
            match self.step(least) {
                Ok(None) | Err(Undecided::TooLarge) => {}
                Ok(made) => return Ok(made),
                Err(Undecided::Stopped(stop)) => return Err(stop),
            }
        }
        Ok(None)
    }

    fn step(&mut self, least: usize) -> Result<Option<Finished>, Undecided> {
        let candidate =
            if self.mutator.spec.draws_boxes { self.next_component(least) } else { self.candidate() };
        let Some(rating) = candidate? else { return Ok(None) };
        // Each move that a change loses makes it several times less likely to be kept.
        let loss = self.current.as_ref().map_or(0, |current| current.length.saturating_sub(rating.length));
        if (0..loss).any(|_| self.mutator.below(3) > 0) {
            return Ok(None);
        }
        if rating.length > self.record {
            (self.record, self.changes_left) = (rating.length, PATIENCE * rating.length);
        }
        let (&mut RatedBoard { ref game, length, .. }, spec) =
            (self.current.insert(rating), self.mutator.spec);
        let game = match spec.tray {
            _ if length < least => None,
            Some(_) => like::drawn(game),
            None => {
                let game = rating::without_idle_pieces(game.clone(), length, spec, &mut self.meter)?;
                spec.pieces.contains(game.pieces.len()).then(|| mutate::labelled(game))
            }
        };
        let Some(game) = game else { return Ok(None) };
        let (component, start) = (
            fingerprint::component(&game, spec.most_states(), &mut self.meter)?,
            fingerprint::position(&game),
        );
        // All arrangements of one box may have the same invariants.
        let component = component
            .unwrap_or_else(|| if spec.tray.is_some() { start } else { fingerprint::invariants(&game) });
        Ok(Some(Finished { game, length, fingerprints: [component, start] }))
    }

    /// The shallowest come first, which leaves the few deep ones for the puzzles that need them.
    fn next_component(&mut self, least: usize) -> Result<Option<RatedBoard>, Undecided> {
        if self.components.is_none() {
            let mut found = like::long_components(&self.mutator.next_box(), least, &mut self.meter)?;
            found.sort_by_key(|&(_, longest)| Reverse(longest));
            self.components = Some(found.into_iter().map(|(game, _)| game).collect());
        }
        let next = self.components.as_mut().and_then(Vec::pop);
        (self.current, self.changes_left) = (None, usize::from(next.is_some()));
        next.map_or(Ok(None), |game| {
            rating::by_listing(&game, self.wanted, &mut self.mutator, &mut self.meter)
        })
    }

    fn candidate(&mut self) -> Result<Option<RatedBoard>, Undecided> {
        let (mut game, is_large) = match &self.current {
            Some(RatedBoard { game, base, way, .. }) => {
                (self.mutator.mutated(game.restarted(base.clone()), way), !way.is_empty())
            }
            None => (self.mutator.first(), false),
        };
        // Up to 6x6 nearly every board in lanes can be listed, so the climb passes over those that cannot.
        let stays_listed = self.mutator.spec.size.area() <= 36
            && game.movement == Movement::Lanes
            && !is_large
            && self.current.is_some();
        // A change seldom makes a large board small enough to list.
        if !is_large || self.mutator.below(8) == 0 {
            match rating::by_listing(&game, self.wanted, &mut self.mutator, &mut self.meter) {
                Err(Undecided::TooLarge) if stays_listed => return Ok(None),
                Err(Undecided::TooLarge) if game.is_goal(&game.start) => self.mutator.random_walk(&mut game),
                Err(Undecided::TooLarge) => {}
                rating => return rating,
            }
        }
        rating::by_solving(game, self.wanted, &mut self.meter)
    }
}
