//! Move generation straight on the tables' bits. Each move costs a read for each view that it gets as far as.

use multiversion::multiversion;

use super::{
    space::{MOVES, Moves, PdbForm, StepMoves, StepNode},
    views::View,
};
use crate::tiles::{
    ida::path::{MAX_VIEWS, Slack},
    pdb::{Lookup, Placement, TileSteps},
};

/// The views have at most `GROUPS` groups in all.
pub(super) struct Packed<'a, const GROUPS: usize> {
    /// For each view and tile.
    members: Vec<[Member<'a>; 32]>,
    root: [Placement; GROUPS],
}

/// A tile's part in one view.
#[derive(Clone, Copy, Default)]
#[repr(align(128))]
struct Member<'a> {
    steps: TileSteps<'a>,
    /// Its group's place among a node's placements.
    group: u32,
}

/// For each move of a batch.
pub(super) struct PackedScratch<'a> {
    tiles: [u8; MOVES],
    slacks: [Slack; MOVES],
    /// A row for each view.
    lookups: Vec<[Lookup<'a>; MOVES]>,
}

impl<'a, const GROUPS: usize> Packed<'a, GROUPS> {
    pub fn new(views: &'a [View<'a>]) -> Self {
        let (mut root, mut number) = ([Placement::default(); GROUPS], 0);
        let mut members = vec![[Member::default(); 32]; views.len()];
        for (view, members) in views.iter().zip(&mut members) {
            for (group, &placement) in view.groups.iter().zip(&view.placements) {
                group
                    .members()
                    .for_each(|(tile, steps)| members[tile] = Member { steps, group: number as u32 });
                root[number] = placement;
                number += 1;
            }
        }
        Self { members, root }
    }
}

impl<'a, const GROUPS: usize> PdbForm for Packed<'a, GROUPS> {
    type Cursors = [Placement; GROUPS];
    type Scratch = Box<PackedScratch<'a>>;

    fn root(&self) -> Self::Cursors {
        self.root
    }

    fn scratch(&self) -> Self::Scratch {
        let lookups = vec![[Lookup::default(); MOVES]; self.members.len()];
        Box::new(PackedScratch { tiles: [0; MOVES], slacks: [Slack::default(); MOVES], lookups })
    }

    fn node_cost(&self) -> u64 {
        20 + 20 * self.members.len() as u64
    }

    fn expand(
        &self,
        movegen: &StepMoves<'_>,
        parents: &[StepNode<Self::Cursors>],
        scratch: &mut Self::Scratch,
        children: &mut Vec<StepNode<Self::Cursors>>,
    ) {
        expand(&self.members, *movegen, parents, scratch, children);
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn expand<'a, const GROUPS: usize>(
    members: &[[Member<'a>; 32]],
    movegen: StepMoves<'_>,
    parents: &[StepNode<[Placement; GROUPS]>],
    scratch: &mut PackedScratch<'a>,
    children: &mut Vec<StepNode<[Placement; GROUPS]>>,
) {
    let PackedScratch { tiles, slacks, lookups } = scratch;
    let mut moves = Moves::of(
        parents,
        4,
        #[inline(always)]
        |place, parent| {
            for direction in 0..4 {
                tiles[4 * place % MOVES + direction] = movegen.tile(parent, direction) as u8;
                slacks[4 * place % MOVES + direction] = parent.path.slack;
            }
            movegen.allowed(parent)
        },
    );

    // One view at a time, so that a move that one rules out costs the later ones nothing.
    for (view, (members, lookups)) in (0..MAX_VIEWS).zip(members.iter().zip(lookups.iter_mut())) {
        moves.for_each(
            #[inline(always)]
            |number| {
                let Member { steps, group } = &members[usize::from(tiles[number] % 32)];
                lookups[number] =
                    steps.step(parents[number / 4].cursors[*group as usize % GROUPS], number % 4);
            },
        );
        moves.for_each(
            #[inline(always)]
            |number| lookups[number].locate(),
        );
        moves = moves.filter(
            #[inline(always)]
            |number| {
                let slack = &mut slacks[number].0[view];
                *slack -= i8::from(lookups[number].settle());
                *slack >= 0
            },
        );
    }

    moves.for_each(
        #[inline(always)]
        |number| {
            let placements = movegen.push(&parents[number / 4], number % 4, slacks[number], children);
            for (members, lookups) in members.iter().zip(lookups.iter()) {
                let Member { steps, group } = &members[usize::from(tiles[number] % 32)];
                placements[*group as usize % GROUPS] = lookups[number].placement;
                steps.prepare(lookups[number].placement);
            }
        },
    );
}
