//! What every family's plain rules provide. They are slow and obviously right: every solution is
//! replayed by them, and the fast searches are tested against them.

use std::{fmt, hash::Hash};

use serde::{Deserialize, Serialize};

use crate::{
    grid::{Cell, Direction, Size},
    moves::Moves,
    puzzle::Metric,
};

pub(crate) trait Rules: Clone + Sync {
    type Position: Clone + Eq + Hash + Send;
    /// One counted move.
    type Move: Clone + Send;

    fn size(&self) -> Size;

    fn metric(&self) -> Metric;

    fn start(&self) -> &Self::Position;

    /// The same game from another position.
    fn restarted(&self, position: Self::Position) -> Self;

    fn is_goal(&self, position: &Self::Position) -> bool;

    /// One move for each position that is one move away.
    fn legal_moves(&self, position: &Self::Position) -> Vec<Self::Move>;

    /// Makes the move, or leaves the position as it was and says why it is illegal.
    fn play(
        &self,
        position: &mut Self::Position,
        next: &Self::Move,
        record: &mut EventLog,
    ) -> Result<(), String>;

    /// The text of each cell, in reading order, as a board is written.
    fn labels(&self, position: &Self::Position) -> Vec<&str>;

    /// The move in the standard notation.
    fn token(&self, next: &Self::Move) -> impl fmt::Display;

    fn write_moves(&self, moves: &[Self::Move]) -> Moves {
        moves.iter().map(|next| self.token(next)).collect()
    }

    /// The position after each of the [`legal_moves`](Self::legal_moves), in their order.
    fn children(&self, position: &Self::Position) -> Vec<Self::Position> {
        let after = |next: &Self::Move| {
            let mut child = position.clone();
            self.play(&mut child, next, &mut EventLog::off()).expect("a listed move is legal");
            child
        };
        self.legal_moves(position).iter().map(after).collect()
    }

    /// Whether the moves are legal and lead from the start to the goal.
    fn is_solved_by(&self, moves: &[Self::Move]) -> bool {
        let mut position = self.start().clone();
        moves.iter().all(|next| self.play(&mut position, next, &mut EventLog::off()).is_ok())
            && self.is_goal(&position)
    }
}

/// One thing that a move does to the board. Pictures, animation and step-by-step text all draw on these.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// A block, or a line of tiles, moves as one.
    Slide {
        /// Where it stood.
        cells: Vec<Cell>,
        /// Its way, cell by cell.
        path: Vec<Direction>,
    },
    /// Two cells change places.
    Swap {
        /// The cell that the move names, and its neighbour.
        cells: [Cell; 2],
    },
    /// Gems vanish.
    Vanish {
        /// Where they stood.
        cells: Vec<Cell>,
    },
    /// Gems and stones fall.
    Fall {
        /// From where to where each goes.
        drops: Vec<[Cell; 2]>,
    },
}

impl Event {
    /// The cells where what moved now stands.
    pub fn landings(&self) -> Vec<Cell> {
        let onward = |cell: Cell, direction: &Direction| {
            let (down, right) = direction.delta();
            Cell::new(cell.row.wrapping_add_signed(down), cell.column.wrapping_add_signed(right))
        };
        match self {
            Self::Slide { cells, path } => cells.iter().map(|&cell| path.iter().fold(cell, onward)).collect(),
            Self::Swap { cells } => cells.to_vec(),
            Self::Vanish { .. } => Vec::new(),
            Self::Fall { drops } => drops.iter().map(|&[_, to]| to).collect(),
        }
    }
}

/// Collects a move's events, or costs nothing when nobody wants them.
pub(crate) struct EventLog(Option<Vec<Event>>);

impl EventLog {
    pub fn on() -> Self {
        Self(Some(Vec::new()))
    }

    pub fn off() -> Self {
        Self(None)
    }

    pub fn add(&mut self, event: impl FnOnce() -> Event) {
        if let Some(events) = &mut self.0 {
            events.push(event());
        }
    }

    pub fn into_events(self) -> Vec<Event> {
        self.0.unwrap_or_default()
    }
}
