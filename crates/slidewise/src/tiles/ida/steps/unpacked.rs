//! Move generation on unpacked tables, where a node's own entries judge all its moves. Only a move
//! that is kept costs reads.

use std::{array::from_fn, sync::Arc};

use multiversion::multiversion;

use super::form::{MOVES, NOWHERE, PdbForm, StepMoves, StepNode, TileLookups};
use crate::{
    grid::Direction,
    search::prefetch,
    tiles::{
        ida::space::{DepthRule, Slack, SlackDelta},
        pdb::{Placement, TileGroup, UnpackedPdb},
    },
};

/// A step passes at most `PASSED` cells in reading order.
pub(in crate::tiles::ida) struct Unpacked<const VIEWS: usize, const PASSED: usize> {
    lookups: TileLookups<UnpackedLookup, VIEWS>,
    /// For each group, cell and direction: the cells that a tile passes, as the group's table reads them.
    passed: Vec<[[[u8; 4]; 4]; 32]>,
}

struct UnpackedLookup {
    delta: SlackDelta,
    unpacked: Arc<UnpackedPdb>,
    /// For each direction, the entry's bit and the change of index.
    bits: [u8; 4],
    strides: [u32; 4],
    group: u8,
    /// For each direction, the sign of `overtaking`.
    signs: [i8; 4],
    /// What passing each other tile adds to the index.
    overtaking: [u32; 32],
}

/// The slack after each move.
type UnpackedScratch = [Slack; MOVES];

fn passed_cells(group: &TileGroup, from: usize, direction: Direction) -> [u8; 4] {
    let (size, mut passed) = (group.pattern.key.size, [NOWHERE; 4]);
    if from < size.area() && size.step(size.cell(from), direction).is_some() {
        let ends = [from, from.wrapping_add_signed(size.stride(direction))]
            .map(|cell| usize::from(group.frame[cell]));
        let between = ends[0].min(ends[1]) + 1..ends[0].max(ends[1]);
        for (passed, cell) in passed.iter_mut().zip(between) {
            *passed = group.symmetry.inverse().cell(cell) as u8;
        }
    }
    passed
}

impl<const VIEWS: usize, const PASSED: usize, const GROUPS: usize> PdbForm<GROUPS>
    for Unpacked<VIEWS, PASSED>
{
    const VIEWS: usize = VIEWS;
    const NODE_COST: (u64, u64) = (25, 3);
    /// The index of the group's entry.
    type Cursor = u32;
    type Scratch = UnpackedScratch;

    fn new(groups: &[TileGroup]) -> Self {
        let lookup = |number: usize, tile: usize, delta| {
            let (group, key) = (&groups[number], groups[number].pattern.key);
            let directions = Direction::ALL.map(|direction| group.symmetry.direction(direction));
            let mut overtaking = [0; 32];
            for (other, &home) in group.homes.iter().enumerate() {
                overtaking[home] = UnpackedPdb::overtaking(key, tile, other);
            }
            UnpackedLookup {
                delta,
                unpacked: group.unpacked.clone().expect("the plan is unpacked"),
                bits: directions.map(|direction| UnpackedPdb::bit(tile, direction) as u8),
                strides: directions.map(|direction| {
                    UnpackedPdb::weight(key, tile).wrapping_mul(key.size.stride(direction) as u32)
                }),
                group: number as u8,
                signs: directions.map(|direction| key.size.stride(direction).signum() as i8),
                overtaking,
            }
        };
        let passed = |number: usize| {
            from_fn(|from| Direction::ALL.map(|direction| passed_cells(&groups[number], from, direction)))
        };
        let mut passed: Vec<_> = (0..groups.len()).map(passed).collect();
        passed.resize(GROUPS, [[[NOWHERE; 4]; 4]; 32]);
        Self { lookups: TileLookups::new(groups, lookup), passed }
    }

    fn cursor(group: &TileGroup, cells: &[u8], _placement: Placement) -> u32 {
        UnpackedPdb::index(group.pattern.key, cells)
    }

    fn expand(
        &self,
        movegen: &StepMoves<'_>,
        parents: &[StepNode<u32, GROUPS>],
        rules: &[DepthRule],
        scratch: &mut UnpackedScratch,
        children: &mut Vec<StepNode<u32, GROUPS>>,
    ) {
        expand(self, movegen, parents, rules, scratch, children);
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn expand<const VIEWS: usize, const PASSED: usize, const GROUPS: usize>(
    tables: &Unpacked<VIEWS, PASSED>,
    movegen: &StepMoves,
    parents: &[StepNode<u32, GROUPS>],
    rules: &[DepthRule],
    scratch: &mut UnpackedScratch,
    children: &mut Vec<StepNode<u32, GROUPS>>,
) {
    // 1. Keep the moves that leave every view within the bound.
    let kept = movegen.candidates(parents).filter(
        #[inline(always)]
        |number| {
            let step = movegen.step(parents, number);
            let mut slack = step.parent.path.slack;
            for lookup in tables.lookups.of(step.tile) {
                let entry =
                    lookup.unpacked.0[step.parent.cursors[usize::from(lookup.group) % GROUPS] as usize];
                slack = slack
                    .apply(&lookup.delta, entry.wrapping_shr(lookup.bits[step.direction].into()) & 1 != 0);
            }
            scratch[number] = slack;
            slack.holds()
        },
    );

    // 2. Make their nodes, and prefetch the entries that changed.
    let passed = &tables.passed[..GROUPS];
    kept.for_each(
        #[inline(always)]
        |number| {
            let step = movegen.step(parents, number);
            let cursors = movegen.push(&step, scratch[number], rules, children);
            for lookup in tables.lookups.of(step.tile) {
                let group = usize::from(lookup.group) % GROUPS;
                let overtake = |&cell: &u8| {
                    lookup.overtaking[usize::from(step.parent.tiles[usize::from(cell % 32)] % 32)]
                };
                let overtaking = passed[group][step.from][step.direction][..PASSED]
                    .iter()
                    .map(overtake)
                    .fold(0, u32::wrapping_add);
                let change = lookup.strides[step.direction]
                    .wrapping_add(overtaking.wrapping_mul(lookup.signs[step.direction] as u32));
                cursors[group] = step.parent.cursors[group].wrapping_add(change);
                prefetch(&lookup.unpacked.0, cursors[group] as usize);
            }
        },
    );
}
