//! Numbers the sets of cells that some equal tiles can stand on, by the combinatorial number system.

use crate::search::{Memory, Pages, Stop};

pub(super) struct Sets {
    tiles: usize,
    /// The cells of each set, rising.
    cells: Pages<u32>,
    /// At `cell * tiles + i`: what that cell adds to a set's number when it is the `i`th.
    worth: Pages<u32>,
}

impl Sets {
    /// The binomial coefficient, or `usize::MAX` if it is past 32 bits.
    pub fn count(area: usize, tiles: usize) -> usize {
        let Some(others) = area.checked_sub(tiles) else { return 0 };
        let next =
            |count: u32, i: usize| u32::try_from(u64::from(count) * (area - i) as u64 / (i as u64 + 1)).ok();
        (0..tiles.min(others)).try_fold(1, next).map_or(usize::MAX, |count| count as usize)
    }

    pub fn new(area: usize, tiles: usize, memory: &Memory) -> Result<Self, Stop> {
        let mut worth = Pages::zeroed(area * tiles, memory)?;
        for (at, worth) in worth.iter_mut().enumerate() {
            *worth = Self::count(at / tiles, at % tiles + 1) as u32;
        }
        let mut cells = Pages::zeroed(Self::count(area, tiles) * tiles, memory)?;
        let mut set: Vec<u32> = (0..tiles as u32).collect();
        for place in cells.chunks_exact_mut(tiles) {
            place.copy_from_slice(&set);
            // The first cell with room above it moves up, and those before it start again.
            let first = (0..tiles - 1).find(|&i| set[i] + 1 < set[i + 1]).unwrap_or(tiles - 1);
            set[first] += 1;
            set[..first].iter_mut().zip(0..).for_each(|(cell, lowest)| *cell = lowest);
        }
        Ok(Self { tiles, cells, worth })
    }

    pub fn len(&self) -> usize {
        self.cells.len() / self.tiles
    }

    #[inline]
    pub fn cells(&self, set: usize) -> impl Iterator<Item = usize> + Clone {
        self.cells[set * self.tiles..][..self.tiles].iter().map(|&cell| cell as usize)
    }

    /// The number of the set with these rising cells.
    #[inline]
    pub fn number(&self, cells: impl Iterator<Item = usize>) -> usize {
        cells.enumerate().map(|(i, cell)| self.worth[cell * self.tiles + i] as usize).sum()
    }

    #[inline]
    pub fn moved(&self, set: usize, from: usize, to: usize) -> usize {
        if self.tiles == 1 {
            return to;
        }
        let others = self.cells(set).filter(|&cell| cell != from);
        let before = others.clone().filter(|&cell| cell < to);
        self.number(before.chain([to]).chain(others.filter(|&cell| cell > to)))
    }
}
