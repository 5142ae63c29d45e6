//! Plain breadth-first search on the plain rules: what the tests hold every fast solver equal to.

use std::collections::{HashMap, VecDeque};

use super::Census;
use crate::rules::{EventLog, Rules};

/// The positions met, with their distances from the start, and the distance of the goal if the search
/// stopped there.
fn explore<R: Rules>(game: &R, stop_at_goal: bool) -> (HashMap<R::Position, usize>, Option<usize>) {
    let mut distances = HashMap::from([(game.start().clone(), 0)]);
    let mut queue = VecDeque::from([(game.start().clone(), 0)]);
    while let Some((position, distance)) = queue.pop_front() {
        if stop_at_goal && game.is_goal(&position) {
            return (distances, Some(distance));
        }
        for next in game.legal_moves(&position).collect::<Vec<_>>() {
            let mut child = position.clone();
            game.play(&mut child, &next, &mut EventLog::off()).expect("a listed move is legal");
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

/// Checks a census by solving the game from each of its positions, so keep it to a few hundred of them.
pub(crate) fn assert_census<R: Rules>(game: &R, census: &Census<R::Position>) {
    let solved_from = |position: R::Position| (position.clone(), shortest_length(&game.restarted(position)));
    let distances: HashMap<_, _> = distances_from_start(game).into_keys().map(solved_from).collect();
    let farthest = distances.values().copied().max().flatten();
    let count = |distance| distances.values().filter(|&&other| other == Some(distance)).count() as u64;
    assert_eq!(census.states, distances.len() as u64);
    assert_eq!(census.histogram, (0..farthest.map_or(0, |far| far + 1)).map(count).collect::<Vec<_>>());
    assert_eq!(census.hardest.as_ref().and_then(|hardest| distances[hardest]), farthest);
    assert_eq!(census.distance, distances[game.start()]);
    let after_moves: Vec<_> = game.children(game.start()).map(|child| distances[&child]).collect();
    assert_eq!(census.after_moves, after_moves);
    let mut ends = Vec::from_iter(census.distance.map(|_| game.start().clone()));
    for distance in (0..census.distance.unwrap_or(0)).rev() {
        ends = ends.iter().flat_map(|position| game.children(position)).collect();
        ends.retain(|end| distances[end] == Some(distance));
    }
    assert_eq!(census.shortest_solutions, ends.len() as u128);
}
