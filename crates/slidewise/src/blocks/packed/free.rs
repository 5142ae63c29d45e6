//! Moves of pieces of any shape, on a board `B` with a bit for each cell.

use std::hint::select_unpredictable;

use multiversion::multiversion;

use super::{
    Batch, Bits, Node, Space,
    layout::{Layout, index_bits},
};
use crate::{
    blocks::{
        MAX_PIECES,
        model::{Model, Slot},
    },
    grid::Direction,
    puzzle::{Metric, Movement},
    search::{Memory, Reservation, Stop},
};

/// What is known of a slot beforehand.
struct Spot<B, K: Bits> {
    cover: B,
    /// The cells that a step in each direction enters; every cell where it can never be taken.
    edges: [B; 4],
    /// Its part of a key, and of the key of the mirror image.
    codes: [K::Patch; 2],
    /// One more than its first cell, which no other piece covers at that time; and that of its image.
    notes: [u16; 2],
    corner: u16,
    class: u8,
    wanted: u8,
}

/// What is known of a class beforehand.
struct Kind<B> {
    corners: B,
    wanted: B,
    /// How far each cell lies from the corner. The last is repeated to fill the four.
    offsets: Vec<[u32; 4]>,
    /// The slot at each corner.
    slots: Vec<Slot>,
    /// Where its pieces are among the fields, if there are several to keep in order.
    sorted: std::ops::Range<usize>,
}

/// Where a key holds the index of one piece's slot.
#[derive(Clone, Copy)]
struct Field {
    offset: u32,
    mask: u32,
    first: Slot,
}

pub(super) struct Free<B, K: Bits> {
    spots: Vec<Spot<B, K>>,
    kinds: Vec<Kind<B>>,
    /// How many pieces are held as a bit each, at the low end of the key.
    mapped: usize,
    fields: Vec<Field>,
    columns: u32,
    /// The cells that can be entered going right, and going left.
    sideways: [B; 2],
    metric: Metric,
    /// Two moves in a row of one piece could always be one.
    moves_merge: bool,
    wants: u32,
    most_moves: usize,
    mirror: Option<Vec<Slot>>,
    _held: Reservation,
}

/// A position, unpacked.
struct Board<B, K> {
    occupied: B,
    /// The key, and that of the mirror image.
    keys: [K; 2],
    wants_met: u32,
}

impl<B: Bits, K: Bits> Free<B, K> {
    pub fn new(model: &Model, layout: Layout, memory: &Memory) -> Result<Self, Stop> {
        let (game, size) = (model.game, model.game.size);
        let held = memory.reserve(model.stands.len() * size_of::<Spot<B, K>>())?;
        let (maps, lists) = model.classes.split_at(layout.mapped);
        let mapped = maps.iter().map(|class| class.pieces.len()).sum();
        let (mut fields, mut offset) = (Vec::new(), maps.last().map_or(0, |class| class.slots.end));
        for class in lists.iter().flat_map(|class| class.pieces.iter().map(move |_| class)) {
            fields.push(Field { offset, mask: (1 << index_bits(class)) - 1, first: class.slots.start });
            offset += index_bits(class);
        }
        let code = |slot: Slot| match model.classes[model.stand(slot).class].first.checked_sub(mapped) {
            Some(field) => K::patch(fields[field].offset, slot - fields[field].first),
            None => K::patch(slot, 1),
        };
        let spot = |slot: Slot| {
            let pair = [slot, layout.mirror.as_ref().map_or(slot, |images| images[slot as usize])];
            Spot::new(model, pair, pair.map(code))
        };
        let off_column = |column| B::from_bits((0..size.area()).filter(|cell| cell % size.columns != column));
        Ok(Self {
            spots: (0..model.stands.len() as Slot).map(spot).collect(),
            kinds: (0..model.classes.len()).map(|class| Kind::new(model, class, mapped)).collect(),
            mapped,
            fields,
            columns: size.columns as u32,
            sideways: [0, size.columns - 1].map(off_column),
            metric: game.metric,
            moves_merge: game.metric == Metric::Piece
                || (game.metric, game.movement) == (Metric::Slide, Movement::Lanes),
            wants: model.wants.len() as u32,
            most_moves: model.most_moves(),
            mirror: layout.mirror,
            _held: held,
        })
    }

