//! Shortens a solution by BFS in its neighbourhood.

use crate::{
    blocks::{
        astar::{NodeId, SearchTree, TreeNode},
        meter::WorkMeter,
        movegen::{Batch, Key, KeyNode, StateSpace},
    },
    search::{List, Stop},
};

/// The shortest chain to a goal that keeps to the `size` positions nearest to this chain.
pub(super) fn shorten<K: Key>(
    space: &dyn StateSpace<K>,
    chain: &[K],
    size: usize,
    meter: &mut WorkMeter,
) -> Result<Vec<K>, Stop> {
    const UNREACHED: u32 = u32::MAX;
    let memory = &meter.budget.memory;
    let (mut near, mut batch) = (SearchTree::new(chain[0], memory)?, Batch::new(space, memory)?);
    let include = |near: &mut SearchTree<K>, key| match near.find(key) {
        Some(id) => Ok(id),
        None => near.add(TreeNode { key, parent: 0, depth: UNREACHED }),
    };
    chain.iter().try_for_each(|&key| include(&mut near, key).map(drop))?;
    let mut next = 0;
    while next < near.nodes.len() && near.nodes.len() < size {
        space.expand(&[KeyNode::root(near.nodes[next].key)], &mut batch);
        batch.children().iter().try_for_each(|child| include(&mut near, child.key).map(drop))?;
        meter.spend(1, 4 * batch.children().len())?;
        next += 1;
    }
    let (mut queue, mut next) = (List::<NodeId>::filled(1, 0, memory)?, 0);
    // The chain itself is among the positions, so a goal is reached.
    loop {
        let parent = queue[next];
        let TreeNode { key, depth, .. } = near.nodes[parent as usize];
        if space.is_goal(key) {
            return Ok(near.chain(parent));
        }
        space.expand(&[KeyNode::root(key)], &mut batch);
        for child in batch.children() {
            if let Some(id) = near.find(child.key).filter(|&id| near.nodes[id as usize].depth == UNREACHED) {
                near.nodes[id as usize] = TreeNode { key: child.key, parent, depth: depth + 1 };
                queue.push(id)?;
            }
        }
        meter.spend(1, 4 * batch.children().len())?;
        next += 1;
    }
}
