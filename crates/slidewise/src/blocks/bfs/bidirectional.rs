//! Bidirectional BFS: from the start, and from the goal too where it has few positions.

use itertools::Itertools;

use super::{Bfs, Purpose};
use crate::{
    blocks::{
        BlockMove,
        meter::WorkMeter,
        model::Model,
        movegen::{AnySpace, Key, KeyNode, with_space},
    },
    search::{Memory, SearchResult, Stop},
};

/// Listing the goal's positions is tried once the search has cost several times as much.
const GOAL_STATE_TRIES: usize = 1 << 17;

/// A search that can be paused between layers.
pub(in crate::blocks) trait ResumableBfs {
    /// Goes on while the children generated in all stay within `work`, and the solution could be within
    /// `max_moves`. It cannot go on after an error.
    fn run(
        &mut self,
        work: u64,
        max_moves: usize,
        meter: &mut WorkMeter,
    ) -> Result<SearchResult<BlockMove>, Stop>;

    /// The share of all positions met that are in the last layer: near 1 where the layers grow so fast that a
    /// few more moves are out of reach.
    fn growth(&self) -> f64;

    /// A quarter means that each layer is a third larger than the one before.
    fn grows_too_fast(&self) -> bool {
        self.growth() > 0.25
    }
}

pub(in crate::blocks) fn bidirectional_bfs<'a>(
    model: &'a Model,
    any_space: &'a AnySpace,
    memory: &'a Memory,
) -> Result<Box<dyn ResumableBfs + 'a>, Stop> {
    with_space!(any_space, space => {
        let forward = Bfs::new(space, &[KeyNode::root(space.pack(&model.start))], Purpose::Goal, memory)?;
        Ok(Box::new(BidirectionalBfs { model, forward, backward: None, has_listed: false }))
    })
}

struct BidirectionalBfs<'a, K> {
    model: &'a Model<'a>,
    forward: Bfs<'a, K>,
    backward: Option<Bfs<'a, K>>,
    has_listed: bool,
}

impl<K: Key> BidirectionalBfs<'_, K> {
    fn open_backward(&mut self) -> Result<(), Stop> {
        let (model, space) = (self.model, self.forward.space);
        let is_exact = model.goal_slots.len() > 1 && model.goal_slots.len() + 1 >= model.start.len();
        if self.has_listed || !(is_exact || self.forward.work > 4 * GOAL_STATE_TRIES as u64) {
            return Ok(());
        }
        self.has_listed = true;
        if let Some(goal_states) = model.goal_states(GOAL_STATE_TRIES, &|slot| space.uses(slot)) {
            let keys = goal_states.iter().map(|slots| space.pack(slots)).sorted_unstable().dedup();
            let roots: Vec<_> = keys.map(KeyNode::root).collect();
            self.backward = Some(Bfs::new(space, &roots, Purpose::Meeting, self.forward.memory)?);
            self.forward.purpose = Purpose::Meeting;
        }
        Ok(())
    }

    /// The moves through a key that is `depth` moves from the start.
    fn moves_via(&mut self, key: K, depth: usize, meter: &mut WorkMeter) -> Result<Vec<BlockMove>, Stop> {
        let mut chain = self.forward.trace(key, depth, meter)?;
        chain.reverse();
        if let Some(backward) = &mut self.backward {
            chain.extend(&backward.trace(key, backward.depth(), meter)?[1..]);
        }
        Ok(self.forward.space.moves_along(self.model, &chain))
    }
}

impl<K: Key> ResumableBfs for BidirectionalBfs<'_, K> {
    fn run(
        &mut self,
        work: u64,
        max_moves: usize,
        meter: &mut WorkMeter,
    ) -> Result<SearchResult<BlockMove>, Stop> {
        if self.forward.space.is_goal(self.forward.space.pack(&self.model.start)) {
            return Ok(SearchResult::Shortest(Vec::new()));
        }
        loop {
            self.open_backward()?;
            let bound = self.forward.depth() + self.backward.as_ref().map_or(0, Bfs::depth) + 1;
            meter.raise(bound);
            let done = self.forward.work + self.backward.as_ref().map_or(0, |backward| backward.work);
            let side = match &mut self.backward {
                Some(backward) if backward.frontier().len() < self.forward.frontier().len() => backward,
                _ => &mut self.forward,
            };
            if side.frontier().len() == 0 {
                return Ok(SearchResult::Exhausted);
            }
            if bound > max_moves || done + side.next_work() > work {
                return Ok(SearchResult::Bound(bound));
            }
            if let Some(goal) = side.advance(meter)? {
                return self.moves_via(goal, bound, meter).map(SearchResult::Shortest);
            }
            if let Some(backward) = &self.backward
                && let Some(key) = self.forward.frontier().meeting(backward.frontier(), backward.memory)?
            {
                return self.moves_via(key, self.forward.depth(), meter).map(SearchResult::Shortest);
            }
        }
    }

    fn growth(&self) -> f64 {
        self.forward.frontier().len() as f64 / self.forward.states as f64
    }
}
