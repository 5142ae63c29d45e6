//! The slots of pieces in lanes, and which of them overlap.

use std::ops::Range;

use crate::{
    blocks::{
        model::{Model, Slot},
        movegen::Detail,
    },
    search::Bits,
    settings::Metric,
};

/// A key holds the slots of a few pieces as one number below this, to be looked up together.
const GROUP_SIZE: usize = 256;

/// The slots of each piece and how they meet, which decide how wide a key must be.
pub(in crate::blocks::movegen) struct LaneTable<S> {
    pub lanes: Vec<Range<usize>>,
    /// For each slot, those of other pieces that overlap it.
    pub conflicts: Vec<S>,
    /// Where pieces stop.
    pub stops: S,
    pub goal_mask: S,
    pub goal_count: u32,
    pub single_steps: bool,
    /// The pieces of each group, and the number of ways in which they can stand.
    pub groups: Vec<(Range<usize>, usize)>,
}

impl<S: Bits> LaneTable<S> {
    pub fn new(model: &Model, detail: Detail) -> Self {
        let lanes: Vec<_> =
            model.classes.iter().map(|class| class.slots.start as usize..class.slots.end as usize).collect();
        let slots = 0..model.positions.len();
        let mut on_cell = vec![S::ZERO; model.game.size.area()];
        for slot in slots.clone() {
            model.cells(slot as Slot).for_each(|cell| on_cell[cell] = on_cell[cell] | bit(slot));
        }
        let mut conflicts = Vec::with_capacity(slots.len());
        for lane in &lanes {
            let others = !S::from_bits(lane.clone());
            let overlaps = |slot| model.cells(slot as Slot).fold(S::ZERO, |set, cell| set | on_cell[cell]);
            conflicts.extend(lane.clone().map(|slot| overlaps(slot) & others));
        }
        let mut table = Self {
            lanes,
            conflicts,
            stops: S::from_bits(slots.clone()),
            goal_mask: S::from_bits(slots.filter(|&slot| model.positions[slot].in_goal)),
            goal_count: model.goal_slots.len() as u32,
            single_steps: model.game.metric == Metric::Step,
            groups: Vec::new(),
        };
        if detail == Detail::Needed && !table.single_steps {
            let start = S::from_bits(model.start.iter().map(|&slot| slot as usize));
            table.stops = table.stops & !table.needless() | table.goal_mask | start;
        }
        table.group();
        table
    }

    /// The slots beside one that is in nobody else's way. A slide may as well end on that neighbour.
    fn needless(&self) -> S {
        let is_within = |slot: usize, other: usize| self.conflicts[slot] & !self.conflicts[other] == S::ZERO;
        let pairs = self.lanes.iter().flat_map(|lane| lane.start + 1..lane.end);
        S::from_bits(pairs.filter_map(|slot| match is_within(slot - 1, slot) {
            true => Some(slot),
            false => is_within(slot, slot - 1).then_some(slot - 1),
        }))
    }

    pub fn stops_of(&self, piece: usize) -> impl Iterator<Item = usize> + Clone {
        self.lanes[piece].clone().filter(|&slot| self.stops & bit(slot) != S::ZERO)
    }

    fn group(&mut self) {
        for piece in 0..self.lanes.len() {
            let stops = self.stops_of(piece).count();
            match self.groups.last_mut().filter(|(_, ways)| ways * stops <= GROUP_SIZE) {
                Some((pieces, ways)) => (pieces.end, *ways) = (piece + 1, *ways * stops),
                None => self.groups.push((piece..piece + 1, stops)),
            }
        }
    }

    pub fn key_bits(&self) -> u32 {
        self.groups.iter().map(|(_, ways)| ways.next_power_of_two().ilog2()).sum()
    }
}

#[inline(always)]
pub(super) fn bit<S: Bits>(slot: usize) -> S {
    S::bit(slot as u32)
}
