//! Random boards, and beams of a fixed width for the trainer and the tests.

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::{Problem, scorer::Scorer, search::Beam};
use crate::{grid::Size, search::Memory, tiles::Scramble};

pub(super) fn random_scramble(size: Size, blank_home: usize, rng: &mut ChaCha8Rng) -> Scramble {
    let mut homes: Vec<u32> = (0..size.area() as u32).collect();
    loop {
        homes.shuffle(rng);
        let blank = homes.iter().position(|&home| home as usize == blank_home).expect("every home is there");
        let scramble = Scramble { size, homes: homes.clone(), blank };
        if scramble.is_solvable() {
            return scramble;
        }
    }
}

pub(super) fn new_beam(problem: &Problem<'_>, scorer: Scorer, width: usize) -> Beam {
    Beam::new(problem, scorer, 2 * width, &Memory::new(usize::MAX)).expect("a narrow beam fits in memory")
}
