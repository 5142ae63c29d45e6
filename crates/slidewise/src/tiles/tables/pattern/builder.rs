//! Builds a pattern table by breadth-first search over cohorts, a bit set of orderings at a time.

use multiversion::multiversion;

use super::{Cohorts, MAX_TILES, Orderings, PatternKey};
use crate::{
    search::{Pages, Stop, prefetch},
    tiles::tables::{Payload, Watch},
};

/// A step to another cohort.
///
/// ```text
/// bits 6..32   the cohort
/// bits 3..6    the tile's slot here
/// bits 0..3    its slot there
/// ```
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Edge(u32);

impl Edge {
    fn cohort(self) -> usize {
        self.0 as usize >> 6
    }

    fn slots(self) -> (usize, usize) {
        (self.0 as usize >> 3 & 7, self.0 as usize & 7)
    }
}

struct Builder<'a> {
    orderings: &'a Orderings,
    stride: usize,
    edges: Pages<Edge>,
    first_edges: Vec<u32>,
    unseen: Pages<u64>,
    unseen_counts: Vec<u16>,
    /// The newest level of the even cohorts and that of the odd ones.
    frontier: Pages<u64>,
    frontier_counts: Vec<u16>,
}

/// Buffers for one cohort.
struct Scratch {
    reached: Vec<u64>,
    /// A byte for each ordering: scattering into bytes is several times faster than into bits.
    marks: Box<[u8; 1 << 16]>,
    list: Vec<u16>,
}

pub(crate) fn build(key: PatternKey, cohorts: &Cohorts, watch: &Watch<'_>) -> Result<Payload, Stop> {
    let mut builder = Builder::new(key, cohorts, watch)?;
    let mut table = Payload::zeroed(8 * cohorts.len() * builder.stride, watch.memory)?;
    let mut scratch = Scratch {
        reached: vec![0; builder.stride],
        marks: bytemuck::zeroed_box(),
        list: vec![0; 64 * builder.stride + 8],
    };
    let halves = [0..cohorts.counts[0], cohorts.counts[0]..cohorts.len()];
    let (states, mut found) = ((cohorts.len() * builder.orderings.all.len()) as f64, 1u64);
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
                watch.tick(found as f64 / states)?;
            }
        }
        if found == found_before {
            break;
        }
    }
    Ok(table)
}

impl<'a> Builder<'a> {
    fn new(key: PatternKey, cohorts: &Cohorts, watch: &Watch<'_>) -> Result<Self, Stop> {
        let (orderings, stride) = (Orderings::of(key.tiles()), key.stride());
        let (edges, first_edges) = list_edges(cohorts, watch)?;
        let mut unseen = Pages::zeroed(cohorts.len() * stride, watch.memory)?;
        for words in unseen.chunks_exact_mut(stride) {
            words.fill(u64::MAX);
            words[stride - 1] >>= 64 * stride - orderings.all.len();
        }
        let mut builder = Self {
            orderings,
            stride,
            edges,
            first_edges,
            unseen,
            unseen_counts: vec![orderings.all.len() as u16; cohorts.len()],
            frontier: Pages::zeroed(cohorts.len() * stride, watch.memory)?,
            frontier_counts: vec![0; cohorts.len()],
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
    fn advance(&mut self, cohort: usize, scratch: &mut Scratch) -> u16 {
        let count = if self.unseen_counts[cohort] == 0 { 0 } else { advance(self, cohort, scratch) };
        self.frontier_counts[cohort] = count;
        self.unseen_counts[cohort] -= count;
        count
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn advance(builder: &mut Builder, cohort: usize, scratch: &mut Scratch) -> u16 {
    let Scratch { reached, marks, list } = scratch;
    let words = cohort * builder.stride..(cohort + 1) * builder.stride;
    let edges = builder.first_edges[cohort] as usize..builder.first_edges[cohort + 1] as usize;

    // 1. Sort the steps from cohorts with a frontier by whether they pass a tile of the group.
    let (mut keeping, mut passing) = ([Edge(0); 4 * MAX_TILES], [Edge(0); 4 * MAX_TILES]);
    let (mut keeping_count, mut passing_count, mut to_push) = (0, 0, 0);
    for &edge in &builder.edges[edges] {
        let (count, (here, there)) = (usize::from(builder.frontier_counts[edge.cohort()]), edge.slots());
        (keeping[keeping_count % keeping.len()], passing[passing_count % passing.len()]) = (edge, edge);
        keeping_count += usize::from((count > 0) & (here == there));
        passing_count += usize::from((count > 0) & (here != there));
        to_push += count * usize::from(here != there);
    }
    if keeping_count + passing_count == 0 {
        return 0;
    }

    // 2. A step that passes none keeps the ordering, so it is an OR of whole words.
    reached.fill(0);
    for edge in &keeping[..keeping_count] {
        reached.iter_mut().zip(builder.frontier_of(edge.cohort())).for_each(|(reached, new)| *reached |= new);
    }

    // 3. The others go bit by bit: forwards from their frontier, or, if that is less work, backwards
    //    from what is still missing.
    if passing_count > 0 {
        let missing = builder.unseen[words.clone()]
            .iter()
            .zip(reached.iter())
            .map(|(unseen, reached)| unseen & !reached);
        let to_pull = missing.clone().map(|word| word.count_ones() as usize).sum::<usize>();
        if to_push < to_pull * (passing_count + 1) / 2 {
            for edge in &passing[..passing_count] {
                let (here, there) = edge.slots();
                let shift = builder.orderings.shift(there, here);
                for &ordering in list_bits(builder.frontier_of(edge.cohort()).iter().copied(), list).iter() {
                    marks[usize::from(shift[usize::from(ordering)])] = u8::MAX;
                }
            }
        } else {
            let mut missing = list_bits(missing, list);
            for edge in &passing[..passing_count] {
                let (here, there) = edge.slots();
                let (shift, frontier) =
                    (builder.orderings.shift(here, there), builder.frontier_of(edge.cohort()));
                let mut kept = 0;
                for index in 0..missing.len() {
                    let ordering = missing[index];
                    let source = usize::from(shift[usize::from(ordering)]);
                    let hit = (frontier[source / 64] >> (source % 64) & 1) as u8;
                    marks[usize::from(ordering)] = hit.wrapping_neg();
                    missing[kept] = ordering;
                    kept += usize::from(1 - hit);
                }
                missing = &mut missing[..kept];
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
        *new = *reached & *unseen;
        *unseen ^= *new;
        count += new.count_ones();
    }
    count as u16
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

fn list_edges(cohorts: &Cohorts, watch: &Watch<'_>) -> Result<(Pages<Edge>, Vec<u32>), Stop> {
    let mut edges = Pages::zeroed(4 * cohorts.tiles * cohorts.sets().count(), watch.memory)?;
    let (mut first_edges, mut len) = (vec![0], 0);
    for (set, region) in cohorts.all() {
        cohorts.for_each_step(set, region, |step| {
            edges[len] =
                Edge((cohorts.number(step.set, step.from) << 6 | step.from_slot << 3 | step.to_slot) as u32);
            len += 1;
        });
        first_edges.push(len as u32);
    }
    Ok((edges, first_edges))
}
