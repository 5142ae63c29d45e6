//! Shortens a solution by searching the positions around it.

use crate::{
    blocks::{
        astar::{Branch, Id, Tree},
        meter::Meter,
        packed::{Batch, Key, Node, Space},
    },
    search::{List, Stop},
};

/// The shortest chain to a goal that keeps to the `size` positions nearest to this chain.
pub(super) fn shorten<K: Key>(
    space: &dyn Space<K>,
    chain: &[K],
    size: usize,
    meter: &mut Meter,
) -> Result<Vec<K>, Stop> {
    const UNREACHED: u32 = u32::MAX;
    let memory = &meter.budget.memory;
    let (mut near, mut batch) = (Tree::new(chain[0], memory)?, Batch::new(space, memory)?);
    let include = |near: &mut Tree<K>, key| match near.find(key) {
        Some(id) => Ok(id),
        None => near.add(Branch { key, parent: 0, depth: UNREACHED }),
    };
    chain.iter().try_for_each(|&key| include(&mut near, key).map(drop))?;
    let mut next = 0;
    while next < near.branches.len() && near.branches.len() < size {
        space.expand(&[Node::root(near.branches[next].key)], &mut batch);
        batch.children().iter().try_for_each(|child| include(&mut near, child.key).map(drop))?;
        meter.spend(1, 4 * batch.children().len())?;
        next += 1;
    }
    let (mut queue, mut next) = (List::<Id>::filled(1, 0, memory)?, 0);
    // The chain itself is among the positions, so a goal is reached.
    loop {
        let parent = queue[next];
        let Branch { key, depth, .. } = near.branches[parent as usize];
        if space.is_goal(key) {
            return Ok(near.chain(parent));
        }
        space.expand(&[Node::root(key)], &mut batch);
        for child in batch.children() {
            if let Some(id) = near.find(child.key).filter(|&id| near.branches[id as usize].depth == UNREACHED)
            {
                near.branches[id as usize] = Branch { key: child.key, parent, depth: depth + 1 };
                queue.push(id)?;
            }
        }
        meter.spend(1, 4 * batch.children().len())?;
        next += 1;
    }
}
