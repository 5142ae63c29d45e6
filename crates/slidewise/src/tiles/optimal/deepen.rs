//! Iterative deepening: one pass for each length that a solution could have.

use super::{
    Halt,
    pass::{Found, Pass},
    record::Record,
    space::{Level, Space},
};
use crate::tiles::TileMove;

/// `write` turns a solution's move numbers into moves.
pub(super) fn deepen<S: Space>(
    mut space: S,
    record: &mut Record<'_>,
    write: &dyn Fn(&[u8]) -> Vec<TileMove>,
) -> Result<(), Halt> {
    record.raise(space.estimate());
    while record.is_open() {
        let length = record.lower_bound;
        if !space.roots(length).is_empty() {
            space.adapt(length, record.forecast.nodes);
        }
        // Other views may rule this length out.
        let roots = space.roots(length);
        if !roots.is_empty() {
            let mut pass =
                Pass::new(&space, length, record.meter, &record.forecast, record.wants(length + 2));
            let ended = pass.run(roots);
            let (found, profile) = pass.results();
            if let Some(found) = found {
                record.offer(write(&retrace(&space, found)));
            }
            ended?;
            record.forecast = record.forecast.after(profile);
        }
        record.raise(length + 1);
    }
    Ok(())
}

/// A trail holds only a solution's first moves. This replays them and searches on from there for the
/// next, which takes next to no time, and spares every node the room for a whole solution.
fn retrace<S: Space>(space: &S, mut found: Found) -> Vec<u8> {
    let bits = space.automaton().alphabet.bits();
    let (mut letters, mut nodes) = (Vec::new(), space.roots(found.length));
    let (mut scratch, mut children) = (space.scratch(), Vec::new());
    loop {
        let known = letters.len();
        let moves = (found.length - usize::from(found.last.is_some()) - known).min(64 / bits);
        letters.extend((0..moves).map(|index| (found.trail >> (bits * index)) as u8 % (1 << bits)));
        if letters.len() + usize::from(found.last.is_some()) == found.length {
            letters.extend(found.last);
            return letters;
        }
        let levels = vec![Level { weight: 1, ..Level::default() }; letters.len()];
        for &letter in &letters[known..] {
            let trail = S::walk(&nodes[0]).trail + u64::from(letter);
            space.expand(&nodes, &levels, &mut scratch, &mut children);
            nodes = children.drain(..).filter(|child| S::walk(child).trail == trail).collect();
        }
        found = Pass::complete(space, found.length, nodes.clone());
    }
}
