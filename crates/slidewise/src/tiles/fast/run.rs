//! One beam search from start to finish.

use super::{Task, beam::Beam, sieve::Node, trail::Link};
use crate::search::Stop;

/// Advances the beam until it solves the board, gets stuck, or `width` says `None`. `width` is told the best
/// child and the size of the layer before. Returns the best path, and whether that solves the board.
pub(super) fn run(
    task: &Task<'_>,
    beam: &mut Beam<'_>,
    mut width: impl FnMut(&Beam<'_>, &Node, usize) -> Option<usize>,
) -> Result<(Vec<Link>, bool), Stop> {
    let size = task.scramble.size;
    let patience = 100 + 20 * (size.rows + size.columns);
    let mut layer = 1;
    loop {
        if let Some(solution) = beam.solution() {
            return Ok((solution, true));
        }
        let leader = beam.leader().expect("every position has a move");
        let width = width(beam, &leader, layer).filter(|_| beam.stall() <= patience);
        layer = width.map_or(Ok(0), |width| beam.advance(&leader, width))?;
        if layer == 0 {
            let mut path = beam.path_to(&leader);
            path.truncate(path.len().saturating_sub(beam.stall()));
            return Ok((path, false));
        }
    }
}
