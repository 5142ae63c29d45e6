//! A pattern database unpacked whole, for groups so large that their placements seldom recur in a search.
//!
//! It has a little-endian word for each set of cells and each ordering, with a bit for each slot and direction:
//! whether that step raises the distance.

use multiversion::multiversion;

use super::AdditivePdb;
use crate::{
    search::{Pages, Stop},
    tiles::pdb::{CellSet, TableProgress, cells_of},
};

/// A byte for each ordering. Its length spares a gather the check of each index.
type Bits = Box<[u8; 1 << 16]>;

pub(crate) fn unpack(table: &AdditivePdb, progress: &TableProgress<'_>) -> Result<Pages<u8>, Stop> {
    let (cohorts, count) = (&table.edges.cohorts, table.edges.orderings.count);
    let mut unpacked = Pages::<u8>::zeroed(4 * table.key.placements() as usize, progress.memory)?;
    let sets = unpacked.as_chunks_mut().0.chunks_exact_mut(count);
    let (all, mut scratch) = (sets.len(), [(); 2].map(|()| bytemuck::zeroed_box()));
    for (number, (words, set)) in sets.zip(cohorts.sets()).enumerate() {
        progress.tick(number as f64 / all as f64)?;
        unpack_set(table, set, words, &mut scratch);
    }
    Ok(unpacked)
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn unpack_set(table: &AdditivePdb, set: CellSet, words: &mut [[u8; 4]], scratch: &mut [Bits; 2]) {
    let (edges, [before, after]) = (&*table.edges, scratch);
    // From an even distance a rise keeps bit 1; from an odd one it flips it.
    let is_even = u8::from(edges.cohorts.parity(set ^ table.key.homes) == 0);
    for cohort in edges.cohorts.of_set(edges.cohorts.set_number(set)) {
        spread(table, cohort, before);
        for step in cells_of(edges.steps(cohort)) {
            let edge = edges.row(cohort)[step];
            spread(table, edge.cohort(), after);
            let note = |((word, before), after): ((&mut [u8; 4], &u8), u8)| {
                *word =
                    (u32::from_le_bytes(*word) | u32::from(before ^ after ^ is_even) << step).to_le_bytes();
            };
            let words = words.iter_mut().zip(before.iter());
            if edge.shift() == 0 {
                words.zip(after.iter().copied()).for_each(note);
            } else {
                let shifted = edges.orderings.row(edge.shift()).iter();
                words.zip(shifted.map(|&ordering| after[usize::from(ordering)])).for_each(note);
            }
        }
    }
}

#[inline(always)]
fn spread(table: &AdditivePdb, cohort: usize, bytes: &mut Bits) {
    let length = table.edges.stride / 8;
    for (bytes, &bits) in bytes.as_chunks_mut().0.iter_mut().zip(&table.bits[cohort * length..][..length]) {
        // Each byte gets its own bit, and the addition carries that to the byte's top.
        let own = (u64::from(bits) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
        *bytes = ((own + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101).to_le_bytes();
    }
}
