//! Builds a pattern database by breadth-first search over cohorts, a bit set of orderings at a time.

use multiversion::multiversion;

use super::{Edges, PatternKey, orderings::Orderings};
use crate::{
    search::{Pages, Stop},
    tiles::pdb::{TableProgress, cells_of},
};

struct PatternBuilder<'a> {
    orderings: &'a Orderings,
    stride: usize,
    edges: &'a Edges,
    unseen: Pages<u64>,
    unseen_counts: Vec<u16>,
    /// The newest level of the even cohorts and that of the odd ones.
    frontier: Pages<u64>,
    frontier_counts: Vec<u16>,
}

/// Buffers for one cohort.
struct CohortScratch {
    /// It is left empty for the next.
    reached: Vec<u64>,
    /// A byte for each ordering: scattering into bytes is several times faster than into bits.
    marks: Box<[u8; 1 << 16]>,
    list: Vec<u16>,
    /// For each ordering of the list, in the lowest bit, whether it is reached.
    hits: Vec<u8>,
}

pub(crate) fn build(key: PatternKey, edges: &Edges, progress: &TableProgress<'_>) -> Result<Pages<u8>, Stop> {
    let (cohorts, mut builder) = (&edges.cohorts, PatternBuilder::new(key, edges, progress)?);
    let mut table = Pages::<u8>::zeroed(edges.table_bytes(), progress.memory)?;
    let mut scratch = CohortScratch {
        reached: vec![0; builder.stride],
        marks: bytemuck::zeroed_box(),
        list: vec![0; 64 * builder.stride + 8],
        hits: vec![0; 64 * builder.stride],
    };
    let halves = [0..cohorts.counts[0], cohorts.counts[0]..cohorts.len()];
    let (states, mut found) = ((cohorts.len() * builder.orderings.count) as f64, 1u64);
    for distance in 1.. {
        let found_before = found;
        for cohort in halves[(cohorts.parity(key.homes) + distance) % 2].clone() {
            let count = builder.advance(cohort, &mut scratch);
            if count > 0 && distance & 2 != 0 {
                let bits = table[8 * cohort * builder.stride..].as_chunks_mut::<8>().0;
                for (bits, new) in bits.iter_mut().zip(builder.frontier_of(cohort)) {
                    *bits = (u64::from_le_bytes(*bits) | new).to_le_bytes();
                }
            }
            found += u64::from(count);
            if cohort % 256 == 0 {
                progress.tick(found as f64 / states)?;
            }
        }
        if found == found_before {
            break;
        }
    }
    Ok(table)
}

impl<'a> PatternBuilder<'a> {
    fn new(key: PatternKey, edges: &'a Edges, progress: &TableProgress<'_>) -> Result<Self, Stop> {
        let (orderings, stride) = (&edges.orderings, key.stride());
        let cohorts = &edges.cohorts;
        let mut unseen = Pages::zeroed(cohorts.len() * stride, progress.memory)?;
        for words in unseen.chunks_exact_mut(stride) {
            words.fill(u64::MAX);
            words[stride - 1] >>= 64 * stride - orderings.count;
        }
        let mut builder = Self {
            orderings,
            stride,
            edges,
            unseen,
            unseen_counts: vec![orderings.count as u16; cohorts.len()],
            frontier: Pages::zeroed(cohorts.len() * stride, progress.memory)?,
            frontier_counts: vec![0; cohorts.len() + 1],
        };
        let goal = cohorts.number(key.homes, key.blank);
        builder.unseen[goal * stride] ^= 1;
        builder.unseen_counts[goal] -= 1;
        builder.frontier[goal * stride] = 1;
        builder.frontier_counts[goal] = 1;
        Ok(builder)
    }

    #[inline(always)]
    fn frontier_of(&self, cohort: usize) -> &[u64] {
        &self.frontier[cohort * self.stride..][..self.stride]
    }

