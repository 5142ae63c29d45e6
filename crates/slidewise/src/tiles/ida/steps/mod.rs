//! The `step` metric on additive pattern databases, packed or unpacked.

mod form;
mod packed;
mod sampling;
mod unpacked;

use std::sync::Arc;

use bytemuck::Zeroable;

pub(super) use self::{form::PdbForm, packed::Packed, unpacked::Unpacked};
use self::{
    form::{NOWHERE, StepMoves, StepNode},
    sampling::ViewSampler,
};
use super::space::{DepthRule, Finish, IdaSpace, PathState, Slack};
use crate::{
    grid::Direction,
    tiles::{
        Scramble,
        pdb::{Automaton, PdbHeuristic, TileGroup},
    },
};

/// The least nodes of an iteration that gets views of its own.
const WORTH_SAMPLING: u64 = 300_000;
/// Sampling takes about a twentieth of an iteration's time.
const NODES_PER_SAMPLE: u64 = 40_000;
const LEAST_SAMPLE_SIZE: u64 = 32;
const MOST_SAMPLE_SIZE: u64 = 1000;

/// A few views, made ready for the search.
struct Selection<L> {
    views: Vec<usize>,
    groups: Vec<TileGroup>,
    form: L,
}

pub(super) struct StepSpace<'a, L: PdbForm<GROUPS>, const GROUPS: usize> {
    movegen: StepMoves<'a>,
    start: &'a Scramble,
    blank_home: usize,
    /// Those of all views.
    groups: &'a [TileGroup],
    sampler: Option<ViewSampler<'a>>,
    selection: Arc<Selection<L>>,
    root: StepNode<L::Cursor, GROUPS>,
    /// The root's distance in each selected view.
    distances: Vec<usize>,
}

impl<'a, L: PdbForm<GROUPS>, const GROUPS: usize> StepSpace<'a, L, GROUPS> {
    /// It starts with the first views.
    pub fn new(start: &'a Scramble, heuristic: &'a PdbHeuristic, groups: &'a [TileGroup]) -> Self {
        let automaton = &heuristic.automaton;
        let offset = |direction: Direction| start.size.stride(direction.opposite()) as u8;
        let movegen = StepMoves { automaton, rows: &automaton.next, offsets: Direction::ALL.map(offset) };
        let mut root = StepNode::<L::Cursor, GROUPS>::zeroed();
        root.path.state = automaton.start(start.blank);
        root.path.place = start.blank as u8;
        root.tiles = start.home_bytes();
        root.tiles[usize::from(NOWHERE)] = NOWHERE;
        let first = || Self::select(groups, (0..TileGroup::count_views(groups).min(L::VIEWS)).collect());
        let selection = heuristic.prepared(first).clone();
        let (blank_home, distances) = (start.blank_home(), Vec::new());
        let mut space =
            Self { movegen, start, blank_home, groups, sampler: None, selection, root, distances };
        space.place_root();
        space
    }

    fn select(groups: &[TileGroup], views: Vec<usize>) -> Arc<Selection<L>> {
        let groups = TileGroup::of_views(groups, &views);
        Arc::new(Selection { views, form: L::new(&groups), groups })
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

impl<'a, L: PdbForm<GROUPS>, const GROUPS: usize> IdaSpace for StepSpace<'a, L, GROUPS> {
    type Node = StepNode<L::Cursor, GROUPS>;
    type Scratch = L::Scratch;

    fn automaton(&self) -> &Automaton {
        self.movegen.automaton
    }

    fn node_cost(&self) -> u64 {
        L::NODE_COST.0 + L::NODE_COST.1 * self.selection.groups.len() as u64
    }

    fn lower_bound(&self) -> usize {
        self.distances.iter().copied().max().unwrap_or(0)
    }

    fn adapt(&mut self, length: usize, nodes: u64) {
        let is_ruled_out = Slack::of(&self.distances, length).is_none();
        if is_ruled_out || nodes < WORTH_SAMPLING || TileGroup::count_views(self.groups) <= L::VIEWS {
            return;
        }
        let new_sampler = || ViewSampler::new(self.start, self.movegen.automaton, self.groups);
        let sample_size = (nodes / NODES_PER_SAMPLE).clamp(LEAST_SAMPLE_SIZE, MOST_SAMPLE_SIZE) as usize;
        let mut views = self.selection.views.clone();
        self.sampler.get_or_insert_with(new_sampler).choose(&mut views, length, sample_size);
        self.selection = Self::select(self.groups, views);
        self.place_root();
    }

    fn roots(&self, length: usize) -> Vec<Self::Node> {
        let root = |slack| StepNode { path: PathState { slack, ..self.root.path }, ..self.root };
        Vec::from_iter(Slack::of(&self.distances, length).map(root))
    }

    fn path(node: &Self::Node) -> &PathState {
        &node.path
    }

    fn expand(
        &self,
        parents: &[Self::Node],
        rules: &[DepthRule],
        scratch: &mut L::Scratch,
        children: &mut Vec<Self::Node>,
    ) {
        self.selection.form.expand(&self.movegen, parents, rules, scratch, children);
    }

    fn finish(&self, node: &Self::Node) -> Option<Finish> {
        let is_home =
            |cell: usize| if cell == self.blank_home { node.path.place } else { node.tiles[cell] } == cell as u8;
        (0..self.start.homes.len()).all(is_home).then_some(Finish::Solved)
    }
}
