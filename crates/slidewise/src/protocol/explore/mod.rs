//! A state graph that is laid out for a front end to draw.

mod layout;
mod region;
#[cfg(test)]
mod tests;

use std::{
    hash::{Hash, Hasher},
    iter,
};

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

use self::region::{Region, breadth_first};
use crate::{
    game::{Game, with_rules},
    moves::Moves,
    rules::Rules,
    search::{Budget, Stop},
};

/// A puzzle's states, or those near some lines of play, each with its place in a drawing. It is meant to be
/// read as JSON. The lists have an item for each node, and the start is node 0.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StateMap {
    /// Whether it has every state. If not, the goal may be nearer than `distances` say.
    whole: bool,
    fingerprints: Vec<u64>,
    distances: Vec<Option<u32>>,
    /// In moves: about the distance, and then across.
    places: Vec<[f32; 2]>,
    /// The node and the move by which each is reached. The start's are 0 and no text.
    arrivals: Vec<(u32, String)>,
    /// The pairs of nodes that a move joins.
    edges: Vec<(u32, u32)>,
    /// The nodes of a way from the start to the goal, as short as the map has.
    solution: Vec<u32>,
}

impl StateMap {
    pub(super) fn of(game: &Game, lines: &[Moves], budget: &Budget) -> Result<Self, Stop> {
        let region = with_rules!(&game.family, rules => Region::of(rules, lines, budget))?;
        let Region { whole, fingerprints, arrivals, children, goals, _room } = region;
        let mut parents = vec![Vec::new(); children.len()];
        let mut edges = Vec::new();
        for (from, next) in (0..).zip(&children) {
            for &to in next {
                parents[to as usize].push(from);
                if from < to || !children[to as usize].contains(&from) {
                    edges.push((from, to));
                }
            }
        }
        let distances = breadth_first(&parents, &goals);
        let nearer = |&node: &u32| {
            let wanted = distances[node as usize]?.checked_sub(1)?;
            children[node as usize].iter().copied().find(|&child| distances[child as usize] == Some(wanted))
        };
        let solution = iter::successors(distances[0].and(Some(0)), nearer).collect();
        let places = layout::places(&columns(&distances, &arrivals), &edges, budget)?;
        Ok(Self { whole, fingerprints, distances, places, arrivals, edges, solution })
    }
}

/// A state that cannot reach the goal lies one column beyond the state that leads to it.
fn columns(distances: &[Option<u32>], arrivals: &[(u32, String)]) -> Vec<usize> {
    let mut columns = Vec::with_capacity(distances.len());
    for (distance, (parent, _)) in distances.iter().zip(arrivals) {
        let beyond = columns.get(*parent as usize).map_or(0, |column| column + 1);
        columns.push(distance.map_or(beyond, |distance| distance as usize));
    }
    columns
}

/// The fingerprints of the start and of the state after each move.
pub(super) fn trace(game: &Game, moves: &Moves) -> Vec<u64> {
    with_rules!(&game.family, rules => states_along(rules, moves).map(|state| fingerprint(&state)).collect())
}

fn states_along<R: Rules>(rules: &R, moves: &Moves) -> impl Iterator<Item = R::Position> {
    let mut moves = moves.iter();
    let next = move |position: &R::Position| Some(rules.child(position, R::own(&moves.next()?)?));
    iter::successors(Some(rules.start().clone()), next).map(|position| rules.state(&position))
}

/// It has the 53 bits that JavaScript's numbers hold.
fn fingerprint(state: &impl Hash) -> u64 {
    let mut hasher = Xxh3Default::new();
    state.hash(&mut hasher);
    hasher.finish() >> 11
}
