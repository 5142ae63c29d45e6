//! What every family's plain rules provide. They are slow and obviously right: every solution is
//! replayed by them, and the fast searches are tested against them.

use std::hash::Hash;

use serde::Serialize;

use crate::{
    grid::{Cell, Direction, Size},
    moves::{Move, Moves, Notation},
    settings::{Kind, Metric},
};

pub(crate) trait Rules: Clone + Sync {
    const KIND: Kind;
    type Position: Clone + Default + Eq + Hash + Send;
    /// One counted move.
    type Move: Clone + Send + Into<Move>;

    fn size(&self) -> Size;

    fn metric(&self) -> Metric;

    fn start(&self) -> &Self::Position;

    fn start_mut(&mut self) -> &mut Self::Position;

    fn is_goal(&self, position: &Self::Position) -> bool;

    /// One move for each position that is one move away. A roomy tray of blocks has hundreds of thousands.
    fn legal_moves(&self, position: &Self::Position) -> impl Iterator<Item = Self::Move>;

    /// Makes the move, or leaves the position as it was and says why it is illegal.
    fn play(
        &self,
        position: &mut Self::Position,
        next: &Self::Move,
        log: &mut EventLog,
    ) -> Result<(), IllegalMove>;

    /// The move, if it is one of this family's.
    fn own(next: &Move) -> Option<&Self::Move>;

    /// The label on each cell, in reading order.
    fn labels(&self, position: &Self::Position) -> Vec<&str>;

    /// Moves from the start, to be written in this notation if it suits the game.
    fn notate(&self, moves: Vec<Self::Move>, notation: Notation) -> Moves;

    /// Equal for positions that count as one state.
    fn state(&self, position: &Self::Position) -> Self::Position {
        self.normalised(position.clone())
    }

    /// The [`state`](Self::state) of a position that is not needed any more.
    fn normalised(&self, position: Self::Position) -> Self::Position {
        position
    }

    /// Whether one move is known to lead back to `before` after this legal one.
    fn can_undo(&self, _before: &Self::Position, _made: &Self::Move) -> bool {
        true
    }

    /// The same game from another position.
    fn restarted(&self, position: Self::Position) -> Self {
        let mut game = self.clone();
        *game.start_mut() = position;
        game
    }

    /// The moves in the standard notation.
    fn write_moves(&self, moves: &[Self::Move]) -> Moves {
        self.notate(moves.to_vec(), Notation::Standard)
    }

    /// One move from the start, as it is written.
    fn token(&self, next: &Self::Move, notation: Notation) -> String {
        self.notate(vec![next.clone()], notation).to_string()
    }

    /// The position after a move that is known to be legal.
    fn child(&self, position: &Self::Position, next: &Self::Move) -> Self::Position {
        let mut child = position.clone();
        self.play(&mut child, next, &mut EventLog::off()).expect("the move is legal");
        child
    }

    /// The position after each of the [`legal_moves`](Self::legal_moves), in their order.
    fn children(&self, position: &Self::Position) -> impl Iterator<Item = Self::Position> {
        self.legal_moves(position).map(|next| self.child(position, &next))
    }

    /// Whether the moves are legal and lead from the start to the goal.
    fn is_solved_by(&self, moves: &[Self::Move]) -> bool {
        let mut position = self.start().clone();
        moves.iter().all(|next| self.play(&mut position, next, &mut EventLog::off()).is_ok())
            && self.is_goal(&position)
    }
}

/// A move that the rules forbid. Its text says why, for people.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct IllegalMove {
    /// Why, for programs.
    pub violation: Violation,
    cause: String,
}

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Violation {
    /// It is a move of another kind of puzzle.
    OtherKind,
    /// The board has no such piece.
    NoSuchPiece,
    /// The metric does not count it as one move.
    NotOneMove,
    /// It needs a cell that is off the board.
    Edge,
    /// The piece cannot move at all.
    Fixed,
    /// A block would leave its lane, or a `panel` swap is not sideways.
    WrongAxis,
    /// This wall is in the way.
    Wall(Cell),
    /// This gate is in the way, and the goal does not name the piece.
    Gate(Cell),
    /// The piece on this cell is in the way.
    Occupied(Cell),
    /// The two cells of a swap are alike.
    NoChange,
    /// A `quest` swap matches nothing.
    NoMatch,
}

impl Violation {
    pub(crate) fn because(self, cause: impl Into<String>) -> IllegalMove {
        IllegalMove { violation: self, cause: cause.into() }
    }

    pub(crate) fn other_kind(kind: Kind) -> IllegalMove {
        Self::OtherKind.because(format!("it is not a move of {kind}"))
    }
}

/// One thing that a move does to the board. Pictures, animation and step-by-step text all draw on these.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
