//! The hill climb's boards and changes for one box of pieces.

use super::tray::{Laying, Placement, Tray};
use crate::{
    blocks::{BlockGame, generate::mutate::Mutator},
    rules::Rules,
};

/// On a tight tray, pieces that are laid at random often leave no room for the last.
const TRIES: usize = 50;

impl Mutator<'_> {
    /// A solved arrangement if one is found, and else the box's own.
    pub(in crate::blocks::generate) fn arranged(&mut self, tray: &Tray) -> BlockGame {
        let subgoals = tray.subgoals();
        let mut attempt = |_| {
            let mut laying = Laying::new(tray);
            subgoals.iter().try_for_each(|subgoal| self.lay_any(&mut laying, subgoal.iter().copied()))?;
            self.complete(tray, laying)
        };
        (0..TRIES).find_map(&mut attempt).unwrap_or_else(|| tray.game.clone())
    }

    /// A few of the pieces that the goal does not name go elsewhere.
    pub(in crate::blocks::generate) fn rearranged(&mut self, tray: &Tray, game: BlockGame) -> BlockGame {
        let mut attempt = |_| {
            let lifted = Vec::from_iter((0..1 + self.below(3)).map(|_| self.below(game.pieces.len())));
            let mut laying = Laying::new(tray);
            for (class, pieces) in tray.classes.iter().enumerate() {
                for &piece in
                    pieces.iter().filter(|&&piece| game.pieces[piece].named || !lifted.contains(&piece))
                {
                    let first = game.pieces[piece].shape.at(game.start[piece]).next()?;
                    laying.lay(
                        tray.placements[game.size.index(first)]
                            .iter()
                            .find(|placement| placement.class == class)?,
                    );
                }
            }
            self.complete(tray, laying)
        };
        (0..TRIES).find_map(&mut attempt).unwrap_or(game)
    }

    fn complete(&mut self, tray: &Tray, mut laying: Laying) -> Option<BlockGame> {
        for class in 0..tray.classes.len() {
            while laying.lacks(class) {
                self.lay_any(
                    &mut laying,
                    tray.placements.iter().flatten().filter(|placement| placement.class == class),
                )?;
            }
        }
        Some(tray.game.restarted(laying.position))
    }

    fn lay_any<'a>(
        &mut self,
        laying: &mut Laying,
        placements: impl Iterator<Item = &'a Placement>,
    ) -> Option<()> {
        let fitting = Vec::from_iter(placements.filter(|placement| laying.fits(placement)));
        laying.lay(fitting.get(self.below(fitting.len().max(1)))?);
        Some(())
    }
}
