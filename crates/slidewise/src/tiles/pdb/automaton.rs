//! Prunes duplicate move sequences (after Taylor and Korf).
//!
//! Breadth-first search from each cell of the blank finds the sequences that have the same effect as
//! a shorter or alphabetically earlier one. The first shortest solution contains none of them, so a
//! search may skip every walk that does. The automaton recognises them, one move at a time.

use std::collections::VecDeque;

use foldhash::HashSet;

use super::GridLines;
use crate::{
    grid::{Direction, Size},
    search::{Budget, Stop},
    settings::Metric,
};

/// The moves of one metric on one board, numbered from 0. In `step` a number is the direction that
/// the tile goes; in `slide` it is the line that the blank goes to.
#[derive(Clone, Copy)]
pub(crate) struct Alphabet {
    pub size: Size,
    pub metric: Metric,
}

impl Alphabet {
    pub fn len(self) -> usize {
        if self.metric == Metric::Slide { GridLines(self.size).count() } else { Direction::ALL.len() }
    }

    pub fn bits(self) -> usize {
        self.len().next_power_of_two().ilog2() as usize
    }

    /// Where the move takes the blank, if it can be made.
    pub fn target(self, blank: usize, letter: usize) -> Option<usize> {
        if self.metric == Metric::Slide {
            let lines = GridLines(self.size);
            let along = lines.through(blank)[usize::from(lines.is_row(letter))];
            Some(lines.crossing(along, letter)).filter(|&target| target != blank)
        } else {
            let size = self.size;
            size.step(size.cell(blank), Direction::ALL[letter].opposite()).map(|cell| size.index(cell))
        }
    }
}

/// A sequence of moves from one cell of the blank, four bits to a move, the last move lowest.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct MoveSequence {
    len: u8,
    start: u8,
    letters: u128,
}

impl MoveSequence {
    fn letter(self, index: u8) -> usize {
        (self.letters >> (4 * (self.len - 1 - index)) & 15) as usize
    }

    fn then(self, letter: usize) -> Self {
        Self { len: self.len + 1, letters: self.letters << 4 | letter as u128, ..self }
    }
}

pub(crate) struct Automaton {
    /// A state is the start of its row here. The row has the state after each move, or [`Self::PRUNED`].
    pub next: Vec<u32>,
    pub alphabet: Alphabet,
}

impl Automaton {
    pub const PRUNED: u32 = 0;

    /// Knows the duplicates of up to `depth` moves.
    pub fn new(alphabet: Alphabet, depth: usize, budget: &Budget) -> Result<Self, Stop> {
        let targets: Vec<Vec<_>> = (0..alphabet.size.area())
            .map(|blank| (0..alphabet.len()).map(|letter| alphabet.target(blank, letter)).collect())
            .collect();
        let mut automaton = Self::recognising(alphabet, &targets, &[]);
        let mut duplicates = Vec::new();
        // A shallow automaton keeps the deep search from finding the same short duplicates over and over.
        for depth in [depth * 2 / 3, depth] {
            for start in 0..targets.len() {
                budget.check()?;
                automaton.find_duplicates(&targets, start, depth, &mut duplicates);
            }
            duplicates.sort_unstable();
            automaton = Self::recognising(alphabet, &targets, &duplicates);
        }
        Ok(automaton)
    }

    /// The state before any move.
    pub fn start(&self, blank: usize) -> u32 {
        ((blank + 1) * self.alphabet.len()) as u32
    }

    fn find_duplicates(
        &self,
        targets: &[Vec<Option<usize>>],
        start: usize,
        depth: usize,
        duplicates: &mut Vec<MoveSequence>,
    ) {
        // Five bits to a cell, and 0 for the blank.
        let tiles = (0..targets.len()).filter(|&cell| cell != start);
        let board: u128 = tiles.map(|cell| (cell as u128 + 1) << (5 * cell)).sum();
        let mut seen = HashSet::from_iter([board]);
        let mut level =
            vec![(MoveSequence { len: 0, start: start as u8, letters: 0 }, board, start, self.start(start))];
        for moves in 1..=depth {
            for (word, board, blank, state) in std::mem::take(&mut level) {
                for (letter, &target) in targets[blank].iter().enumerate() {
                    let state = self.next[state as usize + letter];
                    let Some(target) = target.filter(|_| state != Self::PRUNED) else { continue };
                    let board = slide(board, blank, target, self.alphabet.size.columns);
                    if !seen.insert(board) {
                        duplicates.push(word.then(letter));
                    } else if moves < depth {
                        level.push((word.then(letter), board, target, state));
                    }
                }
            }
        }
    }

