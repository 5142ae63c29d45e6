//! How the slots of a position are laid out in a key.
//!
//! ```text
//! | class 0: a bit a slot | class 1: a bit a slot | class 2: index | index | class 3: index |
//! ```
//!
//! A class with many pieces has a bit for each of its slots, so that a move flips two bits. Any other
//! lists the index of each piece's slot, in ascending order, so that equal pieces need no names.

use super::Detail;
use crate::blocks::model::{Class, Mirror, Model};

pub(super) struct KeyLayout {
    /// How many classes, from the first, have a bit for each slot.
    pub mapped: usize,
    pub bits: u32,
    pub mirror: Option<Mirror>,
}

pub(super) fn index_bits(class: &Class) -> u32 {
    class.slots.len().next_power_of_two().ilog2()
}

impl KeyLayout {
    pub fn new(model: &Model, detail: Detail) -> Self {
        let bits = |mapped: usize| -> u32 {
            let (maps, lists) = model.classes.split_at(mapped);
            let listed = lists.iter().map(|class| class.pieces.len() as u32 * index_bits(class));
            maps.last().map_or(0, |class| class.slots.end) + listed.sum::<u32>()
        };
        let shared = model.classes.partition_point(|class| class.pieces.len() > 1);
        let least = (0..=shared).map(bits).min().unwrap_or(0);
        // The image of a sorted list is slow to keep sorted, so mirroring maps every shared class.
        // Halving the positions is worth a second word.
        let may_mirror = detail == Detail::Needed && bits(shared) < 128;
        let mirror = may_mirror.then(|| model.mirror()).flatten();
        let room = [64, 128, 256].into_iter().find(|&room| least < room).unwrap_or(2560);
        let mapped = (0..=shared).rfind(|&mapped| mirror.is_some() || bits(mapped) < room).unwrap_or(0);
        Self { mapped, bits: bits(mapped), mirror }
    }
}
