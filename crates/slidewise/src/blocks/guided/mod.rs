//! Searches that an estimate of the moves left steers.

mod best_first;
mod estimate;
mod shorten;
mod tree;

use std::time::Duration;

pub(super) use best_first::shortest;
pub(super) use estimate::Estimate;

use super::{
    Move,
    meter::Meter,
    model::Model,
    packed::{Bits, Space},
};
use crate::search::Stop;

/// Finds a solution within `max_moves`, then shortens it for the time given or for as long again as finding
/// it took. Each better one goes to `report`. Returns whether there is any.
pub(super) fn seek<K: Bits>(
    model: &Model,
    space: &dyn Space<K>,
    (max_moves, polish): (usize, Duration),
    meter: &mut Meter,
    report: &mut dyn FnMut(Vec<Move>),
) -> Result<bool, Stop> {
    let began = meter.budget.elapsed();
    let Some(mut chain) = best_first::any(model, space, max_moves, meter)? else { return Ok(false) };
    report(space.moves_along(model, &chain));
    let budget = meter.budget.within(polish.max(meter.budget.elapsed().saturating_sub(began)));
    let (mut meter, mut size) = (Meter::new(&budget, meter.lower_bound), 1 << 12);
    while chain.len() - 1 > meter.lower_bound && size < 1 << 28 && budget.check().is_ok() {
        match shorten::shorten(space, &chain, size, &mut meter) {
            Ok(shorter) if shorter.len() < chain.len() => {
                chain = shorter;
                report(space.moves_along(model, &chain));
            }
            Ok(same) => (chain, size) = (same, size * 2),
            Err(_) => break,
        }
    }
    Ok(true)
}
