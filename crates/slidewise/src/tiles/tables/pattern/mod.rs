//! Zero-aware pattern tables for the `step` metric: the steps that a group's own tiles need to get
//! home. Disjoint groups' distances add up to a lower bound.
//!
//! A step changes a distance by exactly one, so a table keeps only bit 1 of each. With the parity of
//! the occupied cells that gives the distance modulo 4, which tells a step up from a step down.

mod builder;
mod cohorts;
mod orderings;
mod rises;
#[cfg(test)]
mod tests;

use std::{fmt, sync::Arc};

use bytemuck::Zeroable;

use self::cohorts::{Masks, slot};
pub(crate) use self::{
    builder::build,
    cohorts::{Cohorts, choose},
    orderings::{MAX_TILES, Orderings},
    rises::Rises,
};
use super::{CellSet, Payload, Symmetry, cells_of};
use crate::grid::Size;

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
            (
                Self {
                    size,
                    homes: symmetry.set(homes),
                    blank: symmetry.set(region).trailing_zeros() as usize,
                },
                symmetry,
            )
        };
        Symmetry::within(size).map(image).min_by_key(|&(key, _)| key).expect("the identity keeps the size")
    }

    pub fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }

    /// The ways to place the tiles.
    pub fn placements(self) -> u64 {
        choose(self.size.area(), self.tiles()) as u64 * Orderings::count(self.tiles()) as u64
    }

    /// An estimate: the denser the tiles, the more regions they cut off.
    pub fn bytes(self) -> u64 {
        let sets = choose(self.size.area(), self.tiles()) as u64;
        8 * self.stride() as u64
            * (sets + sets * 7 * (self.tiles() as u64).pow(2) / (self.size.area() as u64).pow(2))
    }

    /// The 64-bit words that hold one cohort's bits.
    pub fn stride(self) -> usize {
        Orderings::count(self.tiles()).div_ceil(64)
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
    set: CellSet,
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
pub(crate) struct Pattern {
    pub key: PatternKey,
    cohorts: Arc<Cohorts>,
    bits: Arc<Payload>,
    orderings: &'static Orderings,
    /// The bits from one cohort to the next.
    stride: usize,
}

impl Pattern {
    pub fn new(key: PatternKey, cohorts: Arc<Cohorts>, bits: Arc<Payload>) -> Self {
        Self { key, cohorts, bits, orderings: Orderings::of(key.tiles()), stride: 64 * key.stride() }
    }

    /// Finds the distance by walking downhill. `cells` has each tile's cell, in the order of their homes.
    pub fn place(&self, cells: &[u8], blank: usize) -> Placement {
        let set: CellSet = cells.iter().map(|&cell| 1 << cell).sum();
        let mut in_slots = [0; MAX_TILES];
        (0..).zip(cells).for_each(|(tile, &cell)| in_slots[slot(set, cell.into())] = tile);
        let start = Placement { set, ordering: orderings::rank(&in_slots[..cells.len()]), distance: 0 };

        let parity = (self.cohorts.parity(set) ^ self.cohorts.parity(self.key.homes)) as u8;
        // Only the distance modulo 4 is known; any that is large enough will do to start from.
        let mut here = Placement {
            distance: 248 + 2 * self.bit(self.address(start, self.cohorts.set_number(set), blank)) + parity,
            ..start
        };
        let (mut region, mut distance) = (self.cohorts.region(set, blank), 0);
        while (here.set, here.ordering) != (self.key.homes, 0) || region >> self.key.blank & 1 == 0 {
            let mut downhill = None;
            self.cohorts.for_each_step(here.set, region, |step| {
                let (mut next, set_number) = self.step(here, step.from, step.to);
                if !next.settle(self.bit(self.address(next, set_number, step.from))) {
                    downhill = Some((next, step.from));
                }
            });
            let (next, blank) = downhill.expect("a solvable placement has a way down");
            (here, region, distance) = (next, self.cohorts.region(next.set, blank), distance + 1);
        }
        Placement { distance, ..start }
    }

    /// The placement after a tile's step, still with the old distance, and the number of its set.
    #[inline(always)]
    pub fn step(&self, before: Placement, from: usize, to: usize) -> (Placement, usize) {
        let set = before.set ^ 1 << from ^ 1 << to;
        let row = self.orderings.rows
            [(slot(before.set, from) * MAX_TILES + slot(set, to)) % self.orderings.rows.len()];
        let ordering = self.orderings.shifted[row as usize + usize::from(before.ordering)];
        (Placement { set, ordering, ..before }, self.cohorts.set_number(set))
    }

    /// Where the placement's bit is.
    #[inline(always)]
    pub fn address(&self, placement: Placement, set_number: usize, blank: usize) -> usize {
        self.cohorts.number_in(set_number, blank) * self.stride + usize::from(placement.ordering)
    }

    #[inline(always)]
    pub fn prefetch(&self, address: usize) {
        crate::search::prefetch(&self.bits, address / 8);
    }

    #[inline(always)]
    pub fn bit(&self, address: usize) -> u8 {
        self.bits[address / 8] >> (address % 8) & 1
    }
}
