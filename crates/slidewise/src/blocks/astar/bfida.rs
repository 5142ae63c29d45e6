//! Breadth-first search without the positions that the estimate puts beyond a bound, which rises until a
//! solution fits. It handles positions many times faster than A*, but cannot go straight for the goal.

use crate::{
    blocks::{
        BlockMove,
        breadth::{Breadth, Purpose},
        heuristic::Estimate,
        meter::Meter,
        model::Model,
        packed::{Key, Node, Space},
    },
    search::{Finding, List, Stop},
};

/// Tries the bounds in turn, for at most `work` children. No solution may be shorter than the first.
pub(in crate::blocks) fn bfida<K: Key>(
    model: &Model,
    space: &dyn Space<K>,
    estimate: &Estimate,
    bounds: std::ops::RangeInclusive<usize>,
    mut work: u64,
    meter: &mut Meter,
) -> Result<Finding<BlockMove>, Stop> {
    let (memory, root) = (&meter.budget.memory, Node::root(space.pack(&model.start)));
    if space.is_goal(root.key) {
        return Ok(Finding::Shortest(Vec::new()));
    }
    let (mut kept, mut slots, mut bound) = (List::new(memory)?, Vec::new(), *bounds.start());
    while bound <= *bounds.end() {
        meter.raise(bound);
        let (mut search, mut is_cut) = (Breadth::new(space, &[root], Purpose::Sampling, memory)?, false);
        while search.last().len() > 0 {
            if search.work + search.next_work() > work {
                return Ok(Finding::Bound(bound));
            }
            if let Some(goal) = search.advance(meter)? {
                return Ok(Finding::Shortest(space.moves_along(model, &search.chain_to(goal, meter)?)));
            }
            kept.truncate(0);
            for node in search.last().nodes() {
                meter.spend(0, 1)?;
                space.unpack(node.key, &mut slots);
                if search.depth() + estimate.of(&slots).max(1) as usize <= bound {
                    kept.push(node)?;
                }
            }
            is_cut |= kept.len() < search.last().len();
            search.replace_last(&kept)?;
        }
        if !is_cut {
            return Ok(Finding::Exhausted);
        }
        (work, bound) = (work.saturating_sub(search.work), bound + 1);
    }
    Ok(Finding::Bound(bound))
}
