//! Additive pattern databases for a puzzle in lanes.
//!
//! Each piece that lies across the target's way heads a pattern, which takes in the pieces that hem it in,
//! then those that hem them in, and so on. A table gives the moves that the pattern alone needs to get its
//! head out of the way. No piece is in two patterns, so the tables add up.

use std::collections::VecDeque;

use crate::{
    blocks::{
        BlockGame, BlockGoal,
        bfs::by_distance,
        meter::WorkMeter,
        model::{Model, Slot},
        movegen::{AnySpace, Detail, with_space},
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
        let mut distances = List::filled(size, 0, &meter.budget.memory)?;
        let pieces: Vec<_> = classes.iter().map(|&class| model.classes[class].pieces[0]).collect();
        let game = BlockGame { goal: BlockGoal::Nothing, ..model.game.with_only(&pieces) };
        let mut part = Model::new(&game);
        let head =
            part.classes.iter().filter(|class| class.pieces[0] == 0).flat_map(|class| class.slots.clone());
        part.set_goal_slots(head.filter(|&slot| part.cells(slot).all(|cell| cell != crossing)).collect());
        // With less in their way, the pieces may reach slots that the whole puzzle does not have.
        let term = |slot| {
            let (position, piece) = (part.position(slot), part.classes[part.position(slot).class].pieces[0]);
            let (first, weight) = digits[piece];
            Some((model.slot_at(classes[piece], position.corner)? - first) as usize * weight)
        };
        let (terms, mut slots): (Vec<_>, _) =
            ((0..part.positions.len() as Slot).map(term).collect(), Vec::new());
        with_space!(&AnySpace::new(&part, Detail::Every, &meter.budget.memory)?, space => {
            let layers = by_distance(space, (space.pack(&part.start), 8 * size as u64), &mut Vec::new(), meter)?;
            for (distance, layer) in layers.iter().flatten().enumerate() {
                for key in layer.keys() {
                    space.unpack(key, &mut slots);
                    if let Some(index) = slots.iter().map(|&slot| terms[slot as usize]).sum::<Option<usize>>() {
                        distances[index] = distance.min(u8::MAX.into()) as u8;
                    }
                }
            }
        });
        Ok(Self { classes, crossing, digits, distances })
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
    let mut holders = vec![None; way.len()];
    for (class, &slot) in model.start.iter().enumerate() {
        model.cells(slot).for_each(|cell| holders[cell] = Some(class));
    }
    let crossings = (0..way.len()).filter(|&cell| way[cell]).filter_map(|cell| Some((holders[cell]?, cell)));
    let heads: Vec<_> = crossings.filter(|&(class, _)| model.axis(class) != model.axis(target)).collect();
    let mut is_taken = vec![false; model.classes.len()];
    heads.iter().map(|head| head.0).chain([target]).for_each(|class| is_taken[class] = true);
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
