//! Breadth-first search that keeps only a sample of each layer: the way through tight, deep puzzles.
//!
//! There the estimate says little, since the target may get near its place with the wrong pieces around it.
//! So each estimated distance gets an equal share of the layer, and spends it on the positions whose
//! pieces stand where they have been seen least.

use crate::{
    blocks::{
        breadth::{Breadth, Purpose},
        heuristic::Estimate,
        meter::Meter,
        model::{Model, Slot},
        packed::{Key, Node, Space},
    },
    puzzle::Metric,
    search::{List, Stop},
};

const SIGHTING_BITS: u32 = 16;
/// Positions further from the goal than this many estimates are dropped.
const STRATA: usize = 8;

#[derive(Clone, Copy)]
struct Candidate<K: Copy> {
    left: u32,
    /// The sum of the sightings of its slots.
    wear: u32,
    node: Node<K>,
}

struct Sampler<'a, K: Copy> {
    space: &'a dyn Space<K>,
    estimate: Estimate,
    width: usize,
    /// Part of the hash of positions that were kept; a newer one takes an older one's place.
    kept: List<u32>,
    /// How often each slot has been held while the goal's first piece stood where it stands.
    sightings: List<u32>,
    candidates: List<Candidate<K>>,
    slots: Vec<Slot>,
}

impl<K: Key> Sampler<'_, K> {
    fn mark(&mut self, key: K) -> (&mut u32, u32) {
        let (hash, bits) = (key.hash(), self.kept.len().ilog2());
        (&mut self.kept[(hash >> (64 - bits)) as usize], (hash >> 12) as u32 | 1)
    }

    fn sightings_of(&mut self, key: K, mut visit: impl FnMut(&mut u32)) {
        self.space.unpack(key, &mut self.slots);
        let first = (u64::from(self.estimate.lead(&self.slots)).hash() >> 32) as u32;
        for &slot in &self.slots {
            visit(&mut self.sightings[(first.wrapping_add(slot) % (1 << SIGHTING_BITS)) as usize]);
        }
    }

    fn offer(&mut self, node: Node<K>) -> Result<(), Stop> {
        let (held, mark) = self.mark(node.key);
        if *held == mark {
            return Ok(());
        }
        let mut wear = 0u32;
        self.sightings_of(node.key, |count| wear = wear.saturating_add(*count));
        self.candidates.push(Candidate { left: self.estimate.of(&self.slots), wear, node })
    }

    /// Moves the best candidates to `chosen`, and returns the least estimate among them.
    fn choose(&mut self, chosen: &mut List<Node<K>>) -> Result<u32, Stop> {
        self.candidates.sort_unstable_by_key(|candidate| candidate.left);
        let mut strata: Vec<_> = self.candidates.chunk_by_mut(|a, b| a.left == b.left).collect();
        let least = strata.first().map_or(u32::MAX, |stratum| stratum[0].left);
        strata.truncate(STRATA);
        // What a small stratum leaves of its share goes to the larger ones.
        strata.sort_by_key(|stratum| std::cmp::Reverse(stratum.len()));
        chosen.truncate(0);
        while let Some(stratum) = strata.pop() {
            let share = ((self.width - chosen.len()) / (strata.len() + 1)).min(stratum.len());
            if share < stratum.len() {
                stratum.select_nth_unstable_by_key(share, |candidate| candidate.wear);
            }
            chosen.extend(stratum[..share].iter().map(|candidate| candidate.node))?;
        }
        self.candidates.truncate(0);
        for node in chosen.iter() {
            let (held, mark) = self.mark(node.key);
            *held = mark;
            self.sightings_of(node.key, |count| *count = count.saturating_add(1));
        }
        Ok(least)
    }
}

/// A chain from the start to the goal within `max_moves`, if a beam of this width finds one.
pub(super) fn beam<K: Key>(
    model: &Model,
    space: &dyn Space<K>,
    width: usize,
    max_moves: usize,
    meter: &mut Meter,
) -> Result<Option<Vec<K>>, Stop> {
    let memory = &meter.budget.memory;
    let mut search = Breadth::new(space, &[Node::root(space.pack(&model.start))], Purpose::Sampling, memory)?;
    let mut sampler = Sampler {
        space,
        estimate: Estimate::new(model, Metric::Step),
        width,
        kept: List::filled((width * 64).next_power_of_two(), 0, memory)?,
        sightings: List::filled(1 << SIGHTING_BITS, 0, memory)?,
        candidates: List::new(memory)?,
        slots: Vec::new(),
    };
    let (mut chosen, mut nearest, mut deadline) = (List::new(memory)?, u32::MAX, 1);
    while search.depth() < max_moves.min(deadline) && search.last().len() > 0 {
        if let Some(goal) = search.advance(meter)? {
            return search.chain_to(goal, meter).map(Some);
        }
        for node in search.last().nodes() {
            meter.spend(0, 2)?;
            sampler.offer(node)?;
        }
        let least = sampler.choose(&mut chosen)?;
        search.replace_last(&chosen)?;
        // A beam that has come no nearer for about as long again is lost.
        if least < nearest {
            (nearest, deadline) = (least, search.depth() * 3 / 2 + 60);
        }
    }
    Ok(None)
}
