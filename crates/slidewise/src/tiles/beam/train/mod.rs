//! Makes the files in `weights/`, from seeded random boards alone.

mod examples;
mod learners;
mod parameters;
mod rank;
mod tune;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use self::{
    learners::{ConvolutionLearner, DenseLearner, Learner},
    rank::Stage,
};
use super::{
    coefficients::{TUNED, Tuned},
    networks,
};
use crate::settings::Metric;

/// Rows and columns. A size that is listed twice is drawn twice as often.
type Sizes = &'static [(usize, usize)];

#[rustfmt::skip]
const SMALL: Sizes = &[
    (5, 5), (6, 6), (6, 6), (7, 7), (7, 7), (7, 7), (7, 7), (7, 7), (7, 7), (7, 7), (8, 8), (8, 8),
    (4, 7), (5, 9), (6, 8), (4, 12),
];
/// Larger boards teach less: what matters there lies beyond the beam's view.
#[rustfmt::skip]
const LARGE: Sizes = &[
    (9, 9), (9, 9), (10, 10), (10, 10), (10, 10), (10, 10), (10, 10), (10, 10), (11, 11), (11, 11),
    (8, 12), (6, 14), (5, 16),
];
const DENSE: Sizes =
    &[(5, 5), (6, 6), (6, 6), (7, 7), (7, 7), (7, 7), (7, 7), (7, 7), (7, 7), (7, 7), (7, 7), (5, 7)];
const SLIDE: Sizes = &[(5, 5), (6, 6), (7, 7), (8, 8), (8, 8), (9, 9), (10, 10), (10, 10), (5, 9), (6, 12)];

/// The contents of the file with this name. A network starts from nothing, and corrects the present coefficients;
/// the dense one also corrects the present `small.bin`. Coefficients are tuned further from their present values.
pub fn train(file: &str, log: &mut dyn FnMut(String)) -> Option<Vec<u8>> {
    // A narrow beam gives examples quickly, and a wider one then gives a longer view.
    let stage =
        |sizes, width, thousands: usize, rate| Stage { sizes, width, examples: 1000 * thousands, rate };
    let first = stage(SMALL, 64, 3000, 0.004);
    Some(match file {
        "small.bin" => {
            network(&ConvolutionLearner, Metric::Step, &[first, stage(SMALL, 128, 2000, 0.0015)], log)
        }
        "large.bin" => {
            let stages = [first, stage(LARGE, 64, 3000, 0.003), stage(LARGE, 160, 2500, 0.0015)];
            network(&ConvolutionLearner, Metric::Step, &stages, log)
        }
        "slide.bin" => {
            let stages = [stage(SLIDE, 48, 1500, 0.004), stage(SLIDE, 100, 1500, 0.002)];
            network(&ConvolutionLearner, Metric::Slide, &stages, log)
        }
        "dense.bin" => {
            let stages = [
                stage(DENSE, 100, 4000, 0.002),
                stage(DENSE, 256, 4000, 0.0015),
                stage(DENSE, 400, 4000, 0.001),
            ];
            network(&DenseLearner(networks::SMALL), Metric::Step, &stages, log)
        }
        "styles.json" => {
            let further: Vec<Tuned> = TUNED.iter().map(|&tuned| coefficients(tuned, log)).collect();
            serde_json::to_vec_pretty(&further).ok()?
        }
        _ => return None,
    })
}

fn network<const N: usize, L: Learner<N>>(
    learner: &L,
    metric: Metric,
    stages: &[Stage<'_>],
    log: &mut dyn FnMut(String),
) -> Vec<u8> {
    let neutral = parameters::neutral_weights(L::WEIGHTS, N, &mut ChaCha8Rng::seed_from_u64(0));
    (0..).zip(stages).fold(neutral, |weights, (seed, &stage)| {
        rank::train(learner, &weights, (metric, stage), &mut ChaCha8Rng::seed_from_u64(seed), log)
    })
}

fn coefficients(
    Tuned { metric, side, has_network, coefficients }: Tuned,
    log: &mut dyn FnMut(String),
) -> Tuned {
    let (width, boards) = match side {
        ..10 => (300, 3),
        10..30 => (100, 1),
        _ => (24, 1),
    };
    let setup = tune::TuningSetup { metric, side, has_network, width, boards, generations: 45 };
    let coefficients = tune::tune(setup, coefficients, &mut ChaCha8Rng::seed_from_u64(side as u64), log);
    Tuned { metric, side, has_network, coefficients }
}
