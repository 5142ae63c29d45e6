//! Numbers the cohorts of a group: a set of occupied cells, with the region that the blank is in.
//!
//! ```text
//! a # b b    The group's tiles (#) part the other cells into regions. The blank roams its
//! # # b b    region for free, so this set makes two cohorts, one for a and one for b.
//! b b b b    A state is a cohort and an ordering of the tiles.
//! ```

use std::ops::Range;

use bytemuck::Zeroable;

use crate::{
    grid::{Cell, Direction, Size},
    search::{Memory, Pages, Stop, choose, prefetch},
    tiles::pdb::{CellSet, MAX_CELLS, cells_of},
};

/// Half of the cells, so that both tables that number a set stay small.
const LOW_BITS: usize = 13;
const HIGH_BITS: usize = MAX_CELLS - LOW_BITS;

/// ```text
/// bytes 0..3    the set's first cohort
/// bytes 3..16   a nibble for each cell: its region; and in the last, the number of regions
/// ```
#[derive(Clone, Copy, Zeroable)]
#[repr(align(16))]
struct Regions([u8; 16]);

/// Cohorts whose cells lie an even distance from the corner in all come first. Every move leads
/// from those to the odd ones, or back.
pub(super) struct Cohorts {
    size: Size,
    tiles: usize,
    /// The numbers of even and of odd cohorts.
    pub counts: [usize; 2],
    /// A set's number is the sum of one entry for its low cells and one for its high cells.
    low: [u16; 1 << LOW_BITS],
    high: [u32; 1 << HIGH_BITS],
    regions: Pages<Regions>,
    masks: Masks,
}

/// One tile steps into the blank.
#[derive(Clone, Copy)]
pub(super) struct TileStep {
    pub from: usize,
    pub direction: Direction,
    /// The occupied cells afterwards.
    pub set: CellSet,
    pub from_slot: usize,
    pub to_slot: usize,
}

impl Cohorts {
    pub fn new(size: Size, tiles: usize, memory: &Memory) -> Result<Self, Stop> {
        let masks = Masks::new(size);
        let mut regions = Pages::<Regions>::zeroed(choose(size.area(), tiles), memory)?;
        let (mut low, mut high, mut seen) = ([0; 1 << LOW_BITS], [0; 1 << HIGH_BITS], [0; LOW_BITS + 1]);
        for (cells, number) in low.iter_mut().enumerate().take(1 << size.area()) {
            *number = seen[cells.count_ones() as usize];
            seen[cells.count_ones() as usize] += 1;
        }
        let mut counts = [0; 2];
        for odd in 0..2 {
            for (number, set) in sets(size, tiles).enumerate().filter(|&(_, set)| masks.parity(set) == odd) {
                high[set as usize >> LOW_BITS] =
                    number as u32 - u32::from(low[set as usize % (1 << LOW_BITS)]);
                let mut packed = (counts[0] + counts[1]) as u128;
                for (region_number, region) in masks.regions(set).enumerate() {
                    counts[odd] += 1;
                    if region_number > 0 {
                        cells_of(region)
                            .for_each(|cell| packed |= (region_number as u128) << (24 + 4 * cell));
                    }
                }
                packed |= ((counts[0] + counts[1]) as u128 - (packed & 0xff_ffff)) << 124;
                regions[number] = Regions(packed.to_le_bytes());
            }
        }
        Ok(Self { size, tiles, counts, low, high, regions, masks })
    }

    pub fn len(&self) -> usize {
        self.counts[0] + self.counts[1]
    }

    pub fn number(&self, set: CellSet, blank: usize) -> usize {
        let number = self.set_number(set);
        self.of_set(number).start + usize::from(self.regions[number].0[3 + blank / 2] >> (blank % 2 * 4) & 15)
    }

    #[inline(always)]
    pub fn set_number(&self, set: CellSet) -> usize {
        let (low, high) = (set as usize % (1 << LOW_BITS), set as usize >> LOW_BITS);
        usize::from(self.low[low]) + self.high[high] as usize
    }

