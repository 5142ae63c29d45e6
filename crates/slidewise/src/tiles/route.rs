//! A solution that grows step by step, within a budget.

use super::{Scramble, TileMove};
use crate::{
    grid::Direction,
    search::{Budget, Reservation, Stop},
    settings::Metric,
};

/// A move, and the room that it will need when it is written out.
const MOVE_BYTES: usize = size_of::<TileMove>() + 4;
/// The limits are checked each time that this many moves have been added.
const UNCHECKED: usize = 1 << 18;
/// Up to this Manhattan distance, which covers any 200x200 board, a late solution is better than none.
const WORTH_FINISHING: usize = 1 << 23;

pub(super) struct Route<'a> {
    moves: Vec<TileMove>,
    /// The most tiles in one move.
    reach: u16,
    budget: &'a Budget,
    room: Reservation,
    next_check: usize,
    is_worth_finishing: bool,
}

impl<'a> Route<'a> {
    /// Refuses at once if the scramble's solution cannot fit in memory.
    pub fn new(scramble: &Scramble, metric: Metric, budget: &'a Budget) -> Result<Self, Stop> {
        let distance = scramble.distance();
        if distance > budget.memory.available() / MOVE_BYTES {
            return Err(Stop::Memory);
        }
        let reach = if metric == Metric::Slide { u16::MAX } else { 1 };
        let (room, is_worth_finishing) = (budget.memory.reserve(0)?, distance < WORTH_FINISHING);
        Ok(Self { moves: Vec::new(), reach, budget, room, next_check: UNCHECKED, is_worth_finishing })
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// Adds the steps as moves of their own.
    pub fn append(&mut self, steps: &[Direction]) -> Result<(), Stop> {
        self.make_room(steps.len())?;
        if self.reach == 1 {
            self.moves.extend(steps.iter().copied().map(TileMove::step));
        } else {
            let slides = steps.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(self.reach.into()));
            self.moves
                .extend(slides.map(|slide| TileMove { direction: slide[0], count: slide.len() as u16 }));
        }
        Ok(())
    }

    /// Adds the steps, letting the first ones lengthen or undo the last moves.
    pub fn join(&mut self, mut steps: &[Direction]) -> Result<(), Stop> {
        while let (Some(last), Some((&step, rest))) = (self.moves.last_mut(), steps.split_first()) {
            if step == last.direction && last.count < self.reach {
                last.count += 1;
            } else if step != last.direction.opposite() {
                break;
            } else if last.count > 1 {
                last.count -= 1;
            } else {
                self.moves.pop();
            }
            steps = rest;
        }
        self.append(steps)
    }

    pub fn into_moves(self) -> Vec<TileMove> {
        self.moves
    }

    fn make_room(&mut self, more: usize) -> Result<(), Stop> {
        if self.moves.len() >= self.next_check {
            self.next_check += UNCHECKED;
            match self.budget.check() {
                Err(Stop::Time) if self.is_worth_finishing => {}
                verdict => verdict?,
            }
        }
        if self.moves.len() + more > self.moves.capacity() {
            let extra = more + self.moves.len() / 4;
            self.room.grow((self.moves.len() + extra - self.moves.capacity()).saturating_mul(MOVE_BYTES))?;
            self.moves.try_reserve_exact(extra).map_err(|_| Stop::Memory)?;
        }
        Ok(())
    }
}
