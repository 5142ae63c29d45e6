//! The `step` metric on additive pattern tables, in either of their layouts.

mod compact;
mod form;
mod scouts;
mod spread;

use std::sync::Arc;

use bytemuck::Zeroable;

pub(super) use self::{compact::Compact, form::Layout, spread::Spread};
use self::{
    form::{Board, NOWHERE, Node},
    scouts::Scouts,
};
use super::space::{Finish, Level, Slack, Space, Walk};
use crate::{
    grid::Direction,
    tiles::{
        Scramble,
        tables::{Automaton, Group, Guide},
    },
};

/// The least nodes of a pass that gets views of its own.
const WORTH_SCOUTING: u64 = 300_000;
/// Scouting takes about a twentieth of a pass's time.
const NODES_PER_SCOUT: u64 = 40_000;
const FEWEST_SCOUTS: u64 = 32;
const MOST_SCOUTS: u64 = 1000;

/// A few views, made ready for the search.
struct Selection<L> {
    views: Vec<usize>,
    groups: Vec<Group>,
    layout: L,
}

pub(super) struct StepSpace<'a, L: Layout<GROUPS>, const GROUPS: usize> {
    board: Board<'a>,
    start: &'a Scramble,
    blank_home: usize,
    /// Those of all views.
    groups: &'a [Group],
    scouts: Option<Scouts<'a>>,
    selection: Arc<Selection<L>>,
    root: Node<L::Cursor, GROUPS>,
    /// The root's distance in each selected view.
    distances: Vec<usize>,
}

impl<'a, L: Layout<GROUPS>, const GROUPS: usize> StepSpace<'a, L, GROUPS> {
    /// It starts with the first views.
    pub fn new(start: &'a Scramble, guide: &'a Guide, groups: &'a [Group]) -> Self {
        let automaton = &guide.automaton;
        let offset = |direction: Direction| start.size.stride(direction.opposite()) as u8;
        let board = Board { automaton, rows: &automaton.next, offsets: Direction::ALL.map(offset) };
        let mut root = Node::<L::Cursor, GROUPS>::zeroed();
        root.walk.state = automaton.start(start.blank);
        root.walk.place = start.blank as u8;
        root.tiles = start.home_bytes();
        root.tiles[usize::from(NOWHERE)] = NOWHERE;
        let first = || Self::select(groups, (0..Group::count_views(groups).min(L::VIEWS)).collect());
        let selection = guide.prepared(first).clone();
        let mut space = Self {
            board,
            start,
            blank_home: start.blank_home(),
            groups,
            scouts: None,
            selection,
            root,
            distances: Vec::new(),
        };
        space.place_root();
        space
    }

    fn select(groups: &[Group], views: Vec<usize>) -> Arc<Selection<L>> {
        let groups = Group::of_views(groups, &views);
        Arc::new(Selection { views, layout: L::new(&groups), groups })
    }

    fn place_root(&mut self) {
        let places = self.start.places();
        self.distances = vec![0; self.selection.views.len()];
        for (number, group) in self.selection.groups.iter().enumerate() {
            let (cells, placement) = group.place(&places, self.start.blank);
            self.root.cursors[number] = L::cursor(group, &cells, placement);
            group.views.iter().for_each(|&view| self.distances[view] += usize::from(placement.distance));
        }
    }
}

impl<'a, L: Layout<GROUPS>, const GROUPS: usize> Space for StepSpace<'a, L, GROUPS> {
    type Node = Node<L::Cursor, GROUPS>;
    type Scratch = L::Scratch;

    fn automaton(&self) -> &Automaton {
        self.board.automaton
    }

    fn node_cost(&self) -> u64 {
        self.selection.layout.node_cost()
    }

    fn scratch(&self) -> L::Scratch {
        self.selection.layout.scratch()
    }

    fn estimate(&self) -> usize {
        self.distances.iter().copied().max().unwrap_or(0)
    }

    fn adapt(&mut self, length: usize, nodes: u64) {
        let is_ruled_out = Slack::of(&self.distances, length).is_none();
        if is_ruled_out || nodes < WORTH_SCOUTING || Group::count_views(self.groups) <= L::VIEWS {
            return;
        }
        let scouts =
            self.scouts.get_or_insert_with(|| Scouts::new(self.start, self.board.automaton, self.groups));
        let mut views = self.selection.views.clone();
        scouts.choose(
            &mut views,
            length,
            (nodes / NODES_PER_SCOUT).clamp(FEWEST_SCOUTS, MOST_SCOUTS) as usize,
        );
        self.selection = Self::select(self.groups, views);
        self.place_root();
    }

    fn roots(&self, length: usize) -> Vec<Self::Node> {
        Slack::of(&self.distances, length)
            .map(|slack| Node { walk: Walk { slack, ..self.root.walk }, ..self.root })
            .into_iter()
            .collect()
    }

    fn walk(node: &Self::Node) -> &Walk {
        &node.walk
    }

    fn expand(
        &self,
        parents: &[Self::Node],
        levels: &[Level],
        scratch: &mut L::Scratch,
        children: &mut Vec<Self::Node>,
    ) {
        self.selection.layout.expand(&self.board, parents, levels, scratch, children);
    }

    fn finish(&self, node: &Self::Node) -> Option<Finish> {
        let is_home =
            |cell: usize| if cell == self.blank_home { node.walk.place } else { node.tiles[cell] } == cell as u8;
        (0..self.start.homes.len()).all(is_home).then_some(Finish::Solved)
    }
}
