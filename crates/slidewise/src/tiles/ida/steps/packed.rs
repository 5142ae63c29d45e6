//! Move generation on packed tables, of one bit a state. Each move costs a read for each of its tile's groups.

use multiversion::multiversion;

use super::form::{MOVES, PdbForm, StepMoves, StepNode, TileLookups};
use crate::{
    grid::Direction,
    tiles::{
        ida::space::{DepthRule, Slack, SlackDelta},
        pdb::{PackedPdb, Placement, TileGroup},
    },
};

pub(in crate::tiles::ida) struct Packed<const VIEWS: usize>(TileLookups<PackedLookup, VIEWS>);

struct PackedLookup {
    delta: SlackDelta,
    pattern: PackedPdb,
    group: u8,
    /// The tile's number, and each direction, as the table knows them.
    tile: u8,
    directions: [u8; 4],
}

/// For each move, its groups' new placements and its slack.
#[derive(bytemuck::Zeroable)]
pub(in crate::tiles::ida) struct PackedScratch<const VIEWS: usize> {
    placements: [[Placement; VIEWS]; MOVES],
    slacks: [Slack; MOVES],
}

impl<const VIEWS: usize, const GROUPS: usize> PdbForm<GROUPS> for Packed<VIEWS> {
    const VIEWS: usize = VIEWS;
    const NODE_COST: (u64, u64) = (80, 8);
    type Cursor = Placement;
    type Scratch = PackedScratch<VIEWS>;

    fn new(groups: &[TileGroup]) -> Self {
        let lookup = |number: usize, tile: usize, delta| PackedLookup {
            delta,
            pattern: groups[number].pattern.clone(),
            group: number as u8,
            tile: tile as u8,
            directions: Direction::ALL.map(|direction| groups[number].symmetry.direction(direction) as u8),
        };
        Self(TileLookups::new(groups, lookup))
    }

    fn cursor(_group: &TileGroup, _cells: &[u8], placement: Placement) -> Placement {
        placement
    }

    fn expand(
        &self,
        movegen: &StepMoves<'_>,
        parents: &[StepNode<Placement, GROUPS>],
        rules: &[DepthRule],
        scratch: &mut PackedScratch<VIEWS>,
        children: &mut Vec<StepNode<Placement, GROUPS>>,
    ) {
        expand(&self.0, movegen, parents, rules, scratch, children);
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn expand<const VIEWS: usize, const GROUPS: usize>(
    lookups: &TileLookups<PackedLookup, VIEWS>,
    movegen: &StepMoves,
    parents: &[StepNode<Placement, GROUPS>],
    rules: &[DepthRule],
    scratch: &mut PackedScratch<VIEWS>,
    children: &mut Vec<StepNode<Placement, GROUPS>>,
) {
    let PackedScratch { placements, slacks } = scratch;
    let candidates = movegen.candidates(parents);

    // 1. Find where each move leads in each table.
    candidates.for_each(
        #[inline(always)]
        |number| {
            let step = movegen.step(parents, number);
            for (lookup, placement) in lookups.of(step.tile).iter().zip(&mut placements[number]) {
                let before = step.parent.cursors[usize::from(lookup.group) % GROUPS];
                *placement =
                    lookup.pattern.step(before, lookup.tile.into(), lookup.directions[step.direction].into());
            }
        },
    );

    // 2. Read the bits, and keep the moves that leave every view within the bound.
    let kept = candidates.filter(
        #[inline(always)]
        |number| {
            let step = movegen.step(parents, number);
            let mut slack = step.parent.path.slack;
            for (lookup, placement) in lookups.of(step.tile).iter().zip(&mut placements[number]) {
                slack = slack.apply(&lookup.delta, placement.settle(lookup.pattern.bit(*placement)));
            }
            slacks[number] = slack;
            slack.holds()
        },
    );

    // 3. Make their nodes.
    kept.for_each(
        #[inline(always)]
        |number| {
            let step = movegen.step(parents, number);
            let cursors = movegen.push(&step, slacks[number], rules, children);
            for (lookup, &placement) in lookups.of(step.tile).iter().zip(&placements[number]) {
                cursors[usize::from(lookup.group) % GROUPS] = placement;
                lookup.pattern.prepare(placement);
            }
        },
    );
}
