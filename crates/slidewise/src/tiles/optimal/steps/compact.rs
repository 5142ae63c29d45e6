//! Follows groups through tables of one bit a state. Each move costs a read for each of its tile's groups.

use multiversion::multiversion;

use super::form::{Board, Layout, MOVES, Members, Node};
use crate::{
    grid::Direction,
    tiles::{
        optimal::space::{Fare, Level, Slack},
        tables::{Group, Pattern, Placement},
    },
};

pub(in crate::tiles::optimal) struct Compact<const VIEWS: usize> {
    members: Members<Member, VIEWS>,
    node_cost: u64,
}

struct Member {
    fare: Fare,
    pattern: Pattern,
    group: u8,
    /// The tile's number, and each direction, as the table knows them.
    tile: u8,
    directions: [u8; 4],
}

/// For each move, its groups' new placements and its slack.
#[derive(bytemuck::Zeroable)]
pub(in crate::tiles::optimal) struct Scratch<const VIEWS: usize> {
    placements: [[Placement; VIEWS]; MOVES],
    slacks: [Slack; MOVES],
}

impl<const VIEWS: usize, const GROUPS: usize> Layout<GROUPS> for Compact<VIEWS> {
    const VIEWS: usize = VIEWS;
    type Cursor = Placement;
    type Scratch = Box<Scratch<VIEWS>>;

    fn new(groups: &[Group]) -> Self {
        let member = |number: usize, tile: usize, fare| Member {
            fare,
            pattern: groups[number].pattern.clone(),
            group: number as u8,
            tile: tile as u8,
            directions: Direction::ALL.map(|direction| groups[number].symmetry.direction(direction) as u8),
        };
        Self { members: Members::new(groups, member), node_cost: 80 + 8 * groups.len() as u64 }
    }

    fn node_cost(&self) -> u64 {
        self.node_cost
    }

    fn scratch(&self) -> Box<Scratch<VIEWS>> {
        bytemuck::zeroed_box()
    }

    fn cursor(_group: &Group, _cells: &[u8], placement: Placement) -> Placement {
        placement
    }

    fn expand(
        &self,
        board: &Board<'_>,
        parents: &[Node<Placement, GROUPS>],
        levels: &[Level],
        scratch: &mut Box<Scratch<VIEWS>>,
        children: &mut Vec<Node<Placement, GROUPS>>,
    ) {
        expand(&self.members, board, parents, levels, scratch, children);
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn expand<const VIEWS: usize, const GROUPS: usize>(
    members: &Members<Member, VIEWS>,
    board: &Board,
    parents: &[Node<Placement, GROUPS>],
    levels: &[Level],
    scratch: &mut Scratch<VIEWS>,
    children: &mut Vec<Node<Placement, GROUPS>>,
) {
    let Scratch { placements, slacks } = scratch;
    let candidates = board.candidates(parents);

    // 1. Find where each move leads in each table.
    candidates.for_each(
        #[inline(always)]
        |number| {
            let step = board.step(parents, number);
            for (member, placement) in members.of(step.tile).iter().zip(&mut placements[number]) {
                let before = step.parent.cursors[usize::from(member.group) % GROUPS];
                *placement =
                    member.pattern.step(before, member.tile.into(), member.directions[step.direction].into());
            }
        },
    );

    // 2. Read the bits, and keep the moves that every view can afford.
    let kept = candidates.filter(
        #[inline(always)]
        |number| {
            let step = board.step(parents, number);
            let mut slack = step.parent.walk.slack;
            for (member, placement) in members.of(step.tile).iter().zip(&mut placements[number]) {
                slack = slack.pay(&member.fare, placement.settle(member.pattern.bit(*placement)));
            }
            slacks[number] = slack;
            slack.holds()
        },
    );

    // 3. Make their nodes.
    kept.for_each(
        #[inline(always)]
        |number| {
            let step = board.step(parents, number);
            let cursors = board.push(&step, slacks[number], levels, children);
            for (member, &placement) in members.of(step.tile).iter().zip(&placements[number]) {
                cursors[usize::from(member.group) % GROUPS] = placement;
                member.pattern.prepare(placement);
            }
        },
    );
}