    #[inline(always)]
    fn for_each_slot(&self, key: K, mut visit: impl FnMut(Slot)) {
        let mut rest = key;
        for _ in 0..self.mapped {
            visit(rest.lowest());
            rest = rest.without_lowest();
        }
        self.fields.iter().for_each(|field| visit(field.first + (key.field(field.offset) & field.mask)));
    }

    /// Unpacks a key, and lists its slots.
    #[inline(always)]
    fn board(&self, key: K, slots: &mut [Slot; MAX_PIECES + 1]) -> Board<B, K> {
        let (mut occupied, mut image, mut wants_met, mut count) = (B::ZERO, K::ZERO, 0, 0u8);
        self.for_each_slot(
            key,
            #[inline(always)]
            |slot| {
                let spot = &self.spots[slot as usize];
                (occupied, image) = (occupied | spot.cover, image.patched(spot.codes[1]));
                wants_met += u32::from(spot.wanted);
                slots[usize::from(count)] = slot;
                count += 1;
            },
        );
        Board { occupied, keys: [key, image], wants_met }
    }

    /// The corners that the piece in a slot can reach in one move.
    #[inline(always)]
    fn destinations(&self, spot: &Spot<B, K>, occupied: B) -> B {
        let kind = &self.kinds[usize::from(spot.class)];
        let (free, from) = (!occupied | spot.cover, B::from_field(spot.corner.into(), 1));
        let fits = kind
            .offsets
            .iter()
            .fold(kind.corners, |fits, &[a, b, c, d]| fits & free >> a & free >> b & free >> c & free >> d);
        let across = |set: B| (set << 1 & self.sideways[0]) | (set >> 1 & self.sideways[1]);
        let along = |set: B| set << self.columns | set >> self.columns;
        let around = |set: B| across(set) | along(set);
        let reached = match self.metric {
            Metric::Piece => flood(from, fits, around),
            Metric::Slide => flood(from, fits, across) | flood(from, fits, along),
            _ => around(from) & fits,
        };
        reached & !from
    }

