//! Finds the children of a group of nodes in three passes, none with a branch that depends on the position.
//! Taken one node at a time, the same work would mostly be spent on mispredicted loops. Nor does the
//! address of a store wait for much: where store bypass is disabled, every later load would wait too.

use multiversion::multiversion;

use super::{FreeSpace, keys::SlotInfo};
use crate::{
    blocks::{
        MAX_PIECES,
        model::Slot,
        movegen::{Children, Key, KeyNode, StateSpace},
    },
    search::Bits,
    settings::Metric,
};

const GROUP: usize = Children::<u64>::GROUP;

/// Marks a piece that can move, in a byte that also holds the number of its node.
const CAN_MOVE: u8 = 0x80;

#[derive(Clone, Copy)]
struct Mover<B> {
    corners: B,
    slot: Slot,
    node: u32,
}

/// A byte can index each list of pieces, so that no index needs a check.
struct NodeGroup<'a, B, K: Key> {
    occupied: [B; GROUP],
    /// Each node's key, and that of its mirror image.
    keys: [[K; 2]; GROUP],
    /// The pieces of all the nodes.
    infos: [&'a SlotInfo<B, K>; MAX_PIECES + 1],
    marks: [u8; MAX_PIECES + 1],
    movers: [Mover<B>; MAX_PIECES + 1],
}

impl<'a, B: Bits, K: Key> NodeGroup<'a, B, K> {
    /// Lists and marks the pieces, and says how many there are.
    #[inline(always)]
    fn mark(&mut self, space: &'a FreeSpace<B, K>, nodes: &[KeyNode<K>]) -> usize {
        let mut count = 0u8;
        for (index, &KeyNode { key, note }) in nodes.iter().enumerate().take(GROUP) {
            let (mut occupied, mut image, first) = (B::ZERO, K::ZERO, usize::from(count));
            space.for_each_slot(
                key,
                #[inline(always)]
                |slot| {
                    let info = &space.infos[slot as usize];
                    (occupied, image) = (occupied | info.cover, image.patched(info.codes[1]));
                    self.infos[usize::from(count)] = info;
                    count += 1;
                },
            );
            (self.occupied[index], self.keys[index]) = (occupied, [key, image]);
            let resting = if space.moves_merge { note } else { 0 };
            for piece in first..usize::from(count) {
                let info = self.infos[piece];
                let [a, b, c, d] = &info.edges;
                let is_free = |&edge: &B| edge & occupied == B::ZERO;
                let can_move =
                    (is_free(a) | is_free(b) | is_free(c) | is_free(d)) & (info.notes[0] != resting);
                self.marks[piece] = u8::from(can_move) * CAN_MOVE + index as u8;
            }
        }
        count.into()
    }

    /// Lists the marked pieces with their destinations, and says how many there are.
    #[inline(always)]
    fn find_movers(&mut self, space: &FreeSpace<B, K>, pieces: usize, batch: &mut Children<K>) -> usize {
        let (mut count, metric) = (0u8, if batch.is_stepping { Metric::Step } else { space.metric });
        for (block, marks) in self.marks.as_chunks::<64>().0.iter().enumerate().take(pieces.div_ceil(64)) {
            let mut marked = top_bits(marks) & u64::MAX >> (64 * (block + 1)).saturating_sub(pieces);
            while marked != 0 {
                let piece = 64 * block + marked.trailing_zeros() as usize;
                let (info, node) = (self.infos[piece], usize::from(self.marks[piece]) % GROUP);
                let class_info = &space.classes[usize::from(info.class)];
                let corners = space.destinations(info, self.occupied[node], metric);
                if corners & class_info.goal_mask != B::ZERO && batch.tests_goal {
                    let corners = corners & class_info.goal_mask;
                    batch.goal = batch.goal.or(space.goal_at(self.keys[node], info.slot, corners));
                }
                self.movers[usize::from(count)] = Mover { corners, slot: info.slot, node: node as u32 };
                (marked, count) = (marked.without_lowest(), count + 1);
            }
        }
        count.into()
    }

    /// Writes a child for each mover, and again for those that have more corners, until none has.
    #[inline(always)]
    fn write_children(
        &mut self,
        space: &FreeSpace<B, K>,
        mut count: usize,
        children: &mut [KeyNode<K>],
    ) -> usize {
        let mut len = 0;
        while count > 0 {
            let mut left = 0u8;
            for (index, child) in children[len..len + count].iter_mut().enumerate() {
                let mover = self.movers[index % (MAX_PIECES + 1)];
                let corners = mover.corners.without_lowest();
                *child =
                    space.child(self.keys[mover.node as usize % GROUP], mover.slot, mover.corners.lowest());
                self.movers[usize::from(left)] = Mover { corners, ..mover };
                left += u8::from(corners != B::ZERO);
            }
            (len, count) = (len + count, left.into());
        }
        len
    }
}

