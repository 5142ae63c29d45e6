//! Chooses how to solve a tile puzzle.

use super::{Game, Move, Scramble, Tables, optimal};
use crate::search::{Aim, Budget, Code, Outcome};

pub(crate) fn solve(game: &Game, aim: Aim, tables: &Tables, budget: &Budget) -> Outcome<Move> {
    let scramble = Scramble::of(game).expect("distinct tiles");
    if !scramble.is_solvable() {
        let reason = "the tiles are in an order that no moves can mend".to_owned();
        return Outcome::Unsolvable { code: Code::Parity, reason };
    }
    optimal::solve(&scramble, game.metric, aim.max_moves, tables, budget)
}
