//! Builds a colouring table by breadth-first search. The table is its own queue: expanding a state sets
//! a bit in each neighbour that lies further out, and a state with a bit set is due to be expanded.

use multiversion::multiversion;
use wide::i8x16;

use super::{CHUNKS, ColouringKey, GridLines, Sequences, sequences::digits, table::locate};
use crate::{
    search::{Pages, Stop, bits_of, prefetch},
    tiles::pdb::TableProgress,
};

/// How far the writes lag behind their prefetches.
const DELAY: usize = 64;

struct ColouringBuilder<'a> {
    sequences: &'a Sequences,
    entry_bits: usize,
    table: Pages<u8>,
    /// A bit for each entry.
    expanded: Pages<u64>,
    expanded_count: u64,
    /// Bytes, and the bits to set in them.
    pending: [(usize, u8); DELAY],
    writes: usize,
}

/// A move to one crossing line.
struct LineMove {
    first_entry: usize,
    /// The bit that leads back from there.
    back: usize,
    /// What each code of each chunk adds to the codes after the move, 16 bits to a chunk.
    parts: [Vec<u64>; CHUNKS],
}

impl LineMove {
    fn new(lines: GridLines, sequences: &Sequences, line: usize, next: usize) -> Self {
        let mut weights = vec![0; lines.0.area()];
        for ((chunk, weight), before) in sequences.places().zip(lines.shuffle(line, next)) {
            weights[usize::from(before)] = u64::from(weight) << (16 * chunk);
        }
        let parts = std::array::from_fn(|chunk| {
            let (length, weights) =
                (sequences.lengths[chunk], &weights[sequences.lengths[..chunk].iter().sum()..]);
            let colours = |code| digits(code, sequences.colours, length);
            let part = |code| colours(code).zip(weights).map(|(colour, weight)| colour as u64 * weight).sum();
            (0..sequences.colours.pow(length as u32)).map(part).collect()
        });
        Self { first_entry: next * sequences.count, back: line - lines.across(next).start, parts }
    }
}

pub(crate) fn build(
    key: &ColouringKey,
    sequences: &Sequences,
    progress: &TableProgress<'_>,
) -> Result<Pages<u8>, Stop> {
    let lines = GridLines(key.size);
    let entries = usize::try_from(key.entries()).map_err(|_| Stop::Memory)?;
    let mut builder = ColouringBuilder {
        sequences,
        entry_bits: key.entry_bits(),
        table: Pages::<u8>::zeroed(key.bytes() as usize, progress.memory)?,
        expanded: Pages::zeroed(entries.div_ceil(64), progress.memory)?,
        expanded_count: 0,
        pending: [(0, 0); DELAY],
        writes: 0,
    };
    let moves: Vec<Vec<_>> = (0..lines.count())
        .map(|line| lines.across(line).map(|next| LineMove::new(lines, sequences, line, next)).collect())
        .collect();

    // The first state has no way down, so it borrows a bit to be noticed.
    let first = key.last_entry(sequences);
    let (first_byte, first_shift) = locate(first, builder.entry_bits);
    builder.table[first_byte] = 1 << first_shift;
    let mut level = key.last_line..key.last_line + 1;
    loop {
        let before = builder.expanded_count;
        let trusted = if before == 0 { 0 } else { u8::MAX };
        for line in level.clone() {
            let mut entry = line * sequences.count;
            for &block in &sequences.blocks {
                entry = expand_block(&mut builder, block, entry, &moves[line], trusted);
                progress.tick(builder.expanded_count as f64 / entries as f64)?;
            }
        }
        (0..DELAY).for_each(|_| builder.write(0, 0));
        if builder.expanded_count == before {
            builder.table[first_byte] ^= 1 << first_shift;
            return Ok(builder.table);
        }
        level = lines.across(level.start);
    }
}

impl ColouringBuilder<'_> {
    #[inline(always)]
    fn write(&mut self, byte: usize, bits: u8) {
        prefetch(&self.table, byte);
        let (byte, bits) = std::mem::replace(&mut self.pending[self.writes % DELAY], (byte, bits));
        self.table[byte] |= bits;
        self.writes = self.writes.wrapping_add(1);
    }

    /// The 64 entries from `64 * word` on, a byte each.
    #[inline(always)]
    fn entries(&self, word: usize) -> [u8; 64] {
        let (mut bytes, rest) = ([0; 64], &self.table[8 * word * self.entry_bits..]);
        let part = |(two, pair): (&mut [u8; 2], &u8)| {
            *two = (u16::from(pair & 15) | u16::from(pair >> 4) << 8).to_le_bytes()
        };
        match (self.entry_bits, rest.first_chunk::<32>()) {
            (4, Some(pairs)) => bytes.as_chunks_mut().0.iter_mut().zip(pairs).for_each(part),
            (4, None) => bytes.as_chunks_mut().0.iter_mut().zip(rest).for_each(part),
            _ => bytes.iter_mut().zip(rest).for_each(|(byte, &entry)| *byte = entry),
        }
        bytes
    }
}

/// A bit for each entry that has none of `bits` set.
#[inline(always)]
fn lacking(entries: [u8; 64], bits: u8) -> u64 {
    let lack = |part: &i8x16| (*part & i8x16::splat(bits as i8)).simd_eq(i8x16::splat(0)).to_bitmask();
    let parts: [i8x16; 4] = bytemuck::cast(entries);
    parts.iter().rev().fold(0, |found, part| found << 16 | u64::from(lack(part)))
}

/// Expands what is due among the entries of one block, from `first` on, and returns their end.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn expand_block(
    builder: &mut ColouringBuilder,
    block: [usize; CHUNKS],
    first: usize,
    moves: &[LineMove],
    trusted: u8,
) -> usize {
    let sequences = builder.sequences;
    let [a, b, c]: [&[u16]; CHUNKS] =
        std::array::from_fn(|chunk| &sequences.classes[chunk][block[chunk]][..]);
    let end = first + a.len() * b.len() * c.len();
    let (b_len, c_len, mut codes) = (b.len() as u32, c.len() as u32, [[0; CHUNKS]; 64]);
    for word in first / 64..end.div_ceil(64) {
        if builder.expanded[word] == u64::MAX {
            continue;
        }
        let inside =
            u64::MAX << first.saturating_sub(64 * word) & u64::MAX >> (64 * word + 64).saturating_sub(end);
        let entries = builder.entries(word);
        let due = inside & !lacking(entries, u8::MAX) & !builder.expanded[word];
        if due == 0 {
            continue;
        }
        builder.expanded[word] |= due;
        builder.expanded_count += u64::from(due.count_ones());
        for bit in bits_of(due) {
            let place = (64 * word + bit - first) as u32;
            codes[bit] = [
                a[(place / c_len / b_len) as usize],
                b[(place / c_len % b_len) as usize],
                c[(place % c_len) as usize],
            ];
        }
        for (number, line_move) in moves.iter().enumerate() {
            for bit in bits_of(due & lacking(entries, 1 << number & trusted)) {
                let part = |chunk: usize| line_move.parts[chunk][usize::from(codes[bit][chunk])];
                let after = part(0) + part(1) + part(2);
                let entry = line_move.first_entry
                    + sequences.number([after as u16, (after >> 16) as u16, (after >> 32) as u16]);
                let (byte, shift) = locate(entry, builder.entry_bits);
                builder.write(byte, 1 << (shift + line_move.back));
            }
        }
    }
    end
}
