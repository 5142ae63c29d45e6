//! The positions at one distance from the roots.

use super::key_set::KeySet;
use crate::{
    blocks::movegen::{Key, KeyNode},
    search::{List, Memory, Stop},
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
