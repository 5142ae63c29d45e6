//! Goals that more than one arrangement meets: equal labels, `?` and `magic`.

mod assign;
mod bound;
mod corridor;
mod magic;

pub(super) use self::bound::lower_bound;
use super::{Game, Goal, Move, Scramble, Tile};
use crate::{
    rules::{Record, Rules},
    search::{Budget, Stop},
};

/// Why no arrangement that meets the goal was found within reach.
pub(super) enum Obstacle {
    /// They all have the wrong parity, as this one has.
    Parity(Scramble),
    /// The board is one row or column, and its tiles are in another order.
    Order,
    /// The numbers add up to this, which the rows cannot share equally.
    Total(u64),
    /// The numbers make no magic square with this sum.
    NoSquare(u64),
    /// Only the search for a magic square is ever stopped.
    Stop(Stop),
}

/// Gives every tile a home, near it where there is a choice, such that moves can take them all there.
pub(super) fn target(game: &Game, budget: &Budget) -> Result<Scramble, Obstacle> {
    match &game.goal {
        _ if game.is_goal(&game.start) => {
            let homes = (0..game.size.area() as u32).collect();
            Ok(Scramble { size: game.size, homes, blank: game.size.index(game.start.blank) })
        }
        Goal::Magic(numbers) => magic::target(game, numbers, budget),
        Goal::Pattern(pattern) if game.size.is_corridor() => corridor::target(game, pattern),
        Goal::Pattern(pattern) => {
            let scramble = Scramble::of(game).unwrap_or_else(|| assign::homes(game, pattern));
            if scramble.is_solvable() { Ok(scramble) } else { Err(Obstacle::Parity(scramble)) }
        }
    }
}

/// Drops the moves after the first that meets the goal. A loose goal may be met before every tile is
/// in the home that [`target`] gave it.
pub(super) fn stop_at_goal(game: &Game, moves: &mut Vec<Move>) {
    let Goal::Pattern(pattern) = &game.goal else { return };
    if Scramble::of(game).is_some() {
        return;
    }
    let is_wrong = |cell: usize, tiles: &[Tile]| pattern[cell].is_some_and(|wanted| wanted != tiles[cell]);
    let mut board = game.start.clone();
    let mut wrong: Vec<bool> = (0..pattern.len()).map(|cell| is_wrong(cell, &board.tiles)).collect();
    let mut mismatches = wrong.iter().filter(|&&wrong| wrong).count();
    for (made, next) in moves.iter().enumerate() {
        if mismatches == 0 {
            return moves.truncate(made);
        }
        for _ in 0..next.count {
            let left = board.blank;
            game.play(&mut board, &Move::step(next.direction), &mut Record::off()).expect("a legal move");
            for cell in [left, board.blank].map(|cell| game.size.index(cell)) {
                let now = is_wrong(cell, &board.tiles);
                mismatches = mismatches + usize::from(now) - usize::from(wrong[cell]);
                wrong[cell] = now;
            }
        }
    }
}
