//! The general moves, worked out beforehand for small boards with at most two empty cells, such as Klotski's.
//!
//! Where a piece can go depends only on its slot and on the empty cells. A node's note names those cells, so
//! its moves are looked up without unpacking it.
//!
//! ```text
//! note:  | first empty cell: 5 bits | last empty cell: 5 bits | the slot just entered, plus one: 6 bits |
//! ```

use std::hint::select_unpredictable;

use multiversion::multiversion;

use super::FreeSpace;
use crate::{
    blocks::{
        model::{Model, Slot},
        movegen::{Children, KeyNode, StateSpace},
    },
    search::{Bits, bits_of},
};

/// What holds wherever the same cells are empty.
#[derive(Clone, Copy, Default)]
struct MoveRow {
    /// The slots whose pieces could move.
    movers: u64,
    /// Where their destinations begin.
    first: u32,
    /// The empty cells of the mirror image.
    image: u32,
}

/// One side of the mirror, for one slot.
#[derive(Clone, Copy, Default)]
struct SlotImage {
    cover: u32,
    slot: u8,
}

pub(in crate::blocks::movegen) struct TightSpace {
    /// Its keys have a bit for each slot.
    free: FreeSpace<u64, u64>,
    /// The cells that a piece can ever cover.
    floor: u32,
    /// The number of the opening for the two cells of a note.
    numbers: [u16; 1024],
    rows: Vec<MoveRow>,
    destinations: Vec<u64>,
    sides: [[SlotImage; 2]; 64],
    /// The image of each four bits of a key.
    images: [[u64; 16]; 16],
    goal_mask: u64,
}

#[inline(always)]
fn cells_of_note(empty: u32) -> u32 {
    empty.trailing_zeros() * 32 + (empty | 1).ilog2()
}

impl TightSpace {
    /// The cells that pieces can cover, if the model is small and tight enough.
    pub fn floor(model: &Model) -> Option<u32> {
        let cover = |slot| u64::from_bits(model.cells(slot));
        let slots =
            (model.game.size.area() <= 32 && model.positions.len() < 64).then_some(model.positions.len())?;
        let floor = (0..slots as Slot).map(cover).fold(0, |all, cover| all | cover);
        let empty = model.start.iter().fold(floor, |empty, &slot| empty & !cover(slot));
        matches!(empty.count(), 1 | 2).then_some(floor as u32)
    }

    pub fn new(model: &Model, free: FreeSpace<u64, u64>, floor: u32) -> Self {
        let mut sides = [[SlotImage::default(); 2]; 64];
        for (side, info) in sides.iter_mut().zip(&free.infos) {
            let of =
                |slot: u32| SlotImage { cover: free.infos[slot as usize].cover as u32, slot: slot as u8 };
            *side = info.codes.map(|code| of(code.lowest()));
        }
        let image = |key: u64| bits_of(key).fold(0, |image, slot| image | 1 << sides[slot][1].slot);
        let images = std::array::from_fn(|at| std::array::from_fn(|four| image((four as u64) << (4 * at))));
        let goal_mask = u64::from_bits((0..free.infos.len()).filter(|&slot| free.infos[slot].in_goal));
        let (rows, destinations) = (Vec::new(), Vec::new());
        let mut tight = Self { free, floor, numbers: [0; _], rows, destinations, sides, images, goal_mask };
        let count = tight.empty_cells(tight.pack(&model.start)).count_ones();
        let pairs = bits_of(floor.into())
            .flat_map(|a| bits_of(floor.into()).filter(move |&b| a <= b).map(move |b| (a, b)));
        let (size, reflect) = (model.game.size, tight.free.mirror.as_ref().map(|mirror| mirror.reflect));
        let image = |cell| reflect.map_or(cell, |reflect| size.index(reflect(size, size.cell(cell))));
        for (a, b) in pairs.filter(|(a, b)| (a == b) == (count == 1)) {
            tight.add_row(1 << a | 1 << b, 1 << image(a) | 1 << image(b));
        }
        tight
    }

    fn add_row(&mut self, empty: u32, image: u32) {
        let (free, occupied) = (&self.free, !u64::from(empty));
        let is_free = |info: usize| {
            let info = &free.infos[info];
            (info.cover & !occupied == 0)
                & info.edges.iter().fold(false, |can, edge| can | (edge & occupied == 0))
        };
        let movers = (0..free.infos.len()).fold(0, |movers, slot| movers | u64::from(is_free(slot)) << slot);
        self.numbers[cells_of_note(empty) as usize] = self.rows.len() as u16;
        self.rows.push(MoveRow { movers, first: self.destinations.len() as u32, image });
        self.destinations.extend(bits_of(movers).map(|slot| {
            let info = &free.infos[slot];
            let slots = &free.classes[usize::from(info.class)].slots;
            bits_of(free.destinations(info, occupied, free.metric))
                .fold(0, |all, corner| all | 1u64 << slots[corner])
        }));
    }

