//! Plain breadth-first search on the plain rules: what the tests hold every fast solver equal to.

use std::collections::{HashMap, VecDeque};

use crate::rules::{Record, Rules};

/// The positions met, with their distances from the start, and the distance of the goal if the search
/// stopped there.
fn explore<R: Rules>(game: &R, stop_at_goal: bool) -> (HashMap<R::Position, usize>, Option<usize>) {
    let mut distances = HashMap::from([(game.start().clone(), 0)]);
    let mut queue = VecDeque::from([(game.start().clone(), 0)]);
    while let Some((position, distance)) = queue.pop_front() {
        if stop_at_goal && game.is_goal(&position) {
            return (distances, Some(distance));
        }
        for next in game.legal_moves(&position) {
            let mut child = position.clone();
            game.play(&mut child, &next, &mut Record::off()).expect("a listed move is legal");
            if !distances.contains_key(&child) {
                distances.insert(child.clone(), distance + 1);
                queue.push_back((child, distance + 1));
            }
        }
    }
    (distances, None)
}

pub(crate) fn shortest_length<R: Rules>(game: &R) -> Option<usize> {
    explore(game, true).1
}

pub(crate) fn distances_from_start<R: Rules>(game: &R) -> HashMap<R::Position, usize> {
    explore(game, false).0
}
