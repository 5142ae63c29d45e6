mod errors;
mod files;
mod judges;
mod moves;
mod programs;
mod round_trip;
mod settings;

use super::{Reading, read, write};
use crate::{error::Error, puzzle::Puzzle};

const EIGHT: &str = "8 6 7/2 5 4/3 0 1";
const CARS: &str = "..B.../..B.CC/AAB.../D...E./D.#.E./FFF...";
const KLOTSKI: &str = "BAAC/BAAC/DEEF/DGHF/I..J";
const GEMS: &str = "...../..2../1.12./12#21";

fn reading(text: &str) -> Result<Reading, Error> {
    Puzzle::parse(text).and_then(|puzzle| read(&puzzle)).map_err(|error| error.located_in(text))
}

fn canonical(text: &str) -> Result<Puzzle, Error> {
    reading(text).map(|reading| write(&reading.game))
}

/// Every text is the same puzzle as `plain`.
#[track_caller]
fn assert_all_read_as(plain: &str, texts: &[&str]) {
    let wanted = canonical(plain);
    assert!(wanted.is_ok(), "{wanted:?}");
    let show = |text: &&str| {
        format!(
            "{text:?}\n    {:?}",
            reading(text).map(|r| (write(&r.game).board, r.description)).map_err(|e| e.to_string())
        )
    };
    let wrong: Vec<String> = texts.iter().filter(|text| canonical(text) != wanted).map(show).collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

/// Every text is refused, with a message that holds all the parts between the `...` of its pattern.
#[track_caller]
fn assert_all_refused(cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|&(text, pattern)| match reading(text) {
        Err(error) if pattern.split("...").all(|part| error.to_string().contains(part)) => None,
        Err(error) => Some(format!("{text:?}\n    {error}")),
        Ok(reading) => Some(format!("{text:?}\n    read as {}", reading.description)),
    });
    let wrong: Vec<String> = wrong.collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}
