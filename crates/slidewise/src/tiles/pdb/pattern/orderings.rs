//! The orders in which a group's tiles can stand on their cells, read row by row.

use itertools::iproduct;

use crate::search::{Memory, Pages, Stop, factorial};

pub(crate) const MAX_TILES: usize = 8;

/// Orderings are numbered lexicographically, so the goal's is 0. A *shift* takes one tile to another slot, as a
/// vertical step does. Shift 0 changes nothing.
pub(super) struct Orderings {
    pub count: usize,
    /// A row for each tile: its slot in each ordering.
    slots: Vec<u8>,
    /// A row for each shift: what becomes of each ordering.
    pub shifted: Pages<u16>,
    /// The slots that each shift goes from and to.
    shifts: Vec<(usize, usize)>,
    numbers: [[u8; MAX_TILES]; MAX_TILES],
}

impl Orderings {
    /// A step passes fewer tiles than the board has columns.
    pub fn new(tiles: usize, columns: usize, memory: &Memory) -> Result<Self, Stop> {
        let (mut shifts, mut numbers) = (vec![(0, 0)], [[0; MAX_TILES]; MAX_TILES]);
        for (span, low) in iproduct!(1..columns, 0..tiles).filter(|(span, low)| low + span < tiles) {
            let high = low + span;
            numbers[low][high] = shifts.len() as u8;
            shifts.push((low, high));
            // Passing one tile is the same either way.
            shifts.extend((span > 1).then_some((high, low)));
            numbers[high][low] = shifts.len() as u8 - 1;
        }
        let count = factorial(tiles) as usize;
        let mut shifted = Pages::zeroed(shifts.len() * count, memory)?;
        for (number, &(from, to)) in shifts.iter().enumerate() {
            let (earlier, row) = shifted.split_at_mut(number * count);
            let row = row[..count].iter_mut();
            match from.abs_diff(to) {
                0 => row.zip(0..=u16::MAX).for_each(|(entry, ordering)| *entry = ordering),
                1 => row.zip(swapped(tiles, from)).for_each(|(entry, ordering)| *entry = ordering as u16),
                _ => {
                    let via = if from < to { to - 1 } else { to + 1 };
                    let [first, last] = [numbers[from][via], numbers[via][to]]
                        .map(|shift| &earlier[usize::from(shift) * count..]);
                    row.zip(first).for_each(|(entry, &ordering)| *entry = last[usize::from(ordering)]);
                }
            }
        }
        Ok(Self { count, slots: slots(tiles), shifted, shifts, numbers })
    }

    /// The shift that takes a tile from one slot to another.
    pub fn shift(&self, from: usize, to: usize) -> usize {
        self.numbers[from][to].into()
    }

    /// The shift that undoes this one.
    pub fn inverse(&self, shift: usize) -> usize {
        let (from, to) = self.shifts[shift];
        self.shift(to, from)
    }

    /// What the shift makes of each ordering.
    pub fn row(&self, shift: usize) -> &[u16] {
        &self.shifted[shift * self.count..][..self.count]
    }

    /// The tile's slot in each ordering.
    pub fn slots(&self, tile: usize) -> &[u8] {
        &self.slots[tile * self.count..][..self.count]
    }
}

/// What each ordering becomes when the tiles in this slot and the next change places. An ordering's number
/// has a digit for each slot, which counts the smaller tiles after it. Only these two digits change.
fn swapped(tiles: usize, slot: usize) -> impl Iterator<Item = usize> {
    let radix = tiles - slot;
    let tails = factorial(radix - 2) as usize;
    let heads = (factorial(tiles) / factorial(radix)) as usize;
    iproduct!(0..heads, 0..radix, 0..radix - 1).flat_map(move |(head, first, second)| {
        let (first, second) = if first > second { (second, first - 1) } else { (second + 1, first) };
        let start = ((head * radix + first) * (radix - 1) + second) * tails;
        start..start + tails
    })
}

/// After each first tile come all the orderings of the others.
fn slots(tiles: usize) -> Vec<u8> {
    let Some(others) = tiles.checked_sub(1) else { return Vec::new() };
    let (fewer, count, mut slots) = (slots(others), factorial(others) as usize, Vec::new());
    for (tile, first) in iproduct!(0..tiles, 0..tiles) {
        if tile == first {
            slots.resize(slots.len() + count, 0);
        } else {
            let among_others = tile - usize::from(tile > first);
            slots.extend(fewer[among_others * count..][..count].iter().map(|slot| slot + 1));
        }
    }
    slots
}

#[test]
fn shifts_and_slots_equal_those_of_the_orderings_spelt_out() {
    use itertools::Itertools;
    for tiles in 1..=6 {
        let orderings = Orderings::new(tiles, 5, &Memory::new(usize::MAX)).unwrap();
        for (number, order) in (0..tiles).permutations(tiles).enumerate() {
            for (from, to) in iproduct!(0..tiles, 0..tiles).filter(|(from, to)| from.abs_diff(*to) < 5) {
                let mut after = order.clone();
                let tile = after.remove(from);
                after.insert(to, tile);
                let shifted = orderings.row(orderings.shift(from, to))[number];
                assert_eq!(u64::from(shifted), crate::search::rank(&after));
                assert_eq!(usize::from(orderings.slots(tile)[number]), from);
            }
        }
    }
}
