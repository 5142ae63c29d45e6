//! A game with some of its pieces taken away.

use super::{BlockGame, Goal};
use crate::settings::Match;

impl BlockGame {
    /// Whether the shortest solution still has this length without the piece. `shortest` gives a game's
    /// length if it is within a number of moves.
    pub(super) fn is_idle<E>(
        &self,
        piece: usize,
        length: usize,
        shortest: impl FnOnce(&Self, usize) -> Result<Option<usize>, E>,
    ) -> Result<bool, E> {
        let rest =
            || self.with_only(&(0..self.pieces.len()).filter(|&other| other != piece).collect::<Vec<_>>());
        match &self.goal {
            // Without it the solution could be longer as well as shorter.
            Goal::Places { places, matching: Match::Shape }
                if places.iter().any(|place| place.shape == self.pieces[piece].shape) =>
            {
                Ok(shortest(&rest(), length)? == Some(length))
            }
            Goal::Places { matching: Match::Label, .. } | Goal::Exit { .. } if self.pieces[piece].named => {
                Ok(false)
            }
            _ => Ok(length == 0 || shortest(&rest(), length - 1)?.is_none()),
        }
    }

    /// The game with only these pieces, which include the target.
    pub(super) fn with_only(&self, kept: &[usize]) -> Self {
        let mut game = self.clone();
        game.pieces = kept.iter().map(|&piece| self.pieces[piece].clone()).collect();
        game.start = kept.iter().map(|&piece| self.start[piece]).collect();
        if let Goal::Exit { target, .. } = &mut game.goal {
            *target = kept.partition_point(|piece| piece < target);
        }
        game
    }
}
