//! Additive pattern databases for a puzzle in lanes.
//!
//! Each piece that lies across the target's way heads a pattern, which takes in the pieces that hem it in,
//! then those that hem them in, and so on. A table gives the moves that the pattern alone needs to get its
//! head out of the way. No piece is in two patterns, so the tables add up.

use std::collections::VecDeque;

use crate::{
    blocks::{
        Goal,
        bfs::by_distance,
        meter::WorkMeter,
        model::{Model, Slot},
        movegen::{AnySpace, Detail, Key, StateSpace, with_space},
    },
    search::{List, Stop},
};

pub(super) struct LanePdb {
    /// Each is one piece. The head comes first.
    pub classes: Vec<usize>,
    /// The cell that the head must leave.
    pub crossing: usize,
    /// For each class, its first slot and the weight of its slot in an index.
    digits: Vec<(Slot, usize)>,
    distances: List<u8>,
}

impl LanePdb {
    pub fn distance(&self, slots: &[Slot]) -> u32 {
        let digits = self.classes.iter().zip(&self.digits);
        let index = digits.map(|(&class, &(first, weight))| (slots[class] - first) as usize * weight);
        self.distances[index.sum::<usize>()].into()
    }

    fn new(model: &Model, classes: Vec<usize>, crossing: usize, meter: &mut WorkMeter) -> Result<Self, Stop> {
        let (mut digits, mut size) = (Vec::new(), 1);
        for slots in classes.iter().map(|&class| &model.classes[class].slots) {
            digits.push((slots.start, size));
            size *= slots.len();
        }
        let mut pdb =
            Self { classes, crossing, digits, distances: List::filled(size, 0, &meter.budget.memory)? };
        let mut game = model.game.clone();
        game.goal = Goal::Nothing;
        let game = game
            .with_only(&pdb.classes.iter().map(|&class| model.classes[class].pieces[0]).collect::<Vec<_>>());
        let mut part = Model::new(&game);
        let head =
            part.classes.iter().filter(|class| class.pieces[0] == 0).flat_map(|class| class.slots.clone());
        part.set_goal_slots(head.filter(|&slot| part.cells(slot).all(|cell| cell != crossing)).collect());
        let any_space = AnySpace::new(&part, Detail::Every, &meter.budget.memory)?;
        with_space!(&any_space, space => pdb.fill(model, &part, space, meter))?;
        Ok(pdb)
    }

    fn fill<K: Key>(
        &mut self,
        model: &Model,
        part: &Model,
        space: &dyn StateSpace<K>,
        meter: &mut WorkMeter,
    ) -> Result<(), Stop> {
        // With less in their way, the pieces may reach slots that the whole puzzle does not have.
        let term = |slot| {
            let (position, piece) = (part.position(slot), part.classes[part.position(slot).class].pieces[0]);
            let (first, weight) = self.digits[piece];
            Some((model.slot_at(self.classes[piece], position.corner)? - first) as usize * weight)
        };
        let terms: Vec<_> = (0..part.positions.len() as Slot).map(term).collect();
        let extent = (space.pack(&part.start), 8 * self.distances.len() as u64);
        let mut slots = Vec::new();
        for (distance, layer) in
            by_distance(space, extent, &mut Vec::new(), meter)?.iter().flatten().enumerate()
        {
            for key in layer.keys() {
                space.unpack(key, &mut slots);
                if let Some(index) = slots.iter().map(|&slot| terms[slot as usize]).sum::<Option<usize>>() {
                    self.distances[index] = distance.min(u8::MAX.into()) as u8;
                }
            }
        }
        Ok(())
    }
}

/// Patterns for the pieces across the way of the one class that has a goal, with about `entries` in all.
pub(super) fn pdbs(
    model: &Model,
    target: usize,
    way: &[bool],
    entries: usize,
    meter: &mut WorkMeter,
) -> Result<Vec<LanePdb>, Stop> {
    let axis = |class: usize| model.game.pieces[model.classes[class].pieces[0]].axis;
    let mut holders = vec![None; way.len()];
    model
        .start
        .iter()
        .enumerate()
        .for_each(|(class, &slot)| model.cells(slot).for_each(|cell| holders[cell] = Some(class)));
    let crossings = (0..way.len()).filter(|&cell| way[cell]).filter_map(|cell| Some((holders[cell]?, cell)));
    let heads: Vec<_> = crossings.filter(|&(class, _)| axis(class) != axis(target)).collect();
    let mut is_taken: Vec<_> = (0..model.classes.len())
        .map(|class| class == target || heads.iter().any(|head| head.0 == class))
        .collect();
    let mut groups: Vec<_> = heads.iter().map(|&(class, _)| vec![class]).collect();
    let mut open: VecDeque<_> = heads.iter().map(|head| head.0).enumerate().collect();
    // Each piece in turn takes in the nearest that is in its lane.
    while let Some((group, class)) = open.pop_front() {
        let size: usize = groups[group].iter().map(|&class| model.classes[class].slots.len()).product();
        let fits = |other: usize| {
            !is_taken[other] && size * model.classes[other].slots.len() <= entries / heads.len()
        };
        let met = model.classes[class].slots.clone().flat_map(|slot| {
            let (holders, distance) = (&holders, slot.abs_diff(model.start[class]));
            model.cells(slot).filter_map(move |cell| Some((distance, holders[cell]?)))
        });
        if let Some((_, other)) = met.filter(|&(_, other)| fits(other)).min() {
            is_taken[other] = true;
            groups[group].push(other);
            open.extend([(group, class), (group, other)]);
        }
    }
    let grown = groups.into_iter().zip(heads).filter(|(classes, _)| classes.len() > 1);
    grown.map(|(classes, (_, crossing))| LanePdb::new(model, classes, crossing, meter)).collect()
}
