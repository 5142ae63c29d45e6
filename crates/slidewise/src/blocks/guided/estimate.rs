//! A lower bound on the moves left: the distances of the goal's pieces on an empty board, and those that
//! other pieces must go to clear their way.

use std::{collections::VecDeque, ops::Range};

use crate::{
    blocks::model::{Model, Slot},
    grid::Direction,
    puzzle::{Metric, Movement},
};

const NEVER: u16 = u16::MAX;

/// The distance to one want from each slot of one class.
struct Approach {
    /// Where the class is in a position.
    pieces: Range<usize>,
    first: Slot,
    distances: Vec<u16>,
}

pub(in crate::blocks) struct Estimate {
    /// For each want, the classes that could meet it.
    approaches: Vec<Vec<Approach>>,
    /// For each slot, the moves that take its piece out of the way. If one piece goes along a lane to
    /// the goal, there is a table for each of its slots.
    clearances: Vec<Vec<u16>>,
}

impl Estimate {
    pub fn new(model: &Model, metric: Metric) -> Self {
        let mut serves = vec![false; model.classes.len()];
        let mut approaches = Vec::new();
        for want in &model.wants {
            let by_class = want.chunk_by(|&a, &b| model.stand(a).class == model.stand(b).class).map(|ends| {
                let index = model.stand(ends[0]).class;
                let class = &model.classes[index];
                serves[index] = true;
                let distances = distances(model, index, metric, |slot| ends.contains(&slot));
                Approach {
                    pieces: class.first..class.first + class.pieces.len(),
                    first: class.slots.start,
                    distances,
                }
            });
            approaches.push(by_class.collect::<Vec<_>>());
        }
        // The cells that the goal covers for certain, and those that a piece in a lane passes on its way.
        let certain: Vec<_> = model.wants.iter().filter(|want| want.len() == 1).map(|want| want[0]).collect();
        let axis = |class: usize| model.game.pieces[model.classes[class].pieces[0]].axis;
        let clearance = |way: Range<Slot>| {
            let cells = |slots: &mut dyn Iterator<Item = Slot>| {
                let mut covered = vec![false; model.game.size.area()];
                slots.flat_map(|slot| model.cells(slot)).for_each(|cell| covered[cell] = true);
                covered
            };
            let (ends, passed) = (cells(&mut certain.iter().copied()), cells(&mut way.clone()));
            let of_class = |class: usize| {
                let crosses = !way.is_empty() && axis(class) != axis(model.stand(way.start).class);
                let needed = if crosses { &passed } else { &ends };
                distances(model, class, metric, |slot| {
                    serves[class] || !model.cells(slot).any(|cell| needed[cell])
                })
            };
            (0..model.classes.len()).flat_map(of_class).collect()
        };
        let clearances = match certain[..] {
            [end] if model.wants.len() == 1 && model.game.movement == Movement::Lanes => {
                let slots = model.classes[model.stand(end).class].slots.clone();
                slots.map(|slot| clearance(slot.min(end)..slot.max(end) + 1)).collect()
            }
            _ => vec![clearance(0..0)],
        };
        Self { approaches, clearances }
    }

    pub fn of(&self, slots: &[Slot]) -> u32 {
        let nearest = |approach: &Approach| {
            slots[approach.pieces.clone()]
                .iter()
                .map(|slot| approach.distances[(slot - approach.first) as usize])
                .min()
        };
        let distances =
            self.approaches.iter().map(|want| want.iter().filter_map(nearest).min().unwrap_or(NEVER));
        let table = match self.clearances.len() {
            1 => 0,
            _ => slots[self.approaches[0][0].pieces.start] - self.approaches[0][0].first,
        };
        let clearances = slots.iter().map(|&slot| self.clearances[table as usize][slot as usize]);
        distances.chain(clearances).map(u32::from).sum()
    }
}

/// The moves from each slot of a class to the nearest end, with no other piece about.
fn distances(model: &Model, class: usize, metric: Metric, is_end: impl Fn(Slot) -> bool) -> Vec<u16> {
    let slots = model.classes[class].slots.clone();
    let mut distances: Vec<_> = slots.clone().map(|slot| if is_end(slot) { 0 } else { NEVER }).collect();
    let mut open: VecDeque<_> =
        slots.clone().filter(|slot| distances[(slot - slots.start) as usize] == 0).collect();
    if metric == Metric::Piece || open.len() == distances.len() {
        return distances.into_iter().map(|distance| distance.min(1)).collect();
    }
    let longest = if metric == Metric::Step { 1 } else { usize::MAX };
    while let Some(slot) = open.pop_front() {
        let distance = distances[(slot - slots.start) as usize] + 1;
        for direction in Direction::ALL {
            let step = |&slot: &Slot| {
                model.slot_at(class, model.game.size.step(model.stand(slot).corner, direction)?)
            };
            for next in std::iter::successors(step(&slot), step).take(longest) {
                if distances[(next - slots.start) as usize] == NEVER {
                    distances[(next - slots.start) as usize] = distance;
                    open.push_back(next);
                }
            }
        }
    }
    distances
}
