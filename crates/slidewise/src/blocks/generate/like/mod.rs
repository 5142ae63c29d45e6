//! Puzzles from one box of pieces. Where its arrangements can be listed, every one is measured; otherwise the hill
//! climb moves its pieces about.

mod components;
mod listed;
mod rearrange;
#[cfg(test)]
mod tests;
mod tray;

pub(super) use components::long_components;
pub(crate) use listed::{Survey, survey};
pub(super) use tray::Tray;

use crate::blocks::{BlockGame, Ground};

/// The game as if it had been read from its drawing. `None` if a piece hides a gate.
pub(super) fn drawn(game: &BlockGame) -> Option<BlockGame> {
    let hides_gate = |(piece, &ground): (Option<usize>, _)| piece.is_some() && ground == Ground::Gate;
    let is_drawable = !game.occupants(&game.start).into_iter().zip(&game.ground).any(hides_gate);
    is_drawable.then(|| BlockGame::new(game.setup()).expect("an arrangement is a valid board"))
}
