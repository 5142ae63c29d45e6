//! The orders in which a group's tiles can stand on their cells, read row by row.

use std::sync::OnceLock;

use itertools::Itertools;

use crate::search::{factorial, rank};

pub(crate) const MAX_TILES: usize = 8;

/// Orderings are numbered lexicographically, so the goal's is 0.
pub(crate) struct Orderings {
    /// The tile in each slot, for each ordering.
    pub all: Vec<[u8; MAX_TILES]>,
    /// The slot of each tile, for each ordering.
    pub slots: Vec<[u8; MAX_TILES]>,
    /// Rows of `all.len()` entries: the ordering that results when one tile changes its slot.
    pub shifted: Vec<u16>,
    /// Where the row for each `from * MAX_TILES + to` starts.
    pub rows: [u32; MAX_TILES * MAX_TILES],
}

impl Orderings {
    pub fn of(tiles: usize) -> &'static Self {
        static SHARED: [OnceLock<Orderings>; MAX_TILES + 1] = [const { OnceLock::new() }; MAX_TILES + 1];
        SHARED[tiles].get_or_init(|| Self::new(tiles))
    }

    fn new(tiles: usize) -> Self {
        let (count, mut all) = (factorial(tiles), Vec::new());
        for order in (0..tiles as u8).permutations(tiles) {
            all.push_mut([0; MAX_TILES])[..tiles].copy_from_slice(&order);
        }
        let slots = all.iter().map(|ordering| inverse(&ordering[..tiles])).collect();
        // Row 0 is for a tile that keeps its slot.
        let mut this =
            Self { all, slots, shifted: (0..count as u16).collect(), rows: [0; MAX_TILES * MAX_TILES] };
        for slot in 1..tiles {
            let swapped = this.all.iter().map(|&(mut ordering)| {
                ordering.swap(slot - 1, slot);
                rank(&ordering[..tiles]) as u16
            });
            let row = this.add_row(slot - 1, slot, swapped.collect());
            this.rows[slot * MAX_TILES + slot - 1] = row;
        }
        for span in 2..tiles {
            for low in 0..tiles - span {
                let high = low + span;
                for (from, via, to) in [(low, high - 1, high), (high, low + 1, low)] {
                    let (first, last) = (this.shift(from, via), this.shift(via, to));
                    let row = first.iter().map(|&ordering| last[usize::from(ordering)]).collect();
                    this.add_row(from, to, row);
                }
            }
        }
        this
    }

    fn add_row(&mut self, from: usize, to: usize, row: Vec<u16>) -> u32 {
        let start = self.shifted.len() as u32;
        self.rows[from * MAX_TILES + to] = start;
        self.shifted.extend(row);
        start
    }

    /// What becomes of each ordering when the tile in slot `from` goes to slot `to`.
    pub fn shift(&self, from: usize, to: usize) -> &[u16] {
        &self.shifted[self.rows[from * MAX_TILES + to] as usize..][..self.all.len()]
    }
}

fn inverse(ordering: &[u8]) -> [u8; MAX_TILES] {
    let mut slots = [0; MAX_TILES];
    (0..).zip(ordering).for_each(|(slot, &tile)| slots[usize::from(tile)] = slot);
    slots
}
