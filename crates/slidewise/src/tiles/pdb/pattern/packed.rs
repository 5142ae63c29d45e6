//! A pattern database as it is built and stored: one bit for each state.

use std::{fmt, sync::Arc};

use bytemuck::Zeroable;

use super::{
    Edges, MAX_TILES, Orderings,
    cohorts::{CohortEdge, Masks, slot},
};
use crate::{
    grid::Size,
    search::{Pages, choose, factorial, prefetch, rank},
    tiles::pdb::{CellSet, Symmetry},
};

/// Names a table. Groups that are images of one another have one key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct PatternKey {
    pub size: Size,
    pub homes: CellSet,
    /// The first cell of the blank's region at the goal.
    pub blank: usize,
}

impl PatternKey {
    /// The key for a group, and the symmetry that takes the board into that table's frame.
    pub fn of(size: Size, homes: CellSet, blank_home: usize) -> (Self, Symmetry) {
        let region = Masks::new(size).flood(homes, 1 << blank_home);
        let image = |symmetry: Symmetry| {
            let (homes, blank) = (symmetry.set(homes), symmetry.set(region).trailing_zeros() as usize);
            (Self { size, homes, blank }, symmetry)
        };
        Symmetry::within(size).map(image).min_by_key(|&(key, _)| key).expect("the identity keeps the size")
    }

    pub fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }

    /// The ways to place the tiles.
    pub fn placements(self) -> u64 {
        choose(self.size.area(), self.tiles()) as u64 * factorial(self.tiles())
    }

    /// An estimate: the denser the tiles, the more regions they cut off.
    pub fn bytes(self) -> u64 {
        let sets = choose(self.size.area(), self.tiles()) as u64;
        8 * self.stride() as u64
            * (sets + sets * 7 * (self.tiles() as u64).pow(2) / (self.size.area() as u64).pow(2))
    }

    /// The same for what all tables of its size and number of tiles share.
    pub fn shared_bytes(self) -> u64 {
        self.bytes() / (8 * self.stride() as u64) * (16 * self.tiles() as u64 + 12)
    }

    /// The 64-bit words that hold one cohort's bits.
    pub fn stride(self) -> usize {
        factorial(self.tiles()).div_ceil(64) as usize
    }
}

impl fmt::Display for PatternKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "step-{}-{:07x}-{}", self.size, self.homes, self.blank)
    }
}

/// Where a group's tiles stand, in its table's frame, and how far that is from their goal.
#[derive(Clone, Copy, Default, Zeroable)]
#[repr(align(8))]
pub(crate) struct Placement {
    cohort: u32,
    ordering: u16,
    pub distance: u8,
}

impl Placement {
    /// Gives a placement that has just made a step its new distance, from its bit in the table.
    /// Returns whether the distance rose.
    #[inline(always)]
    pub fn settle(&mut self, bit: u8) -> bool {
        let rose = (bit ^ (self.distance + 1) >> 1) & 1 == 0;
        self.distance = (self.distance + 2 * u8::from(rose)).wrapping_sub(1);
        rose
    }
}

#[derive(Clone)]
pub(crate) struct PackedPdb {
    pub key: PatternKey,
    pub(super) edges: Arc<Edges>,
    pub(super) bits: Arc<Pages<u8>>,
    orderings: &'static Orderings,
    /// The bits from one cohort to the next.
    stride: usize,
}

impl PackedPdb {
    pub fn new(key: PatternKey, edges: Arc<Edges>, bits: Arc<Pages<u8>>) -> Self {
        Self { key, edges, bits, orderings: Orderings::of(key.tiles()), stride: 64 * key.stride() }
    }

    /// Finds the distance by walking downhill. `cells` has each tile's cell, in the order of their homes.
    pub fn place(&self, cells: &[u8], blank: usize) -> Placement {
        let set: CellSet = cells.iter().map(|&cell| 1 << cell).sum();
        let mut in_slots = [0; MAX_TILES];
        (0..).zip(cells).for_each(|(tile, &cell)| in_slots[slot(set, cell.into())] = tile);
        let cohorts = &self.edges.cohorts;
        let (cohort, ordering) = (cohorts.number(set, blank) as u32, rank(&in_slots[..cells.len()]) as u16);
        let start = Placement { cohort, ordering, distance: 0 };

        let goal = (cohorts.number(self.key.homes, self.key.blank) as u32, 0);
        let parity = (cohorts.parity(set) ^ cohorts.parity(self.key.homes)) as u8;
        // Only the distance modulo 4 is known; any that is large enough will do to start from.
        let (mut here, mut distance) =
            (Placement { distance: 248 + 2 * self.bit(start) + parity, ..start }, 0);
        while (here.cohort, here.ordering) != goal {
            let edges =
                self.edges.row(here.cohort as usize).iter().filter(|edge| edge.cohort() < cohorts.len());
            let mut steps = edges.map(|&edge| self.follow(here, edge));
            let downhill = steps.find_map(|mut next| {
                let bit = self.bit(next);
                (!next.settle(bit)).then_some(next)
            });
            (here, distance) = (downhill.expect("a solvable placement has a way down"), distance + 1);
        }
        Placement { distance, ..start }
    }

    /// The placement after a tile's step, still with the old distance. Its bit is prefetched.
    #[inline(always)]
    pub fn step(&self, before: Placement, tile: usize, direction: usize) -> Placement {
        let slot = self.orderings.slots[usize::from(before.ordering)][tile % MAX_TILES];
        let after = self.follow(before, self.edges.get(before.cohort as usize, slot.into(), direction));
        prefetch(&self.bits, self.address(after) / 8);
        after
    }

    /// Prefetches what the steps from this placement will read.
    #[inline(always)]
    pub fn prepare(&self, placement: Placement) {
        self.edges.prefetch(placement.cohort as usize);
    }

    #[inline(always)]
    fn follow(&self, before: Placement, edge: CohortEdge) -> Placement {
        let (from, to) = edge.slots();
        let row = self.orderings.rows[from * MAX_TILES + to] as usize;
        let ordering = self.orderings.shifted[row + usize::from(before.ordering)];
        Placement { cohort: edge.cohort() as u32, ordering, ..before }
    }

    /// Where the placement's bit is.
    #[inline(always)]
    fn address(&self, placement: Placement) -> usize {
        placement.cohort as usize * self.stride + usize::from(placement.ordering)
    }

    /// Bit 1 of its distance.
    #[inline(always)]
    pub fn bit(&self, placement: Placement) -> u8 {
        let address = self.address(placement);
        self.bits[address / 8] >> (address % 8) & 1
    }
}
