//! A valid puzzle at some position: what every task works on.

mod actions;
mod description;
mod doubts;
mod family;
mod replay;
mod state;
#[cfg(test)]
mod tests;

pub(crate) use doubts::{meta_object, with_doubts_of};
pub(crate) use family::{Family, with_rules};
pub use replay::{Frame, Step};
use serde_json::Value;
pub use state::State;

use crate::{
    blocks::Ground,
    error::{Error, Remedy},
    gems::GemGame,
    grid::{Cell, Size},
    moves::{Move, Moves, Notation},
    rules::{Event, EventLog, IllegalMove, Rules},
    settings::{Kind, Method, Metric},
};

/// A puzzle that has been read and found valid, at the position that has been played to.
///
/// [`Puzzle::game`](crate::Puzzle::game), [`read`](crate::read()) and [`Engine::generate`](crate::Engine::generate)
/// make one. Every task starts from its present position. Its text says what it was taken to be.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// Any value; replies echo it.
    pub id: Option<Value>,
    /// Any value; replies echo it.
    pub meta: Option<Value>,
    /// The most moves that may be made, with those that have been played.
    pub max_moves: Option<usize>,
    /// How to solve it; `auto` unless given.
    pub method: Option<Method>,
    /// For each task, in seconds.
    pub time_limit: Option<f64>,
    pub(crate) family: Family,
    pub(crate) played: usize,
    pub(crate) notes: Vec<String>,
    /// Its goal or its rules were left to custom.
    pub(crate) is_customary: bool,
    pub(crate) format: Option<&'static str>,
}

impl Game {
    pub(crate) fn new(family: impl Into<Family>) -> Self {
        Self {
            id: None,
            meta: None,
            max_moves: None,
            method: None,
            time_limit: None,
            family: family.into(),
            played: 0,
            notes: Vec::new(),
            is_customary: false,
            format: None,
        }
    }

    /// Its family.
    pub fn kind(&self) -> Kind {
        match self.family {
            Family::Tiles(_) => Kind::Tiles,
            Family::Blocks(_) => Kind::Blocks,
            Family::Gems(_) => Kind::Gems,
        }
    }

    /// The size of its board.
    pub fn size(&self) -> Size {
        with_rules!(&self.family, rules => rules.size())
    }

    /// What counts as one move.
    pub fn metric(&self) -> Metric {
        with_rules!(&self.family, rules => rules.metric())
    }

    /// What was assumed or skipped when it was read.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The label on each cell, in reading order.
    pub fn cells(&self) -> Vec<&str> {
        with_rules!(&self.family, rules => rules.labels(rules.start()))
    }

    /// The number of the block on this cell. It stays the same as the block moves.
    pub fn piece_at(&self, cell: Cell) -> Option<usize> {
        let Family::Blocks(game) = &self.family else { return None };
        game.pieces.iter().zip(&game.start).position(|(piece, &corner)| piece.shape.covers(corner, cell))
    }

    /// One move for each position that is one move away.
    pub fn legal_moves(&self) -> Vec<Move> {
        with_rules!(&self.family, rules => rules.legal_moves(rules.start()).map(Move::from).collect())
    }

    /// Makes the move, and tells what happened on the board.
    ///
    /// # Errors
    /// When the rules forbid it. The position is then as it was.
    pub fn play(&mut self, next: &Move) -> Result<Vec<Event>, IllegalMove> {
        let mut log = EventLog::on();
        with_rules!(&mut self.family, rules => family::advance(rules, next, &mut log))?;
        self.played += 1;
        Ok(log.into_events())
    }

    /// The number of moves that have been played.
    pub fn moves_played(&self) -> usize {
        self.played
    }

    /// Whether the position meets the goal.
    pub fn is_solved(&self) -> bool {
        with_rules!(&self.family, rules => rules.is_goal(rules.start()))
    }

    /// Moves from this position, ready to be written. `None` if one is of another kind of puzzle.
    pub fn notate(&self, moves: &[Move], notation: Notation) -> Option<Moves> {
        with_rules!(&self.family, rules => family::notate(rules, moves, notation))
    }

    /// The notation that its moves are written in when this one is asked for.
    pub(crate) fn notation_for(&self, notation: Notation) -> Notation {
        self.notate(&[], notation).map_or(Notation::Standard, |moves| moves.notation())
    }

    /// Whether a drawing of the position is the same puzzle. It is not if a block hides a gate, or wildcards are
    /// left with no colour to stand for.
    pub(crate) fn is_drawable(&self) -> bool {
        match &self.family {
            Family::Tiles(_) => true,
            Family::Blocks(game) => game
                .ground
                .iter()
                .zip(self.cells())
                .all(|(&ground, label)| ground != Ground::Gate || label == "-"),
            Family::Gems(game) => GemGame::new(game.size, &game.start, game.rules).is_ok_and(|drawn| {
                game.start.iter().all(|&gem| drawn.is_wildcard(gem) == game.is_wildcard(gem))
            }),
        }
    }

    /// What is left of `max_moves`.
    pub(crate) fn moves_left(&self) -> Option<usize> {
        self.max_moves.map(|most| most.saturating_sub(self.played))
    }

    /// Blocks without a goal can be counted and drawn, but not solved.
    pub(crate) fn require_goal(&self) -> Result<(), Error> {
        match &self.family {
            Family::Blocks(game) if !game.has_goal() => {
                Err(Error::invalid("these blocks have no goal").with_remedy(Remedy::GoalOrExit))
            }
            _ => Ok(()),
        }
    }
}
