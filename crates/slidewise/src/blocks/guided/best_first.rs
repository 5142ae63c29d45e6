//! Best-first search: A* for a shortest solution, and a greedy search by novelty for any solution.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    estimate::Estimate,
    tree::{Branch, Id, Tree},
};
use crate::{
    blocks::{
        BlockMove,
        meter::Meter,
        model::{Model, Slot},
        packed::{Batch, Bits, Node, Space},
    },
    puzzle::{Metric, Movement},
    search::{Finding, List, Memory, Reservation, Stop},
};

/// Smaller ranks are expanded first.
type Rank = [u32; 2];

struct Frontier<'a, K> {
    space: &'a dyn Space<K>,
    tree: Tree<'a, K>,
    open: BinaryHeap<Reverse<(Rank, Id)>>,
    held: Reservation,
    batch: Batch<K>,
    slots: Vec<Slot>,
}

impl<'a, K: Bits> Frontier<'a, K> {
    fn new(model: &Model, space: &'a dyn Space<K>, rank: Rank, memory: &'a Memory) -> Result<Self, Stop> {
        Ok(Self {
            space,
            tree: Tree::new(space.pack(&model.start), memory)?,
            open: BinaryHeap::from([Reverse((rank, 0))]),
            held: memory.reserve(0)?,
            batch: Batch::new(space, memory)?,
            slots: Vec::new(),
        })
    }

    /// Opens each child that is new or now nearer the start, if `rank` gives it one for its slots and depth.
    fn expand(
        &mut self,
        parent: Id,
        meter: &mut Meter,
        rank: &mut dyn FnMut(&[Slot], u32) -> Option<Rank>,
    ) -> Result<usize, Stop> {
        let Branch { key, depth, .. } = self.tree.branches[parent as usize];
        self.space.expand(&[Node::root(key)], &mut self.batch);
        let children = self.batch.children();
        if self.open.len() + children.len() > self.open.capacity() {
            let more = self.open.capacity() / 2 + children.len();
            self.held.grow(more * size_of::<(Rank, Id)>())?;
            self.open
                .try_reserve_exact(self.open.capacity() - self.open.len() + more)
                .map_err(|_| Stop::Memory)?;
        }
        for child in children {
            meter.spend(0, 4)?;
            let branch = Branch { key: child.key, parent, depth: depth + 1 };
            let known = self.tree.find(branch.key);
            if known.is_some_and(|id| self.tree.branches[id as usize].depth <= branch.depth) {
                continue;
            }
            known.inspect(|&id| self.tree.branches[id as usize] = branch);
            self.space.unpack(branch.key, &mut self.slots);
            if let Some(rank) = rank(&self.slots, branch.depth) {
                self.open.push(Reverse((rank, known.map_or_else(|| self.tree.add(branch), Ok)?)));
            }
        }
        meter.spend(1, 0).map(|()| children.len())
    }
}

/// A*, for at most `work` children.
pub(in crate::blocks) fn shortest<K: Bits>(
    model: &Model,
    space: &dyn Space<K>,
    estimate: &Estimate,
    mut work: u64,
    max_moves: usize,
    meter: &mut Meter,
) -> Result<Finding<BlockMove>, Stop> {
    let first = estimate.of(&model.start);
    let mut frontier = Frontier::new(model, space, [first, first], &meter.budget.memory)?;
    let mut is_cut = false;
    while let Some(Reverse(([bound, left], id))) = frontier.open.pop() {
        let Branch { key, depth, .. } = frontier.tree.branches[id as usize];
        if depth + left != bound {
            continue;
        }
        meter.raise(bound as usize);
        if work == 0 || bound as usize > max_moves {
            return Ok(Finding::Bound(bound as usize));
        }
        if space.is_goal(key) {
            return Ok(Finding::Shortest(space.moves_along(model, &frontier.tree.chain(id))));
        }
        let children = frontier.expand(id, meter, &mut |slots, depth| {
            let left = estimate.of(slots);
            let is_short = (depth + left) as usize <= max_moves;
            is_cut |= !is_short;
            is_short.then_some([depth + left, left])
        })?;
        work = work.saturating_sub(children as u64 + 1);
    }
    Ok(if is_cut { Finding::Bound(max_moves + 1) } else { Finding::Exhausted })
}

/// Remembers which slots, and which pairs of slots, have been held at each estimated distance.
struct Novelty(List<u64>);

impl Novelty {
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
/// The estimate alone would stall in the first tight corner, so positions that show something new go first.
pub(super) fn any<K: Bits>(
    model: &Model,
    space: &dyn Space<K>,
    mut work: usize,
    max_moves: usize,
    meter: &mut Meter,
) -> Result<Option<Vec<K>>, Stop> {
    let memory = &meter.budget.memory;
    let (estimate, bound) = (Estimate::new(model, Metric::Step), Estimate::new(model, model.game.metric));
    let mut frontier = Frontier::new(model, space, [0, 0], memory)?;
    // Among thousands of moves, single steps get further in the time, and are joined up afterwards.
    let is_roomy = model.game.movement == Movement::Free && space.most_moves() > 1000;
    frontier.batch.is_stepping = is_roomy && max_moves == usize::MAX;
    let mut novelty = Novelty(List::filled(1 << (Novelty::BITS - 6), 0, memory)?);
    let mut before = Vec::new();
    while let Some(Reverse((_, id))) = frontier.open.pop().filter(|_| work > 0) {
        let key = frontier.tree.branches[id as usize].key;
        if space.is_goal(key) {
            return Ok(Some(frontier.tree.chain(id)));
        }
        space.unpack(key, &mut before);
        let children = frontier.expand(id, meter, &mut |slots, depth| {
            if max_moves < usize::MAX && (depth + bound.of(slots)) as usize > max_moves {
                return None;
            }
            let left = estimate.of(slots).min(1 << 20);
            let moved = slots.iter().find(|slot| before.binary_search(slot).is_err());
            let novelty = moved.filter(|_| left > 0).map_or(0, |&moved| novelty.of(left, moved, slots));
            Some([novelty << 24 | left, depth])
        })?;
        work = work.saturating_sub(children);
    }
    Ok(None)
}
