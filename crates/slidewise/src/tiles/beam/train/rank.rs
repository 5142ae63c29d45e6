//! Trains a network to rank the positions of found solutions above the other members of their layers.
//! The beam that finds those solutions uses the network so far, so each round teaches it a longer view.

use itertools::Itertools;
use multiversion::multiversion;
use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::trial::{new_beam, random_scramble};
use crate::{
    grid::{Cell, Size},
    settings::Metric,
    tiles::beam::{
        Problem,
        coefficients::Coefficients,
        heuristic::BeamHeuristic,
        links::Link,
        network::{Network, QUANTUM, UNITS, Weights},
        search::Beam,
        select::BeamNode,
    },
};

type Vector = [f32; UNITS];

/// The members of each layer that its winner is compared with.
const RIVALS: usize = 3;
/// Examples are drawn from this many of the latest.
const REMEMBERED: usize = 400_000;
const BOARDS_PER_ROUND: usize = 8;
/// Examples taken for each one that is found.
const REPEATS: usize = 3;
const WIDTH: usize = 200;
/// The learning rate at first. It falls to nearly nothing by the last round.
const RATE: f32 = 0.001;
/// How much of what is learnt about a tile on a cell is passed on to its neighbours.
const SHARING: f32 = 0.25;

/// A position's tiles, and its rank by the heuristic alone.
type RankedBoard = (Vec<u8>, f32);

/// The position that led to the solution, and then its rivals.
type Example = Vec<RankedBoard>;

struct FloatNetwork {
    size: Size,
    /// By tile and cell.
    vectors: Vec<Vector>,
    /// How sharply a difference of rank decides a comparison.
    sharpness: f32,
    /// Each cell's image in the main diagonal, which maps the goal onto itself.
    mirror: Vec<usize>,
}

/// Returns the weights, as they are stored.
pub(super) fn train(
    side: usize,
    rounds: usize,
    rng: &mut ChaCha8Rng,
    log: &mut dyn FnMut(String),
) -> Vec<u8> {
    let coefficients = Coefficients::of(Size::new(side, side), Metric::Step);
    let mut model = FloatNetwork::new(Size::new(side, side), rng);
    let mut examples = std::collections::VecDeque::new();
    let (mut found, mut distance, mut loss) = (0, 0, 0.0);
    for round in 1..=rounds {
        let (bytes, before) = (model.bytes(), examples.len());
        for _ in 0..BOARDS_PER_ROUND {
            let scramble = random_scramble(side, rng);
            let problem = Problem::whole(&scramble, Metric::Step);
            let network = Network::new(Weights { side, bytes: &bytes }, &scramble, false);
            let heuristic = BeamHeuristic::new(&problem, coefficients);
            let new = play(&problem, (&heuristic, Some(&network)), rng);
            distance += if new.is_empty() { 0 } else { scramble.distance() };
            examples.extend(new);
        }
        let (new, rate) = (examples.len() - before, RATE * (1.02 - round as f32 / rounds as f32));
        let old = model.vectors.clone();
        for _ in 0..new * REPEATS {
            loss += learn(&mut model, &examples[rng.random_range(0..examples.len())], rng.random(), rate);
        }
        model.share(old);
        examples.drain(..examples.len().saturating_sub(REMEMBERED));
        found += new;
        if round % (rounds / 5).max(1) == 0 {
            let (excess, mean_loss) = (found as f32 / distance as f32, loss / (found * REPEATS) as f32);
            let sharpness = model.sharpness;
            log(format!(
                "round {round}: {excess:.4} moves per unit of distance, loss {mean_loss:.4}, sharpness {sharpness:.2}"
            ));
            (found, distance, loss) = (0, 0, 0.0);
        }
    }
    model.bytes()
}

/// Solves the board, and returns an example from each layer.
fn play(
    problem: &Problem,
    evaluators: (&BeamHeuristic, Option<&Network>),
    rng: &mut ChaCha8Rng,
) -> Vec<Example> {
    let mut layers: Vec<(Vec<f32>, Example)> = Vec::new();
    let mut beam = new_beam(problem, evaluators, WIDTH);
    let sample = |beam: &Beam<'_>, _: &BeamNode, _| {
        let slots: Vec<_> = beam.slots().collect();
        // The start is no layer.
        if !slots.is_empty() {
            let drawn = std::iter::repeat_with(|| slots[rng.random_range(0..slots.len())]).flatten();
            let rivals = drawn
                .take(RIVALS)
                .map(|(board, rank)| (board.iter().map(|&tile| tile as u8).collect(), rank));
            let ranks = slots.iter().map(|slot| slot.map_or(0.0, |(_, rank)| rank));
            layers.push((ranks.collect(), rivals.collect()));
        }
        Some(WIDTH)
    };
    let Ok((path, true)) = beam.run(sample) else { return Vec::new() };
    let (mut tiles, mut blank): (Vec<u8>, _) =
        (problem.scramble.homes.iter().map(|&tile| tile as u8).collect(), problem.scramble.blank);
    let example = |((ranks, mut example), (made, next)): ((Vec<f32>, Example), (Link, Link))| {
        let from = usize::from(evaluators.0.cells[blank].sources[made.way()]);
        tiles.swap(from, std::mem::replace(&mut blank, from));
        example.insert(0, (tiles.clone(), ranks[next.parent()]));
        example
    };
    layers.into_iter().zip(path.into_iter().tuple_windows()).map(example).collect()
}

