//! Lists every Rush Hour puzzle of a size, as Michael Fogleman defines them: the hardest position of each
//! cluster, if it needs all its pieces.

mod clusters;
mod layout;
mod layouts;
mod minimal;
#[cfg(test)]
mod tests;
mod tree;

use std::{
    ops::ControlFlow,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use self::{
    clusters::{ClusterSearch, Entry},
    layouts::Layouts,
};
use super::{mutate::other_labels, spec::Spec};
use crate::{
    blocks::{BlockGame, GoalSpec, Setup, Square, movegen::Wide},
    grid::Size,
    search::{Bits, Budget, Interval, Order, Progress, Shortfall, Stop, lock, stream_on_threads},
    settings::{Metric, Movement, Side},
};

/// The cells of a board then fit in 64 bits, and a slot's place in its lane in three.
const LONGEST_SIDE: usize = 7;
const MOST_WALLS: usize = 8;

/// Hands over each puzzle with its length and the size of its cluster, in an order that threads do not change.
pub(crate) fn catalogue(
    order: &Order,
    budget: &Budget,
    deliver: &mut dyn FnMut(BlockGame, usize, usize) -> ControlFlow<()>,
) -> Result<(), Shortfall> {
    let spec = spec_of(order).map_err(Shortfall::Refused)?;
    let layouts = Layouts::new(spec.size, spec.walls);
    let (units, idle, is_over) = (layouts.units(order.shard), Mutex::new(Vec::new()), AtomicBool::new(false));
    // A unit of 7x7 can take minutes, which nobody should wait for once the reader has left.
    let go_on = || if is_over.load(Relaxed) { Err(Stop::Cancelled) } else { budget.check() };
    let list_unit = |unit| {
        let taken = lock(&idle).pop();
        let mut lister = taken.map_or_else(|| Lister::new(budget), Ok)?;
        let (mut entries, mut visited) = (Vec::new(), 0_u64);
        go_on()?;
        layouts.for_each(unit, &budget.memory, &mut |pieces, seeds| {
            visited += 1;
            if visited.is_multiple_of(64) {
                go_on()?;
            }
            lister.list(pieces, seeds, &spec, &mut entries, budget)
        })?;
        lock(&idle).push(lister);
        Ok(entries)
    };
    let (mut done, mut listed, mut ending) = (0_u64, 0, Ok(()));
    stream_on_threads(budget.threads, units.clone(), list_unit, |found: Result<Vec<Entry>, Stop>| {
        let flow = match found {
            Ok(entries) => {
                (done, listed) = (done + 1, listed + entries.len());
                entries
                    .iter()
                    .try_for_each(|entry| deliver(game_of(entry, spec.size), entry.length, entry.states))
            }
            Err(stop) => {
                ending = Err(stop);
                ControlFlow::Break(())
            }
        };
        is_over.store(flow.is_break(), Relaxed);
        budget.report_now_and_then(|| Progress::Working {
            task: format!("listing the {} puzzles: {listed} so far", spec.size),
            done: done as f64 / (units.end - units.start) as f64,
        });
        flow
    });
    Ok(ending?)
}

fn spec_of(order: &Order) -> Result<Spec, String> {
    let spec =
        Spec { length: order.length.unwrap_or(Interval::new(1, usize::MAX)), ..Spec::new(order, None)? };
    if (spec.movement, spec.metric) != (Movement::Lanes, Metric::Slide) {
        Err("all puzzles can be listed only in lanes, counted in slides".into())
    } else if spec.size.rows.max(spec.size.columns) > LONGEST_SIDE {
        Err(format!(
            "all puzzles can be listed only up to {LONGEST_SIDE}x{LONGEST_SIDE}, not for {}",
            spec.size
        ))
    } else if spec.walls.most > MOST_WALLS {
        Err(format!("all puzzles can be listed only with up to {MOST_WALLS} walls"))
    } else {
        Ok(spec)
    }
}

/// A search for positions of one word, of two and of three.
struct Lister {
    one: ClusterSearch<u64>,
    two: ClusterSearch<u128>,
    three: ClusterSearch<Wide<3>>,
}

impl Lister {
    fn new(budget: &Budget) -> Result<Box<Self>, Stop> {
        let memory = &budget.memory;
        Ok(Box::new(Self {
            one: ClusterSearch::new(memory)?,
            two: ClusterSearch::new(memory)?,
            three: ClusterSearch::new(memory)?,
        }))
    }

    fn list(
        &mut self,
        pieces: &[&[u64]],
        seeds: &mut dyn Iterator<Item = u128>,
        spec: &Spec,
        entries: &mut Vec<Entry>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let cars = pieces.iter().filter(|slots| slots[0].count() > 1).count();
        match pieces.iter().map(|slots| slots.len()).sum::<usize>() {
            _ if !spec.pieces.contains(cars) => Ok(()),
            ..=64 => clusters::list(&mut self.one, pieces, seeds, spec.length, entries, budget),
            65..=128 => clusters::list(&mut self.two, pieces, seeds, spec.length, entries, budget),
            _ => clusters::list(&mut self.three, pieces, seeds, spec.length, entries, budget),
        }
    }
}

fn game_of(entry: &Entry, size: Size) -> BlockGame {
    let (mut board, mut labels) = (vec![Square::Empty; size.area()], other_labels());
    for cell in 0..size.area() as u32 {
        let Some(piece) = entry.pieces.iter().position(|cover| cover.lowest() == cell) else { continue };
        let square = match (piece, entry.pieces[piece].count()) {
            (0, _) => Square::Piece("A".into()),
            (_, 1) => Square::Wall,
            _ => Square::Piece(labels.next().unwrap_or_default()),
        };
        entry.pieces[piece].indices().for_each(|cell| board[cell as usize] = square.clone());
    }
    let (goal_spec, fixed, axes) =
        (GoalSpec::Exit { target: "A".into(), side: Side::Right }, Vec::new(), Default::default());
    let setup =
        Setup { size, board, goal_spec, movement: Movement::Lanes, metric: Metric::Slide, fixed, axes };
    BlockGame::new(setup).expect("a listed board is valid")
}
