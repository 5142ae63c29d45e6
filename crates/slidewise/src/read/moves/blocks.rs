//! Block moves: `A:R2D`, or in lanes `A+2`.

use super::token::{Misread, MoveBuffer, runs};
use crate::{
    blocks::{BlockGame, MAX_SIDE},
    grid::Direction,
    moves::BlockMove,
    settings::Axis,
    text::shown,
};

const FORM: &str = "a block move is a label, a colon and a path, such as A:R2D, or in lanes A+2";

pub(super) fn parse(
    game: &BlockGame,
    token: &str,
    buffer: &mut MoveBuffer<BlockMove>,
) -> Result<(), Misread> {
    let (label, way) = split(token).ok_or(Misread::NoMove(FORM))?;
    let unknown = || Misread::Impossible(format!("there is no piece {}", shown(label)));
    let (piece, mut path) = (game.piece_named(label).ok_or_else(unknown)?, Vec::new());
    let mut go = |(direction, count): (Direction, usize)| {
        if count > MAX_SIDE {
            return Err(Misread::Impossible(format!("piece {label} would leave the board")));
        }
        buffer.spend(count).map(|()| path.extend(std::iter::repeat_n(direction, count)))
    };
    match way {
        Way::Path(text) => runs(text).flatten().try_for_each(go)?,
        Way::Signed { forwards, count } => go((along(game, piece, forwards)?, count))?,
    }
    buffer.moves.push(BlockMove { piece, path });
    Ok(())
}

/// The label in a token that has the form of a move.
pub(super) fn label_of(token: &str) -> Option<&str> {
    split(token).map(|(label, _)| label)
}

enum Way<'a> {
    Path(&'a str),
    Signed { forwards: bool, count: usize },
}

/// The label and the way. The label may itself have a colon or a sign.
fn split(token: &str) -> Option<(&str, Way<'_>)> {
    let at = token.rfind([':', '+', '-']).filter(|&at| at > 0 && at + 1 < token.len())?;
    let (label, mark, way) = (&token[..at], token.as_bytes()[at], &token[at + 1..]);
    if mark == b':' {
        return runs(way).all(|run| run.is_some()).then_some((label, Way::Path(way)));
    }
    let count = way.parse().ok().filter(|&count| count > 0)?;
    Some((label, Way::Signed { forwards: mark == b'+', count }))
}

fn along(game: &BlockGame, piece: usize, forwards: bool) -> Result<Direction, Misread> {
    let label = &game.pieces[piece].label;
    let direction = match game.axis_of(piece) {
        Some(Axis::Horizontal) => Direction::Right,
        Some(Axis::Vertical) => Direction::Down,
        None if game.pieces[piece].fixed => {
            return Err(Misread::Impossible(format!("piece {label} is fixed")));
        }
        None => return Err(Misread::NoMove("+ and - need lanes: give the way as in A:R2")),
    };
    Ok(if forwards { direction } else { direction.opposite() })
}
