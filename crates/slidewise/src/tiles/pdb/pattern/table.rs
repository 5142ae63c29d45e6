//! A pattern database as it is built and stored: one bit for each state.

use std::sync::Arc;

use super::{Edges, GrowingCache, MAX_TILES, PatternKey, Salt, cohorts::slot, edges::CohortEdge};
use crate::{
    grid::Direction,
    search::{prefetch, rank},
    tiles::pdb::{CellSet, Payload, cells_of},
};

/// Where a group's tiles stand, in its table's frame, and how far that is from their goal.
///
/// ```text
/// bits 48..64   the distance
/// bits 32..48   the ordering
/// bits 0..32    the cohort
/// ```
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Placement(u64);

impl Placement {
    const ONE_STEP: u64 = 1 << 48;

    #[inline(always)]
    fn new(cohort: usize, ordering: usize, distance: usize) -> Self {
        Self(cohort as u64 | (ordering as u64) << 32 | (distance as u64) << 48)
    }

    #[inline(always)]
    fn cohort(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline(always)]
    fn ordering(self) -> usize {
        ((self.0 >> 32) as u16).into()
    }

    #[inline(always)]
    pub fn distance(self) -> usize {
        (self.0 >> 48) as usize
    }
}

pub(crate) struct AdditivePdb {
    pub key: PatternKey,
    pub edges: Arc<Edges>,
    pub bits: Arc<Payload>,
    /// It is the same for all tables of an engine.
    pub entries: Arc<GrowingCache>,
    pub salt: Salt,
}

impl AdditivePdb {
    /// Finds the distance by walking downhill. `cells` has each tile's cell, in the order of their homes.
    pub fn place(&self, cells: &[u8], blank: usize) -> Placement {
        let set: CellSet = cells.iter().map(|&cell| 1 << cell).sum();
        let mut in_slots = [0; MAX_TILES];
        (0..).zip(cells).for_each(|(tile, &cell)| in_slots[slot(set, cell.into())] = tile);
        let (cohorts, table) = (&self.edges.cohorts, self.steps_of(0, Direction::ALL));
        let (cohort, ordering) = (cohorts.number(set, blank), rank(&in_slots[..cells.len()]) as usize);
        let goal = (cohorts.number(self.key.homes, self.key.blank), 0);

        // Only the distance modulo 4 is known; any that is large enough will do to start from.
        let bit = bit_at(&self.bits, cohort * self.edges.stride + ordering) as usize;
        let mut here =
            Placement::new(cohort, ordering, 1000 + 2 * bit + cohorts.parity(set ^ self.key.homes));
        let mut distance = 0;
        while (here.cohort(), here.ordering()) != goal {
            let row = self.edges.row(here.cohort());
            let mut steps =
                cells_of(self.edges.steps(here.cohort())).map(|step| table.follow(here, row[step]));
            let downhill = steps.find_map(|mut next| {
                next.locate();
                (!next.settle()).then_some(next.placement)
            });
            (here, distance) = (downhill.expect("a solvable placement has a way down"), distance + 1);
        }
        Placement::new(cohort, ordering, distance)
    }

    /// `directions` has the table's name for each direction of the board.
    pub fn steps_of(&self, tile: usize, directions: [Direction; 4]) -> TileSteps<'_> {
        let Edges { all, width, stride, orderings, .. } = &*self.edges;
        TileSteps {
            slots: orderings.slots(tile),
            edges: all,
            shifted: &orderings.shifted,
            bits: &self.bits,
            width: *width,
            stride: stride / 8,
            directions: directions.map(|direction| direction as usize),
        }
    }
}

/// One tile's way through a table. It is flat, since short searches spend most of their time here.
#[derive(Clone, Copy, Default)]
pub(crate) struct TileSteps<'a> {
    slots: &'a [u8],
    edges: &'a [CohortEdge],
    shifted: &'a [u16],
    bits: &'a [u8],
    /// The edges, and the bytes of bits, from one cohort to the next.
    width: usize,
    stride: usize,
    directions: [usize; 4],
}

impl<'a> TileSteps<'a> {
    #[inline(always)]
    pub fn step(&self, before: Placement, direction: usize) -> Lookup<'a> {
        let column = 4 * usize::from(self.slots[before.ordering()]) + self.directions[direction];
        self.follow(before, self.edges[before.cohort() * self.width + column])
    }

    /// Prefetches what the steps from this placement will read.
    #[inline(always)]
    pub fn prepare(&self, placement: Placement) {
        prefetch(self.edges, placement.cohort() * self.width);
        prefetch(self.edges, placement.cohort() * self.width + 16);
    }

    #[inline(always)]
    fn follow(&self, before: Placement, edge: CohortEdge) -> Lookup<'a> {
        let index = edge.shift() * self.slots.len() + before.ordering();
        prefetch(self.shifted, index);
        let placement = Placement::new(edge.cohort(), 0, before.distance());
        Lookup { placement, ordering: &self.shifted[index], bits: &self.bits[edge.cohort() * self.stride..] }
    }
}

/// A step on its way through a table. Each stage prefetches what the next will read.
#[derive(Clone, Copy)]
pub(crate) struct Lookup<'a> {
    /// It gets its ordering at the second stage, and its distance at the third.
    pub placement: Placement,
    ordering: &'a u16,
    /// From its cohort's on.
    bits: &'a [u8],
}

impl Lookup<'_> {
    #[inline(always)]
    pub fn locate(&mut self) {
        self.placement.0 |= u64::from(*self.ordering) << 32;
        prefetch(self.bits, usize::from(*self.ordering) / 8);
    }

    /// Returns whether the distance rose.
    #[inline(always)]
    pub fn settle(&mut self) -> bool {
        let higher = self.placement.0 + Placement::ONE_STEP;
        let bit = u64::from(bit_at(self.bits, self.placement.ordering()));
        let fell = (bit ^ (higher / (2 * Placement::ONE_STEP))) & 1;
        self.placement.0 = higher - fell * 2 * Placement::ONE_STEP;
        fell == 0
    }
}

impl Default for Lookup<'_> {
    fn default() -> Self {
        Self { placement: Placement::default(), ordering: &0, bits: &[] }
    }
}

#[inline(always)]
pub(super) fn bit_at(bits: &[u8], address: usize) -> u32 {
    u32::from(bits[address / 8]) >> (address % 8) & 1
}
