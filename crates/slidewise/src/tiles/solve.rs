//! Chooses how to solve a tile puzzle.

use super::{Game, Move, Scramble, Tables, optimal};
use crate::search::{Aim, Budget, Code, Outcome};

pub(crate) fn solve(game: &Game, aim: Aim, tables: &Tables, budget: &Budget) -> Outcome<Move> {
    let scramble = match super::goals::target(game, budget) {
        Ok(scramble) => scramble,
        Err(obstacle) => return obstacle.verdict(game),
    };
    if Scramble::of(game).is_none() {
        return super::teach(game, budget).map(|(moves, _)| moves);
    }
    optimal::solve(&scramble, game.metric, aim.max_moves, tables, budget)
}
