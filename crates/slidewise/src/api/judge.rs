//! The questions that three older programs answer, read from those programs' own inputs.

use super::solve::excuse;
use crate::{
    engine::Engine,
    error::Error,
    game::Game,
    puzzle::{Method, Puzzle},
    search::{Aim, Verdict},
    text,
};

/// The fewest moves from one 3x3 board to another, or `None` if there is no way.
///
/// # Errors
/// When either text is not three rows of three numbers.
pub fn eight(engine: &Engine, start: &str, goal: &str) -> Result<Option<usize>, Error> {
    shortest(engine, &Game::Tiles(text::judge::eight(start, goal)?), usize::MAX)
}

/// For each 8x8 board of a Gem Squares input: whether exactly one swap clears it.
pub fn gem_squares(engine: &Engine, cases: &str) -> impl Iterator<Item = Result<bool, Error>> {
    text::judge::gem_squares(cases).map(|game| Ok(shortest(engine, &Game::Gems(game?), 1)? == Some(1)))
}

/// The puzzle of an UNBLOCK file, to be solved optimally. Each piece's label is its index.
///
/// # Errors
/// When the text is not a valid UNBLOCK file.
pub fn unblock(json: &str) -> Result<Puzzle, Error> {
    Ok(Puzzle { method: Some(Method::Optimal), ..text::write(&Game::Blocks(text::judge::unblock(json)?)) })
}

fn shortest(engine: &Engine, game: &Game, max_moves: usize) -> Result<Option<usize>, Error> {
    match engine.search(game, Aim { max_moves, ..Aim::OPTIMAL }, None, &engine.budget())? {
        Verdict::Solved { solution, .. } => Ok(Some(solution.len())),
        Verdict::Unsolvable { .. } => Ok(None),
        Verdict::GaveUp { stop, .. } => Err(Error::new(excuse(stop))),
    }
}
