//! Numbers the sequences that can be made from a given supply of colours.
//!
//! A sequence is cut into three chunks, and a chunk's *code* has its colours as digits. Chunks with
//! the same colours in another order form a class. Sequences are numbered by the classes of their
//! chunks, then by each chunk's place in its class, so a number takes four small look-ups.

use std::collections::BTreeMap;

pub(crate) const CHUNKS: usize = 3;

#[derive(Clone, Copy, Default)]
struct Chunk {
    class: u16,
    place: u16,
    class_size: u16,
}

pub(crate) struct Sequences {
    pub colours: usize,
    pub lengths: [usize; CHUNKS],
    pub count: usize,
    chunks: [Vec<Chunk>; CHUNKS],
    /// The codes in each class of each chunk.
    pub classes: [Vec<Vec<u16>>; CHUNKS],
    /// The first number for each pair of classes of the first two chunks.
    starts: Vec<u32>,
    /// The classes that go together, in the order of their numbers.
    pub blocks: Vec<[usize; CHUNKS]>,
}

impl Sequences {
    pub fn chunk_lengths(length: usize) -> [usize; CHUNKS] {
        std::array::from_fn(|chunk| (length + chunk) / CHUNKS)
    }

    pub fn count(supply: &[usize]) -> u64 {
        let placed = supply.iter().flat_map(|&count| 1..=count as u128);
        let ways = (1..).zip(placed).fold(1, |ways, (length, alike)| ways * length / alike);
        ways.try_into().unwrap_or(u64::MAX)
    }

    pub fn new(supply: &[usize]) -> Self {
        let (colours, lengths) = (supply.len(), Self::chunk_lengths(supply.iter().sum()));
        let by_content = lengths.map(|length| {
            let mut classes = BTreeMap::<Vec<usize>, Vec<u16>>::new();
            for code in 0..colours.pow(length as u32) {
                let mut content = vec![0; colours];
                digits(code, colours, length).for_each(|colour| content[colour] += 1);
                if content.iter().zip(supply).all(|(used, supply)| used <= supply) {
                    classes.entry(content).or_default().push(code as u16);
                }
            }
            classes.into_iter().collect::<Vec<_>>()
        });
        let chunks = std::array::from_fn(|chunk| {
            let mut by_code = vec![Chunk::default(); colours.pow(lengths[chunk] as u32)];
            for (class, (_, codes)) in (0..).zip(&by_content[chunk]) {
                for (place, &code) in (0..).zip(codes) {
                    by_code[usize::from(code)] = Chunk { class, place, class_size: codes.len() as u16 };
                }
            }
            by_code
        });
        let (mut starts, mut blocks, mut count) = (Vec::new(), Vec::new(), 0);
        for (a, (first, first_codes)) in by_content[0].iter().enumerate() {
            for (b, (second, second_codes)) in by_content[1].iter().enumerate() {
                starts.push(count as u32);
                let left = |colour: usize| supply[colour].checked_sub(first[colour] + second[colour]);
                if let Some(rest) = (0..colours).map(left).collect::<Option<Vec<_>>>()
                    && let Ok(c) = by_content[2].binary_search_by(|(third, _)| third.cmp(&rest))
                {
                    blocks.push([a, b, c]);
                    count += first_codes.len() * second_codes.len() * by_content[2][c].1.len();
                }
            }
        }
        let classes = by_content.map(|classes| classes.into_iter().map(|(_, codes)| codes).collect());
        Self { colours, lengths, count, chunks, classes, starts, blocks }
    }

    #[inline(always)]
    pub fn number(&self, codes: [u16; CHUNKS]) -> usize {
        let chunk = |chunk: usize| self.chunks[chunk][usize::from(codes[chunk])];
        let (a, b, c) = (chunk(0), chunk(1), chunk(2));
        let start = self.starts[usize::from(a.class) * self.classes[1].len() + usize::from(b.class)] as usize;
        start
            + (usize::from(a.place) * usize::from(b.class_size) + usize::from(b.place))
                * usize::from(c.class_size)
            + usize::from(c.place)
    }

    /// For each place in a sequence, its chunk and the weight of its digit.
    pub fn places(&self) -> impl Iterator<Item = (usize, u16)> {
        (0..CHUNKS).flat_map(move |chunk| {
            (0..self.lengths[chunk]).map(move |digit| (chunk, self.colours.pow(digit as u32) as u16))
        })
    }
}

/// The colours of a chunk, first to last.
pub(super) fn digits(code: usize, colours: usize, length: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(code), move |rest| Some(rest / colours))
        .map(move |rest| rest % colours)
        .take(length)
}
