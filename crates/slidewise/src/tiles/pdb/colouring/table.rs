//! A colouring's key, and how its entries are read.

use std::{fmt, sync::Arc};

use super::{CHUNKS, GridLines, Sequences};
use crate::{
    grid::Size,
    tiles::pdb::{MAX_CELLS, Payload},
};

/// The longest line that an entry has bits for.
pub(crate) const MAX_LINE: usize = 8;

/// Names a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ColouringKey {
    pub size: Size,
    pub blank_home: usize,
    /// The colour of the tile with each home, from 0 up. The blank's does not count.
    pub colours: [u8; MAX_CELLS],
    /// The line of the last move.
    pub last_line: usize,
}

impl ColouringKey {
    /// The number of tiles of each colour.
    pub fn supply(&self) -> Vec<usize> {
        let tiles =
            || (0..self.size.area()).filter(|&home| home != self.blank_home).map(|home| self.colours[home]);
        (0..=tiles().max().unwrap_or(0))
            .map(|colour| tiles().filter(|&tile| tile == colour).count())
            .collect()
    }

    /// The same colouring, with its colours numbered as they first appear.
    pub fn in_order(mut self) -> Self {
        let mut seen = Vec::new();
        self.colours[self.blank_home] = 0;
        for home in (0..self.size.area()).filter(|&home| home != self.blank_home) {
            let colour = self.colours[home];
            let number = seen.iter().position(|&earlier| earlier == colour).unwrap_or(seen.len());
            seen.extend((number == seen.len()).then_some(colour));
            self.colours[home] = number as u8;
        }
        self
    }

    pub fn entries(&self) -> u64 {
        Sequences::count(&self.supply()).saturating_mul(GridLines(self.size).count() as u64)
    }

    pub fn entry_bits(&self) -> usize {
        if self.size.rows.max(self.size.columns) <= 4 { 4 } else { MAX_LINE }
    }

    pub fn bytes(&self) -> u64 {
        self.entries().div_ceil(8 / self.entry_bits() as u64)
    }

    /// The number of a sequence of tiles, each named by its home.
    fn number(&self, sequences: &Sequences, homes: impl Iterator<Item = usize>) -> usize {
        let mut codes = [0; CHUNKS];
        for ((chunk, weight), home) in sequences.places().zip(homes) {
            codes[chunk] += weight * u16::from(self.colours[home]);
        }
        sequences.number(codes)
    }

    /// The entry from which one move reaches the goal.
    pub(super) fn last_entry(&self, sequences: &Sequences) -> usize {
        self.last_line * sequences.count
            + self.number(sequences, GridLines(self.size).reading(self.last_line, self.blank_home))
    }
}

impl fmt::Display for ColouringKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |home| if home == self.blank_home { '_' } else { char::from(b'a' + self.colours[home]) };
        let axis = if GridLines(self.size).is_row(self.last_line) { "row" } else { "column" };
        write!(f, "slide-{}-{}-{axis}", self.size, (0..self.size.area()).map(letter).collect::<String>())
    }
}

#[derive(Clone)]
pub(crate) struct ColouringPdb {
    pub key: ColouringKey,
    pub sequences: Arc<Sequences>,
    pub entries: Arc<Payload>,
}

impl ColouringPdb {
    /// Bit `n` is set if the move to the `n`th crossing line lowers the distance. Higher bits are noise.
    #[inline(always)]
    pub fn falls(&self, entry: usize) -> u8 {
        let (byte, shift) = locate(entry, self.key.entry_bits());
        self.entries[byte] >> shift
    }

    #[inline(always)]
    pub fn prefetch(&self, entry: usize) {
        crate::search::prefetch(&self.entries, locate(entry, self.key.entry_bits()).0);
    }

    /// The moves that a line state needs, found by walking downhill.
    pub fn distance(&self, mut line: usize, mut homes: [u8; MAX_CELLS]) -> usize {
        let (lines, last_entry) = (GridLines(self.key.size), self.key.last_entry(&self.sequences));
        let mut distance = 1;
        loop {
            let entry = line * self.sequences.count
                + self.key.number(&self.sequences, homes.into_iter().map(usize::from));
            if entry == last_entry {
                return distance;
            }
            let way_down = self.falls(entry).trailing_zeros() as usize;
            let next = lines.across(line).nth(way_down).expect("a solvable state has a way down");
            homes = lines.shuffle(line, next).map(|place| homes[usize::from(place)]);
            (line, distance) = (next, distance + 1);
        }
    }
}

/// The byte that holds an entry, and the entry's first bit there.
#[inline(always)]
pub(super) fn locate(entry: usize, entry_bits: usize) -> (usize, usize) {
    let halves = usize::from(entry_bits == 4);
    (entry >> halves, (entry & halves) * 4)
}
