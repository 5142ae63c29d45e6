//! The decoder and every format of a puzzle. What is read must be written so that it reads back the same.
#![no_main]

use slidewise::{Options, read};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match read(bytes, &Options::default()) {
        Ok(games) => {
            for (game, puzzle) in games.iter().map(|game| (game, game.to_puzzle())) {
                let again = puzzle.game().unwrap_or_else(|error| panic!("{puzzle:?}: {error}"));
                assert_eq!(
                    (again.size(), again.cells(), again.to_puzzle()),
                    (game.size(), game.cells(), puzzle)
                );
            }
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
