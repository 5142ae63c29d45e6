//! A placement's *entry* has a bit for each tile and direction: whether that step raises the distance. A step says
//! where the blank is, so one entry serves all regions, and judges all of a node's moves without a read.

use super::{AdditivePdb, MAX_TILES, cohorts::slot, table::bit_at};
use crate::{
    search::prefetch,
    tiles::pdb::{CellSet, cells_of},
};

const FACTORIALS: [u16; MAX_TILES] = [1, 1, 2, 6, 24, 120, 720, 5040];

impl AdditivePdb {
    /// A placement's code has each tile's cell as a digit, so a step changes it by a constant times this.
    pub fn weight(&self, tile: usize) -> u32 {
        (self.key.size.area() as u32).pow((self.key.tiles() - 1 - tile) as u32)
    }

    /// The entry's bit for a step.
    pub fn bit(tile: usize, direction: usize) -> u32 {
        1 << (4 * tile + direction)
    }

    pub fn entry(&self, code: u32) -> u32 {
        let mut unpacking = Unpacking::new(self, None, code);
        unpacking.find_cohorts();
        unpacking.follow_edges();
        unpacking.entry()
    }
}

/// Works out an entry from a table's bits, or finds it in the unpacked table. Each stage prefetches what the next
/// will read, so several placements should go through them together.
pub(crate) struct Unpacking<'a> {
    table: &'a AdditivePdb,
    /// The placement's word of the unpacked table.
    word: Option<&'a [u8; 4]>,
    set: CellSet,
    set_number: usize,
    ordering: usize,
    /// Each tile's slot.
    slots: [u8; MAX_TILES],
    cohorts: std::ops::Range<usize>,
    /// A bit for each slot and direction: whether that step can be made, and the table's bit after it if it
    /// lowers the distance.
    steps: u32,
    if_lower: u32,
    /// Where the table has that bit.
    addresses: [u32; 4 * MAX_TILES],
}

impl<'a> Unpacking<'a> {
    #[inline(always)]
    pub fn new(table: &'a AdditivePdb, unpacked: Option<&'a [u8]>, code: u32) -> Self {
        let (edges, tiles) = (&*table.edges, table.edges.width / 4);
        // As a fraction, the code gives up a digit for each multiplication.
        let mut fraction = u64::from(code).wrapping_mul(edges.reciprocal);
        let (mut set, mut cells, mut smaller_after) = (0u32, [0; MAX_TILES], [0; MAX_TILES]);
        for (cell, smaller_after) in cells.iter_mut().zip(&mut smaller_after).take(tiles) {
            let product = u128::from(fraction) * edges.area as u128;
            (*cell, fraction) = ((product >> 64) as usize % 32, product as u64);
            *smaller_after = (set >> *cell).count_ones() as usize;
            set |= 1 << *cell;
        }
        let (mut ordering, mut slots) = (0, [0; MAX_TILES]);
        for tile in 0..tiles.min(MAX_TILES) {
            let slot = slot(set, cells[tile]);
            ordering += smaller_after[tile] * usize::from(FACTORIALS[(tiles - 1 - slot) % MAX_TILES]);
            slots[tile] = slot as u8;
        }
        let set_number = edges.cohorts.set_number(set);
        let word = unpacked.map(|words| &words.as_chunks().0[set_number * edges.orderings.count + ordering]);
        edges.cohorts.prefetch(set_number);
        let addresses = [0; 4 * MAX_TILES];
        Self {
            table,
            word,
            set,
            set_number,
            ordering,
            slots,
            cohorts: 0..0,
            steps: 0,
            if_lower: 0,
            addresses,
        }
    }

    #[inline(always)]
    pub fn find_cohorts(&mut self) {
        if let Some(word) = self.word {
            return prefetch(word, 0);
        }
        let edges = &*self.table.edges;
        self.cohorts = edges.cohorts.of_set(self.set_number);
        for cohort in [self.cohorts.start, self.cohorts.end - 1] {
            prefetch(&edges.all, cohort * edges.width);
            prefetch(&edges.all, (cohort + 1) * edges.width - 1);
            prefetch(&self.table.bits, (cohort * edges.stride + self.ordering) / 8);
        }
    }

    #[inline(always)]
    pub fn follow_edges(&mut self) {
        let (edges, bits) = (&*self.table.edges, &self.table.bits[..]);
        let (shifted, count) = (&edges.orderings.shifted[self.ordering..], edges.orderings.count);
        let is_odd = edges.cohorts.parity(self.set ^ self.table.key.homes) == 1;
        for cohort in self.cohorts.clone() {
            let (row, steps) = (edges.row(cohort), edges.steps(cohort));
            for step in cells_of(steps) {
                let edge = row[step];
                let address = edge.cohort() * edges.stride + usize::from(shifted[edge.shift() * count]);
                prefetch(bits, address / 8);
                self.addresses[step % 32] = address as u32;
            }
            // From an odd distance a fall keeps bit 1; from an even one it flips it.
            let own = bit_at(bits, cohort * edges.stride + self.ordering) == 1;
            self.if_lower |= if own == is_odd { steps } else { 0 };
            self.steps |= steps;
        }
    }

    #[inline(always)]
    pub fn entry(&self) -> u32 {
        let bits = &self.table.bits[..];
        let after = |step: usize| bit_at(bits, self.addresses[step % 32] as usize) << step;
        let rises = cells_of(self.steps).map(after).fold(self.if_lower, |rises, bit| rises ^ bit);
        let rises = self.word.map_or(rises, |word| u32::from_le_bytes(*word));
        // Past the last tile it is noise.
        self.slots.iter().rev().fold(0, |entry, slot| entry << 4 | rises >> (4 * slot) & 15)
    }
}