    /// Finds the cohort's states of the next level, and returns their number.
    fn advance(&mut self, cohort: usize, scratch: &mut CohortScratch) -> u16 {
        let count = if self.unseen_counts[cohort] == 0 { 0 } else { advance(self, cohort, scratch) };
        self.frontier_counts[cohort] = count;
        self.unseen_counts[cohort] -= count;
        count
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn advance(builder: &mut PatternBuilder, cohort: usize, scratch: &mut CohortScratch) -> u16 {
    let CohortScratch { reached, marks, list, hits } = scratch;
    let words = cohort * builder.stride..(cohort + 1) * builder.stride;
    let edges = builder.edges.row(cohort);

    // 1. Sort the steps from cohorts with a frontier by whether they pass a tile of the group.
    let (mut live, mut passing, mut to_push) = (0, 0, 0);
    for (number, edge) in edges.iter().enumerate() {
        let (count, passes) = (usize::from(builder.frontier_counts[edge.cohort()]), edge.shift() != 0);
        live |= u32::from(count > 0) << number;
        passing |= u32::from(passes) << number;
        to_push += count * usize::from(passes);
    }
    if live == 0 {
        return 0;
    }
    let (keeping, passing) = (cells_of(live & !passing), cells_of(live & passing));

    // 2. A step that passes none keeps the ordering, so it is an OR of whole words.
    for edge in keeping.map(|number| edges[number]) {
        reached.iter_mut().zip(builder.frontier_of(edge.cohort())).for_each(|(reached, new)| *reached |= new);
    }

    // 3. The others go bit by bit: forwards from their frontier, or, if that is less work, backwards
    //    from what is still missing.
    if to_push > 0 {
        let missing = builder.unseen[words.clone()]
            .iter()
            .zip(reached.iter())
            .map(|(unseen, reached)| unseen & !reached);
        let to_pull = missing.clone().map(|word| word.count_ones() as usize).sum::<usize>();
        // A bit that is pushed counts as one and a half that are pulled, since it is written as well as read.
        if 3 * to_push < 2 * to_pull * (passing.clone().count() + 1) {
            for edge in passing.map(|number| edges[number]) {
                let shift = builder.orderings.row(builder.orderings.inverse(edge.shift()));
                push(builder.frontier_of(edge.cohort()), shift, list, marks);
            }
        } else {
            let missing = list_bits(missing, list);
            for edge in passing.map(|number| edges[number]) {
                let (shift, frontier) =
                    (builder.orderings.row(edge.shift()), builder.frontier_of(edge.cohort()));
                for (hit, &ordering) in hits.iter_mut().zip(missing.iter()) {
                    let source = usize::from(shift[usize::from(ordering)]);
                    *hit |= (frontier[source / 64] >> (source % 64)) as u8;
                }
            }
            for (hit, &ordering) in hits.iter_mut().zip(missing.iter()) {
                marks[usize::from(ordering)] = std::mem::take(hit) << 7;
            }
        }
        for (reached, marks) in reached.iter_mut().zip(marks.as_chunks_mut::<64>().0) {
            *reached |= gather_marks(std::mem::replace(marks, [0; 64]));
        }
    }

    // 4. What was not seen before is the new frontier.
    let mut count = 0;
    for ((new, unseen), reached) in
        builder.frontier[words.clone()].iter_mut().zip(&mut builder.unseen[words]).zip(reached)
    {
        *new = std::mem::take(reached) & *unseen;
        *unseen ^= *new;
        count += new.count_ones();
    }
    count as u16
}

/// Marks what the frontier's orderings become.
#[inline(always)]
fn push(frontier: &[u64], shift: &[u16], list: &mut [u16], marks: &mut [u8; 1 << 16]) {
    let len = list_bits(frontier.iter().copied(), list).len();
    let first = list[0];
    list[len..len + 8].fill(first);
    // Eight reads and then eight writes, so that no read waits behind a write.
    for orderings in list[..len.next_multiple_of(8)].as_chunks::<8>().0 {
        let mut shifted = [0; 8];
        shifted
            .iter_mut()
            .zip(orderings)
            .for_each(|(shifted, &ordering)| *shifted = shift[usize::from(ordering)]);
        shifted.iter().for_each(|&ordering| marks[usize::from(ordering)] = u8::MAX);
    }
}

#[inline(always)]
fn gather_marks(marks: [u8; 64]) -> u64 {
    let halves = bytemuck::cast::<_, [wide::i8x16; 4]>(marks);
    halves.iter().rev().fold(0, |bits, marks| bits << 16 | u64::from(marks.to_bitmask()))
}

/// The positions of the set bits. It writes eight at a time, which spares most mispredicted branches.
#[inline(always)]
fn list_bits(words: impl Iterator<Item = u64>, list: &mut [u16]) -> &mut [u16] {
    let mut len = 0;
    for (index, mut word) in words.enumerate() {
        let mut next = len;
        len += word.count_ones() as usize;
        loop {
            for position in &mut list[next..next + 8] {
                *position = (64 * index) as u16 + word.trailing_zeros() as u16;
                word &= word.wrapping_sub(1);
            }
            next += 8;
            if word == 0 {
                break;
            }
        }
    }
    &mut list[..len]
}
