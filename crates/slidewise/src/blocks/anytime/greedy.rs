//! Greedy best-first search by novelty: the way through roomy boards.

use std::cmp::Reverse;

use crate::{
    blocks::{
        astar::{Frontier, chain_to},
        heuristic::BlockHeuristic,
        meter::WorkMeter,
        model::{Model, Slot},
        movegen::{Key, StateSpace},
    },
    search::{List, Stop},
    settings::{Metric, Movement},
};

/// Remembers which slots, and which pairs of slots, have been held at each heuristic value.
struct Novelty(List<u64>);

impl Novelty {
    /// A hash picks one bit of 2 MB. A clash only makes a new feature look old.
    const BITS: u32 = 24;

    fn is_new(&mut self, left: u32, slot: Slot, other: Slot) -> bool {
        let feature = u64::from(left) << 40 | u64::from(slot.min(other)) << 20 | u64::from(slot.max(other));
        let index = (feature.hash() >> (64 - Self::BITS)) as usize;
        let (word, bit) = (&mut self.0[index / 64], 1 << (index % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }

    /// 0 if the moved piece is in a new slot, 1 if it is in a new pair, and else 2.
    fn of(&mut self, left: u32, moved: Slot, slots: &[Slot]) -> u32 {
        let alone = self.is_new(left, moved, moved);
        let paired = slots.iter().fold(false, |any, &other| any | self.is_new(left, moved, other));
        if alone { 0 } else { 2 - u32::from(paired) }
    }
}

/// A chain from the start to the goal within `max_moves`, if one turns up among `work` children.
///
/// The heuristic alone would stall in the first tight corner, so positions that show something new go first.
pub(super) fn greedy<K: Key>(
    model: &Model,
    space: &dyn StateSpace<K>,
    mut work: usize,
    max_moves: usize,
    meter: &mut WorkMeter,
) -> Result<Option<Vec<K>>, Stop> {
    let memory = &meter.budget.memory;
    let (heuristic, bound) =
        (BlockHeuristic::new(model, Metric::Step), BlockHeuristic::new(model, model.game.metric));
    let mut frontier = Frontier::new(model, space, [0, 0], memory)?;
    // Among thousands of moves, single steps get further in the time, and are joined up afterwards.
    let is_roomy = model.game.movement == Movement::Free && space.most_moves() > 1000;
    frontier.batch.is_stepping = is_roomy && max_moves == usize::MAX;
    let mut novelty = Novelty(List::filled(1 << (Novelty::BITS - 6), 0, memory)?);
    let mut before = Vec::new();
    while let Some(Reverse((_, id))) = frontier.open.pop().filter(|_| work > 0) {
        let key = *frontier.tree.get(id).0;
        if space.is_goal(key) {
            return Ok(Some(chain_to(&frontier.tree, id)));
        }
        space.unpack(key, &mut before);
        let children = frontier.expand(id, meter, &mut |slots, depth| {
            if max_moves < usize::MAX && (depth + bound.of(slots)) as usize > max_moves {
                return None;
            }
            let left = heuristic.of(slots).min(1 << 20);
            let moved = slots.iter().find(|slot| before.binary_search(slot).is_err());
            let novelty = moved.filter(|_| left > 0).map_or(0, |&moved| novelty.of(left, moved, slots));
            Some([novelty << 24 | left, depth])
        })?;
        work = work.saturating_sub(children);
    }
    Ok(None)
}
