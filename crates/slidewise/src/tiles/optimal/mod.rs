//! Shortest solutions for distinct tiles, by IDA*.

mod bounds;
mod deepen;
mod meter;
mod pass;
mod picks;
mod plain;
mod slides;
mod space;
mod steps;
#[cfg(test)]
mod tests;

use self::{
    bounds::{Conflicts, Crossings},
    deepen::{Deepening, deepen},
    meter::{Halt, Meter},
    pass::Forecast,
    slides::SlideSpace,
    steps::{Compact, Layout, Spread, StepSpace},
};
use super::{
    Scramble, Tables, TileMove,
    tables::{Bounds, Group, Guide, Shape, Symmetry},
};
use crate::{
    puzzle::Metric,
    search::{Budget, Incumbent, Outcome},
};

/// Finds a shortest solution of a solvable scramble, or proves that none is within `max_moves`. Stopped
/// early, it may still have a solution that is not proved.
pub(crate) fn solve(
    start: &Scramble,
    metric: Metric,
    max_moves: usize,
    tables: &Tables,
    budget: &Budget,
) -> Outcome<TileMove> {
    if start.homes.is_sorted() {
        return Outcome::optimal(Vec::new());
    }
    let ladder = Shape::of(start.size, start.blank_home(), metric)
        .map(|(shape, symmetry)| (tables.ladder(shape), symmetry));
    // These carry over when the search starts again on better tables.
    let (incumbent, mut forecast) = (Incumbent::new(1, max_moves), Forecast::default());
    let mut meter = Meter { budget, ladder: None };
    let stop = loop {
        let mut guided = None;
        if let Some((ladder, symmetry)) = &ladder {
            ladder.climb_if_due(budget);
            let (guide, height) = ladder.guide();
            meter.ladder = Some((ladder, height));
            guided = guide.zip(Some(*symmetry));
        }
        let result = match (guided, metric) {
            (Some((guide, symmetry)), _) => search_guided(
                start,
                &guide,
                symmetry,
                &mut Deepening { incumbent: &incumbent, meter, forecast: &mut forecast },
            ),
            (None, Metric::Slide) => plain::search::<Crossings>(start, &incumbent, meter),
            (None, _) => plain::search::<Conflicts>(start, &incumbent, meter),
        };
        match result {
            Ok(()) => break None,
            Err(Halt::Stop(stop)) => break Some(stop),
            Err(Halt::Climb) => {}
        }
    };
    incumbent.into_outcome(stop)
}

/// Searches the board as the tables see it: turned by `symmetry`.
fn search_guided(
    start: &Scramble,
    guide: &Guide,
    symmetry: Symmetry,
    deepening: &mut Deepening<'_>,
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
            TileMove::taking_blank(cell(std::mem::replace(&mut blank, target)), cell(target))
        };
        letters.iter().map(next).collect()
    };
    let groups = match &guide.bounds {
        Bounds::Colourings(views) => {
            return deepen(SlideSpace::new(&turned, guide, views), deepening, &write);
        }
        Bounds::Groups(groups) => groups,
    };
    // A node has room for a fixed number of groups, and loops of a fixed length are unrolled. On packed
    // tables, more than two views cost as much time as they save.
    let view_size = groups.iter().filter(|group| group.views.contains(&0)).count();
    let search = match groups[0].rises {
        None => deepen_steps::<Compact<2>, 8>,
        Some(_) if view_size > 4 => deepen_steps::<Spread<2, 4>, 16>,
        Some(_) if Group::count_views(groups) > 2 => deepen_steps::<Spread<4, 4>, 16>,
        Some(_) if turned.size.columns <= 4 => deepen_steps::<Spread<2, 3>, 8>,
        Some(_) => deepen_steps::<Spread<2, 4>, 8>,
    };
    search(&turned, guide, groups, deepening, &write)
}

fn deepen_steps<L: Layout<GROUPS>, const GROUPS: usize>(
    start: &Scramble,
    guide: &Guide,
    groups: &[Group],
    deepening: &mut Deepening<'_>,
    write: &dyn Fn(&[u8]) -> Vec<TileMove>,
) -> Result<(), Halt> {
    deepen(StepSpace::<L, GROUPS>::new(start, guide, groups), deepening, write)
}
