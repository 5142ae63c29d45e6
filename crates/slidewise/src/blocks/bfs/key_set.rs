//! A set of keys, small enough to stay in the cache and emptied often.

use crate::{
    blocks::movegen::{Key, KeyNode},
    search::{Bits, List, Memory, Stop, prefetch},
};

/// Keys are hashed, and their places fetched, this many at a time.
const BLOCK: usize = 64;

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