    #[cold]
    fn empty_cells(&self, key: u64) -> u32 {
        bits_of(key).fold(self.floor, |empty, slot| empty & !self.sides[slot][0].cover)
    }
}

/// A node, with the mirror image second in each pair.
#[derive(Clone, Copy, Default)]
struct Parent {
    keys: [u64; 2],
    empty: [u32; 2],
    row: MoveRow,
    /// The pieces that have yet to move, and the destinations that the lowest is done with.
    movers: u64,
    taken: u64,
}

/// Takes one child from each of up to 64 nodes in turn, so that no loop's length depends on one position.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn expand(space: &TightSpace, nodes: &[KeyNode<u64>], batch: &mut Children<u64>) -> usize {
    let count = nodes.len().min(64).min(batch.nodes.len() / space.free.most_moves.max(1));
    let (mut parents, mut waiting) = ([Parent::default(); 64], 0u64);
    for (index, (&KeyNode { key, note }, parent)) in nodes[..count].iter().zip(&mut parents).enumerate() {
        let cells = if note == 0 { cells_of_note(space.empty_cells(key)) } else { u32::from(note) / 64 };
        let row = space.rows[usize::from(space.numbers[cells as usize % 1024])];
        let mut image = 0;
        for (at, images) in space.images.iter().enumerate() {
            image |= images[(key >> (4 * at)) as usize % 16];
        }
        let resting = u64::from(space.free.moves_merge) << (note % 64) >> 1;
        let (movers, empty) = (key & row.movers & !resting, 1 << (cells / 32 % 32) | 1 << (cells % 32));
        *parent = Parent { keys: [key, image], empty: [empty, row.image], row, movers, taken: 0 };
        waiting |= u64::from(movers != 0) << index;
    }
    let mut len = 0;
    while waiting != 0 {
        let mut round = waiting;
        while round != 0 {
            let index = round.lowest() as usize % 64;
            let parent = &mut parents[index];
            let (from, piece) =
                (parent.movers.lowest() as usize % 64, parent.movers & parent.movers.wrapping_neg());
            let rank = (parent.row.movers & (piece - 1)).count();
            let left = space.destinations[(parent.row.first + rank) as usize] & !parent.taken;
            let (old, new) = (&space.sides[from], &space.sides[left.lowest() as usize % 64]);
            let key = parent.keys[0] ^ piece ^ (left & left.wrapping_neg());
            let image = parent.keys[1] ^ 1 << (old[1].slot % 64) ^ 1 << (new[1].slot % 64);
            let side = usize::from(image < key);
            let empty = parent.empty[side] ^ old[side].cover ^ new[side].cover;
            let note = cells_of_note(empty) * 64 + u32::from(new[side].slot) + 1;
            batch.nodes[len] = KeyNode { key: key.min(image), note: note as u16 };
            if (key & space.goal_mask).count() == space.free.goal_count && batch.tests_goal {
                batch.goal = Some(key.min(image));
            }
            let is_done = left.without_lowest() == 0;
            parent.taken = select_unpredictable(is_done, 0, left ^ (left - 1));
            parent.movers ^= select_unpredictable(is_done, piece, 0);
            waiting ^= u64::from(parent.movers == 0) << index;
            (round, len) = (round.without_lowest(), len + 1);
        }
    }
    batch.len = len;
    count
}

impl StateSpace<u64> for TightSpace {
    fn expand(&self, nodes: &[KeyNode<u64>], batch: &mut Children<u64>) -> usize {
        expand(self, nodes, batch)
    }

    fn pack(&self, slots: &[Slot]) -> u64 {
        self.free.pack(slots)
    }

    fn unpack(&self, key: u64, slots: &mut Vec<Slot>) {
        self.free.unpack(key, slots);
    }

    fn is_goal(&self, key: u64) -> bool {
        (key & self.goal_mask).count() == self.free.goal_count
    }

    fn most_moves(&self) -> usize {
        self.free.most_moves
    }

    fn mirror(&self) -> Option<&[Slot]> {
        self.free.mirror()
    }
}
