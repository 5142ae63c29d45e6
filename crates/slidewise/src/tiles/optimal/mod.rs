//! Shortest solutions for distinct tiles, by IDA*.

mod bounds;
mod deepen;
mod pass;
mod plain;
mod record;
mod slides;
mod space;
mod steps;
#[cfg(test)]
mod tests;

use self::{
    bounds::{Conflicts, Crossings},
    deepen::deepen,
    record::{Meter, Record},
    slides::SlideSpace,
    steps::{Compact, Spread, StepSpace},
};
use super::{
    Move, Scramble, Tables,
    tables::{Bounds, Guide, Shape, Symmetry},
};
use crate::{
    puzzle::Metric,
    search::{Budget, Outcome, Stop},
};

/// Why a search ended before its puzzle was settled.
#[derive(Clone, Copy, Debug)]
enum Halt {
    Stop(Stop),
    /// Better tables are due.
    Climb,
}

/// Finds a shortest solution of a solvable scramble, or proves that none is within `max_moves`. Stopped
/// early, it may still have a solution that is not proved.
pub(crate) fn solve(
    start: &Scramble,
    metric: Metric,
    max_moves: usize,
    tables: &Tables,
    budget: &Budget,
) -> Outcome<Move> {
    if start.homes.is_sorted() {
        return Outcome::optimal(Vec::new());
    }
    let ladder = Shape::of(start.size, start.blank_home(), metric)
        .map(|(shape, symmetry)| (tables.ladder(shape), symmetry));
    let mut record = Record { lower_bound: 1, best: None, max_moves, meter: Meter { budget, ladder: None } };
    loop {
        let mut guided = None;
        if let Some((ladder, symmetry)) = &ladder {
            ladder.climb_if_due(budget);
            let (guide, height) = ladder.guide();
            record.meter.ladder = Some((ladder, height));
            guided = guide.zip(Some(*symmetry));
        }
        let result = match (guided, metric) {
            (Some((guide, symmetry)), _) => search_guided(start, &guide, symmetry, &mut record),
            (None, Metric::Slide) => plain::search::<Crossings>(start, &mut record),
            (None, _) => plain::search::<Conflicts>(start, &mut record),
        };
        match result {
            Ok(()) => return record.into_outcome(None),
            Err(Halt::Stop(stop)) => return record.into_outcome(Some(stop)),
            Err(Halt::Climb) => {}
        }
    }
}

/// Searches the board as the tables see it: turned by `symmetry`.
fn search_guided(
    start: &Scramble,
    guide: &Guide,
    symmetry: Symmetry,
    record: &mut Record<'_>,
) -> Result<(), Halt> {
    let mut turned =
        Scramble { size: symmetry.size(), homes: start.homes.clone(), blank: symmetry.cell(start.blank) };
    for (cell, &home) in start.homes.iter().enumerate() {
        turned.homes[symmetry.cell(cell)] = symmetry.cell(home as usize) as u32;
    }
    let automaton = &guide.automaton;
    let write = |letters: &[u8]| {
        let cell = |index| start.size.cell(symmetry.inverse().cell(index));
        let mut blank = turned.blank;
        let next = |&letter: &u8| {
            let target = automaton.alphabet.target(blank, letter.into()).expect("the search made this move");
            Move::taking_blank(cell(std::mem::replace(&mut blank, target)), cell(target))
        };
        letters.iter().map(next).collect()
    };
    // A node has room for a fixed number of groups, and a small node is quicker to copy.
    match &guide.bounds {
        Bounds::Colourings(views) => deepen(&SlideSpace::new(&turned, guide, views), record, &write),
        Bounds::Groups(groups) => {
            let (start, is_spread) = (&turned, groups[0].rises.is_some());
            let is_small =
                groups.len() <= 8 && groups.iter().flat_map(|group| &group.views).all(|&view| view < 2);
            match (is_spread, is_small) {
                (true, true) if start.size.columns <= 4 => {
                    deepen(&StepSpace::<Spread<2, 3>, 8>::new(start, guide, groups), record, &write)
                }
                (true, _) => {
                    deepen(&StepSpace::<Spread<0, 4>, 32>::new(start, guide, groups), record, &write)
                }
                (false, true) => {
                    deepen(&StepSpace::<Compact<2>, 8>::new(start, guide, groups), record, &write)
                }
                (false, false) => {
                    deepen(&StepSpace::<Compact<0>, 32>::new(start, guide, groups), record, &write)
                }
            }
        }
    }
}
