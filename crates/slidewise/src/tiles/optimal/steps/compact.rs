//! Follows groups through tables of one bit a state. Each move costs a read for each of its tile's groups.

use multiversion::multiversion;

use super::{Board, Candidate, Layout, MOVES, Members, Node};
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

pub(in crate::tiles::optimal) struct Scratch {
    candidates: [Candidate; MOVES + 4],
    /// For each candidate, its groups' new placements and the addresses of their bits.
    reads: [(Placement, usize); MOVES * MAX_MEMBERS],
    /// A candidate, its first read and its slack.
    survivors: [(Candidate, u16, Slack); MOVES],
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
        Box::new(Scratch {
            candidates: [0; MOVES + 4],
            reads: [Default::default(); MOVES * MAX_MEMBERS],
            survivors: [Default::default(); MOVES],
        })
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
    let Scratch { candidates, reads, survivors } = scratch;
    let candidates = board.candidates(parents, candidates);

    // 1. Find where each move leads in each table, and prefetch that.
    let mut next = 0;
    for &candidate in candidates {
        let step = board.step(parents, candidate);
        for member in members.of(step.tile) {
            let before = step.parent.cursors[member.group % GROUPS];
            let (after, address) =
                member.pattern.step(before, member.frame[step.from].into(), member.frame[step.to].into());
            member.pattern.prefetch(address);
            reads[next % reads.len()] = (after, address);
            next += 1;
        }
    }

    // 2. Read the bits, and keep the moves that every view can afford.
    let (mut next, mut kept) = (0, 0);
    for &candidate in candidates {
        let (step, first) = (board.step(parents, candidate), next);
        let mut slack = step.parent.walk.slack;
        for member in members.of(step.tile) {
            let (placement, address) = &mut reads[next % reads.len()];
            slack = slack.pay(&member.fare, placement.settle(member.pattern.bit(*address)));
            next += 1;
        }
        survivors[kept % MOVES] = (candidate, first as u16, slack);
        kept += usize::from(slack.holds());
    }

    // 3. Make their nodes.
    for &(candidate, first, slack) in &survivors[..kept] {
        let step = board.step(parents, candidate);
        let cursors = board.push(&step, slack, levels, children);
        for (member, &(placement, _)) in members.of(step.tile).iter().zip(&reads[first.into()..]) {
            cursors[member.group % GROUPS] = placement;
        }
    }
}
