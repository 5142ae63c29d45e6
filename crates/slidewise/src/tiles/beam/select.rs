//! Picks a layer's best children that have not been seen before.

use bytemuck::{Pod, Zeroable};

use super::links::Link;
use crate::search::{Memory, Pages, Stop};

/// A position: a child before it is picked, and a member of the beam after.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct BeamNode {
    /// The whole heuristic; lower is better.
    pub rank: f32,
    /// The part of it that `BeamHeuristic` gives.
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
    ranks: Vec<i32>,
    passed: Vec<u32>,
}

impl Selector {
    /// Sixteen hashes, or twice as many once they are rounded up to a power of two.
    pub const BYTES_PER_SLOT: usize = 32 * size_of::<u32>();

    pub fn new(width: usize, memory: &Memory) -> Result<Self, Stop> {
        let slots = (16 * width).next_power_of_two().max(1 << 13);
        let (seen, shift) = (Pages::zeroed(slots, memory)?, 32 - slots.ilog2());
        Ok(Self { seen, shift, ranks: Vec::new(), passed: Vec::new() })
    }

    /// The indices of at most `width` children.
    pub fn pick(&mut self, children: &mut Vec<BeamNode>, width: usize) -> &[u32] {
        self.passed.clear();
        self.admit_best(children, 0, width);
        if self.passed.len() <= width / 2 && children.len() > width {
            // Mostly repeats: the beam is in a local minimum, and needs the worse children to climb out.
            let picked: Vec<BeamNode> = self.passed.iter().map(|&index| children[index as usize]).collect();
            children.retain(|child| self.seen[(child.hash >> self.shift) as usize] != child.hash);
            self.passed.iter_mut().zip(0..).for_each(|(index, place)| *index = place);
            children.splice(0..0, picked);
            self.admit_best(children, self.passed.len(), width - self.passed.len());
        }
        &self.passed
    }

    /// Adds those of the best `count` children from `first` on that are new.
    fn admit_best(&mut self, children: &[BeamNode], first: usize, count: usize) {
        let children = &children[first..];
        // The bits of a float, arranged to compare as the float does. The hash breaks ties.
        let order = |child: &BeamNode| {
            let bits = ((child.rank + 0.001).to_bits() ^ child.hash & 0xff).cast_signed();
            bits ^ ((bits >> 31).cast_unsigned() >> 1).cast_signed()
        };
        let mut worst = i32::MAX;
        if children.len() > count {
            self.ranks.clear();
            self.ranks.extend(children.iter().map(order));
            worst = *self.ranks.select_nth_unstable(count - 1).1;
        }
        // Both loops write first and count after, because a branch here would be a coin toss.
        let start = self.passed.len();
        self.passed.resize(start + children.len(), 0);
        let (passed, mut good, mut new) = (&mut self.passed[start..], 0, 0);
        for (index, child) in (0..).zip(children) {
            passed[good] = index;
            good += usize::from(order(child) <= worst);
        }
        for place in 0..good {
            let (index, hash) = (passed[place], children[passed[place] as usize].hash);
            passed[new] = first as u32 + index;
            new +=
                usize::from(std::mem::replace(&mut self.seen[(hash >> self.shift) as usize], hash) != hash);
        }
        self.passed.truncate(start + new.min(count));
    }
}
