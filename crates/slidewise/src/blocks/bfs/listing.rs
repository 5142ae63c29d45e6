//! Every position that can be reached.

use super::{
    layer::Layer,
    search::{Bfs, Purpose},
};
use crate::{
    blocks::{
        meter::WorkMeter,
        movegen::{Key, KeyNode, StateSpace},
    },
    search::{List, Stop},
};

/// Hands `visit` each layer of the positions that can be reached, until it answers false.
pub(in crate::blocks) fn explore<K: Key>(
    space: &dyn StateSpace<K>,
    start: K,
    meter: &mut WorkMeter,
    visit: &mut dyn FnMut(&Layer<K>) -> Result<bool, Stop>,
) -> Result<bool, Stop> {
    let mut search = Bfs::new(space, &[KeyNode::root(start)], Purpose::Meeting, &meter.budget.memory)?;
    while search.frontier().len() > 0 {
        if !visit(search.frontier())? {
            return Ok(false);
        }
        search.advance(meter)?;
    }
    Ok(true)
}

/// The positions that can be reached, by their distance from the goal; `None` if there are more than `most`.
/// Their numbers by distance from the start are added to `from_start`.
pub(in crate::blocks) fn by_distance<K: Key>(
    space: &dyn StateSpace<K>,
    (start, most): (K, u64),
    from_start: &mut Vec<u64>,
    meter: &mut WorkMeter,
) -> Result<Option<Vec<Layer<K>>>, Stop> {
    let (mut goals, mut states) = (List::new(&meter.budget.memory)?, 0);
    let is_complete = explore(space, start, meter, &mut |layer| {
        from_start.push(layer.len() as u64);
        states += layer.len() as u64;
        layer.keys().filter(|&key| space.is_goal(key)).try_for_each(|key| goals.push(KeyNode::root(key)))?;
        Ok(states <= most)
    })?;
    if !is_complete {
        return Ok(None);
    }
    let mut search = Bfs::new(space, &goals, Purpose::Listing, &meter.budget.memory)?;
    drop(goals);
    while search.frontier().len() > 0 {
        search.advance(meter)?;
    }
    search.layers.pop();
    Ok(Some(search.layers))
}
