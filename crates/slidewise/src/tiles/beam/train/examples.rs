//! Turns a run of the beam into examples: in each layer, the position that led to the solution and a rival.

use rand::Rng;
use rand_chacha::ChaCha8Rng;

use crate::{
    grid::Direction,
    tiles::{
        Scramble,
        beam::{
            Problem, after_steps,
            links::{Link, steps},
            scorer::Scorer,
            trial::new_beam,
        },
    },
};

/// Rivals are drawn with odds that fall by this exponent for each unit of rank. A poor one teaches little.
pub(super) const CHOOSINESS: f32 = 0.5;

/// Each slot's link and rank.
type Layer = Vec<(Link, f32)>;

/// Solves the board, and returns the length unless the beam got stuck. For nearly every move, `example` is told
/// the winner and a rival, and the gap: the winner's rank less the rival's.
pub(super) fn play(
    problem: &Problem<'_>,
    scorer: Scorer,
    width: usize,
    rng: &mut ChaCha8Rng,
    mut example: impl FnMut([&Scramble; 2], f32),
) -> Option<usize> {
    let mut layers: Vec<Layer> = Vec::new();
    let (path, is_solved) = new_beam(problem, scorer, width).run(|beam, _| {
        layers.push(beam.nodes().iter().map(|node| (node.link, node.rank)).collect());
        Some(width)
    });
    let mut winner = problem.scramble.clone();
    // The first of the layers is the start, which has no rivals.
    for depth in 1..layers.len().min(path.len()) {
        winner = after_steps(&winner, steps(&path[depth - 1..depth]));
        let (layer, slot) = (&layers[depth], path[depth].parent());
        let rival_slot = draw(layer, rng);
        if rival_slot != slot {
            let rival = after_steps(&winner, detour(&layers[..=depth], slot, rival_slot));
            example([&winner, &rival], layer[slot].1 - layer[rival_slot].1);
        }
    }
    is_solved.then_some(path.len())
}

fn draw(layer: &Layer, rng: &mut ChaCha8Rng) -> usize {
    let taken = layer.iter().filter(|(link, _)| *link != Link::NONE);
    let best = taken.fold(f32::INFINITY, |best, &(_, rank)| best.min(rank));
    loop {
        let slot = rng.random_range(0..layer.len());
        let (link, rank) = layer[slot];
        if link != Link::NONE && rng.random::<f32>() < (CHOOSINESS * (best - rank)).exp() {
            return slot;
        }
    }
}

/// The steps between two slots of the last layer, by way of their latest common ancestor.
fn detour(layers: &[Layer], mut from: usize, mut to: usize) -> Vec<Direction> {
    let (mut back, mut forth) = (Vec::new(), Vec::new());
    for layer in layers.iter().rev() {
        if from == to {
            break;
        }
        back.push(layer[from].0);
        forth.push(layer[to].0);
        (from, to) = (layer[from].0.parent(), layer[to].0.parent());
    }
    forth.reverse();
    steps(&back).map(Direction::opposite).chain(steps(&forth)).collect()
}
