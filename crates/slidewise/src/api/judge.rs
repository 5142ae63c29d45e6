//! The questions that three older programs answer, read from those programs' own inputs.

use super::solve::excuse;
use crate::{
    engine::Engine,
    error::Error,
    game::Game,
    puzzle::{Method, Puzzle},
    search::{Aim, Verdict},
    text,
    tiles::{Scramble, solve_eight},
};

/// The fewest moves from one 3x3 board to another, or `None` if there is no way.
///
/// # Errors
/// When either text is not three rows of three numbers.
pub fn eight(start: &str, goal: &str) -> Result<Option<usize>, Error> {
    let scramble = Scramble::of(&text::judge::eight(start, goal)?);
    let scramble = scramble.ok_or_else(|| Error::new("the goal must give each tile a place"))?;
    Ok(solve_eight(&scramble).map(|moves| moves.len()))
}

/// For each 8x8 board of a Gem Squares input: whether exactly one swap clears it.
pub fn gem_squares(engine: &Engine, cases: &str) -> impl Iterator<Item = Result<bool, Error>> {
    text::judge::gem_squares(cases).map(|game| takes_one_move(engine, &Game::Gems(game?)))
}

/// The puzzle of an UNBLOCK file, to be solved optimally. Each piece's label is its index.
///
/// # Errors
/// When the text is not a valid UNBLOCK file.
pub fn unblock(json: &str) -> Result<Puzzle, Error> {
    Ok(Puzzle { method: Some(Method::Optimal), ..text::write(&Game::Blocks(text::judge::unblock(json)?)) })
}

fn takes_one_move(engine: &Engine, game: &Game) -> Result<bool, Error> {
    match engine.search(game, Aim { max_moves: 1, ..Aim::OPTIMAL }, None, &engine.budget())? {
        Verdict::Solved { solution, .. } => Ok(solution.len() == 1),
        Verdict::Unsolvable { .. } => Ok(false),
        Verdict::GaveUp { stop, .. } => Err(Error::new(excuse(stop))),
    }
}
