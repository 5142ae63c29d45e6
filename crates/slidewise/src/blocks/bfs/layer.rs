//! The positions at one distance from the roots, and the set that finds duplicates among them.

use crate::{
    blocks::movegen::{Key, KeyNode},
    search::{Bits, List, Memory, Stop, prefetch},
};

/// Nodes, partitioned by the top bits of their keys' hashes so that each part can be handled in the cache.
pub(in crate::blocks) struct Layer<K> {
    pub(super) parts: Vec<List<KeyNode<K>>>,
}

#[inline(always)]
pub(super) fn part_of<K: Key>(key: K, bits: u32) -> usize {
    (key.hash() >> 32 >> (32 - bits)) as usize
}

impl<K: Key> Layer<K> {
    pub(super) fn empty(bits: u32, memory: &Memory) -> Result<Self, Stop> {
        Ok(Self { parts: (0..1 << bits).map(|_| List::new(memory)).collect::<Result<_, _>>()? })
    }

    pub(super) fn of(nodes: &[KeyNode<K>], memory: &Memory) -> Result<Self, Stop> {
        let mut part = List::new(memory)?;
        part.append(nodes)?;
        Ok(Self { parts: vec![part] })
    }

    pub fn len(&self) -> usize {
        self.parts.iter().map(|part| part.len()).sum()
    }

    pub fn nodes(&self) -> impl Iterator<Item = KeyNode<K>> {
        self.parts.iter().flat_map(|part| part.iter().copied())
    }

    pub fn keys(&self) -> impl Iterator<Item = K> {
        self.nodes().map(|node| node.key)
    }

    pub(super) fn bits(&self) -> u32 {
        self.parts.len().ilog2()
    }

    pub(super) fn regroup(&mut self, bits: u32, memory: &Memory) -> Result<(), Stop> {
        let (mut grouped, mut sizes) = (Self::empty(bits, memory)?, vec![0; 1 << bits]);
        self.keys().for_each(|key| sizes[part_of(key, bits)] += 1);
        grouped.parts.iter_mut().zip(sizes).try_for_each(|(part, size)| part.reserve(size))?;
        for node in self.nodes() {
            grouped.parts[part_of(node.key, bits)].push(node)?;
        }
        *self = grouped;
        Ok(())
    }

    /// A key that is both here and among a few nodes.
    pub(super) fn any_of(&self, nodes: &[KeyNode<K>], seen: &mut KeySet<K>) -> Result<Option<K>, Stop> {
        seen.reset(nodes.len() * 8, 0)?;
        seen.add(nodes);
        Ok(self.parts.iter().find_map(|part| seen.among(part).next()))
    }

    /// The keys that are both here and among the nodes, in order.
    pub fn all_of(&self, nodes: &[KeyNode<K>], memory: &Memory) -> Result<List<K>, Stop> {
        let (mut seen, mut common) = (KeySet::new(memory)?, List::new(memory)?);
        seen.reset(nodes.len(), 0)?;
        seen.add(nodes);
        self.parts.iter().flat_map(|part| seen.among(part)).try_for_each(|key| common.push(key))?;
        common.sort_unstable();
        Ok(common)
    }

    /// A key that both layers have.
    pub(super) fn meeting(&self, other: &Self, memory: &Memory) -> Result<Option<K>, Stop> {
        let is_coarser = (self.bits(), self.len()) <= (other.bits(), other.len());
        let (coarse, fine) = if is_coarser { (self, other) } else { (other, self) };
        let mut seen = KeySet::new(memory)?;
        for (part, others) in coarse.parts.iter().zip(fine.parts.chunks(1 << (fine.bits() - coarse.bits()))) {
            seen.reset(part.len() * 2, coarse.bits())?;
            seen.add(part);
            if let Some(key) = others.iter().find_map(|other| seen.among(other).next()) {
                return Ok(Some(key));
            }
        }
        Ok(None)
    }
}

