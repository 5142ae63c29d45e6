//! What the notations of all families share.

use crate::{
    grid::Direction,
    search::{Budget, Reservation, Stop},
};

/// So many steps are read or played between two looks at the limits.
pub(super) const STEPS_PER_CHECK: usize = 1 << 13;

/// Why a token gives no move.
pub(super) enum Misread {
    /// It is not a move; holds what one looks like.
    NoMove(&'static str),
    /// It is well written, but names something that is not there.
    Impossible(String),
    TooMany,
    Stopped(Stop),
}

/// The moves that have been read, within a limit on their single steps and within a budget.
pub(super) struct MoveBuffer<M> {
    pub moves: Vec<M>,
    pub budget: Budget,
    steps: usize,
    most_steps: usize,
    /// One for each check that has been made.
    room: Vec<Reservation>,
}

impl<M> MoveBuffer<M> {
    pub fn new(most_steps: usize, budget: &Budget) -> Self {
        Self { moves: Vec::new(), budget: budget.clone(), steps: 0, most_steps, room: Vec::new() }
    }

    pub fn spend(&mut self, steps: usize) -> Result<(), Misread> {
        let total = self.steps.checked_add(steps).filter(|&total| total <= self.most_steps);
        self.steps = total.ok_or(Misread::TooMany)?;
        while self.room.len() < self.steps / STEPS_PER_CHECK {
            // As much again for the list's spare room, or for a block's path.
            let bytes = STEPS_PER_CHECK * 2 * size_of::<M>();
            let room = self.budget.check().and_then(|()| self.budget.memory.reserve(bytes));
            self.room.push(room.map_err(Misread::Stopped)?);
        }
        Ok(())
    }

    pub fn push(&mut self, next: M) -> Result<(), Misread> {
        self.spend(1).map(|()| self.moves.push(next))
    }
}

fn direction(letter: char) -> Option<Direction> {
    match letter {
        'U' | 'u' | '↑' | '￪' => Some(Direction::Up),
        'D' | 'd' | '↓' | '￬' => Some(Direction::Down),
        'L' | 'l' | '←' | '￩' => Some(Direction::Left),
        'R' | 'r' | '→' | '￫' => Some(Direction::Right),
        _ => None,
    }
}

/// The straight runs of `R2D` or `left`, each with its length; `None` for what is no run.
pub(in crate::read) fn runs(text: &str) -> impl Iterator<Item = Option<(Direction, usize)>> + Clone {
    let word = Direction::ALL.into_iter().find(|direction| direction.word().eq_ignore_ascii_case(text));
    let mut rest = if word.is_some() { "" } else { text };
    let letters = std::iter::from_fn(move || {
        let letter = rest.chars().next()?;
        let after = &rest[letter.len_utf8()..];
        let digits;
        (digits, rest) = after.split_at(after.bytes().take_while(u8::is_ascii_digit).count());
        let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) };
        Some(direction(letter).filter(|_| count > 0).map(|direction| (direction, count)))
    });
    word.map(|direction| Some((direction, 1))).into_iter().chain(letters)
}
