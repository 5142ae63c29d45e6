//! One BFS: its layers, and the way back through them.

use super::{
    bidirectional::{HalfSearch, Tally},
    layer::{Growth, KeySet, Layer},
    parallel::{self, Partitioner},
};
use crate::{
    blocks::{
        meter::WorkMeter,
        movegen::{Children, Key, KeyNode, StateSpace},
    },
    search::{List, Memory, Stop},
};

/// Each thread writes to a bin for every part at once, and their ends should stay in the cache.
const MOST_PART_BITS: u32 = 11;

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::blocks) enum Purpose {
    /// To stop at the first goal.
    Goal,
    /// To be met by another search.
    Meeting,
    /// To keep every position.
    Listing,
    /// To stop at the first goal, though the caller drops positions.
    Sampling,
}

impl Purpose {
    fn tests_goal(self) -> bool {
        matches!(self, Self::Goal | Self::Sampling)
    }
}

pub(in crate::blocks) struct Bfs<'a, K> {
    space: &'a dyn StateSpace<K>,
    memory: &'a Memory,
    purpose: Purpose,
    /// About how many nodes make a part of a layer.
    pub(super) part: usize,
    /// By distance from the roots. Those that were dropped are empty.
    pub layers: Vec<Layer<K>>,
    states: u64,
    /// The children generated so far.
    pub work: u64,
    /// The children and the new positions that each node of the last layer but one gave.
    yields: (f64, f64),
    batch: Children<K>,
    /// While layers are whole, at least the last two.
    seen: KeySet<K>,
    fresh: List<KeyNode<K>>,
    partitioners: Vec<Partitioner<K>>,
}

impl<'a, K: Key> Bfs<'a, K> {
    /// The roots must be distinct.
    pub fn new(
        space: &'a dyn StateSpace<K>,
        roots: &[KeyNode<K>],
        purpose: Purpose,
        memory: &'a Memory,
    ) -> Result<Self, Stop> {
        // Until a layer has been expanded: half of all moves are legal, and few lead anywhere new.
        let guess = (space.most_moves() / 2) as f64;
        Ok(Self {
            space,
            memory,
            purpose,
            part: 8192,
            layers: vec![Layer::of(roots, memory)?],
            states: roots.len() as u64,
            work: 0,
            yields: (guess, guess.min(4.0)),
            batch: Children::new(space, memory)?,
            seen: KeySet::new(memory)?,
            fresh: List::new(memory)?,
            partitioners: Vec::new(),
        })
    }

    pub fn depth(&self) -> usize {
        self.layers.len() - 1
    }

    pub fn frontier(&self) -> &Layer<K> {
        &self.layers[self.depth()]
    }

    /// About how many children the next layer will take.
    pub fn next_work(&self) -> u64 {
        (self.frontier().len() as f64 * self.yields.0) as u64
    }

    /// Adds a layer, or else returns a goal that would have been in it.
    pub fn advance(&mut self, meter: &mut WorkMeter) -> Result<Option<K>, Stop> {
        let (parents, work) = (self.frontier().len(), self.work);
        self.regroup((parents as f64 * self.yields.1.max(1.0)) as usize)?;
        let grown =
            if self.frontier().bits() == 0 { self.grow_whole(meter)? } else { self.grow_partitioned(meter)? };
        let next = match grown {
            Growth::Goal(key) => return Ok(Some(key)),
            Growth::Layer(next) => next,
        };
        let each = |count: f64| count / parents.max(1) as f64;
        self.yields = (each((self.work - work) as f64), each(next.len() as f64));
        self.states += next.len() as u64;
        self.layers.push(next);
        self.thin()?;
        Ok(None)
    }

    /// Keeps only these nodes of the last layer.
    pub fn replace_frontier(&mut self, nodes: &[KeyNode<K>]) -> Result<(), Stop> {
        let (depth, bits) = (self.depth(), self.frontier().bits());
        self.seen.forget();
        self.layers[depth] = Layer::of(nodes, self.memory)?;
        if bits > 0 { self.layers[depth].regroup(bits, self.memory) } else { Ok(()) }
    }

    /// Parts the last two layers to suit the size expected of the next.
    fn regroup(&mut self, expected: usize) -> Result<(), Stop> {
        let (bits, wanted) =
            (self.frontier().bits(), expected.div_ceil(self.part).next_power_of_two().ilog2());
        let wanted = wanted.min(MOST_PART_BITS);
        // Regrouping copies two layers, so it waits until their parts are well off the size.
        if wanted > bits + u32::from(bits == 0) || wanted + 2 < bits || (bits > 0 && expected < self.part / 2)
        {
            self.seen.forget();
            self.layers.iter_mut().rev().take(2).try_for_each(|layer| layer.regroup(wanted, self.memory))?;
        }
        Ok(())
    }

