//! Positions packed into the narrowest key that holds them, and the fast move generators.

mod bits;
mod free;
mod lanes;
mod layout;

pub(super) use bits::Bits;
use bits::Wide;
use bytemuck::Zeroable;
use free::{Free, Tight};
use lanes::{Lanes, Tracks};
use layout::Layout;

use super::{
    BlockMove, Position,
    model::{Model, Slot},
};
use crate::{
    puzzle::Movement,
    search::{List, Memory, Stop},
};

/// A position, with a note of the move that led to it. The note lets a space leave out moves whose
/// results a breadth-first search meets anyway.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, packed(2))]
pub(super) struct Node<K> {
    /// Never all ones.
    pub key: K,
    pub note: u16,
}

impl<K> Node<K> {
    /// No move is left out from here.
    pub fn root(key: K) -> Self {
        Self { key, note: 0 }
    }
}

/// Room for the children of some nodes.
pub(super) struct Batch<K> {
    nodes: List<Node<K>>,
    len: usize,
    /// Whether moves of more than one cell may be left out.
    pub is_stepping: bool,
    /// Whether to look for `goal`.
    pub is_watching: bool,
    /// A child that meets the goal. It is found only under a parent that does not.
    pub goal: Option<K>,
}

impl<K: Bits> Batch<K> {
    /// No further node is expanded once there are this many children.
    const FULL: usize = 256;

    /// The most nodes that a space may expand together.
    const GROUP: usize = 16;

    /// How many nodes may be expanded together while the batch is not yet full.
    fn group(most_moves: usize) -> usize {
        (2048 / most_moves.max(1)).clamp(1, Self::GROUP)
    }

    pub fn new(space: &dyn Space<K>, memory: &Memory) -> Result<Self, Stop> {
        let nodes = List::filled(
            Self::FULL + space.most_moves() * Self::group(space.most_moves()),
            Node::zeroed(),
            memory,
        )?;
        Ok(Self { nodes, len: 0, is_stepping: false, is_watching: false, goal: None })
    }

    pub fn children(&self) -> &[Node<K>] {
        &self.nodes[..self.len]
    }
}

/// The positions of one puzzle, and the moves between them. Every move can be undone.
pub(super) trait Space<K>: Sync {
    /// Replaces the batch with the children of the first few nodes, and says of how many.
    fn expand(&self, nodes: &[Node<K>], batch: &mut Batch<K>) -> usize;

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

impl<K: Bits> dyn Space<K> + '_ {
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
pub(super) enum Detail {
    Every,
    /// Mirror images are merged and needless stops left out; the start's distance to the goal stays.
    Needed,
}

pub(super) enum Packed {
    One(Box<dyn Space<u64>>),
    Two(Box<dyn Space<u128>>),
    Four(Box<dyn Space<Wide<4>>>),
    /// Enough for 255 pieces of 10 bits.
    Many(Box<dyn Space<Wide<40>>>),
}

/// Evaluates one expression for whichever key a [`Packed`] has.
macro_rules! with_space {
    ($packed:expr, $space:ident => $body:expr) => {{
        use $crate::blocks::packed::Packed;
        match $packed {
            Packed::One(space) => with_space!(@ space, $space, $body),
            Packed::Two(space) => with_space!(@ space, $space, $body),
            Packed::Four(space) => with_space!(@ space, $space, $body),
            Packed::Many(space) => with_space!(@ space, $space, $body),
        }
    }};
    (@ $boxed:ident, $space:ident, $body:expr) => {{
        let $space = &**$boxed;
        $body
    }};
}
pub(super) use with_space;

impl Packed {
    pub fn new(model: &Model, detail: Detail, memory: &Memory) -> Result<Self, Stop> {
        let lanes = (model.game.movement == Movement::Lanes).then(|| Self::lanes(model, detail)).flatten();
        lanes.map_or_else(|| Self::free(model, detail, memory), Ok)
    }

    /// `None` for the largest boards, which the general space serves.
    fn lanes(model: &Model, detail: Detail) -> Option<Self> {
        fn narrowest<S: Bits>(tracks: Tracks<S>) -> Packed {
            match tracks.key_bits() {
                0..64 => Packed::One(Box::new(Lanes::new(tracks))),
                _ => Packed::Two(Box::new(Lanes::new(tracks))),
            }
        }
        // A key takes fewer bits than there are slots.
        match model.stands.len() {
            0..=64 => Some(Self::One(Box::new(Lanes::new(Tracks::<u64>::new(model, detail))))),
            65..=128 => Some(narrowest(Tracks::<u128>::new(model, detail))),
            129..=384 => {
                let tracks = Tracks::<Wide<6>>::new(model, detail);
                Some(if tracks.key_bits() < 128 {
                    narrowest(tracks)
                } else {
                    Self::Four(Box::new(Lanes::new(tracks)))
                })
            }
            _ => None,
        }
    }

    fn free(model: &Model, detail: Detail, memory: &Memory) -> Result<Self, Stop> {
        fn on<B: Bits, K: Bits>(
            model: &Model,
            layout: Layout,
            memory: &Memory,
        ) -> Result<Box<dyn Space<K>>, Stop> {
            Ok(Box::new(Free::<B, K>::new(model, layout, memory)?))
        }
        let layout = Layout::new(model, detail);
        if let Some(floor) = Tight::floor(model) {
            let free = Free::new(model, Layout { mapped: model.classes.len(), ..layout }, memory)?;
            return Ok(Self::One(Box::new(Tight::new(model, free, floor))));
        }
        Ok(match (model.game.size.area(), layout.bits) {
            (..=64, ..64) => Self::One(on::<u64, _>(model, layout, memory)?),
            (..=128, ..64) => Self::One(on::<u128, _>(model, layout, memory)?),
            (_, ..64) => Self::One(on::<Wide<16>, _>(model, layout, memory)?),
            (..=64, ..128) => Self::Two(on::<u64, _>(model, layout, memory)?),
            (..=128, ..128) => Self::Two(on::<u128, _>(model, layout, memory)?),
            (..=128, ..256) => Self::Four(on::<u128, _>(model, layout, memory)?),
            (_, ..256) => Self::Four(on::<Wide<16>, _>(model, layout, memory)?),
            _ => Self::Many(on::<Wide<16>, _>(model, layout, memory)?),
        })
    }
}