impl FloatNetwork {
    fn new(size: Size, rng: &mut ChaCha8Rng) -> Self {
        // The two halves start equal and so cancel, which leaves the heuristic as it is.
        let vector = |_| {
            let half: [f32; UNITS / 2] = std::array::from_fn(|_| rng.random_range(-0.05..0.05));
            std::array::from_fn(|unit| half[unit % half.len()])
        };
        let mirror = size.cells().map(|cell| size.index(Cell::new(cell.column, cell.row))).collect();
        Self { size, vectors: (0..size.area().pow(2)).map(vector).collect(), sharpness: 0.5, mirror }
    }

    /// Adds a blurred copy of the change since `old`. Tiles with neighbouring homes on neighbouring cells
    /// are much alike, and learning them together takes far fewer boards.
    fn share(&mut self, old: Vec<Vector>) {
        let side = self.size.rows;
        let difference =
            |(new, old): (&Vector, Vector)| std::array::from_fn(|unit| SHARING * (new[unit] - old[unit]));
        let mut change: Vec<Vector> = self.vectors.iter().zip(old).map(difference).collect();
        // The blank is like no tile.
        change.truncate(change.len() - self.size.area());
        for stride in [1, side, side.pow(2), side.pow(3)] {
            let halves: Vec<Vector> = change.iter().map(|vector| vector.map(|weight| weight / 2.0)).collect();
            for index in (stride..change.len()).filter(|index| index / stride % side > 0) {
                add(&mut change[index], &halves[index - stride]);
                add(&mut change[index - stride], &halves[index]);
            }
        }
        self.vectors.iter_mut().zip(&change).for_each(|(vector, change)| add(vector, change));
    }

    fn bytes(&self) -> Vec<u8> {
        let weights = self.vectors.as_flattened().iter();
        weights.map(|weight| ((weight / QUANTUM).round() as i8).cast_unsigned()).collect()
    }
}

/// One step down the gradient of the softmax loss, which is returned.
#[multiversion(targets("x86_64+avx2"))]
fn learn(model: &mut FloatNetwork, example: &Example, is_mirrored: bool, rate: f32) -> f32 {
    let FloatNetwork { size, vectors, sharpness, mirror } = model;
    let turn = |cell: usize| if is_mirrored { mirror[cell] } else { cell };
    let row = |cell: usize, tile: u8| turn(tile.into()) * size.area() + turn(cell);
    let sign: Vector = std::array::from_fn(|unit| if unit < UNITS / 2 { 1.0 } else { -1.0 });
    let (mut sums, mut ranks) = ([[0.0; UNITS]; RIVALS + 1], [0.0; RIVALS + 1]);
    for (at, (tiles, rank)) in example.iter().enumerate() {
        let mut sum = [0.0; UNITS];
        for (cell, &tile) in tiles.iter().enumerate() {
            add(&mut sum, &vectors[row(cell, tile)]);
        }
        ranks[at] = rank + sum.iter().zip(&sign).map(|(sum, sign)| sum.max(0.0) * sign).sum::<f32>();
        sums[at] = sum;
    }
    let best = ranks.into_iter().fold(f32::MAX, f32::min);
    let odds = ranks.map(|rank| (*sharpness * (best - rank)).exp());
    let total: f32 = odds.iter().sum();
    for (at, (tiles, _)) in example.iter().enumerate() {
        let error = odds[at] / total - f32::from(at == 0);
        *sharpness = (*sharpness + 2e-4 * error * (ranks[at] - best)).max(0.05);
        let mut change = [0.0; UNITS];
        for unit in 0..UNITS {
            change[unit] = if sums[at][unit] > 0.0 { rate * error * sign[unit] } else { 0.0 };
        }
        for (cell, &tile) in tiles.iter().enumerate() {
            add(&mut vectors[row(cell, tile)], &change);
        }
    }
    (total / odds[0].max(1e-9)).ln()
}

#[inline(always)]
fn add(sum: &mut Vector, vector: &Vector) {
    for unit in 0..UNITS {
        sum[unit] += vector[unit];
    }
}
