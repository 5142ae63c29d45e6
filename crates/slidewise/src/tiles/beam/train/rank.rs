//! Trains a network to rank the positions of found solutions above the other members of their layers.
//! The beam that finds those solutions uses the network so far, so each round teaches it a longer view.

use multiversion::multiversion;
use rand::{Rng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::{
    examples::{CHOOSINESS, play},
    learners::Learner,
    parameters::{Parameters, add, output},
};
use crate::{
    grid::Size,
    settings::Metric,
    tiles::{
        Scramble,
        beam::{Problem, coefficients::Tuned, scorer::Scorer, trial::random_scramble},
    },
};

/// A round plays boards until it has this many new examples.
const ROUND: usize = 2_560;
/// Examples are drawn from this many of the latest. Learning waits for a tenth of them.
const REMEMBERED: usize = 100_000;
/// Examples taken for each one that is found.
const REPEATS: usize = 2;
const SHARPNESS_RATE: f32 = 2e-5;

/// A stretch of training, over which the learning rate falls from `rate` to nearly nothing.
#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    /// The boards' rows and columns are drawn from these.
    pub sizes: &'a [(usize, usize)],
    pub width: usize,
    pub examples: usize,
    pub rate: f32,
}

struct Example {
    /// As [`Learner::reader`] lists them, the winner first.
    rows: Vec<u16>,
    /// The winner's rank less the rival's: in the run, and without the network that is learning.
    gap: f32,
    plain_gap: f32,
}

struct Model<const N: usize> {
    parameters: Parameters<N>,
    /// How sharply a difference of rank decides a comparison.
    sharpness: f32,
    /// The hidden layers of the latest example.
    layers: Vec<[f32; N]>,
    transposed: Vec<u16>,
}

pub(super) fn train<const N: usize, L: Learner<N>>(
    learner: &L,
    weights: &[u8],
    (metric, stage): (Metric, Stage<'_>),
    rng: &mut ChaCha8Rng,
    log: &mut dyn FnMut(String),
) -> Vec<u8> {
    let transposed = (0..weights.len() / N).map(|row| L::transposed(row) as u16).collect();
    let mut model =
        Model { parameters: Parameters::new(weights), sharpness: 0.6, layers: Vec::new(), transposed };
    let (mut pool, mut found, mut tally) = (Vec::new(), 0, Tally::default());
    while found < stage.examples {
        let (weights, before) = (model.parameters.weights(), found);
        while found < before + ROUND {
            let scramble = random_board(stage, L::ANY_GOAL, rng);
            let (problem, mut read) = (Problem::whole(&scramble, metric), L::reader(&scramble));
            let coefficients = Tuned::nearest(scramble.size, metric, true).coefficients;
            let scorer = Scorer::new(&problem, coefficients, learner.networks(&weights, &scramble));
            let length = play(&problem, scorer, stage.width, rng, |positions, gap| {
                let rows = read(positions);
                let example = Example { plain_gap: gap - network_gap::<N, L>(&mut model, &rows), gap, rows };
                match pool.get_mut(found % REMEMBERED) {
                    Some(oldest) => *oldest = example,
                    None => pool.push(example),
                }
                found += 1;
            });
            tally.count(&scramble, length);
        }
        if found >= REMEMBERED / 10 {
            let rate = stage.rate * (1.02 - before as f32 / stage.examples as f32);
            (0..(found - before) * REPEATS / L::BATCH)
                .for_each(|_| learn::<N, L>(&mut model, &pool, rate, rng));
        }
        if 5 * found / stage.examples > 5 * before / stage.examples {
            let Tally { moves, distance, stuck, boards } = std::mem::take(&mut tally);
            let ratio = moves as f32 / distance as f32;
            log(format!(
                "{found} examples: {ratio:.4} moves per unit of distance, {stuck} of {boards} stuck"
            ));
        }
    }
    model.parameters.weights()
}

fn random_board(stage: Stage<'_>, any_goal: f64, rng: &mut ChaCha8Rng) -> Scramble {
    let &(rows, columns) = stage.sizes.choose(rng).expect("a stage has sizes");
    let blank_home =
        if rng.random_bool(any_goal) { rng.random_range(0..rows * columns) } else { rows * columns - 1 };
    random_scramble(Size::new(rows, columns), blank_home, rng)
}

/// The network's output for the winner less that for the rival.
#[multiversion(targets("x86_64+avx2"))]
fn network_gap<const N: usize, L: Learner<N>>(model: &mut Model<N>, rows: &[u16]) -> f32 {
    let mut gaps = [0.0; N];
    model.layers.clear();
    for (rows, sign) in rows.chunks_exact(L::INPUTS).zip([1.0, -1.0].into_iter().cycle()) {
        let units = model.parameters.forward(rows);
        add(&mut gaps, &units, sign);
        model.layers.push(units);
    }
    output(&gaps)
}

/// One step down the logistic loss of a batch.
#[multiversion(targets("x86_64+avx2"))]
fn learn<const N: usize, L: Learner<N>>(
    model: &mut Model<N>,
    pool: &[Example],
    rate: f32,
    rng: &mut ChaCha8Rng,
) {
    for _ in 0..L::BATCH {
        let example = pool.choose(rng).expect("the round found some");
        let mut rows = example.rows.clone();
        if rng.random() {
            rows.iter_mut().for_each(|row| *row = model.transposed[usize::from(*row)]);
        }
        let gap = example.plain_gap + network_gap::<N, L>(model, &rows);
        // The odds with which the rival was drawn are no merit of the model's.
        let mut error = 1.0 / (1.0 + (CHOOSINESS * example.gap - model.sharpness * gap).exp());
        model.sharpness = (model.sharpness - SHARPNESS_RATE * error * gap).max(0.05);
        for (rows, units) in rows.chunks_exact(L::INPUTS).zip(&model.layers) {
            model.parameters.backward(rows, units, error);
            error = -error;
        }
    }
    L::share(&mut model.parameters.gradients);
    model.parameters.descend(rate);
}

/// How the latest boards went.
#[derive(Default)]
struct Tally {
    moves: usize,
    distance: usize,
    stuck: usize,
    boards: usize,
}

impl Tally {
    fn count(&mut self, scramble: &Scramble, length: Option<usize>) {
        self.moves += length.unwrap_or(0);
        self.distance += length.map_or(0, |_| scramble.distance());
        self.stuck += usize::from(length.is_none());
        self.boards += 1;
    }
}
