//! The `step` metric on additive pattern tables, in either of their layouts.

mod compact;
mod spread;

use std::array::from_fn;

use bytemuck::Zeroable;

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

/// A way to follow `GROUPS` groups through their tables.
pub(super) trait Layout<const GROUPS: usize>: Send + Sync + Sized + 'static {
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

/// For each tile, a record for each group that it is in. With a `WIDTH`, every tile has that many, so
/// that loops over them are unrolled; with 0 their number varies.
struct Members<M, const WIDTH: usize> {
    fixed: Box<[[M; WIDTH]; 32]>,
    varying: [Vec<M>; 32],
}

impl<M: Clone, const WIDTH: usize> Members<M, WIDTH> {
    /// `member` is given a group's number, a tile's place in it, and the fare to charge.
    fn new(groups: &[Group], member: impl Fn(usize, usize, Fare) -> M) -> Self {
        let mut places: [Vec<_>; 32] = Default::default();
        for (number, group) in groups.iter().enumerate() {
            group.homes.iter().enumerate().for_each(|(place, &home)| places[home].push((number, place)));
        }
        let make =
            |&(number, place): &(usize, usize)| member(number, place, Fare::in_views(&groups[number].views));
        if WIDTH == 0 {
            return Self {
                fixed: Box::new(from_fn(|_| from_fn(|_| make(&(0, 0))))),
                varying: places.map(|places| places.iter().map(make).collect()),
            };
        }
        // A tile in fewer groups repeats its first, free of charge.
        let repeat = |places: &[(usize, usize)]| {
            places
                .first()
                .map_or_else(|| make(&(0, 0)), |&(number, place)| member(number, place, Fare::default()))
        };
        let fixed =
            places.map(|places| from_fn(|index| places.get(index).map_or_else(|| repeat(&places), make)));
        Self { fixed: Box::new(fixed), varying: Default::default() }
    }

    #[inline(always)]
    fn of(&self, tile: usize) -> &[M] {
        if WIDTH == 0 { &self.varying[tile] } else { &self.fixed[tile] }
    }
}

pub(super) struct StepSpace<'a, L: Layout<GROUPS>, const GROUPS: usize> {
    board: Board<'a>,
    layout: &'a L,
    root: Node<L::Cursor, GROUPS>,
    /// The root's distance in each view.
    distances: Vec<usize>,
    cells: usize,
    blank_home: usize,
}

impl<'a, L: Layout<GROUPS>, const GROUPS: usize> StepSpace<'a, L, GROUPS> {
    pub fn new(start: &Scramble, guide: &'a Guide, groups: &[Group]) -> Self {
        let automaton = &guide.automaton;
        let offset = |direction: Direction| start.size.stride(direction.opposite()) as u8;
        let board = Board { automaton, rows: &automaton.next, offsets: Direction::ALL.map(offset) };
        let mut root = Node::<L::Cursor, GROUPS>::zeroed();
        root.walk.state = automaton.start(start.blank);
        root.walk.place = start.blank as u8;
        root.tiles[usize::from(NOWHERE)] = NOWHERE;
        let mut cell_of = [0; 32];
        for (cell, &home) in start.homes.iter().enumerate() {
            (root.tiles[cell], cell_of[home as usize]) = (home as u8, cell);
        }
        let mut distances =
            vec![0; groups.iter().flat_map(|group| &group.views).max().map_or(0, |last| last + 1)];
        for (number, group) in groups.iter().enumerate() {
            let cells: Vec<u8> = group.homes.iter().map(|&home| group.frame[cell_of[home]]).collect();
            let placement = group.pattern.place(&cells, group.frame[start.blank].into());
            root.cursors[number] = L::cursor(group, &cells, placement);
            group.views.iter().for_each(|&view| distances[view] += usize::from(placement.distance));
        }
        Self {
            layout: guide.prepared(|| L::new(groups)),
            board,
            root,
            distances,
            cells: start.size.area(),
            blank_home: start.blank_home(),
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
        self.layout.node_cost()
    }

    fn scratch(&self) -> L::Scratch {
        self.layout.scratch()
    }

    fn estimate(&self) -> usize {
        self.distances.iter().copied().max().unwrap_or(0)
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
        self.layout.expand(&self.board, parents, levels, scratch, children);
    }

    fn finish(&self, node: &Self::Node) -> Option<Option<u8>> {
        let is_home = |cell: usize| if cell == self.blank_home { node.walk.place } else { node.tiles[cell] } == cell as u8;
        (0..self.cells).all(is_home).then_some(None)
    }
}
