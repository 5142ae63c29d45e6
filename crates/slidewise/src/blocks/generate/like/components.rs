//! The components of a box that have long puzzles.

use super::tray::Tray;
use crate::{
    blocks::{
        BlockGame,
        bfs::by_distance,
        generate::fingerprint::Hasher,
        meter::WorkMeter,
        model::Model,
        movegen::{AnySpace, Detail, with_space},
    },
    rules::Rules,
    search::{Seen, Stop},
};

/// A box with more has many small pieces, and so only short puzzles.
const MOST_ARRANGEMENTS: u128 = 400_000;

/// A solved board from each component of the game's box that reaches this length, mirror images aside, with the
/// length of its hardest position.
pub(in crate::blocks::generate) fn long_components(
    game: &BlockGame,
    least: usize,
    meter: &mut WorkMeter,
) -> Result<Vec<(BlockGame, usize)>, Stop> {
    let (tray, budget, mut found) = (Tray::new(game), meter.budget, Vec::new());
    if tray.count(budget)?.is_none_or(|count| count > MOST_ARRANGEMENTS) {
        return Ok(found);
    }
    let mut measured = Seen::new(&budget.memory)?;
    tray.solved(budget, &mut |arrangement| {
        if measured.number_of(&arrangement.images.least()).is_some() {
            return Ok(());
        }
        let game = tray.game.restarted(arrangement.position.clone());
        let model = Model::new(&game);
        let layers = with_space!(&AnySpace::new(&model, Detail::Every, &budget.memory)?, space => {
            let layers = by_distance(space, (space.pack(&model.start), u64::MAX), &mut Vec::new(), meter)?.unwrap_or_default();
            let mut hasher = Hasher::new(&model);
            layers[0].keys().try_for_each(|key| measured.insert(hasher.of(space, key).least(), ()).map(drop))?;
            layers.len()
        });
        found.extend((layers > least).then_some((game, layers - 1)));
        Ok(())
    })?;
    Ok(found)
}