    /// The cohorts of the set with this number.
    #[inline(always)]
    pub fn of_set(&self, number: usize) -> Range<usize> {
        let packed = u128::from_le_bytes(self.regions[number].0);
        let first = packed as usize & 0xff_ffff;
        first..first + (packed >> 124) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, set_number: usize) {
        prefetch(&self.regions, set_number);
    }

    #[inline(always)]
    pub fn parity(&self, set: CellSet) -> usize {
        self.masks.parity(set)
    }

    /// In the order of their numbers.
    pub fn sets(&self) -> impl Iterator<Item = CellSet> + use<> {
        sets(self.size, self.tiles)
    }

    /// Each cohort's set and region, in the order of their numbers.
    pub fn all(&self) -> impl Iterator<Item = (CellSet, CellSet)> {
        let sets = (0..2).flat_map(move |odd| self.sets().filter(move |&set| self.parity(set) == odd));
        sets.flat_map(|set| self.masks.regions(set).map(move |region| (set, region)))
    }

    /// Calls `visit` with every step of a tile of `set` into one of the `open` cells.
    #[inline(always)]
    pub fn for_each_step(&self, set: CellSet, open: CellSet, mut visit: impl FnMut(TileStep)) {
        for direction in Direction::ALL {
            for to in cells_of(self.masks.shift(set, direction) & open & !set) {
                let from = to.wrapping_add_signed(-self.size.stride(direction));
                let after = set ^ 1 << from ^ 1 << to;
                let (from_slot, to_slot) = (slot(set, from), slot(after, to));
                visit(TileStep { from, direction, set: after, from_slot, to_slot });
            }
        }
    }
}

/// How many of the set's cells come before this one.
pub(super) fn slot(set: CellSet, cell: usize) -> usize {
    (set & ((1 << cell) - 1)).count_ones() as usize
}

/// Every set of `tiles` cells, in rising order.
fn sets(size: Size, tiles: usize) -> impl Iterator<Item = CellSet> {
    let next = |&set: &CellSet| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried) >> (set.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1 << tiles) - 1), next).take_while(move |set| set >> size.area() == 0)
}

/// The board as bit masks.
#[derive(Clone, Copy)]
pub(super) struct Masks {
    columns: usize,
    board: CellSet,
    first_column: CellSet,
    odd_cells: CellSet,
}

impl Masks {
    pub fn new(size: Size) -> Self {
        let select = |wanted: fn(Cell) -> bool| {
            size.cells().filter(|&cell| wanted(cell)).map(|cell| 1 << size.index(cell)).sum()
        };
        Self {
            columns: size.columns,
            board: select(|_| true),
            first_column: select(|cell| cell.column == 0),
            odd_cells: select(|cell| (cell.row + cell.column) % 2 == 1),
        }
    }

    fn parity(&self, set: CellSet) -> usize {
        (set & self.odd_cells).count_ones() as usize % 2
    }

    #[inline(always)]
    fn shift(&self, set: CellSet, direction: Direction) -> CellSet {
        self.board
            & match direction {
                Direction::Up => set >> self.columns,
                Direction::Down => set << self.columns,
                Direction::Left => (set & !self.first_column) >> 1,
                Direction::Right => set << 1 & !self.first_column,
            }
    }

    pub fn flood(&self, set: CellSet, mut region: CellSet) -> CellSet {
        loop {
            let grown =
                Direction::ALL.into_iter().fold(region, |grown, way| grown | self.shift(region, way)) & !set;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    fn regions(self, set: CellSet) -> impl Iterator<Item = CellSet> {
        let mut open = self.board & !set;
        std::iter::from_fn(move || {
            let region = self.flood(set, open & open.wrapping_neg());
            open ^= region;
            (region != 0).then_some(region)
        })
    }
}
