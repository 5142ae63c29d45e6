//! A set of keys, small enough to stay in the cache and emptied often.

use bytemuck::Zeroable;

use crate::{
    blocks::packed::{Bits, Node},
    search::{List, Memory, Stop, prefetch},
};

pub(super) struct Seen<K> {
    /// Open addressing; all ones marks a vacancy.
    keys: List<K>,
    len: usize,
    /// The top bits of the hash, which all the keys share.
    shared_bits: u32,
}

impl<K: Bits> Seen<K> {
    const CACHED_BYTES: usize = 256 << 10;
    const LOOKAHEAD: usize = 16;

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

    /// Adds the nodes' keys, telling `visit` whether each is new.
    #[inline(always)]
    fn add_each(&mut self, nodes: &[Node<K>], mut visit: impl FnMut(Node<K>, bool)) {
        let (home, keys) = (self.home(), &mut self.keys[..]);
        let ahead = if size_of_val(keys) > Self::CACHED_BYTES { Self::LOOKAHEAD } else { nodes.len() };
        for (at, &node) in nodes.iter().enumerate() {
            if let Some(later) = nodes.get(at + ahead) {
                prefetch(keys, home(later.key));
            }
            let index = Self::probe(keys, home(node.key), node.key);
            visit(node, std::mem::replace(&mut keys[index], node.key) != { node.key });
        }
    }

    pub fn add(&mut self, nodes: &[Node<K>]) {
        self.add_each(nodes, |_, _| ());
        self.len += nodes.len();
    }

    /// Adds the nodes' keys, and appends to `fresh` the nodes that were new.
    pub fn sift(&mut self, nodes: &[Node<K>], fresh: &mut List<Node<K>>) -> Result<(), Stop> {
        let before = fresh.len();
        fresh.resize(before + nodes.len(), Node::zeroed())?;
        let (room, mut kept) = (&mut fresh[before..], 0);
        self.add_each(nodes, |node, is_new| {
            room[kept] = node;
            kept += usize::from(is_new);
        });
        fresh.truncate(before + kept);
        self.len += kept;
        Ok(())
    }

    pub fn first_among(&self, nodes: &[Node<K>]) -> Option<K> {
        let (home, keys) = (self.home(), &self.keys[..]);
        nodes.iter().map(|node| node.key).find(|&key| keys[Self::probe(keys, home(key), key)] == key)
    }
}
