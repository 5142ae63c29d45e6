//! The step-by-step updates against fresh starts, and the beam within its limits.

use itertools::Itertools;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{
    Problem, after_steps,
    coefficients::{Coefficients, Tuned},
    links::{Link, steps},
    networks::Networks,
    scorer::{Scorer, Successors},
    search::Beam,
    select::BeamNode,
    slots::Slots,
    trial::{new_beam, random_scramble},
};
use crate::{
    grid::{Cell, Size},
    search::Memory,
    settings::Metric,
};

fn scorer(problem: &Problem<'_>, networks: Networks) -> Scorer {
    let tuned = Tuned::nearest(problem.scramble.size, problem.metric, networks.convolution.is_some());
    Scorer::new(problem, tuned.coefficients, networks)
}

/// The length of a solution at a fixed width, once it has been replayed.
fn length(problem: &Problem<'_>, networks: Networks) -> usize {
    let (path, is_solved) = new_beam(problem, scorer(problem, networks), 100).run(|_, _| Some(100));
    let end = after_steps(problem.scramble, steps(&path));
    assert!(is_solved && end.homes.is_sorted(), "{:?}", problem.scramble);
    path.len()
}

#[test]
fn a_walk_ends_as_a_fresh_start_would_and_its_round_trips_score_nothing() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (rows, columns, blank_home, is_transposed) in [(2, 5, 0, true), (7, 6, 5, false), (11, 18, 40, true)]
    {
        let mut scramble = random_scramble(Size::new(rows, columns), blank_home, &mut rng);
        let start = scramble.clone();
        let problem = Problem::whole(&start, Metric::Step);
        // The weights of conflicts are rounded, so those do not cancel exactly.
        let coefficients =
            Coefficients { conflict: 0.0, ..Tuned::nearest(start.size, Metric::Step, true).coefficients };
        let mut scorer = Scorer::new(&problem, coefficients, Networks::trained(&problem, is_transposed));
        let mut slots = Slots::new(start.size, &scorer.networks, 2, &Memory::new(usize::MAX)).unwrap();
        let mut node = scorer.start(&start, &mut slots.get(0));

        // Three turns round a 2x2 block restore it.
        for _ in 0..40 {
            let mut step = |node: &mut BeamNode, way: usize| {
                let (mut successors, mut position) = (Successors::with_capacity(4), slots.get(0));
                node.link = Link::NONE;
                scorer.expand(0, node, &mut position, &mut successors);
                let child = *successors.children.iter().find(|child| child.link.way() == way)?;
                scorer.slide(&mut position, node.blank.into(), way);
                scramble = after_steps(&scramble, steps(&[child.link]));
                *node = child;
                Some(())
            };
            step(&mut node, rng.random_range(0..4));
            let Cell { row, column } = start.size.cell(node.blank.into());
            let (vertical, horizontal, before) = (usize::from(row > 0), 2 + usize::from(column > 0), node);
            for way in [vertical, horizontal, vertical ^ 1, horizontal ^ 1].repeat(3) {
                step(&mut node, way).unwrap();
            }
            assert!((node.score - before.score).abs() < 0.01, "{} and {}", node.score, before.score);
            assert_eq!(node.hash, before.hash);
        }

        let problem = Problem::whole(&scramble, Metric::Step);
        scorer.networks = Networks::trained(&problem, is_transposed);
        assert_eq!(scorer.start(&scramble, &mut slots.get(1)).distance, node.distance);
        let [walked, fresh] = [0, 1].map(|slot| {
            let position = slots.get(slot);
            (
                position.board[..start.size.area()].to_vec(),
                position.tokens.to_vec(),
                position.sums.map(|sums| sums.0),
            )
        });
        assert_eq!(walked, fresh);
    }
}

#[test]
fn the_networks_shorten_solutions_whichever_corner_the_blank_belongs_in() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for (side, metric) in [(7, Metric::Step), (10, Metric::Step), (8, Metric::Slide)] {
        let (mut with, mut without) = (0, 0);
        for (corner, is_transposed) in
            [0, side - 1, side * side - 1].into_iter().cartesian_product([false, true])
        {
            let scramble = random_scramble(Size::new(side, side), corner, &mut rng);
            let problem = Problem::whole(&scramble, metric);
            with += length(&problem, Networks::trained(&problem, is_transposed));
            without += length(&problem, Networks::default());
        }
        assert!(with * 10 < without * 9, "{side}, {metric:?}: {with} and {without}");
    }
}

#[test]
fn a_beam_that_runs_out_of_memory_keeps_its_best_path_and_gives_the_memory_back() {
    let scramble = random_scramble(Size::new(12, 12), 143, &mut ChaCha8Rng::seed_from_u64(3));
    let (problem, memory) = (Problem::whole(&scramble, Metric::Step), Memory::new(300_000));
    let mut beam = Beam::new(&problem, scorer(&problem, Networks::default()), 100, &memory).unwrap();
    let (path, is_solved) = beam.run(|_, _| Some(100));
    let end = after_steps(&scramble, steps(&path));
    assert!(!is_solved && end.distance() + 100 < scramble.distance(), "{}", end.distance());
    drop(beam);
    assert_eq!(memory.available(), 300_000);
}
