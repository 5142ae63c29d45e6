//! Makes the files in `weights/`, from seeded random boards alone.

mod rank;
mod tune;

use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::{
    Task,
    beam::Beam,
    formula::Formula,
    network::Network,
    run::run,
    sieve::Node,
    style::{Style, TUNED, Tuned},
    trail::Link,
};
use crate::{grid::Size, puzzle::Metric, search::Memory, tiles::Scramble};

/// The contents of the file with this name. Styles are tuned further from their present values. A network
/// starts from nothing and corrects the present style, so train the networks again after the styles.
pub fn train(file: &str, log: &mut dyn FnMut(String)) -> Option<Vec<u8>> {
    let seeded = |side: usize| ChaCha8Rng::seed_from_u64(side as u64);
    let (side, rounds) = match file {
        "5x5.bin" => (5, 1000),
        "6x6.bin" => (6, 900),
        "7x7.bin" => (7, 800),
        "styles.json" => {
            let further = |&Tuned { metric, side, style }: &Tuned| {
                let (width, boards) = if side < 10 { (300, 3) } else { (100, 1) };
                let course = tune::Course { metric, side, width, boards, generations: 60 };
                Tuned { metric, side, style: tune::tune(course, style, &mut seeded(side), log) }
            };
            return serde_json::to_vec_pretty(&TUNED.iter().map(further).collect::<Vec<_>>()).ok();
        }
        _ => return None,
    };
    let course = rank::Course { side, width: 200, rounds, rate: 0.001, sharing: 0.25 };
    Some(rank::train(course, Style::of(Size::new(side, side), Metric::Step), &mut seeded(side), log))
}

fn random_scramble(side: usize, rng: &mut ChaCha8Rng) -> Scramble {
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

fn new_beam<'a>(task: &Task<'_>, guides: (&'a Formula, Option<&'a Network>), width: usize) -> Beam<'a> {
    Beam::new(task, guides, width, &Memory::new(usize::MAX)).expect("a narrow beam fits in memory")
}

/// The length of the solution at a fixed width. A beam that gets stuck pays for the distance that it left.
fn length(task: &Task<'_>, guides: (&Formula, Option<&Network>), width: usize) -> usize {
    let mut beam = new_beam(task, guides, width);
    let (path, is_solved) =
        run(task, &mut beam, |_, _, _| Some(width)).expect("a narrow beam fits in memory");
    let left =
        beam.leader().filter(|_| !is_solved).map_or(0, |leader| 4 * leader.distance as usize + beam.stall());
    path.len() + left
}
