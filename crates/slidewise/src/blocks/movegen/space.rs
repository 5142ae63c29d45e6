//! What the searches ask of a move generator.

use bytemuck::Zeroable;

use super::Key;
use crate::{
    blocks::{
        BlockMove, Position,
        model::{Model, Slot},
    },
    search::{List, Memory, Stop},
};

/// A position, with a note of the move that led to it. The note lets a space leave out moves whose
/// results a breadth-first search meets anyway.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, packed(2))]
pub(in crate::blocks) struct KeyNode<K> {
    /// Never all ones.
    pub key: K,
    pub note: u16,
}

impl<K> KeyNode<K> {
    /// No move is left out from here.
    pub fn root(key: K) -> Self {
        Self { key, note: 0 }
    }
}

/// Room for the children of some nodes.
pub(in crate::blocks) struct Children<K> {
    pub(super) nodes: List<KeyNode<K>>,
    pub(super) len: usize,
    /// Whether moves of more than one cell may be left out.
    pub is_stepping: bool,
    /// Whether to look for `goal`.
    pub tests_goal: bool,
    /// A child that meets the goal. It is found only under a parent that does not.
    pub goal: Option<K>,
}

impl<K: Key> Children<K> {
    /// No further node is expanded once there are this many children.
    pub(super) const FULL: usize = 256;

    /// The most nodes that a space may expand together.
    pub(super) const GROUP: usize = 16;

    /// How many nodes may be expanded together while the batch is not yet full.
    pub(super) fn group(most_moves: usize) -> usize {
        // So that their children stay in the cache.
        (2048 / most_moves.max(1)).clamp(1, Self::GROUP)
    }

    pub fn new(space: &dyn StateSpace<K>, memory: &Memory) -> Result<Self, Stop> {
        let room = Self::FULL + space.most_moves() * Self::group(space.most_moves());
        let nodes = List::filled(room, KeyNode::zeroed(), memory)?;
        Ok(Self { nodes, len: 0, is_stepping: false, tests_goal: false, goal: None })
    }

    pub fn children(&self) -> &[KeyNode<K>] {
        &self.nodes[..self.len]
    }
}

/// The positions of one puzzle, and the moves between them. Every move can be undone.
pub(in crate::blocks) trait StateSpace<K>: Sync {
    /// Replaces the batch with the children of the first few nodes, and says of how many.
    fn expand(&self, nodes: &[KeyNode<K>], batch: &mut Children<K>) -> usize;

    fn pack(&self, slots: &[Slot]) -> K;

    fn unpack(&self, key: K, slots: &mut Vec<Slot>);

    fn is_goal(&self, key: K) -> bool;

    fn most_moves(&self) -> usize;

    /// The image of each slot, if a position and its image share a key.
    fn mirror(&self) -> Option<&[Slot]> {
        None
    }

    /// Whether a piece ever stops in this slot.
    fn uses(&self, _slot: Slot) -> bool {
        true
    }
}

impl<K: Key> dyn StateSpace<K> + '_ {
    /// All the children of one position.
    pub fn children<'b>(&self, key: K, batch: &'b mut Children<K>) -> &'b [KeyNode<K>] {
        self.expand(&[KeyNode::root(key)], batch);
        batch.children()
    }

    fn slots(&self, model: &Model, key: K) -> Vec<Slot> {
        let mut slots = Vec::with_capacity(model.start.len());
        self.unpack(key, &mut slots);
        slots
    }

    pub fn position(&self, model: &Model, key: K) -> Position {
        model.position_of(&self.slots(model, key))
    }

    /// The moves that follow a chain of keys from the start.
    pub fn moves_along(&self, model: &Model, chain: &[K]) -> Vec<BlockMove> {
        let slots = |&key| self.slots(model, key);
        model.moves_along(&chain.iter().map(slots).collect::<Vec<_>>(), self.mirror())
    }
}

/// Which positions a space tells apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::blocks) enum Detail {
    Every,
    /// Mirror images are merged and needless stops left out; the start's distance to the goal stays.
    Needed,
}
