//! Makes block puzzles: a board is changed at random, and changes that make it harder tend to be kept.

mod design;
mod plan;
mod rating;
#[cfg(test)]
mod tests;

use std::{collections::HashSet, ops::ControlFlow};

use design::Designer;
use plan::Plan;
use rating::{Open, Rating};

use super::{BlockGame, meter::Meter};
use crate::{
    puzzle::Movement,
    rules::Rules,
    search::{Budget, Deliver, Order, Progress, Shortfall, Stop},
};

/// A climb is given up after this many changes without a new best, for each move of that best.
const PATIENCE: usize = 40;

pub(crate) fn generate(order: &Order, budget: &Budget, deliver: Deliver<BlockGame>) -> Result<(), Shortfall> {
    let plan = Plan::new(order).map_err(Shortfall::Refused)?;
    // The order of positions within a layer, and so the choice among them, would vary with threads.
    let budget = &budget.with_threads(1);
    if order.hardest {
        return Ok(hardest(order, &plan, budget, deliver)?);
    }
    let mut families = HashSet::new();
    for stream in 0.. {
        let mut designer = Designer { plan: &plan, rng: order.rng(stream) };
        let wanted = designer.within(plan.lengths_to_try(stream));
        let mut climb = Climb::new(designer, wanted, budget);
        while let Some(made) = climb.next(wanted)? {
            if families.insert(made.family) {
                if deliver(made.game, Some(made.length)).is_break() {
                    return Ok(());
                }
                break;
            }
        }
    }
    Ok(())
}

/// Climbs until the time is up, and then delivers the best.
fn hardest(order: &Order, plan: &Plan, budget: &Budget, deliver: Deliver<BlockGame>) -> Result<(), Stop> {
    let mut best: Vec<Made> = Vec::new();
    let mut climb_once = |stream| {
        let mut climb = Climb::new(Designer { plan, rng: order.rng(stream) }, plan.length.most, budget);
        loop {
            let to_beat = best.get(order.count.saturating_sub(1)).map_or(0, |last| last.length);
            // Nothing better is wanted, so the rest of the time would be wasted.
            if to_beat == plan.length.most {
                return Err(Stop::Time);
            }
            let Some(made) = climb.next(plan.length.least.max(to_beat + 1))? else { return Ok(()) };
            if best.first().is_none_or(|first| made.length > first.length) {
                budget.report(|| Progress::Note {
                    text: format!("the hardest so far takes {} moves", made.length),
                });
            }
            if !best.iter().any(|other| other.family == made.family && other.length >= made.length) {
                best.retain(|other| other.family != made.family);
                best.insert(best.partition_point(|other| other.length >= made.length), made);
                best.truncate(order.count);
            }
        }
    };
    let ending = (0..).try_for_each(&mut climb_once);
    match best.into_iter().try_for_each(|made| deliver(made.game, Some(made.length))) {
        ControlFlow::Break(()) => Ok(()),
        ControlFlow::Continue(()) => ending,
    }
}

/// A finished puzzle.
struct Made {
    game: BlockGame,
    length: usize,
    family: u64,
}

struct Climb<'a> {
    designer: Designer<'a>,
    /// No greater length is of use.
    wanted: usize,
    current: Option<Rating>,
    record: usize,
    changes_left: usize,
    meter: Meter<'a>,
}

impl<'a> Climb<'a> {
    fn new(designer: Designer<'a>, wanted: usize, budget: &'a Budget) -> Self {
        let meter = Meter::new(budget, None);
        Self { designer, wanted, current: None, record: 0, changes_left: PATIENCE, meter }
    }

    /// Climbs to the next puzzle that is at least this long, unless the climb stalls first.
    fn next(&mut self, least: usize) -> Result<Option<Made>, Stop> {
        while self.changes_left > 0 {
            self.changes_left -= 1;
            self.meter.budget.check()?;
            match self.step(least) {
                Ok(None) | Err(Open::TooLarge) => {}
                Ok(made) => return Ok(made),
                Err(Open::Stopped(stop)) => return Err(stop),
            }
        }
        Ok(None)
    }

    fn step(&mut self, least: usize) -> Result<Option<Made>, Open> {
        let Some(rating) = self.candidate()? else { return Ok(None) };
        // Each move that a change loses makes it several times less likely to be kept.
        let loss = self.current.as_ref().map_or(0, |current| current.length.saturating_sub(rating.length));
        if (0..loss).any(|_| self.designer.below(3) > 0) {
            return Ok(None);
        }
        if rating.length > self.record {
            (self.record, self.changes_left) = (rating.length, PATIENCE * rating.length);
        }
        let Rating { game, length, .. } = self.current.insert(rating);
        if *length < least {
            return Ok(None);
        }
        let game = rating::without_idle_pieces(game.clone(), *length, &mut self.meter)?;
        if !self.designer.plan.pieces.contains(game.pieces.len()) {
            return Ok(None);
        }
        let family = rating::family(&game, &mut self.meter)?;
        Ok(Some(Made { game: design::labelled(game), length: *length, family }))
    }

    fn candidate(&mut self) -> Result<Option<Rating>, Open> {
        let (mut game, is_large) = match &self.current {
            Some(Rating { game, base, way, .. }) => {
                (self.designer.changed(game.restarted(base.clone()), way), !way.is_empty())
            }
            None => (self.designer.first(), false),
        };
        let stays_listed = self.designer.plan.size.area() <= 36
            && game.movement == Movement::Lanes
            && !is_large
            && self.current.is_some();
        // A change seldom makes a large board small enough to list.
        if !is_large || self.designer.below(8) == 0 {
            match rating::by_listing(&game, self.wanted, &mut self.designer, &mut self.meter) {
                Err(Open::TooLarge) if stays_listed => return Ok(None),
                Err(Open::TooLarge) if game.is_goal(&game.start) => self.designer.wander(&mut game),
                Err(Open::TooLarge) => {}
                rating => return rating,
            }
        }
        rating::by_solving(game, self.wanted, &mut self.meter)
    }
}
