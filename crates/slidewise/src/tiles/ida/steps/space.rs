//! What move generation in the `step` metric has in common, in whichever form it reads the tables.

use super::{
    border::{self, Border},
    heading::Heading,
    views::End,
};
use crate::{
    grid::Direction,
    search::prefetch,
    tiles::{
        ida::{
            path::{MAX_VIEWS, PathState, Slack},
            space::{BATCH, Finish, IdaSpace, MoveMask},
        },
        pdb::Automaton,
    },
};

/// The most moves that a batch can have.
pub(super) const MOVES: usize = 4 * BATCH;
/// Enough for a direction.
const LETTER_BITS: u32 = 2;

pub(super) type Moves = MoveMask<{ MOVES / 64 }>;

/// A way to follow some views through their tables.
pub(super) trait PdbForm: Sync {
    /// What a node keeps of them.
    type Cursors: Copy + Send + Sync;
    type Scratch;

    fn root(&self) -> Self::Cursors;

    fn scratch(&self) -> Self::Scratch;

    fn node_cost(&self) -> u64;

    /// Where it stops, if it is one end's part of a search from both.
    fn border(&self) -> Option<&Border<'_>> {
        None
    }

    fn expand(
        &self,
        movegen: &StepMoves<'_>,
        parents: &[StepNode<Self::Cursors>],
        scratch: &mut Self::Scratch,
        children: &mut Vec<StepNode<Self::Cursors>>,
    );
}

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct StepNode<C> {
    /// The tile on each cell. The blank's cell holds rubbish.
    tiles: [u8; 32],
    pub path: PathState,
    pub cursors: C,
}

#[derive(Clone, Copy)]
pub(super) struct StepMoves<'a> {
    /// The automaton's.
    rows: &'a [u32],
    /// What to add to the blank's cell to get the tile that goes each way.
    pub offsets: [i8; 4],
}

impl StepMoves<'_> {
    /// A bit for each direction that the automaton allows.
    #[inline(always)]
    pub fn allowed<C>(&self, parent: &StepNode<C>) -> u32 {
        let row: [u32; 4] = self.rows[parent.path.state as usize..][..4].try_into().expect("four states");
        wide::u32x4::from(row).simd_eq(wide::u32x4::splat(Automaton::PRUNED)).to_bitmask() ^ 15
    }

    #[inline(always)]
    fn cell<C>(&self, parent: &StepNode<C>, direction: usize) -> u8 {
        parent.path.place.wrapping_add_signed(self.offsets[direction]) % 32
    }

    /// The tile that would go this way.
    #[inline(always)]
    pub fn tile<C>(&self, parent: &StepNode<C>, direction: usize) -> usize {
        usize::from(parent.tiles[usize::from(self.cell(parent, direction))] % 32)
    }

    /// Pushes the child, with its parent's cursors still.
    #[inline(always)]
    pub fn push<'n, C: Copy>(
        &self,
        parent: &StepNode<C>,
        direction: usize,
        slack: Slack,
        children: &'n mut Vec<StepNode<C>>,
    ) -> &'n mut C {
        // Unlike `push`, this makes the room first, so the copy goes straight to its place.
        children.extend(std::iter::once(parent).copied());
        let child = children.last_mut().expect("it has just been added");
        let state = self.rows[parent.path.state as usize + direction];
        prefetch(self.rows, state as usize);
        child.tiles[usize::from(parent.path.place % 32)] = self.tile(parent, direction) as u8;
        child.path =
            parent.path.then(direction as u8, LETTER_BITS, state, self.cell(parent, direction), slack);
        &mut child.cursors
    }
}

pub(super) struct StepSpace<'a, F> {
    movegen: StepMoves<'a>,
    heading: &'a Heading<'a>,
    form: F,
}

impl<'a, F: PdbForm> StepSpace<'a, F> {
    pub fn new(heading: &'a Heading<'a>, form: F) -> Self {
        let offsets = Direction::ALL.map(|direction| heading.from.size.stride(direction.opposite()) as i8);
        Self { movegen: StepMoves { rows: &heading.automaton.next, offsets }, heading, form }
    }

    /// The lanes of the slack that are for views of the end that it heads for.
    fn lanes_ahead(&self) -> usize {
        if self.form.border().is_some() { 2 } else { self.heading.views.len().next_multiple_of(2) }
    }
}

impl<F: PdbForm> IdaSpace for StepSpace<'_, F> {
    type Node = StepNode<F::Cursors>;
    type Scratch = F::Scratch;

    const LETTER_BITS: u32 = LETTER_BITS;

    fn scratch(&self) -> F::Scratch {
        self.form.scratch()
    }

    fn node_cost(&self) -> u64 {
        self.form.node_cost()
    }

    fn roots(&self, length: usize) -> Vec<Self::Node> {
        let Heading { from, automaton, .. } = self.heading;
        let distances = self.heading.distances().cycle().take(self.lanes_ahead());
        let Some(slack) = Slack::of(distances, length) else { return Vec::new() };
        let path = PathState { slack, ..PathState::root(automaton.start(from.blank), from.blank) };
        vec![StepNode { tiles: from.tiles, path, cursors: self.form.root() }]
    }

    fn path(node: &Self::Node) -> &PathState {
        &node.path
    }

    fn path_mut(node: &mut Self::Node) -> &mut PathState {
        &mut node.path
    }

    fn promise(&self, node: &Self::Node) -> i32 {
        let slack = node.path.slack;
        slack.total(0..self.lanes_ahead()) - slack.total(self.lanes_ahead()..MAX_VIEWS)
    }

    fn room(&self, node: &Self::Node) -> i32 {
        let slack = node.path.slack;
        let to_border = |border: &Border| border.most_waste - border::waste(slack);
        self.form.border().map_or_else(|| slack.least(0..self.heading.views.len()), to_border)
    }

    fn expand(&self, parents: &[Self::Node], scratch: &mut F::Scratch, children: &mut Vec<Self::Node>) {
        self.form.expand(&self.movegen, parents, scratch, children);
        // Two parts would not agree on which of two mirror images to keep.
        if parents.first().is_some_and(|parent| parent.path.depth == 0) && self.form.border().is_none() {
            children.retain(|child| self.heading.mirrored_first_cells >> child.path.place & 1 == 0);
        }
    }

    fn finish(&self, node: &Self::Node) -> Option<Finish> {
        let End { size, tiles, blank } = &self.heading.to;
        let is_home = |cell: usize| cell == *blank || node.tiles[cell] == tiles[cell];
        (usize::from(node.path.place) == *blank && (0..size.area()).all(is_home)).then_some(Finish::Solved)
    }
}
