//! Makes the files in `weights/`, from seeded random boards alone.

mod rank;
mod trial;
mod tune;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::coefficients::{TUNED, Tuned};

/// The contents of the file with this name. Coefficients are tuned further from their present values. A network
/// starts from nothing and corrects the present coefficients, so train the networks again after those.
pub fn train(file: &str, log: &mut dyn FnMut(String)) -> Option<Vec<u8>> {
    let seeded = |side: usize| ChaCha8Rng::seed_from_u64(side as u64);
    let (side, rounds) = match file {
        "5x5.bin" => (5, 1000),
        "6x6.bin" => (6, 900),
        "7x7.bin" => (7, 800),
        "styles.json" => {
            let further = |&Tuned { metric, side, coefficients }: &Tuned| {
                let (width, boards) = if side < 10 { (300, 3) } else { (100, 1) };
                let setup = tune::TuningSetup { metric, side, width, boards, generations: 60 };
                Tuned { metric, side, coefficients: tune::tune(setup, coefficients, &mut seeded(side), log) }
            };
            return serde_json::to_vec_pretty(&TUNED.iter().map(further).collect::<Vec<_>>()).ok();
        }
        _ => return None,
    };
    Some(rank::train(side, rounds, &mut seeded(side), log))
}
