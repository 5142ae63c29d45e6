//! Finds the duplicate sequences, and makes the automaton that recognises them.

use std::collections::VecDeque;

use foldhash::HashSet;

use super::{Alphabet, Automaton, AutomatonKey};
use crate::{search::Stop, tiles::pdb::TableProgress};

const PRUNED: u32 = Automaton::PRUNED;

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

/// Checks the limits now and then, given the number of an item.
type Check<'a> = &'a dyn Fn(usize) -> Result<(), Stop>;

/// An automaton in the making.
struct Draft {
    next: Vec<u32>,
    alphabet: Alphabet,
}

pub(super) fn build(
    AutomatonKey { alphabet, depth }: AutomatonKey,
    progress: &TableProgress<'_>,
) -> Result<Vec<u32>, Stop> {
    let targets: Vec<Vec<_>> = (0..alphabet.size.area())
        .map(|blank| (0..alphabet.len()).map(|letter| alphabet.target(blank, letter)).collect())
        .collect();
    let check = |item| progress.job.budget.check_every(1 << 14, item);
    let (mut draft, mut duplicates) = (Draft::recognising(alphabet, &targets, &[], &check)?, Vec::new());
    let mut seen = HashSet::default();
    // A shallow automaton keeps the deep search from finding the same short duplicates over and over.
    for (depth, share) in [(depth * 2 / 3, 0.0), (depth, 1.0)] {
        for start in 0..targets.len() {
            progress.tick(share * start as f64 / targets.len() as f64)?;
            draft.find_duplicates(&targets, start, depth, &mut seen, &mut duplicates, &check)?;
        }
        duplicates.sort_unstable();
        draft = Draft::recognising(alphabet, &targets, &duplicates, &check)?;
    }
    Ok(draft.next)
}

impl Draft {
    fn find_duplicates(
        &self,
        targets: &[Vec<Option<usize>>],
        start: usize,
        depth: usize,
        seen: &mut HashSet<u128>,
        duplicates: &mut Vec<MoveSequence>,
        check: Check<'_>,
    ) -> Result<(), Stop> {
        // Five bits to a cell, and 0 for the blank.
        let tiles = (0..targets.len()).filter(|&cell| cell != start);
        let board: u128 = tiles.map(|cell| (cell as u128 + 1) << (5 * cell)).sum();
        seen.clear();
        seen.insert(board);
        let mut level = vec![(
            MoveSequence { len: 0, start: start as u8, letters: 0 },
            board,
            start,
            self.alphabet.first_state(start),
        )];
        for moves in 1..=depth {
            for (number, (word, board, blank, state)) in std::mem::take(&mut level).into_iter().enumerate() {
                check(number)?;
                for (letter, &target) in targets[blank].iter().enumerate() {
                    let state = self.next[state as usize + letter];
                    let Some(target) = target.filter(|_| state != PRUNED) else { continue };
                    let board = slide(board, blank, target, self.alphabet.size.columns);
                    if !seen.insert(board) {
                        duplicates.push(word.then(letter));
                    } else if moves < depth {
                        level.push((word.then(letter), board, target, state));
                    }
                }
            }
        }
        Ok(())
    }

    /// The Aho-Corasick automaton of these words, which come shortest first.
    fn recognising(
        alphabet: Alphabet,
        targets: &[Vec<Option<usize>>],
        words: &[MoveSequence],
        check: Check<'_>,
    ) -> Result<Self, Stop> {
        const OPEN: u32 = u32::MAX;
        let width = alphabet.len();
        let mut this = Self { next: vec![OPEN; width * (targets.len() + 1)], alphabet };

        // 1. A tree of the words. One that ends in a shorter one adds nothing.
        let all: HashSet<_> = words.iter().copied().collect();
        for (number, &word) in words.iter().enumerate() {
            check(number)?;
            let mut tails = std::iter::successors(Some(word), |&word| {
                let (start, len) = (targets[usize::from(word.start)][word.letter(0)]? as u8, word.len - 1);
                (len > 0).then(|| MoveSequence { len, start, letters: word.letters & ((1 << (4 * len)) - 1) })
            });
            if tails.by_ref().skip(1).any(|tail| all.contains(&tail)) {
                continue;
            }
            let mut state = alphabet.first_state(word.start.into()) as usize;
            for index in 0..word.len - 1 {
                let edge = state + word.letter(index);
                if this.next[edge] == OPEN {
                    this.next[edge] = this.next.len() as u32;
                    this.next.extend(std::iter::repeat_n(OPEN, width));
                }
                state = this.next[edge] as usize;
            }
            this.next[state + word.letter(word.len - 1)] = PRUNED;
        }

        // 2. Where a word leaves the tree, go on as its longest tail in the tree does.
        let mut queue: VecDeque<_> =
            (0..targets.len()).map(|blank| (alphabet.first_state(blank), Err(blank))).collect();
        while let Some((state, tail)) = queue.pop_front() {
            for letter in 0..width {
                let fallback = match tail {
                    Ok(tail) => this.next[tail as usize + letter],
                    Err(blank) => {
                        alphabet.target(blank, letter).map_or(PRUNED, |target| alphabet.first_state(target))
                    }
                };
                match &mut this.next[state as usize + letter] {
                    next if *next == OPEN || fallback == PRUNED => *next = fallback,
                    &mut PRUNED => {}
                    &mut child => queue.push_back((child, Ok::<u32, usize>(fallback))),
                }
            }
        }
        this.merged(check)
    }

    /// Merges the states that behave alike, so that more of them stay in the processor's cache.
    fn merged(self, check: Check<'_>) -> Result<Self, Stop> {
        let (width, fixed) = (self.alphabet.len(), self.alphabet.size.area() + 1);
        let mut next = self.next;
        loop {
            let mut first_with = foldhash::HashMap::default();
            let (mut kept, mut renamed) = (Vec::<u32>::new(), Vec::with_capacity(next.len() / width));
            for (number, row) in next.chunks_exact(width).enumerate() {
                check(number)?;
                let new = kept.len() as u32;
                let name = if number < fixed { new } else { *first_with.entry(row).or_insert(new) };
                if name == new {
                    kept.extend(row);
                }
                renamed.push(name);
            }
            if kept.len() == next.len() {
                return Ok(Self { next, ..self });
            }
            let rename = |state: u32| renamed.get(state as usize / width).copied().unwrap_or(PRUNED);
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