/// The top bit of each byte.
#[inline(always)]
fn top_bits(bytes: &[u8; 64]) -> u64 {
    let mut bits = 0;
    for (index, &word) in bytes.as_chunks::<8>().0.iter().enumerate() {
        let tops = u64::from_le_bytes(word) & 0x8080_8080_8080_8080;
        bits |= tops.wrapping_mul(0x0002_0408_1020_4081) >> 56 << (8 * index);
    }
    bits
}

#[inline(never)]
fn narrowed<B: Bits>(fits: B, free: B, offsets: &[u32]) -> B {
    offsets.iter().fold(fits, |fits, &offset| fits & free >> offset)
}

impl<B: Bits, K: Key> FreeSpace<B, K> {
    /// The corners that a piece reaches in one move.
    #[inline(always)]
    pub(super) fn destinations(&self, info: &SlotInfo<B, K>, occupied: B, metric: Metric) -> B {
        let class_info = &self.classes[usize::from(info.class)];
        let (free, [a, b, c, d]) = (!occupied | info.cover, class_info.offsets);
        let mut fits = class_info.corners & free >> a & free >> b & free >> c & free >> d;
        if !class_info.more_offsets.is_empty() {
            fits = narrowed(fits, free, &class_info.more_offsets);
        }
        let from = B::bit(info.corner.into());
        let (rightward, leftward) = (fits & self.sideways[0], fits & self.sideways[1]);
        let across = |set: B| (set << 1 & rightward) | (set >> 1 & leftward);
        let along = |set: B| (set << self.columns | set >> self.columns) & fits;
        let around = |set: B| across(set) | along(set);
        let reached = match metric {
            Metric::Piece => flood(from, around),
            Metric::Slide => flood(from, across) | flood(from, along),
            _ => around(from),
        };
        reached & !from
    }

    #[cold]
    fn goal_at(&self, keys: [K; 2], from: Slot, corners: B) -> Option<K> {
        Some(self.child(keys, from, corners.lowest()).key).filter(|&key| self.is_goal(key))
    }
}

/// All that repeated steps reach from `seed`.
#[inline(always)]
fn flood<B: Bits>(seed: B, step: impl Fn(B) -> B) -> B {
    let grow = |set: B| set | step(set);
    // Few pieces get further than two cells, so the loop's test is easy to predict.
    let mut reached = grow(grow(seed));
    loop {
        let further = grow(reached);
        if further == reached {
            return reached;
        }
        reached = further;
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn expand<B: Bits, K: Key>(space: &FreeSpace<B, K>, nodes: &[KeyNode<K>], batch: &mut Children<K>) -> usize {
    batch.len = 0;
    let Some(any) = space.infos.first() else { return nodes.len() };
    let mut group = NodeGroup {
        occupied: [B::ZERO; _],
        keys: [[K::ZERO; 2]; _],
        infos: [any; _],
        marks: [0; _],
        movers: [Mover { corners: B::ZERO, slot: 0, node: 0 }; _],
    };
    let size = Children::<K>::group(space.most_moves).min(MAX_PIECES / (space.mapped + space.fields.len()));
    let mut expanded = 0;
    for nodes in nodes.chunks(size) {
        let pieces = group.mark(space, nodes);
        let movers = group.find_movers(space, pieces, batch);
        batch.len += group.write_children(space, movers, &mut batch.nodes[batch.len..]);
        expanded += nodes.len();
        if batch.len >= Children::<K>::FULL {
            break;
        }
    }
    expanded
}

impl<B: Bits, K: Key> StateSpace<K> for FreeSpace<B, K> {
    fn expand(&self, nodes: &[KeyNode<K>], batch: &mut Children<K>) -> usize {
        expand(self, nodes, batch)
    }

    fn pack(&self, slots: &[Slot]) -> K {
        let (maps, lists) = slots.split_at(self.mapped);
        let listed =
            lists.iter().zip(&self.fields).map(|(slot, field)| K::patch(field.offset, slot - field.first));
        let key = listed.fold(K::from_bits(maps.iter().map(|&slot| slot as usize)), K::patched);
        let image = slots.iter().map(|&slot| self.infos[slot as usize].codes[1]).fold(K::ZERO, K::patched);
        if self.mirror.is_some() { key.min(image) } else { key }
    }

    fn unpack(&self, key: K, slots: &mut Vec<Slot>) {
        slots.clear();
        self.for_each_slot(key, |slot| slots.push(slot));
    }

    fn is_goal(&self, key: K) -> bool {
        let mut met = 0;
        self.for_each_slot(key, |slot| met += u32::from(self.infos[slot as usize].in_goal));
        met == self.goal_count
    }

    fn most_moves(&self) -> usize {
        self.most_moves
    }

    fn mirror(&self) -> Option<&[Slot]> {
        self.mirror.as_ref().map(|mirror| &mirror.images[..])
    }
}
