//! The `step` metric on additive pattern tables, in either of their layouts.

mod compact;
mod scouts;
mod spread;

use std::{array::from_fn, sync::Arc};

use bytemuck::Zeroable;

use self::scouts::Scouts;
pub(super) use self::{compact::Compact, spread::Spread};
use super::{
    picks::Picks,
    space::{BATCH, Fare, Level, Slack, Space, Walk},
};
use crate::{
    grid::Direction,
    tiles::{
        Scramble,
        tables::{Automaton, Group, Guide, Placement},
    },
};

/// The most moves that a batch can have.
const MOVES: usize = 4 * BATCH;
/// No board has this cell, and no group has the tile of this name, which a node holds there.
const NOWHERE: u8 = 31;

/// The least nodes of a pass that gets views of its own.
const WORTH_SCOUTING: u64 = 300_000;
/// Scouting takes about a twentieth of a pass's time.
const NODES_PER_SCOUT: u64 = 40_000;
const FEWEST_SCOUTS: u64 = 32;
const MOST_SCOUTS: u64 = 1000;

/// A way to follow `GROUPS` groups through their tables.
pub(super) trait Layout<const GROUPS: usize>: Send + Sync + Sized + 'static {
    /// The most views that it follows.
    const VIEWS: usize;
    /// What a node keeps for each group.
    type Cursor: Copy + Send + Sync + Zeroable;
    type Scratch: Send;

    fn new(groups: &[Group]) -> Self;

    fn node_cost(&self) -> u64;

    fn scratch(&self) -> Self::Scratch;

    /// `cells` has the group's tiles' cells, in the table's frame and order.
    fn cursor(group: &Group, cells: &[u8], placement: Placement) -> Self::Cursor;

    fn expand(
        &self,
        board: &Board<'_>,
        parents: &[Node<Self::Cursor, GROUPS>],
        levels: &[Level],
        scratch: &mut Self::Scratch,
        children: &mut Vec<Node<Self::Cursor, GROUPS>>,
    );
}

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Node<C, const GROUPS: usize> {
    /// The home of the tile on each cell. The blank's cell holds rubbish.
    tiles: [u8; 32],
    walk: Walk,
    cursors: [C; GROUPS],
}

/// One of a batch's moves, spelt out.
struct Step<'a, C, const GROUPS: usize> {
    parent: &'a Node<C, GROUPS>,
    direction: usize,
    tile: usize,
    from: usize,
    to: usize,
}

/// What does not depend on the tables' layout.
pub(super) struct Board<'a> {
    automaton: &'a Automaton,
    /// The automaton's rows.
    rows: &'a [u32],
    /// What to add to the blank's cell to get the tile that goes each way.
    offsets: [u8; 4],
}

impl Board<'_> {
    /// The moves that the automaton allows.
    #[inline(always)]
    fn candidates<C, const GROUPS: usize>(&self, parents: &[Node<C, GROUPS>]) -> Picks<{ MOVES / 64 }> {
        Picks::of(
            parents,
            4,
            #[inline(always)]
            |parent| {
                let row: [u32; 4] =
                    self.rows[parent.walk.state as usize..][..4].try_into().expect("four states");
                wide::u32x4::from(row).simd_eq(wide::u32x4::splat(Automaton::PRUNED)).to_bitmask() ^ 15
            },
        )
    }

    #[inline(always)]
    fn step<'n, C, const GROUPS: usize>(
        &self,
        parents: &'n [Node<C, GROUPS>],
        number: usize,
    ) -> Step<'n, C, GROUPS> {
        let (parent, direction) = (&parents[number / 4], number % 4);
        let from = usize::from(parent.walk.place.wrapping_add(self.offsets[direction]) % 32);
        Step {
            parent,
            direction,
            tile: usize::from(parent.tiles[from] % 32),
            from,
            to: usize::from(parent.walk.place % 32),
        }
    }

    /// Pushes the child, with its parent's cursors still.
    #[inline(always)]
    fn push<'n, C: Copy, const GROUPS: usize>(
        &self,
        &Step { parent, direction, tile, from, to }: &Step<'_, C, GROUPS>,
        slack: Slack,
        levels: &[Level],
        children: &'n mut Vec<Node<C, GROUPS>>,
    ) -> &'n mut [C; GROUPS] {
        let state = self.rows[parent.walk.state as usize + direction];
        crate::search::prefetch(self.rows, state as usize);
        let child = children.push_mut(*parent);
        child.tiles[to] = tile as u8;
        child.walk = parent.walk.then(direction as u8, state, from as u8, slack, levels);
        &mut child.cursors
    }
}

/// For each tile, a record for each group that it is in: one for each view, so that loops are unrolled.
struct Members<M, const VIEWS: usize>(Box<[[M; VIEWS]; 32]>);

impl<M, const VIEWS: usize> Members<M, VIEWS> {
    /// `member` is given a group's number, a tile's place in it, and the fare to charge.
    fn new(groups: &[Group], member: impl Fn(usize, usize, Fare) -> M) -> Self {
        let mut places: [Vec<_>; 32] = Default::default();
        for (number, group) in groups.iter().enumerate() {
            group.homes.iter().enumerate().for_each(|(place, &home)| places[home].push((number, place)));
        }
        let make =
            |&(number, place): &(usize, usize)| member(number, place, Fare::in_views(&groups[number].views));
        // A tile in fewer groups repeats its first, free of charge.
        let repeat = |places: &[(usize, usize)]| {
            places
                .first()
                .map_or_else(|| make(&(0, 0)), |&(number, place)| member(number, place, Fare::default()))
        };
        Self(Box::new(
            places.map(|places| from_fn(|index| places.get(index).map_or_else(|| repeat(&places), make))),
        ))
    }

    #[inline(always)]
    fn of(&self, tile: usize) -> &[M; VIEWS] {
        &self.0[tile]
    }
}

/// A few views, made ready for the search.
struct Selection<L> {
    views: Vec<usize>,
    groups: Vec<Group>,
    layout: L,
}

pub(super) struct StepSpace<'a, L: Layout<GROUPS>, const GROUPS: usize> {
    board: Board<'a>,
    start: &'a Scramble,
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
        root.tiles.iter_mut().zip(&start.homes).for_each(|(tile, &home)| *tile = home as u8);
        root.tiles[usize::from(NOWHERE)] = NOWHERE;
        let first = || Self::select(groups, (0..Group::count_views(groups).min(L::VIEWS)).collect());
        let selection = guide.prepared(first).clone();
        let mut space = Self { board, start, groups, scouts: None, selection, root, distances: Vec::new() };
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

    fn finish(&self, node: &Self::Node) -> Option<Option<u8>> {
        let blank_home = self.start.blank_home();
        let is_home =
            |cell: usize| if cell == blank_home { node.walk.place } else { node.tiles[cell] } == cell as u8;
        (0..self.start.homes.len()).all(is_home).then_some(None)
    }
}
