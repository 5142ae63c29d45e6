//! Shortest solutions for distinct tiles, by IDA*.

mod deepen;
mod heuristic;
mod iteration;
mod meter;
mod move_mask;
mod plain;
mod slides;
mod space;
mod steps;
#[cfg(test)]
mod tests;

use self::{
    deepen::{Deepening, deepen},
    heuristic::{Crossings, LinearConflicts},
    iteration::Forecast,
    meter::{Halt, NodeMeter},
    slides::SlideSpace,
    steps::{Packed, PdbForm, StepSpace, Unpacked},
};
use super::{
    Scramble, Tables, TileMove,
    pdb::{Databases, PdbHeuristic, Symmetry, TableShape, TileGroup},
};
use crate::{
    search::{Budget, Incumbent, Outcome},
    settings::Metric,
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
    let policy = TableShape::of(start.size, start.blank_home(), metric)
        .map(|(shape, symmetry)| (tables.policy(shape), symmetry));
    let (incumbent, meter) = (Incumbent::new(1, max_moves), NodeMeter { budget, policy: None });
    let mut ida = Deepening { incumbent, meter, forecast: Forecast::default() };
    let stop = loop {
        let mut pdbs = None;
        if let Some((policy, symmetry)) = &policy {
            policy.upgrade_if_due(budget);
            let (heuristic, level) = policy.heuristic();
            ida.meter.policy = Some((policy, level));
            pdbs = heuristic.zip(Some(*symmetry));
        }
        let result = match (pdbs, metric) {
            (Some((heuristic, symmetry)), _) => search_with_pdbs(start, &heuristic, symmetry, &mut ida),
            (None, Metric::Slide) => plain::search::<Crossings>(start, &ida.incumbent, ida.meter),
            (None, _) => plain::search::<LinearConflicts>(start, &ida.incumbent, ida.meter),
        };
        match result {
            Ok(()) => break None,
            Err(Halt::Stop(stop)) => break Some(stop),
            Err(Halt::Upgrade) => {}
        }
    };
    ida.incumbent.into_outcome(stop)
}

/// Searches the board as the tables see it: turned by `symmetry`.
fn search_with_pdbs(
    start: &Scramble,
    heuristic: &PdbHeuristic,
    symmetry: Symmetry,
    ida: &mut Deepening<'_>,
) -> Result<(), Halt> {
    let mut turned =
        Scramble { size: symmetry.size(), homes: start.homes.clone(), blank: symmetry.cell(start.blank) };
    for (cell, &home) in start.homes.iter().enumerate() {
        turned.homes[symmetry.cell(cell)] = symmetry.cell(home as usize) as u32;
    }
    let automaton = &heuristic.automaton;
    let write = |letters: &[u8]| {
        let cell = |index| start.size.cell(symmetry.inverse().cell(index));
        let mut blank = turned.blank;
        let next = |&letter: &u8| {
            let target = automaton.alphabet.target(blank, letter.into()).expect("the search made this move");
            TileMove::taking_blank(cell(std::mem::replace(&mut blank, target)), cell(target))
        };
        letters.iter().map(next).collect()
    };
    let groups = match &heuristic.databases {
        Databases::Colourings(views) => {
            return deepen(SlideSpace::new(&turned, heuristic, views), ida, &write);
        }
        Databases::Groups(groups) => groups,
    };
    // A node has room for a fixed number of groups, and loops of a fixed length are unrolled. On packed
    // tables, more than two views cost as much time as they save.
    let view_size = groups.iter().filter(|group| group.views.contains(&0)).count();
    let search = match groups[0].unpacked {
        None => deepen_steps::<Packed<2>, 8>,
        Some(_) if view_size > 4 => deepen_steps::<Unpacked<2, 4>, 16>,
        Some(_) if TileGroup::count_views(groups) > 2 => deepen_steps::<Unpacked<4, 4>, 16>,
        Some(_) if turned.size.columns <= 4 => deepen_steps::<Unpacked<2, 3>, 8>,
        Some(_) => deepen_steps::<Unpacked<2, 4>, 8>,
    };
    search(&turned, heuristic, groups, ida, &write)
}

fn deepen_steps<L: PdbForm<GROUPS>, const GROUPS: usize>(
    start: &Scramble,
    heuristic: &PdbHeuristic,
    groups: &[TileGroup],
    ida: &mut Deepening<'_>,
    write: &dyn Fn(&[u8]) -> Vec<TileMove>,
) -> Result<(), Halt> {
    deepen(StepSpace::<L, GROUPS>::new(start, heuristic, groups), ida, write)
}
