//! Random boards, and beams of a fixed width to try weights on them.

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::{
    grid::Size,
    search::Memory,
    tiles::{
        Scramble,
        beam::{Problem, heuristic::BeamHeuristic, network::Network, search::Beam},
    },
};

pub(super) fn random_scramble(side: usize, rng: &mut ChaCha8Rng) -> Scramble {
    let size = Size::new(side, side);
    let mut homes: Vec<u32> = (0..size.area() as u32).collect();
    loop {
        homes.shuffle(rng);
        let blank =
            homes.iter().position(|&home| home as usize == size.area() - 1).expect("every home is there");
        let scramble = Scramble { size, homes: homes.clone(), blank };
        if scramble.is_solvable() {
            return scramble;
        }
    }
}

pub(super) fn new_beam<'a>(
    problem: &Problem<'_>,
    evaluators: (&'a BeamHeuristic, Option<&'a Network>),
    width: usize,
) -> Beam<'a> {
    Beam::new(problem, evaluators, width, &Memory::new(usize::MAX)).expect("a narrow beam fits in memory")
}
