//! Tunes a [`Coefficients`] by an evolution strategy: each generation tries noisy copies on the same fresh
//! boards, and moves towards the better half.

use rand::Rng;
use rand_chacha::ChaCha8Rng;

use crate::{
    grid::Size,
    settings::Metric,
    tiles::{
        Scramble,
        beam::{
            Problem,
            coefficients::Coefficients,
            networks::Networks,
            scorer::Scorer,
            trial::{new_beam, random_scramble},
        },
    },
};

type Genes = [f32; size_of::<Coefficients>() / size_of::<f32>()];

/// The size of a change, for a coefficient near 0. It grows with the coefficient.
const SPREAD: Coefficients = Coefficients {
    convexity: 0.07,
    norm: 0.1,
    absence: 0.15,
    slope: 0.2,
    squareness: 0.2,
    conflict: 0.15,
    bond: 0.06,
    pull: 0.05,
    balance: 0.12,
    damping: 0.004,
    haste: 0.15,
    impatience: 0.04,
    closing: 0.07,
    plain: 0.1,
    lane: 0.15,
    tail: 0.05,
    knee: 0.15,
};

/// Each generation has this many pairs of opposite changes.
const PAIRS: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct TuningSetup {
    pub metric: Metric,
    pub side: usize,
    pub has_network: bool,
    pub width: usize,
    pub boards: usize,
    pub generations: usize,
}

pub(super) fn tune(
    setup: TuningSetup,
    start: Coefficients,
    rng: &mut ChaCha8Rng,
    log: &mut dyn FnMut(String),
) -> Coefficients {
    let (mut mean, spread): (Genes, Genes) = (bytemuck::cast(start), bytemuck::cast(SPREAD));
    let size = Size::new(setup.side, setup.side);
    for generation in 0..setup.generations {
        let boards: Vec<_> = (0..setup.boards).map(|_| random_scramble(size, size.area() - 1, rng)).collect();
        let cost =
            |genes: &Genes| -> usize { boards.iter().map(|board| length(board, sane(*genes), setup)).sum() };
        let mut trials = Vec::new();
        for _ in 0..PAIRS {
            let noise: Genes = std::array::from_fn(|gene| {
                spread[gene] * (1.0 + mean[gene].abs()) * rng.random_range(-1.5..1.5)
            });
            for sign in [1.0, -1.0] {
                let genes: Genes = std::array::from_fn(|gene| mean[gene] + sign * noise[gene]);
                trials.push((cost(&genes), genes));
            }
        }
        trials.sort_by_key(|&(cost, _)| cost);
        let schedule = 1.0 - 0.85 * generation as f32 / setup.generations as f32;
        for (gene, value) in mean.iter_mut().enumerate() {
            let better = trials[..PAIRS].iter().map(|(_, genes)| genes[gene]).sum::<f32>() / PAIRS as f32;
            *value += schedule * (better - *value);
        }
        mean = bytemuck::cast(sane(mean));
        let excess =
            trials[PAIRS].0 as f32 / boards.iter().map(|board| board.distance()).sum::<usize>() as f32;
        log(format!("generation {generation}: {excess:.3} moves per unit of distance, {mean:.2?}"));
    }
    bytemuck::cast(mean.map(|gene| (gene * 1000.0).round() / 1000.0))
}

/// The length of the solution at a fixed width. A beam that gets stuck pays for the distance that it left.
fn length(scramble: &Scramble, coefficients: Coefficients, setup: TuningSetup) -> usize {
    let problem = Problem::whole(scramble, setup.metric);
    let networks = if setup.has_network { Networks::trained(&problem, false) } else { Networks::default() };
    let mut beam = new_beam(&problem, Scorer::new(&problem, coefficients, networks), setup.width);
    let (path, is_solved) = beam.run(|_, _| Some(setup.width));
    path.len() + if is_solved { 0 } else { 4 * beam.distance() as usize + beam.stall() }
}

fn sane(genes: Genes) -> Coefficients {
    let coefficients: Coefficients = bytemuck::cast(genes);
    Coefficients {
        norm: coefficients.norm.max(0.5),
        tail: coefficients.tail.max(0.0),
        damping: coefficients.damping.max(0.0),
        impatience: coefficients.impatience.max(0.01),
        haste: coefficients.haste.clamp(0.02, 1.8),
        ..coefficients
    }
}
