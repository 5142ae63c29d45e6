//! Prunes duplicate move sequences (after Taylor and Korf).
//!
//! Breadth-first search from each cell of the blank finds the sequences that have the same effect as
//! a shorter or alphabetically earlier one. The first shortest solution contains none of them, so a
//! search may skip every walk that does. The automaton recognises them, one move at a time.

mod builder;

use std::fmt;

use super::{GridLines, TableProgress};
use crate::{
    grid::{Direction, Size},
    search::{Memory, Pages, Stop},
    settings::Metric,
};

/// The moves of one metric on one board, numbered from 0. In `step` a number is the direction that
/// the tile goes; in `slide` it is the line that the blank goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Alphabet {
    pub size: Size,
    pub metric: Metric,
}

impl Alphabet {
    pub fn len(self) -> usize {
        if self.metric == Metric::Slide { GridLines(self.size).count() } else { Direction::ALL.len() }
    }

    /// The moves that do not undo the last one, on average.
    fn branching(self) -> f64 {
        let Size { rows, columns } = self.size;
        match self.metric {
            Metric::Slide => (((rows - 1) * (columns - 1)) as f64).sqrt(),
            // Near the asymptotic branching factor: 2.15 for the 15-puzzle's 2.13, 2.36 for the 24-puzzle's 2.37.
            _ => 3.2 - 2.1 / rows as f64 - 2.1 / columns as f64,
        }
    }

    fn first_state(self, blank: usize) -> u32 {
        ((blank + 1) * self.len()) as u32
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

/// Names the automaton that knows the duplicates of up to `depth` moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct AutomatonKey {
    pub alphabet: Alphabet,
    pub depth: usize,
}

impl AutomatonKey {
    /// Past so many walks from each cell, an automaton takes far longer to build than it spares.
    pub fn deepest(alphabet: Alphabet) -> usize {
        let most_walks = if alphabet.metric == Metric::Slide { 250_000.0 } else { 2_500_000.0 };
        (2..=24)
            .take_while(|&depth| alphabet.branching().powi(depth as i32) <= most_walks)
            .last()
            .unwrap_or(2)
    }

    /// About how many its builder tries.
    pub fn walks(self) -> u64 {
        (self.alphabet.size.area() as f64 * self.alphabet.branching().powi(self.depth as i32)) as u64
    }

    /// The automaton's rows, little-endian.
    pub fn build(self, progress: &TableProgress<'_>) -> Result<Pages<u8>, Stop> {
        let next = builder::build(self, progress)?;
        let mut bytes = Pages::zeroed(size_of_val(&next[..]), progress.memory)?;
        bytes.as_chunks_mut().0.iter_mut().zip(next).for_each(|(bytes, state)| *bytes = state.to_le_bytes());
        Ok(bytes)
    }
}

impl fmt::Display for AutomatonKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}-duplicates-{}", self.alphabet.metric, self.alphabet.size, self.depth)
    }
}

pub(crate) struct Automaton {
    /// A state is the start of its row here. The row has the state after each move, or [`Self::PRUNED`].
    pub next: Pages<u32>,
    pub alphabet: Alphabet,
}

impl Automaton {
    pub const PRUNED: u32 = 0;

    pub(super) fn from_bytes(alphabet: Alphabet, bytes: &[u8], memory: &Memory) -> Result<Self, Stop> {
        let states = bytes.as_chunks().0;
        let mut next = Pages::zeroed(states.len(), memory)?;
        next.iter_mut().zip(states).for_each(|(state, &bytes)| *state = u32::from_le_bytes(bytes));
        Ok(Self { next, alphabet })
    }

    /// The state before any move.
    pub fn start(&self, blank: usize) -> u32 {
        self.alphabet.first_state(blank)
    }
}