/// What expanding the frontier gives.
pub(super) enum Growth<K> {
    Layer(Layer<K>),
    Goal(K),
}

/// Keys are hashed, and their places fetched, this many at a time.
const BLOCK: usize = 64;

/// Small enough to stay in the cache, and emptied often.
pub(super) struct KeySet<K> {
    /// Open addressing; all ones marks a vacancy.
    keys: List<K>,
    len: usize,
    /// The top bits of the hash, which all the keys share.
    shared_bits: u32,
}

impl<K: Key> KeySet<K> {
    pub fn new(memory: &Memory) -> Result<Self, Stop> {
        Ok(Self { keys: List::new(memory)?, len: 0, shared_bits: 0 })
    }

    /// Empties the set, and makes room for `count` keys.
    pub fn reset(&mut self, count: usize, shared_bits: u32) -> Result<(), Stop> {
        (self.len, self.shared_bits) = (0, shared_bits);
        self.keys.truncate(0);
        // At most a third full, so that most probes end at once.
        self.keys.resize((count * 3).next_power_of_two().max(256), !K::ZERO)
    }

    pub fn forget(&mut self) {
        self.keys.truncate(0);
    }

    pub fn has_room_for(&self, count: usize) -> bool {
        (self.len + count) * 3 < self.keys.len()
    }

    #[inline(always)]
    fn home(&self) -> impl Fn(K) -> usize + use<K> {
        let (shared, spare) = (self.shared_bits, 64 - self.keys.len().ilog2());
        move |key| (key.hash() << shared >> spare) as usize
    }

    /// Where the key is, or else where it would go.
    #[inline(always)]
    fn probe(keys: &[K], mut index: usize, key: K) -> usize {
        // One test for both, because which of the two it is cannot be predicted.
        while (keys[index] ^ key).min(!keys[index]) != K::ZERO {
            index = (index + 1) & (keys.len() - 1);
        }
        index
    }

    /// Adds the keys of a block of nodes. Bit `i` of the answer says whether the last but `i` was new.
    #[inline(always)]
    fn add_block(&mut self, nodes: &[KeyNode<K>], homes: &mut [usize; BLOCK]) -> u64 {
        let (home, keys) = (self.home(), &mut self.keys[..]);
        for (node, index) in nodes.iter().zip(&mut *homes) {
            *index = home(node.key);
            prefetch(keys, *index);
        }
        let mut new = 0;
        for (&KeyNode { key, .. }, &home) in nodes.iter().zip(&*homes) {
            let index = Self::probe(keys, home, key);
            new = new * 2 + u64::from(std::mem::replace(&mut keys[index], key) != key);
        }
        new
    }

    pub fn add(&mut self, nodes: &[KeyNode<K>]) {
        let mut homes = [0; BLOCK];
        for block in nodes.chunks(BLOCK) {
            self.add_block(block, &mut homes);
        }
        self.len += nodes.len();
    }

    /// Adds the nodes' keys, and appends to `fresh` the nodes that were new.
    pub fn deduplicate(&mut self, nodes: &[KeyNode<K>], fresh: &mut List<KeyNode<K>>) -> Result<(), Stop> {
        let mut homes = [0; BLOCK];
        for block in nodes.chunks(BLOCK) {
            let mut new = self.add_block(block, &mut homes);
            self.len += new.count_ones() as usize;
            fresh.extend((0..new.count_ones()).map(|_| {
                let node = block[block.len() - 1 - new.trailing_zeros() as usize];
                new = new.without_lowest();
                node
            }))?;
        }
        Ok(())
    }

    /// The nodes' keys that are in the set.
    pub fn among(&self, nodes: &[KeyNode<K>]) -> impl Iterator<Item = K> {
        let (home, keys) = (self.home(), &self.keys[..]);
        nodes.iter().map(|node| node.key).filter(move |&key| keys[Self::probe(keys, home(key), key)] == key)
    }
}
