//! Tile moves: `R`, `D2`, run together as `RD2L`, or the tiles' own numbers.

use super::token::{Misread, MoveBuffer, runs};
use crate::{
    error::shown,
    grid::Direction,
    moves::{Notation, TileMove},
    read::label::number,
    settings::Metric,
    tiles::{TileBoard, TileGame},
};

const FORM: &str = "a tile move is U, D, L or R, perhaps with a count, or the number of a tile";

pub(super) fn parser(
    game: &TileGame,
    notation: Notation,
) -> impl Fn(&str, &TileBoard, &mut MoveBuffer<TileMove>) -> Result<(), Misread> {
    let by_label = notation == Notation::Numbers && game.labels_name_tiles();
    move |token, board, buffer| {
        if !by_label && !token.is_empty() && runs(token).all(|run| run.is_some()) {
            add_runs(game, token, notation == Notation::Blank, buffer)
        } else {
            buffer.push(push_of(game, board, token)?)
        }
    }
}

/// Alone, `D2` is one counted move. Inside `RD2L` it is two, if the metric counts steps.
fn add_runs(
    game: &TileGame,
    token: &str,
    of_blank: bool,
    buffer: &mut MoveBuffer<TileMove>,
) -> Result<(), Misread> {
    let repeats = game.metric == Metric::Step && runs(token).nth(1).is_some();
    let longest = game.size.rows.max(game.size.columns);
    for (way, count) in runs(token).flatten() {
        let direction = if of_blank { way.opposite() } else { way };
        match u16::try_from(count) {
            // No line is longer than this, so the replay stops within it.
            _ if repeats => {
                (0..count.min(longest)).try_for_each(|_| buffer.push(TileMove::step(direction)))?
            }
            Ok(count) => buffer.push(TileMove { direction, count })?,
            Err(_) => {
                return Err(Misread::Impossible(format!("so many tiles cannot slide {}", direction.word())));
            }
        }
    }
    Ok(())
}

/// The move that pushes the tile with this label towards the blank.
fn push_of(game: &TileGame, board: &TileBoard, token: &str) -> Result<TileMove, Misread> {
    let is_named =
        |label: &str| label == token || number(token).is_some_and(|named| number(label) == Some(named));
    let reach = if game.metric == Metric::Step { 1 } else { u16::MAX };
    let mut pushes = Direction::ALL.into_iter().flat_map(|direction| {
        let has_it = |cell| is_named(&game.labels[board.tiles[game.size.index(cell)] as usize]);
        game.line(board.blank, direction)
            .zip(1..=reach)
            .filter(move |&(cell, _)| has_it(cell))
            .map(move |(_, count)| TileMove { direction, count })
    });
    let cause = match (pushes.next(), pushes.next()) {
        (Some(only), None) => return Ok(only),
        (Some(_), Some(_)) => format!("two tiles {token} could move: give the direction instead"),
        _ if game.labels.iter().skip(1).any(is_named) => {
            let near = if reach == 1 { "next to" } else { "in line with" };
            format!("tile {token} is not {near} the blank, which is at {}", board.blank)
        }
        _ if number(token).is_some() => format!("there is no tile {}", shown(token)),
        _ => return Err(Misread::NoMove(FORM)),
    };
    Err(Misread::Impossible(cause))
}
