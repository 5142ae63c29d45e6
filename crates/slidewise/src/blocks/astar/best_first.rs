//! A*, on a frontier that the greedy search uses too.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::tree::{Branch, Id, Tree};
use crate::{
    blocks::{
        BlockMove,
        heuristic::Estimate,
        meter::Meter,
        model::{Model, Slot},
        packed::{Batch, Key, Node, Space},
    },
    search::{Finding, Memory, Reservation, Stop},
};

/// Smaller ranks are expanded first.
type Rank = [u32; 2];

pub(in crate::blocks) struct Frontier<'a, K> {
    space: &'a dyn Space<K>,
    pub tree: Tree<'a, K>,
    pub open: BinaryHeap<Reverse<(Rank, Id)>>,
    held: Reservation,
    pub batch: Batch<K>,
    slots: Vec<Slot>,
}

impl<'a, K: Key> Frontier<'a, K> {
    pub fn new(model: &Model, space: &'a dyn Space<K>, rank: Rank, memory: &'a Memory) -> Result<Self, Stop> {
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
    pub fn expand(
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
pub(in crate::blocks) fn astar<K: Key>(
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
