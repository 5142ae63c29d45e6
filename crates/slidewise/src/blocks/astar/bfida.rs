//! Breadth-first IDA*: BFS without the positions that the heuristic puts beyond a bound, which rises until a
//! solution fits. It handles positions many times faster than A*, but cannot go straight for the goal.

use crate::{
    blocks::{
        BlockMove,
        bfs::{Bfs, Purpose},
        heuristic::BlockHeuristic,
        meter::WorkMeter,
        model::Model,
        movegen::{Key, KeyNode, StateSpace},
    },
    search::{List, SearchResult, Stop},
};

/// Tries the bounds in turn, for at most `work` children. No solution may be shorter than the first.
pub(in crate::blocks) fn bfida<K: Key>(
    model: &Model,
    space: &dyn StateSpace<K>,
    heuristic: &BlockHeuristic,
    bounds: std::ops::RangeInclusive<usize>,
    mut work: u64,
    meter: &mut WorkMeter,
) -> Result<SearchResult<BlockMove>, Stop> {
    let (memory, root) = (&meter.budget.memory, KeyNode::root(space.pack(&model.start)));
    if space.is_goal(root.key) {
        return Ok(SearchResult::Shortest(Vec::new()));
    }
    let (mut kept, mut slots, mut bound) = (List::new(memory)?, Vec::new(), *bounds.start());
    while bound <= *bounds.end() {
        meter.raise(bound);
        let (mut search, mut is_cut) = (Bfs::new(space, &[root], Purpose::Sampling, memory)?, false);
        while search.frontier().len() > 0 {
            if search.work + search.next_work() > work {
                return Ok(SearchResult::Bound(bound));
            }
            if let Some(goal) = search.advance(meter)? {
                return Ok(SearchResult::Shortest(space.moves_along(model, &search.chain_to(goal, meter)?)));
            }
            kept.truncate(0);
            for node in search.frontier().nodes() {
                meter.spend(0, 1)?;
                space.unpack(node.key, &mut slots);
                if search.depth() + heuristic.of(&slots).max(1) as usize <= bound {
                    kept.push(node)?;
                }
            }
            is_cut |= kept.len() < search.frontier().len();
            search.replace_frontier(&kept)?;
        }
        if !is_cut {
            return Ok(SearchResult::Exhausted);
        }
        (work, bound) = (work.saturating_sub(search.work), bound + 1);
    }
    Ok(SearchResult::Bound(bound))
}
