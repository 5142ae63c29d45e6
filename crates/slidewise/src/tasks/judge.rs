//! The questions that three older programs answer, read from those programs' own inputs.

use crate::{
    engine::Engine,
    error::{Error, Input},
    game::{Family, Game},
    read,
    search::{Aim, Verdict},
    tiles::{Scramble, solve_eight},
};

/// The fewest moves from one 3x3 board to another, or `None` if there is no way.
///
/// # Errors
/// When either text is not three rows of three numbers.
pub fn eight(start: &str, goal: &str) -> Result<Option<usize>, Error> {
    let scramble = match read::judge::eight(start, goal)?.family {
        Family::Tiles(game) => Scramble::of(&game),
        _ => None,
    };
    let scramble =
        scramble.ok_or_else(|| Error::invalid("the goal must give each tile a place").about(Input::Goal))?;
    Ok(solve_eight(&scramble).map(|moves| moves.len()))
}

/// For each 8x8 board of a Gem Squares input: whether exactly one swap clears it.
pub fn gem_squares(engine: &Engine, cases: &str) -> impl Iterator<Item = Result<bool, Error>> {
    read::judge::gem_squares(cases).map(|game| {
        match engine.search(&game?.family, Aim { max_moves: 1, ..Aim::OPTIMAL }, None, &engine.budget())? {
            Verdict::Solved { solution, .. } => Ok(solution.len() == 1),
            Verdict::Unsolvable { .. } => Ok(false),
            Verdict::GaveUp { stop, .. } => Err(Error::limit(stop.reason())),
        }
    })
}

/// The game of an UNBLOCK file, to be solved optimally. Each piece's label is its index.
///
/// # Errors
/// When the text is not a valid UNBLOCK file.
pub fn unblock(json: &str) -> Result<Game, Error> {
    read::judge::unblock(json)
}