    /// The key with one index of a sorted list replaced by another.
    #[inline(always)]
    fn resorted(key: K, fields: &[Field], from: Slot, to: Slot) -> K {
        let index = |field: &Field| key.field(field.offset) & field.mask;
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

    #[inline(always)]
    fn child(&self, board: &Board<B, K>, from: Slot, corner: u32) -> Node<K> {
        let old = &self.spots[from as usize];
        let kind = &self.kinds[usize::from(old.class)];
        let to = kind.slots[corner as usize];
        let new = &self.spots[to as usize];
        let side = |side: usize| board.keys[side].patched(old.codes[side]).patched(new.codes[side]);
        if self.mirror.is_some() {
            let (key, image) = (side(0), side(1));
            Node { key: key.min(image), note: new.notes[usize::from(image < key)] }
        } else if kind.sorted.is_empty() {
            Node { key: side(0), note: new.notes[0] }
        } else {
            Node {
                key: Self::resorted(board.keys[0], &self.fields[kind.sorted.clone()], from, to),
                note: new.notes[0],
            }
        }
    }
}

/// All of `within` that repeated steps reach from `seed`.
#[inline(always)]
fn flood<B: Bits>(seed: B, within: B, step: impl Fn(B) -> B) -> B {
    let grow = |set: B| set | step(set) & within;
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
fn expand<B: Bits, K: Bits>(space: &Free<B, K>, nodes: &[Node<K>], batch: &mut Batch<K>) -> usize {
    let (mut slots, pieces) = ([0; MAX_PIECES + 1], space.mapped + space.fields.len());
    let (children, mut len, mut expanded) = (&mut batch.nodes[..], 0, 0);
    for &Node { key, note } in nodes {
        let board = space.board(key, &mut slots);
        let resting = if space.moves_merge { note } else { 0 };
        let mut movers = 0u8;
        for index in 0..pieces {
            let slot = slots[index];
            let spot = &space.spots[slot as usize];
            let can_step =
                spot.edges.iter().fold(false, |can, &edge| can | (edge & board.occupied == B::ZERO));
            slots[usize::from(movers)] = slot;
            movers += u8::from(can_step & (spot.notes[0] != resting));
        }
        for &from in &slots[..usize::from(movers)] {
            let spot = &space.spots[from as usize];
            let mut corners = space.destinations(spot, board.occupied);
            let wanted = corners & space.kinds[usize::from(spot.class)].wanted;
            if wanted != B::ZERO && board.wants_met + 1 - u32::from(spot.wanted) == space.wants {
                batch.goal = Some(space.child(&board, from, wanted.lowest()).key);
            }
            while corners != B::ZERO {
                children[len] = space.child(&board, from, corners.lowest());
                (corners, len) = (corners.without_lowest(), len + 1);
            }
        }
        expanded += 1;
        if len >= Batch::<K>::FULL {
            break;
        }
    }
    batch.len = len;
    expanded
}

impl<B: Bits, K: Bits> Space<K> for Free<B, K> {
    fn expand(&self, nodes: &[Node<K>], batch: &mut Batch<K>) -> usize {
        expand(self, nodes, batch)
    }

    fn pack(&self, slots: &[Slot]) -> K {
        let (maps, lists) = slots.split_at(self.mapped);
        let listed =
            lists.iter().zip(&self.fields).map(|(slot, field)| K::patch(field.offset, slot - field.first));
        let key = listed.fold(K::from_bits(maps.iter().map(|&slot| slot as usize)), K::patched);
        let image = slots.iter().map(|&slot| self.spots[slot as usize].codes[1]).fold(K::ZERO, K::patched);
        if self.mirror.is_some() { key.min(image) } else { key }
    }

    fn unpack(&self, key: K, slots: &mut Vec<Slot>) {
        slots.clear();
        self.for_each_slot(key, |slot| slots.push(slot));
    }

    fn is_goal(&self, key: K) -> bool {
        let mut met = 0;
        self.for_each_slot(key, |slot| met += u32::from(self.spots[slot as usize].wanted));
        met == self.wants
    }

    fn most_moves(&self) -> usize {
        self.most_moves
    }

    fn mirror(&self) -> Option<&[Slot]> {
        self.mirror.as_deref()
    }
}

impl<B: Bits, K: Bits> Spot<B, K> {
    /// `slots` and `codes` are its own and its mirror image's.
    fn new(model: &Model, slots: [Slot; 2], codes: [K::Patch; 2]) -> Self {
        let (stand, size) = (model.stand(slots[0]), model.game.size);
        let cover = B::from_bits(model.cells(slots[0]));
        let edge = |direction| {
            let next =
                size.step(stand.corner, direction).and_then(|corner| model.slot_at(stand.class, corner));
            next.map_or(!B::ZERO, |next| B::from_bits(model.cells(next)) & !cover)
        };
        Self {
            cover,
            edges: Direction::ALL.map(edge),
            codes,
            notes: slots.map(|slot| model.cells(slot).next().map_or(0, |cell| cell as u16 + 1)),
            corner: size.index(stand.corner) as u16,
            class: stand.class as u8,
            wanted: stand.wanted.into(),
        }
    }
}

impl<B: Bits> Kind<B> {
    fn new(model: &Model, index: usize, mapped: usize) -> Self {
        let (class, size) = (&model.classes[index], model.game.size);
        let corner = |slot| size.index(model.stand(slot).corner);
        let mut slots = vec![0; size.area()];
        class.slots.clone().for_each(|slot| slots[corner(slot)] = slot);
        let four = |cells: &[_]| std::array::from_fn(|at| size.index(cells[at.min(cells.len() - 1)]) as u32);
        let field = class.first.checked_sub(mapped).filter(|_| class.pieces.len() > 1);
        Self {
            corners: B::from_bits(class.slots.clone().map(corner)),
            wanted: B::from_bits(class.slots.clone().filter(|&slot| model.stand(slot).wanted).map(corner)),
            offsets: model.shape(index).cells.chunks(4).map(four).collect(),
            slots,
            sorted: field.map_or(0..0, |field| field..field + class.pieces.len()),
        }
    }
}
