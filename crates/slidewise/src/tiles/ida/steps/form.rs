//! What move generation has in common on packed and on unpacked tables.

use std::array::from_fn;

use bytemuck::Zeroable;

use crate::tiles::{
    ida::space::{BATCH, DepthRule, MoveMask, PathState, Slack, SlackDelta},
    pdb::{Automaton, Placement, TileGroup},
};

/// The most moves that a batch can have.
pub(super) const MOVES: usize = 4 * BATCH;
/// No board has this cell, and no group has the tile of this name, which a node holds there.
pub(super) const NOWHERE: u8 = 31;

/// A way to follow `GROUPS` groups through their tables.
pub(in crate::tiles::ida) trait PdbForm<const GROUPS: usize>:
    Send + Sync + Sized + 'static
{
    /// The most views that it follows.
    const VIEWS: usize;
    /// About what a node costs in nanoseconds, and what each group adds.
    const NODE_COST: (u64, u64);
    /// What a node keeps for each group.
    type Cursor: Copy + Send + Sync + Zeroable;
    type Scratch: Send + Zeroable;

    fn new(groups: &[TileGroup]) -> Self;

    /// `cells` has the group's tiles' cells, in the table's frame and order.
    fn cursor(group: &TileGroup, cells: &[u8], placement: Placement) -> Self::Cursor;

    fn expand(
        &self,
        movegen: &StepMoves<'_>,
        parents: &[StepNode<Self::Cursor, GROUPS>],
        rules: &[DepthRule],
        scratch: &mut Self::Scratch,
        children: &mut Vec<StepNode<Self::Cursor, GROUPS>>,
    );
}

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(32))]
pub(in crate::tiles::ida) struct StepNode<C, const GROUPS: usize> {
    /// The home of the tile on each cell. The blank's cell holds rubbish.
    pub(super) tiles: [u8; 32],
    pub(super) path: PathState,
    pub(super) cursors: [C; GROUPS],
}

/// One of a batch's moves, spelt out.
pub(super) struct BatchMove<'a, C, const GROUPS: usize> {
    pub(super) parent: &'a StepNode<C, GROUPS>,
    pub(super) direction: usize,
    pub(super) tile: usize,
    pub(super) from: usize,
    pub(super) to: usize,
}

/// What does not depend on the tables' form.
pub(in crate::tiles::ida) struct StepMoves<'a> {
    pub(super) automaton: &'a Automaton,
    /// The automaton's rows.
    pub(super) rows: &'a [u32],
    /// What to add to the blank's cell to get the tile that goes each way.
    pub(super) offsets: [u8; 4],
}

impl StepMoves<'_> {
    /// The moves that the automaton allows.
    #[inline(always)]
    pub(super) fn candidates<C, const GROUPS: usize>(
        &self,
        parents: &[StepNode<C, GROUPS>],
    ) -> MoveMask<{ MOVES / 64 }> {
        MoveMask::of(
            parents,
            4,
            #[inline(always)]
            |parent| {
                let row: [u32; 4] =
                    self.rows[parent.path.state as usize..][..4].try_into().expect("four states");
                wide::u32x4::from(row).simd_eq(wide::u32x4::splat(Automaton::PRUNED)).to_bitmask() ^ 15
            },
        )
    }

    #[inline(always)]
    pub(super) fn step<'n, C, const GROUPS: usize>(
        &self,
        parents: &'n [StepNode<C, GROUPS>],
        number: usize,
    ) -> BatchMove<'n, C, GROUPS> {
        let (parent, direction) = (&parents[number / 4], number % 4);
        let from = usize::from(parent.path.place.wrapping_add(self.offsets[direction]) % 32);
        let (tile, to) = (usize::from(parent.tiles[from] % 32), usize::from(parent.path.place % 32));
        BatchMove { parent, direction, tile, from, to }
    }

    /// Pushes the child, with its parent's cursors still.
    #[inline(always)]
    pub(super) fn push<'n, C: Copy, const GROUPS: usize>(
        &self,
        &BatchMove { parent, direction, tile, from, to }: &BatchMove<'_, C, GROUPS>,
        slack: Slack,
        rules: &[DepthRule],
        children: &'n mut Vec<StepNode<C, GROUPS>>,
    ) -> &'n mut [C; GROUPS] {
        let state = self.rows[parent.path.state as usize + direction];
        crate::search::prefetch(self.rows, state as usize);
        let child = children.push_mut(*parent);
        child.tiles[to] = tile as u8;
        child.path = parent.path.then(direction as u8, state, from as u8, slack, rules);
        &mut child.cursors
    }
}

/// For each tile, a record for each group that it is in: one for each view, so that loops are unrolled.
pub(super) struct TileLookups<M, const VIEWS: usize>(Box<[[M; VIEWS]; 32]>);

impl<M, const VIEWS: usize> TileLookups<M, VIEWS> {
    /// `lookup` is given a group's number, a tile's place in it, and its slack delta.
    pub(super) fn new(groups: &[TileGroup], lookup: impl Fn(usize, usize, SlackDelta) -> M) -> Self {
        let make = |&(number, place): &(usize, usize)| {
            lookup(number, place, SlackDelta::in_views(&groups[number].views))
        };
        // A tile in fewer groups repeats its first, with no delta.
        let repeat = |places: &[(usize, usize)]| match places.first() {
            Some(&(number, place)) => lookup(number, place, SlackDelta::default()),
            None => make(&(0, 0)),
        };
        let of_tile =
            |places: Vec<_>| from_fn(|index| places.get(index).map_or_else(|| repeat(&places), make));
        Self(Box::new(TileGroup::by_tile(groups).map(of_tile)))
    }

    #[inline(always)]
    pub(super) fn of(&self, tile: usize) -> &[M; VIEWS] {
        &self.0[tile]
    }
}
