//! Shortens a solution by BFS in its neighbourhood.

use crate::{
    blocks::{
        astar::{Arrival, chain_to},
        meter::WorkMeter,
        movegen::{Batch, Key, KeyNode, StateSpace},
    },
    search::{List, Stop, Store},
};

/// The shortest chain to a goal that keeps to the `size` positions nearest to this chain.
pub(super) fn shorten<K: Key>(
    space: &dyn StateSpace<K>,
    chain: &[K],
    size: usize,
    meter: &mut WorkMeter,
) -> Result<Vec<K>, Stop> {
    const UNREACHED: Arrival = Arrival { parent: 0, depth: u32::MAX };
    let memory = &meter.budget.memory;
    let (mut near, mut batch) = (Store::new(memory)?, Batch::new(space, memory)?);
    chain.iter().try_for_each(|&key| near.insert(key, UNREACHED).map(drop))?;
    near.set(0, Arrival::default());
    let mut next = 0;
    while next < near.len() && near.len() < size {
        let children = space.children(*near.get(next as u32).0, &mut batch);
        children.iter().try_for_each(|child| near.insert(child.key, UNREACHED).map(drop))?;
        meter.spend(1, 4 * children.len())?;
        next += 1;
    }
    let (mut queue, mut next) = (List::filled(1, 0, memory)?, 0);
    // The chain itself is among the positions, so a goal is reached.
    loop {
        let parent = queue[next];
        let (&key, &Arrival { depth, .. }) = near.get(parent);
        if space.is_goal(key) {
            return Ok(chain_to(&near, parent));
        }
        for &KeyNode { key, .. } in space.children(key, &mut batch) {
            if let Some(id) = near.number_of(&key).filter(|&id| *near.get(id).1 == UNREACHED) {
                near.set(id, Arrival { parent, depth: depth + 1 });
                queue.push(id)?;
            }
        }
        meter.spend(1, 4 * batch.children().len())?;
        next += 1;
    }
}
