//! Breadth-first search on the plain rules.

use std::collections::HashSet;

use super::{Game, Move, Position};
use crate::{
    rules::{Record, Rules},
    search::{Aim, Budget, Code, Outcome},
};

pub(crate) fn solve(game: &Game, aim: Aim, budget: &Budget) -> Outcome<Move> {
    let key = |position: &Position| {
        let kinds = game.pieces.iter().enumerate().map(|(index, piece)| {
            let alike = |other: &super::Piece| {
                !other.named
                    && (&other.shape, other.axis, other.fixed) == (&piece.shape, piece.axis, piece.fixed)
            };
            game.pieces.iter().position(alike).filter(|_| !piece.named).unwrap_or(index)
        });
        let mut key: Vec<_> = kinds.zip(position.iter().copied()).collect();
        key.sort_unstable();
        key
    };
    let mut seen = HashSet::from([key(&game.start)]);
    let mut layer = vec![(game.start.clone(), Vec::new())];
    for depth in 0..=aim.max_moves {
        if let Some((_, moves)) = layer.iter().find(|(position, _)| game.is_goal(position)) {
            return Outcome::optimal(moves.clone());
        }
        for (position, moves) in std::mem::take(&mut layer) {
            if let Err(stop) = budget.tick(1, depth + 1) {
                return Outcome::GaveUp { stop, lower_bound: depth + 1 };
            }
            for next in game.legal_moves(&position) {
                let mut child = position.clone();
                if game.play(&mut child, &next, &mut Record::off()).is_ok() && seen.insert(key(&child)) {
                    layer.push((child, [&moves[..], &[next]].concat()));
                }
            }
        }
        if layer.is_empty() {
            let reason = "no reachable position is the goal".into();
            return Outcome::Unsolvable { code: Code::Exhausted, reason };
        }
    }
    Outcome::beyond(aim.max_moves)
}
