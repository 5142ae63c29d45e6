//! What is worked out once for each slot and class, and how keys are read and changed.

use std::{hint::select_unpredictable, ops::Range};

use crate::{
    blocks::{
        model::{Mirror, Model, Slot},
        movegen::{
            Key, KeyNode,
            layout::{KeyLayout, index_bits},
        },
    },
    grid::Direction,
    search::{Bits, Memory, Reservation, Stop},
    settings::{Metric, Movement},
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

/// Where a key holds the index of one piece's slot.
#[derive(Clone, Copy)]
pub(super) struct KeyField {
    pub(super) offset: u32,
    mask: u32,
    pub(super) first: Slot,
}

pub(in crate::blocks::movegen) struct FreeSpace<B, K: Key> {
    pub(super) infos: Vec<SlotInfo<B, K>>,
    pub(super) classes: Vec<ClassInfo<B>>,
    /// How many pieces are held as a bit each, at the low end of the key.
    pub(super) mapped: usize,
    pub(super) fields: Vec<KeyField>,
    pub(super) columns: u32,
    /// The cells that can be entered going right, and going left.
    pub(super) sideways: [B; 2],
    pub(super) metric: Metric,
    /// Two moves in a row of one piece could always be one.
    pub(super) moves_merge: bool,
    pub(super) goal_count: u32,
    pub(super) most_moves: usize,
    pub(super) mirror: Option<Mirror>,
    _held: Reservation,
}

impl<B: Bits, K: Key> FreeSpace<B, K> {
    pub fn new(model: &Model, layout: KeyLayout, memory: &Memory) -> Result<Self, Stop> {
        let (game, size) = (model.game, model.game.size);
        let held = memory.reserve(model.positions.len() * size_of::<SlotInfo<B, K>>())?;
        let (maps, lists) = model.classes.split_at(layout.mapped);
        let mapped = maps.iter().map(|class| class.pieces.len()).sum();
        let (mut fields, mut offset) = (Vec::new(), maps.last().map_or(0, |class| class.slots.end));
        for class in lists.iter().flat_map(|class| class.pieces.iter().map(move |_| class)) {
            fields.push(KeyField { offset, mask: (1 << index_bits(class)) - 1, first: class.slots.start });
            offset += index_bits(class);
        }
        let code = |slot: Slot| match model.classes[model.position(slot).class].first.checked_sub(mapped) {
            Some(field) => K::patch(fields[field].offset, slot - fields[field].first),
            None => K::patch(slot, 1),
        };
        let info = |slot: Slot| {
            let pair = [slot, layout.mirror.as_ref().map_or(slot, |mirror| mirror.images[slot as usize])];
            SlotInfo::new(model, pair, pair.map(code))
        };
        let off_column = |column| B::from_bits((0..size.area()).filter(|cell| cell % size.columns != column));
        Ok(Self {
            infos: (0..model.positions.len() as Slot).map(info).collect(),
            classes: (0..model.classes.len()).map(|class| ClassInfo::new(model, class, mapped)).collect(),
            mapped,
            fields,
            columns: size.columns as u32,
            sideways: [0, size.columns - 1].map(off_column),
            metric: game.metric,
            moves_merge: game.metric == Metric::Piece
                || (game.metric, game.movement) == (Metric::Slide, Movement::Lanes),
            goal_count: model.goal_slots.len() as u32,
            most_moves: model.most_moves(),
            mirror: layout.mirror,
            _held: held,
        })
    }

    #[inline(always)]
    pub(super) fn for_each_slot(&self, key: K, mut visit: impl FnMut(Slot)) {
        let mut rest = key;
        for _ in 0..self.mapped {
            visit(rest.lowest());
            rest = rest.without_lowest();
        }
        for field in &self.fields {
            visit(field.first + (key.field(field.offset) & field.mask));
        }
    }

    /// The key with one index of a sorted list replaced by another.
    #[inline(always)]
    fn resorted(key: K, fields: &[KeyField], from: Slot, to: Slot) -> K {
        let index = |field: &KeyField| key.field(field.offset) & field.mask;
        let (from, mut carried, mut child) = (from - fields[0].first, to - fields[0].first, key);
        for pair in fields.windows(2) {
            let old = index(&pair[0]);
            let kept = select_unpredictable(old < from, old, index(&pair[1]));
            child = child.patched(K::patch(pair[0].offset, old ^ kept.min(carried)));
            carried = carried.max(kept);
        }
        let last = &fields[fields.len() - 1];
        child.patched(K::patch(last.offset, index(last) ^ carried))
    }

    /// `keys` are the parent's and its mirror image's.
    #[inline(always)]
    pub(super) fn child(&self, keys: [K; 2], from: Slot, corner: u32) -> KeyNode<K> {
        let old = &self.infos[from as usize];
        let class_info = &self.classes[usize::from(old.class)];
        let to = class_info.slots[corner as usize];
        let new = &self.infos[to as usize];
        let side = |side: usize| keys[side].patched(old.codes[side]).patched(new.codes[side]);
        if self.mirror.is_some() {
            let (key, image) = (side(0), side(1));
            KeyNode { key: key.min(image), note: new.notes[usize::from(image < key)] }
        } else if class_info.sorted.is_empty() {
            KeyNode { key: side(0), note: new.notes[0] }
        } else {
            let key = Self::resorted(keys[0], &self.fields[class_info.sorted.clone()], from, to);
            KeyNode { key, note: new.notes[0] }
        }
    }
}