    fn grow_whole(&mut self, meter: &mut WorkMeter) -> Result<Growth<K>, Stop> {
        let recent = &self.layers[self.layers.len().saturating_sub(2)..];
        let mut parents = &recent[recent.len() - 1].parts[0][..];
        self.fresh.truncate(0);
        self.batch.tests_goal = self.purpose.tests_goal();
        while !parents.is_empty() {
            let expanded = self.space.expand(parents, &mut self.batch);
            let children = self.batch.children();
            parents = &parents[expanded..];
            self.work += children.len() as u64;
            meter.spend(expanded, children.len())?;
            if let Some(goal) = self.batch.goal {
                return Ok(Growth::Goal(goal));
            }
            if !self.seen.has_room_for(children.len()) {
                let live = recent.iter().map(Layer::len).sum::<usize>() + self.fresh.len() + children.len();
                self.seen.reset((live * 3).clamp(1024, live.max(1 << 14) * 3 / 2), 0)?;
                recent.iter().for_each(|layer| self.seen.add(&layer.parts[0]));
                self.seen.add(&self.fresh);
            }
            self.seen.deduplicate(children, &mut self.fresh)?;
        }
        Layer::of(&self.fresh, self.memory).map(Growth::Layer)
    }

    fn grow_partitioned(&mut self, meter: &WorkMeter) -> Result<Growth<K>, Stop> {
        let (space, memory, frontier) = (self.space, self.memory, self.frontier());
        let tests_goal = self.purpose.tests_goal();
        let (bits, threads) = (frontier.bits(), meter.budget.threads.clamp(1, frontier.parts.len()));
        // Room for the whole layer's children and a margin, unless that is much beside what the search will hold.
        let soon = self.states + (frontier.len() as f64 * self.yields.1) as u64;
        let wanted = (self.next_work() * 5 / 4).min((soon / 4).max(1 << 20));
        parallel::allocate(&mut self.partitioners, space, wanted, bits, threads, memory)?;
        let recent = &self.layers[self.layers.len().saturating_sub(2)..];
        parallel::grow(&mut self.partitioners, space, recent, tests_goal, &mut self.work, meter, memory)
    }

    /// Drops the layer that has just ceased to be needed, if it is large and a short search can bridge the gap.
    fn thin(&mut self) -> Result<(), Stop> {
        let old = self.depth().saturating_sub(2);
        let may_thin = matches!(self.purpose, Purpose::Goal | Purpose::Meeting);
        if may_thin && !is_landmark(old) && self.layers[old].len() >= 8 * self.part {
            self.layers[old] = Layer::empty(0, self.memory)?;
        }
        Ok(())
    }

    /// The chain from a root to the goal that `advance` returned.
    pub fn chain_to(&mut self, goal: K, meter: &mut WorkMeter) -> Result<Vec<K>, Stop> {
        Ok(self.trace(goal, self.layers.len(), meter)?.into_iter().rev().collect())
    }

    /// A shortest chain from a key at this depth back to a root.
    pub fn trace(&mut self, mut key: K, mut depth: usize, meter: &mut WorkMeter) -> Result<Vec<K>, Stop> {
        self.partitioners.clear();
        self.layers.truncate(depth);
        let mut chain = vec![key];
        while let Some(layer) = self.layers.pop() {
            if layer.len() == 0 {
                continue;
            }
            let gap = depth - self.layers.len();
            if gap == 1 {
                chain.extend(layer.any_of(self.space.children(key, &mut self.batch), &mut self.seen)?);
            } else {
                chain.extend(bridge(
                    self.space,
                    key,
                    gap,
                    |around| around.meeting(&layer, self.memory),
                    meter,
                )?);
            }
            (key, depth) = (chain[chain.len() - 1], self.layers.len());
        }
        Ok(chain)
    }
}

impl<K: Key> HalfSearch<K> for Bfs<'_, K> {
    const IS_RESUMED: bool = false;

    fn tally(&self) -> Tally {
        let (depth, frontier) = (self.depth(), self.frontier().len() as u64);
        Tally { depth, frontier, states: self.states, work: self.work, next_work: self.next_work() }
    }

    fn set_purpose(&mut self, purpose: Purpose) {
        self.purpose = purpose;
    }

    fn advance(&mut self, meter: &mut WorkMeter) -> Result<Option<K>, Stop> {
        self.advance(meter)
    }

    fn meeting(&self, other: &Self) -> Result<Option<K>, Stop> {
        self.frontier().meeting(other.frontier(), self.memory)
    }

    fn trace(&mut self, key: K, depth: usize, meter: &mut WorkMeter) -> Result<Vec<K>, Stop> {
        self.trace(key, depth, meter)
    }
}

/// Whether the layer is kept to find the way back: all up to depth 8, every fourth up to 32, and then every eighth.
/// A wider gap saves more room but takes a deeper search to bridge, so it waits until the search is much deeper still.
pub(super) fn is_landmark(depth: usize) -> bool {
    depth.is_multiple_of([1, 4, 4, 4, 8][(depth / 8).min(4)])
}

/// The positions after `key` on a way to a layer that is `gap` moves away. `meet` finds one of that layer's keys.
pub(super) fn bridge<K: Key>(
    space: &dyn StateSpace<K>,
    key: K,
    gap: usize,
    meet: impl FnOnce(&mut Layer<K>) -> Result<Option<K>, Stop>,
    meter: &mut WorkMeter,
) -> Result<Vec<K>, Stop> {
    let mut around = Bfs::new(space, &[KeyNode::root(key)], Purpose::Listing, &meter.budget.memory)?;
    (0..gap).try_for_each(|_| around.advance(meter).map(drop))?;
    let met = meet(&mut around.layers[gap])?.expect("every position has a way to the roots");
    Ok(around.trace(met, gap, meter)?.into_iter().rev().skip(1).collect())
}
