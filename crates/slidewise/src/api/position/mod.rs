//! A game under way, with all that a front end needs to draw it and to turn a gesture into a move.

mod pushes;

use std::collections::BTreeMap;

use serde::Serialize;

use self::pushes::{Push, Pushable};
use super::{Answer, View, verify::Played};
use crate::{
    blocks::{self, Ground},
    engine::Engine,
    error::Error,
    game::{Game, with_rules},
    puzzle::{Axis, Puzzle},
    rules::{Event, EventLog, Rules},
    text::{self, Notation, Reading},
    tiles,
};

/// A position lists every push, which grows with the square of a side.
const MAX_SIDE: usize = 100;

/// The position after some moves. It is meant to be read as JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Position {
    /// The puzzle that begins here.
    #[serde(flatten)]
    view: View,
    /// Whether that puzzle stands for this one: no drawing shows a gate under a piece.
    faithful: bool,
    rows: usize,
    columns: usize,
    #[serde(flatten)]
    scenery: Scenery,
    solved: bool,
    /// What the last move did.
    events: Vec<Event>,
    pushes: Vec<Push>,
}

/// What no move changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
struct Scenery {
    /// The label of an empty cell.
    blank: String,
    /// Where the goal is a drawing: the label that it wants on each cell, if any.
    goal: Option<Vec<Option<String>>>,
    gates: Vec<usize>,
    lanes: BTreeMap<String, Axis>,
}

impl Engine {
    pub(super) fn position(&self, puzzle: &Puzzle, moves: &str) -> Result<Position, Error> {
        let mut reading = text::read(puzzle)?;
        let size = reading.game.size();
        if size.rows.max(size.columns) > MAX_SIDE {
            return Err(Error::new(format!("a board to play is at most {MAX_SIDE}x{MAX_SIDE}, not {size}")));
        }
        let (events, pushes) = with_rules!(&reading.game, rules => last_and_next(rules, moves)?);
        advance(&mut reading, moves, Notation::Standard)?;
        let (view, scenery) = (View::of(&reading), Scenery::of(&reading.game));
        Ok(Position {
            faithful: scenery.gates.iter().all(|&gate| view.cells[gate] == "-"),
            rows: size.rows,
            columns: size.columns,
            solved: with_rules!(&reading.game, rules => rules.is_goal(rules.start())),
            view,
            scenery,
            events,
            pushes,
        })
    }

    /// Solves the position that these moves lead to.
    pub(super) fn solve_after(&self, puzzle: &Puzzle, moves: &str) -> Result<Answer, Error> {
        let (budget, mut reading) = (self.budget(), text::read(puzzle)?);
        if !moves.is_empty() {
            advance(&mut reading, moves, self.notation)?;
        }
        self.solve_reading(reading, &budget)
    }
}

/// Makes the position after the moves the puzzle's start.
fn advance(reading: &mut Reading, moves: &str, notation: Notation) -> Result<(), Error> {
    let spent = with_rules!(&mut reading.game, rules => {
        let played = Played::legal(&*rules, moves, notation)?;
        *rules = rules.restarted(played.end);
        played.moves.len()
    });
    reading.puzzle.max_moves = reading.puzzle.max_moves.map(|most| most.saturating_sub(spent));
    Ok(())
}

fn last_and_next<R: Pushable>(rules: &R, written: &str) -> Result<(Vec<Event>, Vec<Push>), Error> {
    let moves = Played::legal(rules, written, Notation::Standard)?.moves;
    let (mut position, mut record) = (rules.start().clone(), EventLog::off());
    for (count, next) in (1..).zip(&moves) {
        if count == moves.len() {
            record = EventLog::on();
        }
        rules.play(&mut position, next, &mut record).map_err(Error::new)?;
    }
    Ok((record.into_events(), rules.pushes(&position, moves.last())))
}

impl Scenery {
    fn of(game: &Game) -> Self {
        match game {
            Game::Tiles(game) => Self::of_tiles(game),
            Game::Blocks(game) => Self::of_blocks(game),
            Game::Gems(_) => Self { blank: crate::gems::EMPTY.into(), ..Self::default() },
        }
    }

    fn of_tiles(game: &tiles::TileGame) -> Self {
        let label = |tile: tiles::Tile| game.labels[tile as usize].clone();
        let goal = match &game.goal {
            tiles::Goal::Pattern(pattern) => Some(pattern.iter().map(|tile| tile.map(label)).collect()),
            tiles::Goal::Magic(_) => None,
        };
        Self { blank: label(tiles::BLANK), goal, ..Self::default() }
    }

    fn of_blocks(game: &blocks::BlockGame) -> Self {
        let label = |square| match square {
            blocks::Square::Piece(label) => Some(label),
            _ => None,
        };
        let goal = match game.setup().wish {
            blocks::Wish::Drawn { drawing, .. } => Some(drawing.into_iter().map(label).collect()),
            _ => None,
        };
        let gates = (0..game.ground.len()).filter(|&at| game.ground[at] == Ground::Gate).collect();
        let lanes = game.pieces.iter().filter_map(|piece| Some((piece.label.clone(), piece.axis?))).collect();
        Self { blank: ".".into(), goal, gates, lanes }
    }
}

#[cfg(test)]
mod tests;
