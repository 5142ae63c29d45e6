//! Tile moves: `R`, `D2`, run together as `RD2L`, the tiles' own numbers, or both as in `5:U` and `blank:D`.

use super::token::{Misread, MoveBuffer, runs};
use crate::{
    grid::Direction,
    moves::{Notation, TileMove},
    read::label::number,
    settings::Metric,
    text::shown,
    tiles::{TileBoard, TileGame},
};

const FORM: &str = "a tile move is U, D, L or R, perhaps with a count, or the number of a tile";

pub(super) fn parser(
    game: &TileGame,
    notation: Notation,
) -> impl Fn(&str, &TileBoard, &mut MoveBuffer<TileMove>) -> Result<(), Misread> {
    let by_label = notation == Notation::Numbers && game.labels_name_tiles();
    move |token, board, buffer| {
        if !by_label && is_path(token) {
            add_runs(game, token, notation == Notation::Blank, buffer)
        } else if let Some((who, path)) = token
            .rsplit_once(':')
            .filter(|&(_, path)| is_path(path) && !game.labels.iter().any(|label| label == token))
        {
            match who {
                "blank" => add_runs(game, path, true, buffer),
                _ => buffer.push(named_push(game, board, who, path)?),
            }
        } else {
            buffer.push(push_of(game, board, token, &Direction::ALL)?)
        }
    }
}

fn is_path(text: &str) -> bool {
    !text.is_empty() && runs(text).all(|run| run.is_some())
}

/// `5:U` is the push of that tile, which must go that way.
fn named_push(game: &TileGame, board: &TileBoard, label: &str, path: &str) -> Result<TileMove, Misread> {
    let mut runs = runs(path).flatten();
    let (Some((way, 1)), None) = (runs.next(), runs.next()) else {
        return Err(Misread::Impossible(format!("tile {label} can go only one cell in a move")));
    };
    push_of(game, board, label, &[way]).or_else(|_| {
        let other = push_of(game, board, label, &Direction::ALL)?.direction;
        Err(Misread::Impossible(format!("tile {label} can go {}, not {}", other.word(), way.word())))
    })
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
fn push_of(game: &TileGame, board: &TileBoard, token: &str, ways: &[Direction]) -> Result<TileMove, Misread> {
    let is_named =
        |label: &str| label == token || number(token).is_some_and(|named| number(label) == Some(named));
    let reach = if game.metric == Metric::Step { 1 } else { u16::MAX };
    let mut pushes = ways.iter().flat_map(|&direction| {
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
