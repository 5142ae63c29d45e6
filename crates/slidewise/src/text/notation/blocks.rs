//! Block moves: `A:R2D`, or in lanes `A+2`.

use super::{Notated, Notation, Stop, runs};
use crate::{
    blocks::{BlockGame, BlockMove, MAX_SIDE},
    grid::Direction,
    moves::Moves,
    puzzle::{Axis, Movement},
    text::{fault::shown, limits::STEPS},
};

const FORM: &str = "a block move is a label, a colon and a path, such as A:R2D, or in lanes A+2";

impl Notated for BlockGame {
    fn reader(&self, _: Notation) -> impl FnMut(&str, &mut Vec<BlockMove>) -> Result<(), Stop> {
        let mut steps = 0;
        move |token, moves| {
            let (label, way) = split(token).ok_or(Stop::Unreadable(FORM))?;
            let unknown = || Stop::Impossible(format!("there is no piece {}", shown(label)));
            let piece = self.piece_named(label).ok_or_else(unknown)?;
            let mut path = Vec::new();
            let mut go = |(direction, count): (Direction, usize)| {
                if count > MAX_SIDE {
                    return Err(Stop::Impossible(format!("piece {label} would leave the board")));
                }
                steps += count;
                path.extend(std::iter::repeat_n(direction, count));
                if steps > STEPS { Err(Stop::PastLimit(STEPS)) } else { Ok(()) }
            };
            match way {
                Way::Path(text) => runs(text).flatten().try_for_each(go)?,
                Way::Signed { forwards, count } => go((along(self, piece, forwards)?, count))?,
            }
            moves.push(BlockMove { piece, path });
            Ok(())
        }
    }

    fn is_one_move(&self, word: &str) -> bool {
        split(word).is_some_and(|(label, _)| self.piece_named(label).is_some())
    }

    fn spell(&self, moves: &[BlockMove], notation: Notation) -> Option<Moves> {
        let signed = |next: &BlockMove| {
            let way = *next.path.first().filter(|first| next.path.iter().all(|step| step == *first))?;
            let sign = if matches!(way, Direction::Right | Direction::Down) { '+' } else { '-' };
            Some(format!("{}{sign}{}", self.pieces[next.piece].label, next.path.len()))
        };
        (notation == Notation::Signed && self.movement == Movement::Lanes)
            .then(|| moves.iter().map(signed).collect())?
    }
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

fn along(game: &BlockGame, piece: usize, forwards: bool) -> Result<Direction, Stop> {
    let label = &game.pieces[piece].label;
    let direction = match game.axis_of(piece) {
        Some(Axis::Horizontal) => Direction::Right,
        Some(Axis::Vertical) => Direction::Down,
        None if game.pieces[piece].fixed => return Err(Stop::Impossible(format!("piece {label} is fixed"))),
        None => return Err(Stop::Unreadable("+ and - need lanes: give the way as in A:R2")),
    };
    Ok(if forwards { direction } else { direction.opposite() })
}
