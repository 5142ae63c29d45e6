//! The search for a shortest solution: from the start, and from the goal too where it has few positions.

use super::{Breadth, Purpose};
use crate::{
    blocks::{
        BlockMove,
        meter::Meter,
        model::Model,
        packed::{Key, Node, Packed, with_space},
    },
    search::{Finding, Memory, Stop},
};

/// Listing the goal's positions is tried once the search has cost several times as much.
const ENDING_TRIES: usize = 1 << 17;

/// A search that can be paused between layers.
pub(in crate::blocks) trait Sweep {
    /// Goes on while the children generated in all stay within `work`, and the solution could be within
    /// `max_moves`. It cannot go on after an error.
    fn run(&mut self, work: u64, max_moves: usize, meter: &mut Meter) -> Result<Finding<BlockMove>, Stop>;

    /// The share of all positions met that are in the last layer: near 1 where the layers grow so fast that a
    /// few more moves are out of reach.
    fn growth(&self) -> f64;

    fn is_drowning(&self) -> bool {
        self.growth() > 0.25
    }
}

pub(in crate::blocks) fn sweep<'a>(
    model: &'a Model,
    packed: &'a Packed,
    memory: &'a Memory,
) -> Result<Box<dyn Sweep + 'a>, Stop> {
    with_space!(packed, space => {
        let forward = Breadth::new(space, &[Node::root(space.pack(&model.start))], Purpose::Goal, memory)?;
        Ok(Box::new(Ends { model, forward, backward: None, has_listed: false }))
    })
}

struct Ends<'a, K> {
    model: &'a Model<'a>,
    forward: Breadth<'a, K>,
    backward: Option<Breadth<'a, K>>,
    has_listed: bool,
}

impl<K: Key> Ends<'_, K> {
    fn open_backward(&mut self) -> Result<(), Stop> {
        let (model, space) = (self.model, self.forward.space);
        let is_exact = model.wants.len() > 1 && model.wants.len() + 1 >= model.start.len();
        if self.has_listed || !(is_exact || self.forward.work > 4 * ENDING_TRIES as u64) {
            return Ok(());
        }
        self.has_listed = true;
        if let Some(endings) = model.endings(ENDING_TRIES, &|slot| space.uses(slot)) {
            let mut keys: Vec<_> = endings.iter().map(|slots| space.pack(slots)).collect();
            keys.sort_unstable();
            keys.dedup();
            let roots: Vec<_> = keys.into_iter().map(Node::root).collect();
            self.backward = Some(Breadth::new(space, &roots, Purpose::Meeting, self.forward.memory)?);
            self.forward.purpose = Purpose::Meeting;
        }
        Ok(())
    }

    /// The solution through a key that is `depth` moves from the start.
    fn solution(&mut self, key: K, depth: usize, meter: &mut Meter) -> Result<Finding<BlockMove>, Stop> {
        let mut chain = self.forward.trace(key, depth, meter)?;
        chain.reverse();
        if let Some(backward) = &mut self.backward {
            chain.extend(&backward.trace(key, backward.depth(), meter)?[1..]);
        }
        Ok(Finding::Shortest(self.forward.space.moves_along(self.model, &chain)))
    }
}

impl<K: Key> Sweep for Ends<'_, K> {
    fn run(&mut self, work: u64, max_moves: usize, meter: &mut Meter) -> Result<Finding<BlockMove>, Stop> {
        if self.forward.space.is_goal(self.forward.space.pack(&self.model.start)) {
            return Ok(Finding::Shortest(Vec::new()));
        }
        loop {
            self.open_backward()?;
            let bound = self.forward.depth() + self.backward.as_ref().map_or(0, Breadth::depth) + 1;
            meter.raise(bound);
            let done = self.forward.work + self.backward.as_ref().map_or(0, |backward| backward.work);
            let side = match &mut self.backward {
                Some(backward) if backward.last().len() < self.forward.last().len() => backward,
                _ => &mut self.forward,
            };
            if side.last().len() == 0 {
                return Ok(Finding::Exhausted);
            }
            if bound > max_moves || done + side.next_work() > work {
                return Ok(Finding::Bound(bound));
            }
            if let Some(goal) = side.advance(meter)? {
                return self.solution(goal, bound, meter);
            }
            if let Some(backward) = &self.backward
                && let Some(key) = self.forward.last().meeting(backward.last(), backward.memory)?
            {
                return self.solution(key, self.forward.depth(), meter);
            }
        }
    }

    fn growth(&self) -> f64 {
        self.forward.last().len() as f64 / self.forward.states as f64
    }
}
