//! The positions of a puzzle and the moves between them, for other tools to draw or study.

use std::{
    fmt::{self, Write},
    hash::{Hash, Hasher},
};

use serde::Serialize;

use super::distance::position_bytes;
use crate::{
    engine::Engine,
    error::Error,
    game::{Family, Game, with_rules},
    moves::Notation,
    read::Puzzle,
    rules::Rules,
    search::{Budget, Graph, Unfinished},
    tasks::{
        reply::{Conclusion, Reply, Status},
        search::duration,
    },
    tiles,
    write::board_text,
};

/// What an edge, and a node besides its board, cost once they are written out too.
const BYTES_PER_ITEM: usize = 200;
const EDGES_PER_CHECK: usize = 256;

/// States and the moves between them. The status is `done`, or `gave-up` with no nodes.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct StateGraph {
    /// In breadth-first order: the start is the first.
    pub nodes: Vec<Node>,
    /// Each legal move that changes the state; in a search tree, only the one that first reaches each node.
    pub edges: Vec<Edge>,
    /// The start with its goal and rules, in which any node's board can take the place of the start's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<Box<Puzzle>>,
}

/// A state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Node {
    /// Its index among the nodes.
    pub id: usize,
    /// The position by which it was first reached.
    pub board: String,
    /// The fewest moves from the start.
    pub depth: usize,
    /// The fewest moves to the goal, if it can be reached. A search tree does not tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<usize>,
    /// Whether the puzzle is solved here.
    pub goal: bool,
}

/// A move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Edge {
    /// The node that it leaves.
    pub from: usize,
    /// The node that it reaches.
    pub to: usize,
    /// As it is written for the board of `from`; `move` in JSON.
    #[serde(rename = "move")]
    pub token: String,
}

impl Engine {
    /// The whole state graph, or with a `depth` the tree of a breadth-first search of that many moves.
    ///
    /// ```
    /// use slidewise::{Engine, Puzzle};
    ///
    /// let graph = Engine::default().graph(&Puzzle::new("1 2/0 3").game()?, None)?;
    /// assert_eq!((graph.nodes.len(), graph.edges.len()), (12, 24));
    /// assert!(graph.dot().to_string().starts_with("digraph"));
    /// # Ok::<(), slidewise::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the time limit is no time.
    pub fn graph(&self, game: &Game, depth: Option<usize>) -> Result<Reply<StateGraph>, Error> {
        game.require_certainty()?;
        let budget = self.budget().within(duration(game.time_limit)?);
        let room = match (&game.family, depth) {
            (Family::Tiles(game), None) => tiles::ensure_room(game, 4.0 * BYTES_PER_ITEM as f64, &budget),
            _ => Ok(()),
        };
        let listed = room
            .and_then(|()| with_rules!(&game.family, rules => list(rules, depth, self.notation, &budget)));
        Ok(match listed {
            Ok(graph) => Reply::about(game, Status::Done, graph).written_in(game.notation_for(self.notation)),
            Err(Unfinished::Stopped { stop, from_start, .. }) if from_start.len() > 1 => {
                let (states, depth) = (from_start.iter().sum::<u64>(), from_start.len() - 1);
                let reason = format!("{} after the {states} states within depth {depth}", stop.reason());
                Reply::about(game, Conclusion::gave_up(stop, reason), StateGraph::default())
            }
            Err(unfinished) => Reply::about(game, &unfinished, StateGraph::default()),
        })
    }
}

/// A position that is compared by its state, so that the pieces keep their labels along the first way there.
#[derive(Clone)]
struct Visit<P> {
    state: P,
    position: P,
}

impl<P: PartialEq> PartialEq for Visit<P> {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl<P: Eq> Eq for Visit<P> {}

impl<P: Hash> Hash for Visit<P> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
    }
}

fn list<R: Rules + Into<Family>>(
    rules: &R,
    depth: Option<usize>,
    notation: Notation,
    budget: &Budget,
) -> Result<StateGraph, Unfinished> {
    let visit = |position| Visit { state: rules.state(&position), position };
    let bytes_each = 2 * position_bytes(rules) + 3 * board_text(rules, rules.start()).len() + BYTES_PER_ITEM;
    let mut graph = Graph::new(visit(rules.start().clone()), bytes_each, budget)?;
    graph.explore(depth.unwrap_or(usize::MAX), budget, |from, add| {
        rules.children(&from.position).map(visit).try_for_each(add)
    })?;
    let is_goal = |visit: &Visit<R::Position>| rules.is_goal(&visit.position);
    let distances = depth.is_none().then(|| graph.distances(is_goal, budget)).transpose()?;
    let (mut nodes, mut edges, mut room) = (Vec::new(), Vec::new(), budget.memory.reserve(0)?);
    for number in graph.numbers() {
        budget.check()?;
        let (from, position) = (number as usize, &graph.state(number).position);
        let distance = distances.as_ref().and_then(|distances| distances.of(number));
        let (board, goal) = (board_text(rules, position), rules.is_goal(position));
        nodes.push(Node { id: from, board, depth: graph.depth(number), distance, goal });
        let here = rules.restarted(position.clone());
        for (next, &child) in rules.legal_moves(position).zip(graph.children(number)) {
            // Nodes are numbered as they are found, so a tree's edges lead to 1, 2, 3 and so on.
            let to = child as usize;
            if to != from && (depth.is_none() || to == edges.len() + 1) {
                budget.check_every(EDGES_PER_CHECK, edges.len())?;
                room.grow(BYTES_PER_ITEM)?;
                edges.push(Edge { from, to, token: here.token(&next, notation) });
            }
        }
    }
    let puzzle = Some(Game::new(rules.clone()).to_puzzle().into());
    Ok(StateGraph { nodes, edges, puzzle })
}

impl StateGraph {
    /// The graph in Graphviz's language. The start is blue and goals are green.
    pub fn dot(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            writeln!(f, "digraph puzzle {{")?;
            writeln!(
                f,
                "  node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=monospace];"
            )?;
            writeln!(f, "  edge [fontname=monospace, fontsize=10];")?;
            for Node { id, board, goal, .. } in &self.nodes {
                let fill = match (goal, id) {
                    (true, _) => ", fillcolor=palegreen",
                    (_, 0) => ", fillcolor=lightskyblue",
                    _ => "",
                };
                writeln!(f, "  {id} [label={}{fill}];", quoted(board, true))?;
            }
            for Edge { from, to, token } in &self.edges {
                writeln!(f, "  {from} -> {to} [label={}];", quoted(token, false))?;
            }
            writeln!(f, "}}")
        })
    }
}

/// A DOT string that stays plain text. A board's rows become lines.
fn quoted(text: &str, is_board: bool) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let mut is_in_label = false;
        f.write_char('"')?;
        for character in text.chars() {
            is_in_label ^= character == '"';
            match character {
                '/' if is_board && !is_in_label => f.write_str("\\n"),
                '"' | '\\' => write!(f, "\\{character}"),
                '&' => f.write_str("&amp;"),
                _ if character.is_control() => f.write_char(char::REPLACEMENT_CHARACTER),
                _ => f.write_char(character),
            }?;
        }
        f.write_char('"')
    })
}
