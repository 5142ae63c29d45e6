//! The hill climb's boards and changes for one box of pieces.

use super::tray::{Arrangement, Placement, Tray};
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
            let mut arrangement = Arrangement::new(tray);
            subgoals
                .iter()
                .try_for_each(|subgoal| self.lay_any(&mut arrangement, subgoal.iter().copied()))?;
            self.complete(tray, arrangement)
        };
        (0..TRIES).find_map(&mut attempt).unwrap_or_else(|| tray.game.clone())
    }

    /// A few of the pieces that the goal does not name go elsewhere.
    pub(in crate::blocks::generate) fn rearranged(&mut self, tray: &Tray, game: BlockGame) -> BlockGame {
        let mut attempt = |_| {
            let lifted = Vec::from_iter((0..1 + self.below(3)).map(|_| self.below(game.pieces.len())));
            let mut arrangement = Arrangement::new(tray);
            for (class, pieces) in tray.classes.iter().enumerate() {
                for &piece in
                    pieces.iter().filter(|&&piece| game.pieces[piece].named || !lifted.contains(&piece))
                {
                    let first = game.pieces[piece].shape.at(game.start[piece]).next()?;
                    arrangement.lay(
                        tray.placements[game.size.index(first)]
                            .iter()
                            .find(|placement| placement.class == class)?,
                    );
                }
            }
            self.complete(tray, arrangement)
        };
        (0..TRIES).find_map(&mut attempt).unwrap_or(game)
    }

    fn complete(&mut self, tray: &Tray, mut arrangement: Arrangement) -> Option<BlockGame> {
        for class in 0..tray.classes.len() {
            while arrangement.lacks(class) {
                self.lay_any(
                    &mut arrangement,
                    tray.placements.iter().flatten().filter(|placement| placement.class == class),
                )?;
            }
        }
        Some(tray.game.restarted(arrangement.position))
    }

    fn lay_any<'a>(
        &mut self,
        arrangement: &mut Arrangement,
        placements: impl Iterator<Item = &'a Placement>,
    ) -> Option<()> {
        let fitting = Vec::from_iter(placements.filter(|placement| arrangement.fits(placement)));
        arrangement.lay(fitting.get(self.below(fitting.len().max(1)))?);
        Some(())
    }
}
