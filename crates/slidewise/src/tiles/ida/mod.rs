//! Shortest solutions for distinct tiles, by IDA*.

mod iteration;
mod meter;
mod plain;
mod slides;
mod space;
mod steps;
#[cfg(test)]
mod tests;

use self::{
    iteration::{Forecast, Iteration, SolutionPrefix},
    meter::{Halt, NodeMeter},
    plain::{Crossings, LinearConflicts},
    slides::SlideSpace,
    space::{DepthRule, IdaSpace},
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

/// What carries over when a search starts again on better tables.
struct Deepening<'a> {
    pub incumbent: Incumbent<'a, TileMove>,
    pub meter: NodeMeter<'a>,
    pub forecast: Forecast,
}

/// Runs an iteration for each length that a solution could have. `write` turns a solution's move numbers into moves.
fn deepen<S: IdaSpace>(
    mut space: S,
    Deepening { incumbent, meter, forecast }: &mut Deepening<'_>,
    write: &dyn Fn(&[u8]) -> Vec<TileMove>,
) -> Result<(), Halt> {
    incumbent.raise(space.lower_bound());
    while let Some(limit) = incumbent.limit() {
        let length = incumbent.lower_bound();
        space.adapt(length, forecast.nodes);
        let roots = space.roots(length);
        if !roots.is_empty() {
            let mut iteration = Iteration::new(&space, length, *meter, forecast, length + 2 <= limit);
            let ended = iteration.run(roots);
            let (found, profile) = iteration.results();
            if let Some(found) = found {
                incumbent.offer(write(&retrace(&space, found)));
            }
            ended?;
            *forecast = forecast.after(profile);
        }
        incumbent.raise(length + 1);
    }
    Ok(())
}

/// A prefix holds only a solution's first moves. This replays them and searches on from there for the
/// next, which takes next to no time, and spares every node the room for a whole solution.
fn retrace<S: IdaSpace>(space: &S, mut found: SolutionPrefix) -> Vec<u8> {
    let bits = space.automaton().alphabet.bits();
    let (mut letters, mut nodes) = (Vec::new(), space.roots(found.length));
    let (mut scratch, mut children) = (bytemuck::zeroed_box(), Vec::new());
    loop {
        let known = letters.len();
        let moves = (found.length - usize::from(found.last.is_some()) - known).min(64 / bits);
        letters.extend((0..moves).map(|index| (found.prefix >> (bits * index)) as u8 % (1 << bits)));
        if letters.len() + usize::from(found.last.is_some()) == found.length {
            letters.extend(found.last);
            return letters;
        }
        let rules = vec![DepthRule { weight: 1, ..DepthRule::default() }; letters.len()];
        for &letter in &letters[known..] {
            let prefix = S::path(&nodes[0]).prefix + u64::from(letter);
            space.expand(&nodes, &rules, &mut scratch, &mut children);
            nodes = children.drain(..).filter(|child| S::path(child).prefix == prefix).collect();
        }
        found = Iteration::complete(space, found.length, nodes.clone());
    }
}
