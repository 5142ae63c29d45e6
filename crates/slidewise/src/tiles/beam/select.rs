//! Picks a layer's best children that have not been seen before.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::links::Link;
use crate::search::{Memory, Pages, Stop};

/// A position: a child before it is picked, and a member of the beam after.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct BeamNode {
    /// The whole heuristic; lower is better.
    pub rank: f32,
    /// The part of it that is added up step by step.
    pub score: f32,
    pub hash: u32,
    /// The Manhattan distance.
    pub distance: i32,
    pub link: Link,
    /// The blank's cell before the move.
    pub origin: u16,
    pub blank: u16,
}

pub(super) struct Selector {
    /// Hashes of the positions of the last few dozen layers. A newcomer simply overwrites.
    seen: Pages<u32>,
    shift: u32,
    capacity: usize,
    sample: Vec<i32>,
    /// Indices of children. Those that were picked come first.
    passed: Vec<u32>,
    picked: usize,
}

impl Selector {
    /// Sixteen hashes, or twice as many once they are rounded up to a power of two.
    pub const BYTES_PER_SLOT: usize = 32 * size_of::<u32>();

    /// Picks at most `capacity` out of at most `children`.
    pub fn new(capacity: usize, children: usize, memory: &Memory) -> Result<Self, Stop> {
        let slots = (16 * capacity).next_power_of_two().max(1 << 13);
        let (seen, shift) = (Pages::zeroed(slots, memory)?, 32 - slots.ilog2());
        Ok(Self { seen, shift, capacity, sample: Vec::new(), passed: vec![0; children + 1], picked: 0 })
    }

    /// The indices of about `width` children.
    pub fn pick(&mut self, children: &[BeamNode], width: usize) -> &[u32] {
        // The count is an estimate, and needs room to err.
        let width = width.min(self.capacity - self.capacity / 8);
        // A sample gives the rank to beat. An odd stride does not keep step with the siblings.
        let stride = (width.isqrt() / 4) | 1;
        self.sample.clear();
        self.sample.extend(children.iter().step_by(stride).map(order));
        self.picked = 0;
        let (mut best, mut tried) = (i32::MIN, 0);
        // If most are repeats, the beam is in a local minimum, and needs the worse children to climb out.
        while self.picked <= width / 2 && best < i32::MAX {
            tried += (width - self.picked).div_ceil(stride);
            let worst =
                if tried < self.sample.len() { *self.sample.select_nth_unstable(tried).1 } else { i32::MAX };
            self.admit(children, best..worst);
            best = worst;
        }
        &self.passed[..self.picked.min(self.capacity)]
    }

    /// Picks the children in this range of the order that are new.
    fn admit(&mut self, children: &[BeamNode], range: Range<i32>) {
        // Both loops write first and count after, because a branch here would be a coin toss.
        let (passed, mut good, mut new) = (&mut self.passed[self.picked..], 0, 0);
        for (index, child) in (0..).zip(children) {
            passed[good] = index;
            good += usize::from((range.start <= order(child)) & (order(child) < range.end));
        }
        for place in 0..good {
            let (index, hash) = (passed[place], children[passed[place] as usize].hash);
            passed[new] = index;
            new +=
                usize::from(std::mem::replace(&mut self.seen[(hash >> self.shift) as usize], hash) != hash);
        }
        self.picked += new;
    }
}

/// The bits of the rank, arranged to compare as the float does. The hash breaks ties.
fn order(child: &BeamNode) -> i32 {
    let bits = ((child.rank + 0.001).to_bits() ^ child.hash & 0xff).cast_signed();
    bits ^ ((bits >> 31).cast_unsigned() >> 1).cast_signed()
}
