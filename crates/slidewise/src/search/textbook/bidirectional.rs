//! Breadth-first search from both ends.

use foldhash::HashMap;

use super::{Found, Problem};

/// The search from one end.
struct Side<S> {
    depths: HashMap<S, usize>,
    layer: Vec<S>,
}

/// Expands a whole layer of the side that has the smaller one, or else of the start's, until a successor is among
/// the other side's states. Every move must have a move that undoes it. The solution is a shortest one.
pub(crate) fn bidirectional<P: Problem>(problem: &mut P, goal: P::State) -> Found {
    if problem.start() == goal {
        return Ok(Some(0));
    }
    let side = |end: P::State| Side { depths: HashMap::from_iter([(end.clone(), 0)]), layer: vec![end] };
    let (mut forwards, mut backwards) = (side(problem.start()), side(goal));
    problem.hold(2)?;
    while !forwards.layer.is_empty() && !backwards.layer.is_empty() {
        let (near, far) = match forwards.layer.len() <= backwards.layer.len() {
            true => (&mut forwards, &backwards),
            false => (&mut backwards, &forwards),
        };
        for state in std::mem::take(&mut near.layer) {
            let depth = near.depths[&state] + 1;
            for successor in problem.expand(&state)? {
                if let Some(rest) = far.depths.get(&successor) {
                    return Ok(Some(depth + rest));
                }
                if !near.depths.contains_key(&successor) {
                    near.depths.insert(successor.clone(), depth);
                    near.layer.push(successor);
                }
            }
            problem.hold(near.depths.len() + far.depths.len())?;
        }
    }
    Ok(None)
}
