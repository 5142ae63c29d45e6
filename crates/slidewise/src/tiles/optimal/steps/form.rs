//! What move generation has in common on packed and on unpacked tables.

use std::array::from_fn;

use bytemuck::Zeroable;

use crate::tiles::{
    optimal::{
        picks::Picks,
        space::{BATCH, Fare, Level, Slack, Walk},
    },
    tables::{Automaton, Group, Placement},
};

/// The most moves that a batch can have.
pub(super) const MOVES: usize = 4 * BATCH;
/// No board has this cell, and no group has the tile of this name, which a node holds there.
pub(super) const NOWHERE: u8 = 31;

/// A way to follow `GROUPS` groups through their tables.
pub(in crate::tiles::optimal) trait Layout<const GROUPS: usize>:
    Send + Sync + Sized + 'static
{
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
pub(in crate::tiles::optimal) struct Node<C, const GROUPS: usize> {
    /// The home of the tile on each cell. The blank's cell holds rubbish.
    pub(super) tiles: [u8; 32],
    pub(super) walk: Walk,
    pub(super) cursors: [C; GROUPS],
}

/// One of a batch's moves, spelt out.
pub(super) struct Step<'a, C, const GROUPS: usize> {
    pub(super) parent: &'a Node<C, GROUPS>,
    pub(super) direction: usize,
    pub(super) tile: usize,
    pub(super) from: usize,
    pub(super) to: usize,
}

/// What does not depend on the tables' layout.
pub(in crate::tiles::optimal) struct Board<'a> {
    pub(super) automaton: &'a Automaton,
    /// The automaton's rows.
    pub(super) rows: &'a [u32],
    /// What to add to the blank's cell to get the tile that goes each way.
    pub(super) offsets: [u8; 4],
}

impl Board<'_> {
    /// The moves that the automaton allows.
    #[inline(always)]
    pub(super) fn candidates<C, const GROUPS: usize>(
        &self,
        parents: &[Node<C, GROUPS>],
    ) -> Picks<{ MOVES / 64 }> {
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
    pub(super) fn step<'n, C, const GROUPS: usize>(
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
    pub(super) fn push<'n, C: Copy, const GROUPS: usize>(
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
pub(super) struct Members<M, const VIEWS: usize>(Box<[[M; VIEWS]; 32]>);

impl<M, const VIEWS: usize> Members<M, VIEWS> {
    /// `member` is given a group's number, a tile's place in it, and the fare to charge.
    pub(super) fn new(groups: &[Group], member: impl Fn(usize, usize, Fare) -> M) -> Self {
        let make =
            |&(number, place): &(usize, usize)| member(number, place, Fare::in_views(&groups[number].views));
        // A tile in fewer groups repeats its first, free of charge.
        let repeat = |places: &[(usize, usize)]| {
            places
                .first()
                .map_or_else(|| make(&(0, 0)), |&(number, place)| member(number, place, Fare::default()))
        };
        Self(Box::new(
            Group::by_tile(groups)
                .map(|places| from_fn(|index| places.get(index).map_or_else(|| repeat(&places), make))),
        ))
    }

    #[inline(always)]
    pub(super) fn of(&self, tile: usize) -> &[M; VIEWS] {
        &self.0[tile]
    }
}
