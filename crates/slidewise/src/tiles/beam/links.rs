//! How each position of the beam was reached.

use bytemuck::{Pod, Zeroable};

use crate::{
    grid::Direction,
    search::{List, Memory, Stop},
};

/// A move, and the slot of the layer before that it was made from. All zeros is no move.
///
/// ```text
/// 31         10 9  8 7     0
/// parent's slot way  count
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Link(u32);

impl Link {
    pub const NONE: Self = Self(0);
    pub const MAX_SLOTS: usize = 1 << 22;

    #[inline(always)]
    pub fn new(parent: usize, way: usize, count: usize) -> Self {
        Self((parent << 10 | way << 8 | count) as u32)
    }

    pub fn parent(self) -> usize {
        self.0 as usize >> 10
    }

    pub fn way(self) -> usize {
        self.0 as usize >> 8 & 3
    }

    pub fn count(self) -> usize {
        self.0 as usize & 255
    }
}

/// The link of every slot of every layer.
pub(super) struct BackPointers {
    links: List<Link>,
    /// Where each layer starts in `links`.
    starts: List<usize>,
}

impl BackPointers {
    pub fn new(memory: &Memory) -> Result<Self, Stop> {
        Ok(Self { links: List::new(memory)?, starts: List::new(memory)? })
    }

    /// If memory runs out, the paths stay as they were.
    pub fn push(&mut self, layer: impl ExactSizeIterator<Item = Link>) -> Result<(), Stop> {
        let start = self.links.len();
        self.links.extend(layer)?;
        self.starts.push(start)
    }

    /// The links from the start to `last`, which leaves the latest layer.
    pub fn path(&self, last: Link) -> Vec<Link> {
        let mut path = Vec::with_capacity(self.starts.len() + 1);
        path.push(last);
        for start in self.starts.iter().rev() {
            path.push(self.links[start + path[path.len() - 1].parent()]);
        }
        path.reverse();
        path
    }
}

/// The ways that the tiles go along a path, one by one.
pub(super) fn steps(path: &[Link]) -> impl Iterator<Item = Direction> {
    path.iter().flat_map(|link| std::iter::repeat_n(Direction::ALL[link.way()], link.count()))
}
