//! The states to draw: all of them, or where they are too many, those nearest to some lines of play.

use indexmap::IndexSet;

use super::{fingerprint, states_along};
use crate::{
    moves::{Moves, Notation},
    rules::Rules,
    search::{Budget, Reservation, Stop},
};

/// The most states of a whole graph, and of a neighbourhood.
const WHOLE: usize = 40_000;
const NEAR: usize = 3_000;
/// Large boards get fewer states, so that all of them have at most so many cells.
const CELLS: usize = 4_000_000;
/// A roomy tray has more moves than can be drawn: over all states, and from one of a neighbourhood.
const MOVES: usize = 800_000;
const MOVES_EACH: usize = 100;
/// What a state takes in the layout and in JSON, and for each cell of its two positions.
const BYTES_PER_STATE: usize = 1000;
const BYTES_PER_CELL: usize = 16;

pub(super) struct Region {
    pub whole: bool,
    pub fingerprints: Vec<u64>,
    pub arrivals: Vec<(u32, String)>,
    pub children: Vec<Vec<u32>>,
    pub goals: Vec<u32>,
    pub _room: Reservation,
}

impl Region {
    pub fn of<R: Rules>(rules: &R, lines: &[Moves], budget: &Budget) -> Result<Self, Stop> {
        let mut all = Growth::new(rules, WHOLE, budget)?;
        if all.spread_everywhere()? {
            return Ok(all.into_region(true));
        }
        drop(all);
        let mut near = Growth::new(rules, NEAR, budget)?;
        for line in lines {
            near.follow(line)?;
        }
        near.spread_nearby()?;
        Ok(near.into_region(false))
    }
}

struct Growth<'a, R: Rules> {
    rules: &'a R,
    budget: &'a Budget,
    most: usize,
    room: Reservation,
    states: IndexSet<R::Position, foldhash::fast::FixedState>,
    nodes: Vec<Node<R>>,
}

struct Node<R: Rules> {
    /// Its pieces have the labels that they have along the arrivals.
    position: R::Position,
    arrival: Option<(u32, R::Move)>,
    children: Vec<u32>,
}

impl<'a, R: Rules> Growth<'a, R> {
    fn new(rules: &'a R, most: usize, budget: &'a Budget) -> Result<Self, Stop> {
        let position = rules.start().clone();
        Ok(Self {
            rules,
            budget,
            most: most.min(CELLS / rules.size().area()),
            room: budget.memory.reserve(0)?,
            states: IndexSet::from_iter([rules.state(&position)]),
            nodes: vec![Node { position, arrival: None, children: Vec::new() }],
        })
    }

    /// Adds the move, and gives the node that it reaches, unless that is new and there is no room for it.
    fn add(&mut self, from: usize, next: R::Move) -> Result<Option<usize>, Stop> {
        let position = self.rules.child(&self.nodes[from].position, &next);
        let state = self.rules.state(&position);
        let to = match self.states.get_index_of(&state) {
            Some(known) => known,
            None if self.nodes.len() >= self.most => return Ok(None),
            None => {
                self.room.grow(BYTES_PER_STATE + BYTES_PER_CELL * self.rules.size().area())?;
                self.nodes.push(Node { position, arrival: Some((from as u32, next)), children: Vec::new() });
                self.states.insert_full(state).0
            }
        };
        let children = &mut self.nodes[from].children;
        if to != from && !children.contains(&(to as u32)) {
            children.push(to as u32);
        }
        Ok(Some(to))
    }

    fn moves(&self, node: usize, most: usize) -> Result<Vec<R::Move>, Stop> {
        self.budget.check()?;
        Ok(self.rules.legal_moves(&self.nodes[node].position).take(most).collect())
    }

    /// Whether all states fit.
    fn spread_everywhere(&mut self) -> Result<bool, Stop> {
        let (mut node, mut moves_left) = (0, MOVES);
        while node < self.nodes.len() {
            let moves = self.moves(node, moves_left)?;
            moves_left -= moves.len();
            for next in moves {
                if moves_left == 0 || self.add(node, next)?.is_none() {
                    return Ok(false);
                }
            }
            node += 1;
        }
        Ok(true)
    }

    fn spread_nearby(&mut self) -> Result<(), Stop> {
        let mut node = 0;
        while node < self.nodes.len() {
            for next in self.moves(node, MOVES_EACH)? {
                self.add(node, next)?;
            }
            node += 1;
        }
        Ok(())
    }

    /// Adds the line as far as there is room. Its own moves may name other pieces than the nodes have there.
    fn follow(&mut self, line: &Moves) -> Result<(), Stop> {
        let (rules, mut node) = (self.rules, 0);
        for state in states_along(rules, line).skip(1) {
            let position = self.nodes[node].position.clone();
            let arrives = |next: &R::Move| rules.state(&rules.child(&position, next)) == state;
            let Some(next) = self.moves(node, MOVES)?.into_iter().find(arrives) else { continue };
            let Some(reached) = self.add(node, next)? else { break };
            node = reached;
        }
        Ok(())
    }

    fn into_region(self, whole: bool) -> Region {
        let Self { rules, states, nodes, room, .. } = self;
        let written = |(from, next): &(u32, R::Move)| {
            let before = rules.restarted(nodes[*from as usize].position.clone());
            (*from, before.token(next, Notation::Standard))
        };
        let is_goal = |&node: &u32| rules.is_goal(&nodes[node as usize].position);
        Region {
            whole,
            fingerprints: states.iter().map(fingerprint).collect(),
            arrivals: nodes
                .iter()
                .map(|node| node.arrival.as_ref().map(written).unwrap_or_default())
                .collect(),
            goals: (0..nodes.len() as u32).filter(is_goal).collect(),
            children: nodes.into_iter().map(|node| node.children).collect(),
            _room: room,
        }
    }
}

/// The fewest steps from any of the sources to each node.
pub(super) fn breadth_first(neighbours: &[Vec<u32>], sources: &[u32]) -> Vec<Option<u32>> {
    let mut steps = vec![None; neighbours.len()];
    sources.iter().for_each(|&source| steps[source as usize] = Some(0));
    let (mut queue, mut taken) = (sources.to_vec(), 0);
    while let Some(&node) = queue.get(taken) {
        taken += 1;
        for &next in &neighbours[node as usize] {
            if steps[next as usize].is_none() {
                steps[next as usize] = steps[node as usize].map(|count| count + 1);
                queue.push(next);
            }
        }
    }
    steps
}
