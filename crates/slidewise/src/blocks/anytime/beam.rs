//! Beam search, stratified by the heuristic: the way through tight, deep puzzles.
//!
//! There the heuristic says little, since the target may get near its place with the wrong pieces around it.
//! So each heuristic value gets an equal share of the layer, and spends it on the positions whose
//! pieces stand where they have been seen least.

use crate::{
    blocks::{
        bfs::{Bfs, Purpose},
        heuristic::BlockHeuristic,
        meter::WorkMeter,
        model::{Model, Slot},
        movegen::{Key, KeyNode, StateSpace},
    },
    search::{List, Stop},
    settings::Metric,
};

/// The counts are few enough to stay in the cache. A clash only blurs them.
const VISIT_BITS: u32 = 16;
/// Only this many of the lowest heuristic values are kept.
const STRATA: usize = 8;

#[derive(Clone, Copy)]
struct Candidate<K: Copy> {
    left: u32,
    /// The sum of the visit counts of its slots.
    visits: u32,
    node: KeyNode<K>,
}

struct StratifiedSampler<'a, K: Copy> {
    space: &'a dyn StateSpace<K>,
    heuristic: BlockHeuristic,
    width: usize,
    /// Part of the hash of positions that were kept; a newer one takes an older one's place.
    kept: List<u32>,
    /// How often each slot has been held while the goal's first piece stood where it stands.
    visit_counts: List<u32>,
    candidates: List<Candidate<K>>,
    slots: Vec<Slot>,
}

impl<K: Key> StratifiedSampler<'_, K> {
    fn fingerprint(&mut self, key: K) -> (&mut u32, u32) {
        let (hash, bits) = (key.hash(), self.kept.len().ilog2());
        (&mut self.kept[(hash >> (64 - bits)) as usize], (hash >> 12) as u32 | 1)
    }

    fn for_each_count(&mut self, key: K, mut visit: impl FnMut(&mut u32)) {
        self.space.unpack(key, &mut self.slots);
        let first = (u64::from(self.heuristic.lead(&self.slots)).hash() >> 32) as u32;
        for &slot in &self.slots {
            visit(&mut self.visit_counts[(first.wrapping_add(slot) % (1 << VISIT_BITS)) as usize]);
        }
    }

    fn offer(&mut self, node: KeyNode<K>) -> Result<(), Stop> {
        let (held, fingerprint) = self.fingerprint(node.key);
        if *held == fingerprint {
            return Ok(());
        }
        let mut visits = 0u32;
        self.for_each_count(node.key, |count| visits = visits.saturating_add(*count));
        self.candidates.push(Candidate { left: self.heuristic.of(&self.slots), visits, node })
    }

    /// Moves the best candidates to `chosen`, and returns the least heuristic value among them.
    fn choose(&mut self, chosen: &mut List<KeyNode<K>>) -> Result<u32, Stop> {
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
                stratum.select_nth_unstable_by_key(share, |candidate| candidate.visits);
            }
            chosen.extend(stratum[..share].iter().map(|candidate| candidate.node))?;
        }
        self.candidates.truncate(0);
        for node in chosen.iter() {
            let (held, fingerprint) = self.fingerprint(node.key);
            *held = fingerprint;
            self.for_each_count(node.key, |count| *count = count.saturating_add(1));
        }
        Ok(least)
    }
}

/// A chain from the start to the goal within `max_moves`, if a beam of this width finds one.
pub(super) fn beam<K: Key>(
    model: &Model,
    space: &dyn StateSpace<K>,
    width: usize,
    max_moves: usize,
    meter: &mut WorkMeter,
) -> Result<Option<Vec<K>>, Stop> {
    let memory = &meter.budget.memory;
    let mut search = Bfs::new(space, &[KeyNode::root(space.pack(&model.start))], Purpose::Sampling, memory)?;
    let mut sampler = StratifiedSampler {
        space,
        heuristic: BlockHeuristic::new(model, Metric::Step),
        width,
        // Room for some dozens of layers, so that the beam does not walk in circles.
        kept: List::filled((width * 64).next_power_of_two(), 0, memory)?,
        visit_counts: List::filled(1 << VISIT_BITS, 0, memory)?,
        candidates: List::new(memory)?,
        slots: Vec::new(),
    };
    let (mut chosen, mut nearest, mut deadline) = (List::new(memory)?, u32::MAX, 1);
    while search.depth() < max_moves.min(deadline) && search.frontier().len() > 0 {
        if let Some(goal) = search.advance(meter)? {
            return search.chain_to(goal, meter).map(Some);
        }
        for node in search.frontier().nodes() {
            meter.spend(0, 2)?;
            sampler.offer(node)?;
        }
        let least = sampler.choose(&mut chosen)?;
        search.replace_frontier(&chosen)?;
        // A beam that has come no nearer for about as long again has stalled.
        if least < nearest {
            (nearest, deadline) = (least, search.depth() * 3 / 2 + 60);
        }
    }
    Ok(None)
}
