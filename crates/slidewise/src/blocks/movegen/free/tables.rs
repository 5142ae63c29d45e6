//! What is worked out once for each slot and each class.

use std::ops::Range;

use crate::{
    blocks::{
        model::{Model, Slot},
        movegen::Key,
    },
    grid::Direction,
    search::Bits,
};

/// What is known of a slot beforehand.
#[repr(C, align(32))]
pub(super) struct SlotInfo<B, K: Key> {
    /// The cells that a step in each direction enters; every cell where it can never be taken.
    pub edges: [B; 4],
    pub cover: B,
    /// Its part of a key, and of the key of the mirror image.
    pub codes: [K::Patch; 2],
    /// One more than its first cell, which no other piece covers at that time; and that of its image.
    pub notes: [u16; 2],
    pub slot: Slot,
    pub corner: u16,
    pub class: u8,
    pub in_goal: bool,
}

/// What is known of a class beforehand.
pub(super) struct ClassInfo<B> {
    pub corners: B,
    pub goal_mask: B,
    /// How far its first four cells lie from the corner; a smaller piece repeats its last.
    pub offsets: [u32; 4],
    /// The same for any further cells.
    pub more_offsets: Vec<u32>,
    /// The slot at each corner.
    pub slots: Vec<Slot>,
    /// Where its pieces are among the fields, if there are several to keep in order.
    pub sorted: Range<usize>,
}

impl<B: Bits, K: Key> SlotInfo<B, K> {
    /// `slots` and `codes` are its own and its mirror image's.
    pub fn new(model: &Model, slots: [Slot; 2], codes: [K::Patch; 2]) -> Self {
        let (position, size) = (model.position(slots[0]), model.game.size);
        let cover = B::from_bits(model.cells(slots[0]));
        let edge = |direction| {
            let corner = size.step(position.corner, direction);
            let next = corner.and_then(|corner| model.slot_at(position.class, corner));
            next.map_or(!B::ZERO, |next| B::from_bits(model.cells(next)) & !cover)
        };
        Self {
            cover,
            edges: Direction::ALL.map(edge),
            codes,
            notes: slots.map(|slot| model.cells(slot).next().map_or(0, |cell| cell as u16 + 1)),
            slot: slots[0],
            corner: size.index(position.corner) as u16,
            class: position.class as u8,
            in_goal: position.in_goal,
        }
    }
}

impl<B: Bits> ClassInfo<B> {
    pub fn new(model: &Model, index: usize, mapped: usize) -> Self {
        let (class, size) = (&model.classes[index], model.game.size);
        let corner = |slot| size.index(model.position(slot).corner);
        let mut slots = vec![0; size.area()];
        class.slots.clone().for_each(|slot| slots[corner(slot)] = slot);
        let cells: Vec<_> = model.shape(index).cells.iter().map(|&cell| size.index(cell) as u32).collect();
        let near = cells.len().min(4);
        let field = class.first.checked_sub(mapped).filter(|_| class.pieces.len() > 1);
        let in_goal = class.slots.clone().filter(|&slot| model.position(slot).in_goal);
        Self {
            corners: B::from_bits(class.slots.clone().map(corner)),
            goal_mask: B::from_bits(in_goal.map(corner)),
            offsets: std::array::from_fn(|at| cells[at.min(near - 1)]),
            more_offsets: cells[near..].to_vec(),
            slots,
            sorted: field.map_or(0..0, |field| field..field + class.pieces.len()),
        }
    }
}
