//! A pattern database unpacked for speed: ten to twenty times the memory, and no read for a rejected move.

use multiversion::multiversion;

use super::{MAX_TILES, Orderings, PackedPdb, PatternKey};
use crate::{
    grid::Direction,
    search::{Pages, Stop, prefetch},
    tiles::pdb::{CellSet, TableProgress, cells_of},
};

/// An entry has a bit for each tile and direction: whether that step raises the distance. A step says
/// where the blank is, so one entry serves all regions.
///
/// The index has a digit for each tile: its cell, counting only those that no earlier tile is on.
pub(crate) struct UnpackedPdb(pub Pages<u32>);

impl UnpackedPdb {
    /// What a tile's digit is multiplied by.
    pub fn weight(key: PatternKey, tile: usize) -> u32 {
        (tile + 1..key.tiles()).map(|later| (key.size.area() - later) as u32).product()
    }

    /// `cells` has each tile's cell.
    pub fn index(key: PatternKey, cells: &[u8]) -> u32 {
        let digit = |tile: usize| {
            u32::from(cells[tile]) - cells[..tile].iter().filter(|&&cell| cell < cells[tile]).count() as u32
        };
        (0..cells.len()).map(|tile| Self::weight(key, tile) * digit(tile)).sum()
    }

    /// How the index changes, besides by the tile's own cell, when it passes another in reading order.
    pub fn overtaking(key: PatternKey, tile: usize, other: usize) -> u32 {
        if other < tile { Self::weight(key, tile).wrapping_neg() } else { Self::weight(key, other) }
    }

    pub fn bit(tile: usize, direction: Direction) -> u32 {
        4 * tile as u32 + direction as u32
    }

    pub fn unpack(pattern: &PackedPdb, progress: &TableProgress<'_>) -> Result<Self, Stop> {
        let key = pattern.key;
        let mut entries = Pages::zeroed(key.placements() as usize, progress.memory)?;
        let orderings = Orderings::of(key.tiles());
        let weights: Vec<u32> = (0..key.tiles()).map(|tile| Self::weight(key, tile)).collect();
        let by_slot =
            |slot| orderings.all.iter().map(move |tiles: &[u8; MAX_TILES]| usize::from(tiles[slot]));
        let mut unpacker = Unpacker {
            pattern,
            orderings,
            weights: (0..key.tiles()).map(|slot| by_slot(slot).map(|tile| weights[tile]).collect()).collect(),
            first_bits: (0..key.tiles())
                .map(|slot| by_slot(slot).map(|tile| Self::bit(tile, Direction::ALL[0]) as u8).collect())
                .collect(),
            own: vec![0; 64 * key.stride()],
            other: bytemuck::zeroed_box(),
            nibbles: vec![vec![0; orderings.all.len()]; key.tiles()],
            set: (1 << key.tiles()) - 1,
            indices: orderings.slots.iter().map(|cells| Self::index(key, &cells[..key.tiles()])).collect(),
            entries: vec![0; orderings.all.len()],
        };
        let sets = pattern.edges.cohorts.sets().count();
        for (number, set) in pattern.edges.cohorts.sets().enumerate() {
            unpack_set(&mut unpacker, set, &mut entries);
            if number % 256 == 0 {
                progress.tick(number as f64 / sets as f64)?;
            }
        }
        Ok(Self(entries))
    }
}

/// Every list has an item for each ordering.
struct Unpacker<'a> {
    pattern: &'a PackedPdb,
    orderings: &'a Orderings,
    /// For each slot, the index weight and the first entry bit of the tile in it.
    weights: Vec<Vec<u32>>,
    first_bits: Vec<Vec<u8>>,
    /// The table's bits before and after a step, a byte each.
    own: Vec<u8>,
    other: Box<[u8; 1 << 16]>,
    /// For each slot, the directions that raise the distance.
    nibbles: Vec<Vec<u8>>,
    /// The set that the indices are for.
    set: CellSet,
    indices: Vec<u32>,
    entries: Vec<u32>,
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn unpack_set(unpacker: &mut Unpacker, set: CellSet, table: &mut [u32]) {
    let Unpacker { pattern, orderings, weights, first_bits, own, other, nibbles, indices, entries, .. } =
        unpacker;
    let cohorts = &pattern.edges.cohorts;
    // From an even distance a rise keeps bit 1; from an odd one it flips it.
    let is_even = u8::from(cohorts.parity(set) == cohorts.parity(pattern.key.homes));
    let mut current = None;
    cohorts.for_each_step(
        set,
        !set,
        #[inline(always)]
        |step| {
            let cohort = cohorts.number(set, step.to);
            if current.replace(cohort) != Some(cohort) {
                bits_to_bytes(pattern, cohort, own);
            }
            bits_to_bytes(pattern, cohorts.number(step.set, step.from), &mut other[..]);
            let before = nibbles[step.from_slot].iter_mut().zip(own.iter());
            let note = |((nibble, own), other): ((&mut u8, &u8), u8)| {
                *nibble |= (own ^ other ^ is_even) << step.direction as u8
            };
            if step.from_slot == step.to_slot {
                before.zip(other.iter().copied()).for_each(note);
            } else {
                let shift = orderings.shift(step.from_slot, step.to_slot).iter();
                before.zip(shift.map(|&ordering| other[usize::from(ordering)])).for_each(note);
            }
        },
    );
    // From one set to the next, most slots keep their cells.
    let cells = cells_of(std::mem::replace(&mut unpacker.set, set)).zip(cells_of(set));
    for ((before, now), weights) in cells.zip(weights.iter()).filter(|((before, now), _)| before != now) {
        let change = now.wrapping_sub(before) as u32;
        let changed = indices.iter_mut().zip(weights);
        changed.for_each(|(index, weight)| *index = index.wrapping_add(weight.wrapping_mul(change)));
    }
    // In short stretches, so that the arithmetic fills the wait for the writes.
    const STRETCH: usize = 48;
    for start in (0..entries.len()).step_by(STRETCH) {
        let stretch = start..entries.len().min(start + STRETCH);
        indices[stretch.clone()].iter().for_each(|&index| prefetch(table, index as usize));
        for (nibbles, first_bits) in nibbles.iter().zip(first_bits.iter()) {
            let parts = entries[stretch.clone()].iter_mut().zip(&nibbles[stretch.clone()]);
            for ((entry, &nibble), &first_bit) in parts.zip(&first_bits[stretch.clone()]) {
                *entry |= u32::from(nibble) << (first_bit % 32);
            }
        }
        let written =
            start.saturating_sub(STRETCH)..if stretch.end == entries.len() { stretch.end } else { start };
        let finished = indices[written.clone()].iter().zip(&mut entries[written]);
        finished.for_each(|(&index, entry)| table[index as usize] = std::mem::take(entry));
    }
    nibbles.iter_mut().for_each(|nibbles| nibbles.fill(0));
}

#[inline(always)]
fn bits_to_bytes(pattern: &PackedPdb, cohort: usize, bytes: &mut [u8]) {
    const BYTES: [[u8; 8]; 256] = {
        let (mut table, mut index) = ([[0; 8]; 256], 0);
        while index < 256 * 8 {
            table[index / 8][index % 8] = ((index / 8) >> (index % 8) & 1) as u8;
            index += 1;
        }
        table
    };
    let length = 8 * pattern.key.stride();
    for (bytes, &bits) in bytes.as_chunks_mut().0.iter_mut().zip(&pattern.bits[cohort * length..][..length]) {
        *bytes = BYTES[usize::from(bits)];
    }
}
