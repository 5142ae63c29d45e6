//! Follows groups through tables of one bit a state. Each move costs a read for each of its tile's groups.

use multiversion::multiversion;

use super::{Board, Layout, MOVES, Members, Node};
use crate::tiles::{
    optimal::space::{Fare, Level, Slack},
    tables::{Group, Pattern, Placement},
};

/// A tile is in no more groups than there are views.
const MAX_MEMBERS: usize = 16;

/// `WIDTH` is that of [`Members`].
pub(in crate::tiles::optimal) struct Compact<const WIDTH: usize> {
    members: Members<Member, WIDTH>,
    node_cost: u64,
}

#[derive(Clone)]
struct Member {
    fare: Fare,
    pattern: Pattern,
    frame: [u8; 32],
    group: usize,
}

/// For each move, its groups' new placements with the addresses of their bits, and then its slack.
#[derive(bytemuck::Zeroable)]
pub(in crate::tiles::optimal) struct Scratch {
    placements: [[Placement; MAX_MEMBERS]; MOVES],
    addresses: [[usize; MAX_MEMBERS]; MOVES],
    slacks: [Slack; MOVES],
}

impl<const WIDTH: usize, const GROUPS: usize> Layout<GROUPS> for Compact<WIDTH> {
    type Cursor = Placement;
    type Scratch = Box<Scratch>;

    fn new(groups: &[Group]) -> Self {
        let member = |group: usize, _, fare| Member {
            fare,
            pattern: groups[group].pattern.clone(),
            frame: groups[group].frame,
            group,
        };
        Self { members: Members::new(groups, member), node_cost: 80 + 8 * groups.len() as u64 }
    }

    fn node_cost(&self) -> u64 {
        self.node_cost
    }

    fn scratch(&self) -> Box<Scratch> {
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
        scratch: &mut Box<Scratch>,
        children: &mut Vec<Node<Placement, GROUPS>>,
    ) {
        expand(&self.members, board, parents, levels, scratch, children);
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn expand<const WIDTH: usize, const GROUPS: usize>(
    members: &Members<Member, WIDTH>,
    board: &Board,
    parents: &[Node<Placement, GROUPS>],
    levels: &[Level],
    scratch: &mut Scratch,
    children: &mut Vec<Node<Placement, GROUPS>>,
) {
    let Scratch { placements, addresses, slacks } = scratch;
    let candidates = board.candidates(parents);

    // 1. Find where each move leads in each table.
    candidates.for_each(
        #[inline(always)]
        |number| {
            let step = board.step(parents, number);
            for ((member, placement), set_number) in
                members.of(step.tile).iter().zip(&mut placements[number]).zip(&mut addresses[number])
            {
                let before = step.parent.cursors[member.group % GROUPS];
                (*placement, *set_number) =
                    member.pattern.step(before, member.frame[step.from].into(), member.frame[step.to].into());
            }
        },
    );

    // 2. Find the blank's region there, and prefetch the bit.
    candidates.for_each(
        #[inline(always)]
        |number| {
            let step = board.step(parents, number);
            for ((member, &placement), address) in
                members.of(step.tile).iter().zip(&placements[number]).zip(&mut addresses[number])
            {
                *address = member.pattern.address(placement, *address, member.frame[step.from].into());
                member.pattern.prefetch(*address);
            }
        },
    );

    // 3. Read the bits, and keep the moves that every view can afford.
    let kept = candidates.filter(
        #[inline(always)]
        |number| {
            let step = board.step(parents, number);
            let mut slack = step.parent.walk.slack;
            for ((member, placement), &address) in
                members.of(step.tile).iter().zip(&mut placements[number]).zip(&addresses[number])
            {
                slack = slack.pay(&member.fare, placement.settle(member.pattern.bit(address)));
            }
            slacks[number] = slack;
            slack.holds()
        },
    );

    // 4. Make their nodes.
    kept.for_each(
        #[inline(always)]
        |number| {
            let step = board.step(parents, number);
            let cursors = board.push(&step, slacks[number], levels, children);
            for (member, &placement) in members.of(step.tile).iter().zip(&placements[number]) {
                cursors[member.group % GROUPS] = placement;
            }
        },
    );
}