    /// The Aho-Corasick automaton of these words, which come shortest first.
    fn recognising(alphabet: Alphabet, targets: &[Vec<Option<usize>>], words: &[MoveSequence]) -> Self {
        const OPEN: u32 = u32::MAX;
        let width = alphabet.len();
        let mut this = Self { next: vec![OPEN; width * (targets.len() + 1)], alphabet };

        // 1. A tree of the words. One that ends in a shorter one adds nothing.
        let all: HashSet<_> = words.iter().copied().collect();
        for &word in words {
            let mut tails = std::iter::successors(Some(word), |&word| {
                let (start, len) = (targets[usize::from(word.start)][word.letter(0)]? as u8, word.len - 1);
                (len > 0).then(|| MoveSequence { len, start, letters: word.letters & ((1 << (4 * len)) - 1) })
            });
            if tails.by_ref().skip(1).any(|tail| all.contains(&tail)) {
                continue;
            }
            let mut state = this.start(word.start.into()) as usize;
            for index in 0..word.len - 1 {
                let edge = state + word.letter(index);
                if this.next[edge] == OPEN {
                    this.next[edge] = this.next.len() as u32;
                    this.next.extend(std::iter::repeat_n(OPEN, width));
                }
                state = this.next[edge] as usize;
            }
            this.next[state + word.letter(word.len - 1)] = Self::PRUNED;
        }

        // 2. Where a word leaves the tree, go on as its longest tail in the tree does.
        let mut queue: VecDeque<_> =
            (0..targets.len()).map(|blank| (this.start(blank), Err(blank))).collect();
        while let Some((state, tail)) = queue.pop_front() {
            for letter in 0..width {
                let fallback = match tail {
                    Ok(tail) => this.next[tail as usize + letter],
                    Err(blank) => {
                        alphabet.target(blank, letter).map_or(Self::PRUNED, |target| this.start(target))
                    }
                };
                match &mut this.next[state as usize + letter] {
                    next if *next == OPEN || fallback == Self::PRUNED => *next = fallback,
                    &mut Self::PRUNED => {}
                    &mut child => queue.push_back((child, Ok::<u32, usize>(fallback))),
                }
            }
        }
        this.merged()
    }

    /// Merges the states that behave alike, so that more of them stay in the processor's cache.
    fn merged(self) -> Self {
        let (width, fixed) = (self.alphabet.len(), self.alphabet.size.area() + 1);
        let mut next = self.next;
        loop {
            let mut first_with = foldhash::HashMap::default();
            let (mut kept, mut renamed) = (Vec::<u32>::new(), Vec::with_capacity(next.len() / width));
            for (number, row) in next.chunks_exact(width).enumerate() {
                let new = kept.len() as u32;
                let name = if number < fixed { new } else { *first_with.entry(row).or_insert(new) };
                if name == new {
                    kept.extend(row);
                }
                renamed.push(name);
            }
            if kept.len() == next.len() {
                return Self { next, ..self };
            }
            let rename = |state: u32| renamed.get(state as usize / width).copied().unwrap_or(Self::PRUNED);
            next = kept.into_iter().map(rename).collect();
        }
    }
}

fn slide(mut board: u128, mut blank: usize, target: usize, columns: usize) -> u128 {
    let stride = if blank.abs_diff(target) < columns { 1 } else { columns };
    while blank != target {
        let from = if target > blank { blank + stride } else { blank - stride };
        let tile = board >> (5 * from) & 31;
        board ^= tile << (5 * from) | tile << (5 * blank);
        blank = from;
    }
    board
}
