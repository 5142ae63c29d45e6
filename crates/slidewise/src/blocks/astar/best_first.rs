//! A*, on a frontier that the greedy search uses too.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::tree::{NodeId, SearchTree, TreeNode};
use crate::{
    blocks::{
        BlockMove,
        heuristic::BlockHeuristic,
        meter::WorkMeter,
        model::{Model, Slot},
        movegen::{Batch, Key, KeyNode, StateSpace},
    },
    search::{Memory, Reservation, SearchResult, Stop},
};

/// Smaller ranks are expanded first.
type Rank = [u32; 2];

pub(in crate::blocks) struct Frontier<'a, K> {
    space: &'a dyn StateSpace<K>,
    pub tree: SearchTree<'a, K>,
    pub open: BinaryHeap<Reverse<(Rank, NodeId)>>,
    held: Reservation,
    pub batch: Batch<K>,
    slots: Vec<Slot>,
}

impl<'a, K: Key> Frontier<'a, K> {
    pub fn new(
        model: &Model,
        space: &'a dyn StateSpace<K>,
        rank: Rank,
        memory: &'a Memory,
    ) -> Result<Self, Stop> {
        Ok(Self {
            space,
            tree: SearchTree::new(space.pack(&model.start), memory)?,
            open: BinaryHeap::from([Reverse((rank, 0))]),
            held: memory.reserve(0)?,
            batch: Batch::new(space, memory)?,
            slots: Vec::new(),
        })
    }

    /// Opens each child that is new or now nearer the start, if `rank` gives it one for its slots and depth.
    pub fn expand(
        &mut self,
        parent: NodeId,
        meter: &mut WorkMeter,
        rank: &mut dyn FnMut(&[Slot], u32) -> Option<Rank>,
    ) -> Result<usize, Stop> {
        let TreeNode { key, depth, .. } = self.tree.nodes[parent as usize];
        self.space.expand(&[KeyNode::root(key)], &mut self.batch);
        let children = self.batch.children();
        if self.open.len() + children.len() > self.open.capacity() {
            let more = self.open.capacity() / 2 + children.len();
            self.held.grow(more * size_of::<(Rank, NodeId)>())?;
            self.open
                .try_reserve_exact(self.open.capacity() - self.open.len() + more)
                .map_err(|_| Stop::Memory)?;
        }
        for child in children {
            meter.spend(0, 4)?;
            let node = TreeNode { key: child.key, parent, depth: depth + 1 };
            let known = self.tree.find(node.key);
            if known.is_some_and(|id| self.tree.nodes[id as usize].depth <= node.depth) {
                continue;
            }
            known.inspect(|&id| self.tree.nodes[id as usize] = node);
            self.space.unpack(node.key, &mut self.slots);
            if let Some(rank) = rank(&self.slots, node.depth) {
                self.open.push(Reverse((rank, known.map_or_else(|| self.tree.add(node), Ok)?)));
            }
        }
        meter.spend(1, 0).map(|()| children.len())
    }
}

/// A*, for at most `work` children.
pub(in crate::blocks) fn astar<K: Key>(
    model: &Model,
    space: &dyn StateSpace<K>,
    heuristic: &BlockHeuristic,
    mut work: u64,
    max_moves: usize,
    meter: &mut WorkMeter,
) -> Result<SearchResult<BlockMove>, Stop> {
    let first = heuristic.of(&model.start);
    let mut frontier = Frontier::new(model, space, [first, first], &meter.budget.memory)?;
    let mut is_cut = false;
    while let Some(Reverse(([bound, left], id))) = frontier.open.pop() {
        let TreeNode { key, depth, .. } = frontier.tree.nodes[id as usize];
        if depth + left != bound {
            continue;
        }
        meter.raise(bound as usize);
        if work == 0 || bound as usize > max_moves {
            return Ok(SearchResult::Bound(bound as usize));
        }
        if space.is_goal(key) {
            return Ok(SearchResult::Shortest(space.moves_along(model, &frontier.tree.chain(id))));
        }
        let children = frontier.expand(id, meter, &mut |slots, depth| {
            let left = heuristic.of(slots);
            let is_short = (depth + left) as usize <= max_moves;
            is_cut |= !is_short;
            is_short.then_some([depth + left, left])
        })?;
        work = work.saturating_sub(children as u64 + 1);
    }
    Ok(if is_cut { SearchResult::Bound(max_moves + 1) } else { SearchResult::Exhausted })
}
