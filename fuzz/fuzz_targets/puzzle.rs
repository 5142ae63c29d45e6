//! The decoder and every format of a puzzle. What is read must be written so that it reads back the same.
#![no_main]

use std::sync::LazyLock;

use slidewise::{Engine, Puzzle, decode};

static ENGINE: LazyLock<Engine> = LazyLock::new(Engine::default);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = decode(bytes) else { return };
    match Puzzle::parse(&text).and_then(|puzzle| ENGINE.read(&puzzle)) {
        Ok(view) => {
            let again =
                ENGINE.read(&view.puzzle).unwrap_or_else(|error| panic!("{:?}: {error}", view.puzzle));
            assert_eq!((again.size, again.cells, again.puzzle), (view.size, view.cells, view.puzzle));
        }
        Err(error) => assert!(!error.located_in(&text).to_string().contains(char::is_control)),
    }
});
