//! Estimates the size of a search tree from a weighted sample of each depth (after Knuth, and Chen).

use super::{
    path::Prefix,
    space::{BATCH, IdaSpace},
};
use crate::search::{Budget, Stop};

/// About what one more of slack multiplies a subtree's size by, near its root.
const GROWTH: f64 = 4.0;
/// The walk ends at a depth that adds less than this share to the tree.
const NEGLIGIBLE: f64 = 0.001;

/// A node of a sample, and the number of nodes that it stands for.
pub(super) struct Weighted<N> {
    pub node: N,
    pub weight: f64,
}

/// Keeps about `size` nodes, each with a chance in proportion to its weight times its `value`. Those that stay
/// stand for the others, too.
pub(super) fn thin_out<N>(layer: &mut Vec<Weighted<N>>, size: usize, value: impl Fn(&N) -> f64) {
    if layer.len() <= size {
        return;
    }
    let spacing = layer.iter().map(|item| item.weight * value(&item.node)).sum::<f64>() / size as f64;
    let mut due = 0.5;
    layer.retain_mut(|item| {
        let chance = (item.weight * value(&item.node) / spacing).min(1.0);
        item.weight /= chance;
        due += chance;
        let is_kept = due >= 1.0;
        due -= f64::from(is_kept);
        is_kept
    });
}

/// About `sample_size` nodes go on from each depth. Those with large subtrees are the likeliest to.
pub(super) fn tree_size<S: IdaSpace>(
    space: &S,
    length: usize,
    sample_size: usize,
    budget: &Budget,
) -> Result<u64, Stop> {
    let mut layer =
        Vec::from_iter(space.roots(length).into_iter().map(|node| Weighted { node, weight: 1.0 }));
    let (mut scratch, mut batch, mut children) = (space.scratch(), Vec::new(), Vec::new());
    let mut total = 0.0;
    loop {
        let added: f64 = layer.iter().map(|item| item.weight).sum();
        if added <= NEGLIGIBLE * total {
            return Ok(total as u64);
        }
        total += added;
        budget.check()?;
        thin_out(&mut layer, sample_size, |node| GROWTH.powi(space.room(node)));
        for parents in std::mem::take(&mut layer).chunks(BATCH) {
            // A child's prefix tells which parent it has.
            batch.clear();
            batch.extend(parents.iter().map(|parent| parent.node));
            (0..).zip(&mut batch).for_each(|(number, node)| S::path_mut(node).prefix = Prefix(number));
            space.expand(&batch, &mut scratch, &mut children);
            let weight =
                |child: &S::Node| parents[(S::path(child).prefix.0 >> S::LETTER_BITS) as usize].weight;
            layer.extend(children.drain(..).map(|node| Weighted { weight: weight(&node), node }));
        }
    }
}
