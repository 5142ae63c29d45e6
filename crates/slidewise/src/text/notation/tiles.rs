//! Tile moves: `R`, `D2`, run together as `RD2L`, or the tiles' own numbers.

use super::{Notated, Notation, Stop, runs};
use crate::{
    grid::Direction,
    moves::Moves,
    puzzle::Metric,
    rules::{EventLog, Rules},
    text::{fault::shown, limits::TILE_MOVES, sheet::number},
    tiles::{Board, TileGame, TileMove},
};

const FORM: &str = "a tile move is U, D, L or R, perhaps with a count, or the number of a tile";

impl Notated for TileGame {
    fn reader(&self, notation: Notation) -> impl FnMut(&str, &mut Vec<TileMove>) -> Result<(), Stop> {
        // Only a move that names its tile needs the position, so the board catches up when one comes.
        let (mut board, mut played) = (None, 0);
        let by_label = notation == Notation::Numbers && labels_name_tiles(self);
        move |token, moves| {
            if !by_label && runs(token).all(|run| run.is_some()) {
                return add_runs(self, token, notation == Notation::Blank, moves);
            }
            let board = board.get_or_insert_with(|| self.start.clone());
            for earlier in &moves[played..] {
                self.play(board, earlier, &mut EventLog::off()).map_err(|_| Stop::AfterIllegalMove)?;
            }
            played = moves.len();
            add(moves, push_of(self, board, token)?, 1)
        }
    }

    fn spell(&self, moves: &[TileMove], notation: Notation) -> Option<Moves> {
        let of_blank = |next: &TileMove| TileMove { direction: next.direction.opposite(), ..*next };

        match notation {
            Notation::Blank => Some(moves.iter().map(of_blank).collect()),
            Notation::Numbers if labels_name_tiles(self) => {
                let mut board = self.start.clone();
                let pushed = |next: &TileMove| {
                    self.play(&mut board, next, &mut EventLog::off()).ok()?;
                    let cell = self.size.step(board.blank, next.direction)?;
                    Some(&self.labels[board.tiles[self.size.index(cell)] as usize])
                };
                moves.iter().map(pushed).collect()
            }
            _ => None,
        }
    }
}

/// Whether each label is one tile's, and can stand in a list of moves.
fn labels_name_tiles(game: &TileGame) -> bool {
    game.labels.len() == game.size.area()
        && game.labels[1..].iter().all(|label| label.chars().all(char::is_alphanumeric))
}

fn add(moves: &mut Vec<TileMove>, next: TileMove, times: usize) -> Result<(), Stop> {
    if times > TILE_MOVES - moves.len() {
        return Err(Stop::PastLimit(TILE_MOVES));
    }
    moves.extend(std::iter::repeat_n(next, times));
    Ok(())
}

/// Alone, `D2` is one counted move. Inside `RD2L` it is two, if the metric counts steps.
fn add_runs(game: &TileGame, token: &str, of_blank: bool, moves: &mut Vec<TileMove>) -> Result<(), Stop> {
    let repeats = game.metric == Metric::Step && runs(token).nth(1).is_some();
    let longest = game.size.rows.max(game.size.columns);
    for (way, count) in runs(token).flatten() {
        let direction = if of_blank { way.opposite() } else { way };
        match u16::try_from(count) {
            // No line is longer than this, so the replay stops within it.
            _ if repeats => add(moves, TileMove::step(direction), count.min(longest))?,
            Ok(count) => add(moves, TileMove { direction, count }, 1)?,
            Err(_) => {
                return Err(Stop::Impossible(format!("so many tiles cannot slide {}", direction.word())));
            }
        }
    }
    Ok(())
}

/// The move that pushes the tile with this label towards the blank.
fn push_of(game: &TileGame, board: &Board, token: &str) -> Result<TileMove, Stop> {
    let is_named =
        |label: &String| label == token || number(token).is_some_and(|named| number(label) == Some(named));
    let reach = if game.metric == Metric::Step { 1 } else { u16::MAX };
    let mut pushes = Direction::ALL.into_iter().flat_map(|direction| {
        let line =
            std::iter::successors(Some(board.blank), move |&cell| game.size.step(cell, direction.opposite()));
        let has_it = |cell| is_named(&game.labels[board.tiles[game.size.index(cell)] as usize]);
        line.skip(1)
            .zip(1..=reach)
            .filter(move |&(cell, _)| has_it(cell))
            .map(move |(_, count)| TileMove { direction, count })
    });
    let cause = match (pushes.next(), pushes.next()) {
        (Some(only), None) => return Ok(only),
        (Some(_), Some(_)) => format!("two tiles {token} could move: give the direction instead"),
        _ if game.labels[1..].iter().any(is_named) => {
            let near = if reach == 1 { "next to" } else { "in line with" };
            format!("tile {token} is not {near} the blank, which is at {}", board.blank)
        }
        _ if number(token).is_some() => format!("there is no tile {}", shown(token)),
        _ => return Err(Stop::Unreadable(FORM)),
    };
    Err(Stop::Impossible(cause))
}
