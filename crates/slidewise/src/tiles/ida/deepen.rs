//! Iterative deepening: one iteration for each length that a solution could have.

use super::{
    iteration::{Forecast, Found, Iteration},
    meter::{Halt, NodeMeter},
    space::{DepthRule, IdaSpace},
};
use crate::{search::Incumbent, tiles::TileMove};

/// What carries over when a search starts again on better tables.
pub(super) struct Deepening<'a> {
    pub incumbent: Incumbent<'a, TileMove>,
    pub meter: NodeMeter<'a>,
    pub forecast: Forecast,
}

/// `write` turns a solution's move numbers into moves.
pub(super) fn deepen<S: IdaSpace>(
    mut space: S,
    Deepening { incumbent, meter, forecast }: &mut Deepening<'_>,
    write: &dyn Fn(&[u8]) -> Vec<TileMove>,
) -> Result<(), Halt> {
    incumbent.raise(space.lower_bound());
    while let Some(limit) = incumbent.limit() {
        let length = incumbent.lower_bound();
        space.adapt(length, forecast.nodes);
        let roots = space.roots(length);
        if !roots.is_empty() {
            let mut iteration = Iteration::new(&space, length, *meter, forecast, length + 2 <= limit);
            let ended = iteration.run(roots);
            let (found, profile) = iteration.results();
            if let Some(found) = found {
                incumbent.offer(write(&retrace(&space, found)));
            }
            ended?;
            *forecast = forecast.after(profile);
        }
        incumbent.raise(length + 1);
    }
    Ok(())
}

/// A prefix holds only a solution's first moves. This replays them and searches on from there for the
/// next, which takes next to no time, and spares every node the room for a whole solution.
fn retrace<S: IdaSpace>(space: &S, mut found: Found) -> Vec<u8> {
    let bits = space.automaton().alphabet.bits();
    let (mut letters, mut nodes) = (Vec::new(), space.roots(found.length));
    let (mut scratch, mut children) = (bytemuck::zeroed_box(), Vec::new());
    loop {
        let known = letters.len();
        let moves = (found.length - usize::from(found.last.is_some()) - known).min(64 / bits);
        letters.extend((0..moves).map(|index| (found.prefix >> (bits * index)) as u8 % (1 << bits)));
        if letters.len() + usize::from(found.last.is_some()) == found.length {
            letters.extend(found.last);
            return letters;
        }
        let rules = vec![DepthRule { weight: 1, ..DepthRule::default() }; letters.len()];
        for &letter in &letters[known..] {
            let prefix = S::path(&nodes[0]).prefix + u64::from(letter);
            space.expand(&nodes, &rules, &mut scratch, &mut children);
            nodes = children.drain(..).filter(|child| S::path(child).prefix == prefix).collect();
        }
        found = Iteration::complete(space, found.length, nodes.clone());
    }
}
