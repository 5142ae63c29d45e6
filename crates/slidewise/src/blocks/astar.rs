//! Optimal searches on the admissible heuristic, for puzzles whose BFS frontier grows too fast: A*, on a
//! frontier that the greedy search uses too, and breadth-first IDA*.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    BlockMove,
    bfs::{Bfs, Purpose},
    heuristic::BlockHeuristic,
    meter::WorkMeter,
    model::{Model, Slot},
    movegen::{Children, Key, KeyNode, StateSpace},
};
use crate::search::{List, Memory, Reservation, SearchResult, Stop, Store};

/// Smaller ranks are expanded first.
type Rank = [u32; 2];

/// How a position was reached. The start is number 0.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct TreeNode {
    pub parent: u32,
    pub depth: u32,
}

/// The keys from the start to this position.
pub(super) fn chain_to<K: Key>(tree: &Store<K, TreeNode>, id: u32) -> Vec<K> {
    tree.path_to(id, |arrival| arrival.parent).map(|(&key, _)| key).collect()
}

pub(super) struct Frontier<'a, K> {
    space: &'a dyn StateSpace<K>,
    pub tree: Store<K, TreeNode>,
    pub open: BinaryHeap<Reverse<(Rank, u32)>>,
    held: Reservation,
    pub batch: Children<K>,
    slots: Vec<Slot>,
}

impl<'a, K: Key> Frontier<'a, K> {
    pub fn new(
        model: &Model,
        space: &'a dyn StateSpace<K>,
        rank: Rank,
        memory: &Memory,
    ) -> Result<Self, Stop> {
        let (mut tree, open) = (Store::new(memory)?, BinaryHeap::from([Reverse((rank, 0))]));
        tree.insert(space.pack(&model.start), TreeNode::default())?;
        let (held, batch) = (memory.reserve(0)?, Children::new(space, memory)?);
        Ok(Self { space, tree, open, held, batch, slots: Vec::new() })
    }

    /// Opens each child that is new or now nearer the start, if `rank` gives it one for its slots and depth.
    pub fn expand(
        &mut self,
        parent: u32,
        meter: &mut WorkMeter,
        rank: &mut dyn FnMut(&[Slot], u32) -> Option<Rank>,
    ) -> Result<usize, Stop> {
        let (&key, &TreeNode { depth, .. }) = self.tree.get(parent);
        let (children, arrival) =
            (self.space.children(key, &mut self.batch), TreeNode { parent, depth: depth + 1 });
        let spare = self.open.capacity() - self.open.len();
        if children.len() > spare {
            let more = self.open.capacity() / 2 + children.len();
            self.held.grow(more * size_of::<(Rank, u32)>())?;
            self.open.try_reserve_exact(spare + more).map_err(|_| Stop::Memory)?;
        }
        for &KeyNode { key, .. } in children {
            meter.spend(0, 4)?;
            let known = self.tree.number_of(&key);
            if known.is_some_and(|id| self.tree.get(id).1.depth <= arrival.depth) {
                continue;
            }
            known.inspect(|&id| self.tree.set(id, arrival));
            self.space.unpack(key, &mut self.slots);
            if let Some(rank) = rank(&self.slots, arrival.depth) {
                let id = known.map_or_else(|| self.tree.insert(key, arrival).map(|(id, _)| id), Ok)?;
                self.open.push(Reverse((rank, id)));
            }
        }
        meter.spend(1, 0).map(|()| children.len())
    }
}

/// A*, for at most `work` children.
pub(super) fn astar<K: Key>(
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
        let (&key, &TreeNode { depth, .. }) = frontier.tree.get(id);
        if depth + left != bound {
            continue;
        }
        meter.raise(bound as usize);
        if work == 0 || bound as usize > max_moves {
            return Ok(SearchResult::Bound(bound as usize));
        }
        if space.is_goal(key) {
            return Ok(SearchResult::Shortest(space.moves_along(model, &chain_to(&frontier.tree, id))));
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

/// Breadth-first IDA*: BFS without the positions that the heuristic puts beyond a bound, which rises until a
/// solution fits. It handles positions many times faster than A*, but cannot go straight for the goal.
///
/// Tries the bounds in turn, for at most `work` children. No solution may be shorter than the first.
pub(super) fn bfida<K: Key>(
    model: &Model,
    space: &dyn StateSpace<K>,
    heuristic: &BlockHeuristic,
    bounds: std::ops::RangeInclusive<usize>,
    mut work: u64,
    meter: &mut WorkMeter,
) -> Result<SearchResult<BlockMove>, Stop> {
    let (memory, root) = (&meter.budget.memory, KeyNode::root(space.pack(&model.start)));
    if space.is_goal(root.key) {
        return Ok(SearchResult::Shortest(Vec::new()));
    }
    let (mut kept, mut slots, mut bound) = (List::new(memory)?, Vec::new(), *bounds.start());
    while bound <= *bounds.end() {
        meter.raise(bound);
        let (mut search, mut is_cut) = (Bfs::new(space, &[root], Purpose::Sampling, memory)?, false);
        while search.frontier().len() > 0 {
            if search.work + search.next_work() > work {
                return Ok(SearchResult::Bound(bound));
            }
            if let Some(goal) = search.advance(meter)? {
                return Ok(SearchResult::Shortest(space.moves_along(model, &search.chain_to(goal, meter)?)));
            }
            kept.truncate(0);
            for node in search.frontier().nodes() {
                meter.spend(0, 1)?;
                space.unpack(node.key, &mut slots);
                if search.depth() + heuristic.of(&slots).max(1) as usize <= bound {
                    kept.push(node)?;
                }
            }
            is_cut |= kept.len() < search.frontier().len();
            search.replace_frontier(&kept)?;
        }
        if !is_cut {
            return Ok(SearchResult::Exhausted);
        }
        (work, bound) = (work.saturating_sub(search.work), bound + 1);
    }
    Ok(SearchResult::Bound(bound))
}
