//! Move generation on unpacked entries, for long searches. A node holds the entry of each of its groups, in
//! vectors with a lane for each view, so it judges all its moves at once. Only a move that is kept costs reads.

use bytemuck::{Zeroable, cast};
use multiversion::multiversion;
use wide::{i8x16, i16x8, i32x4, u32x4};

use super::{
    border::{self, Border},
    heading::Heading,
    space::{MOVES, Moves, PdbForm, StepMoves, StepNode},
    views::{End, Group, View},
};
use crate::tiles::{
    ida::{
        path::{MAX_VIEWS, Slack},
        space::BATCH,
    },
    pdb::{AdditivePdb, EntryCache, Partitions, Salt, Slot, Slots, Unpacking},
};

/// The most groups of a view.
pub(super) const MAX_GROUPS: usize = 4;
/// A smaller iteration would not repay the setting up.
const LEAST_NODES: u64 = 300_000;

/// Whether enough placements recur in an iteration of so many nodes. The more groups share the moves, the
/// fewer placements each of them reaches.
pub(super) fn pays(tables: &Partitions, nodes: u64) -> bool {
    match tables.views[0].len() {
        ..MAX_GROUPS if !tables.is_unpacked() => nodes >= tables.strength().max(LEAST_NODES),
        groups => groups <= MAX_GROUPS && nodes >= LEAST_NODES,
    }
}

/// A number for each view's first group, for each one's second, and so on.
type Lanes<const GROUPS: usize> = [[u32; MAX_VIEWS]; GROUPS];

type Node<const GROUPS: usize> = StepNode<Entries<GROUPS>>;

#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub(super) struct Entries<const GROUPS: usize> {
    /// Of the board.
    hash: u64,
    codes: Lanes<GROUPS>,
    entries: Lanes<GROUPS>,
}

/// A tile's part in one view.
#[derive(Clone, Copy, Default)]
struct Member {
    lane: u32,
    salt: Salt,
    /// What each direction adds to the code.
    changes: [u32; 4],
}

/// It follows two views or four, of at most `GROUPS` groups each.
pub(super) struct Unpacked<'a, const GROUPS: usize> {
    slots: Slots<'a>,
    views: usize,
    /// For each tile.
    members: [[Member; MAX_VIEWS]; 32],
    /// For each tile and direction, the bits of the entries that judge its step.
    masks: Box<[[[u32x4; GROUPS]; 4]; 32]>,
    groups: [[Option<&'a Group<'a>>; MAX_VIEWS]; GROUPS],
    /// What a step that raises every distance adds to the slack.
    on_rising: Slack,
    root: Entries<GROUPS>,
    border: Option<Border<'a>>,
}

/// An entry that a child needs.
#[derive(Clone, Copy)]
struct Request<'a> {
    slot: Slot<'a>,
    lane: usize,
}

pub(super) struct UnpackedScratch<'a> {
    /// After each move of each parent.
    slacks: [[Slack; 4]; BATCH],
    /// Of each child.
    requests: [[Request<'a>; MAX_VIEWS]; MOVES],
    /// With the child's number.
    misses: Vec<(usize, Request<'a>, Unpacking<'a>)>,
}

impl<'a, const GROUPS: usize> Unpacked<'a, GROUPS> {
    pub fn one_way(heading: &'a Heading<'a>, cache: &'a EntryCache) -> Self {
        let views = &heading.views;
        Self::new(cache, &heading.from, views.iter().cycle().take(views.len().next_multiple_of(2)))
    }

    /// One end's part of a search from both.
    pub fn within(
        border: Border<'a>,
        ahead: &'a Heading<'a>,
        behind: &'a Heading<'a>,
        cache: &'a EntryCache,
    ) -> Self {
        let views = [ahead, behind].into_iter().flat_map(|heading| heading.views.iter().cycle().take(2));
        let this = Self::new(cache, &ahead.from, views);
        border.enter(this.root.hash);
        Self { border: Some(border), on_rising: Border::ON_RISING, ..this }
    }

    fn new(cache: &'a EntryCache, start: &End, views: impl Iterator<Item = &'a View<'a>>) -> Self {
        let mut this = Self {
            slots: cache.slots(),
            views: 0,
            members: Default::default(),
            masks: bytemuck::zeroed_box(),
            groups: [[None; MAX_VIEWS]; GROUPS],
            on_rising: Slack([-1; MAX_VIEWS]),
            root: Entries { hash: border::hash(start), ..Entries::zeroed() },
            border: None,
        };
        views.for_each(|view| this.follow(view, start));
        this
    }

    fn follow(&mut self, view: &'a View<'a>, start: &End) {
        for (number, group) in view.groups.iter().enumerate() {
            let (table, code, lane) = (group.table, group.code(start), number * MAX_VIEWS + self.views);
            self.root.codes[number][self.views] = code;
            self.root.entries[number][self.views] = table.entry(code);
            self.groups[number][self.views] = Some(group);
            for (place, &tile) in group.tiles.iter().enumerate() {
                let weight = table.weight(place);
                let changes = group.directions.map(|way| weight.wrapping_mul(start.size.stride(way) as u32));
                self.members[tile][self.views] = Member { lane: lane as u32, salt: table.salt, changes };
                for (masks, way) in self.masks[tile].iter_mut().zip(group.directions) {
                    masks[number].as_mut_array()[self.views] = AdditivePdb::bit(place, way as usize);
                }
            }
        }
        self.views += 1;
    }

    /// The slack after each move, and a bit for each move that no view rules out.
    #[inline(always)]
    fn judge(&self, movegen: StepMoves<'_>, parent: &Node<GROUPS>) -> ([Slack; 4], u32) {
        let entries = parent.cursors.entries.map(u32x4::from);
        let falls = |direction: usize| {
            let masks = &self.masks[movegen.tile(parent, direction)][direction];
            let rises = entries
                .iter()
                .zip(masks)
                .fold(u32x4::ZERO, |rises, (&entries, &mask)| rises | entries & mask);
            rises.simd_eq(u32x4::ZERO)
        };
        let narrow = |first, second| i16x8::from_i32x8_saturate(cast([first, second]));
        let falls =
            i8x16::from_i16x16_saturate(cast([narrow(falls(0), falls(1)), narrow(falls(2), falls(3))]));
        let splat = |slack: Slack| cast::<_, i8x16>(i32x4::splat(cast(slack)));
        let slacks = splat(parent.path.slack) + splat(self.on_rising) - falls;
        let holds = (cast::<_, u32x4>(slacks) & u32x4::splat(0x8080_8080)).simd_eq(u32x4::ZERO);
        (cast(slacks), holds.to_bitmask())
    }

    /// Gives the children their new entries: from the cache, or else unpacked.
    #[inline(always)]
    fn answer(&self, scratch: &mut UnpackedScratch<'a>, children: &mut [Node<GROUPS>], views: usize) {
        let UnpackedScratch { requests, misses, .. } = scratch;
        for (number, (child, requests)) in children.iter_mut().zip(requests).enumerate() {
            for &request @ Request { slot, lane } in &requests[..views] {
                if let Some(entry) = slot.get() {
                    child.cursors.entries.as_flattened_mut()[lane % (GROUPS * MAX_VIEWS)] = entry;
                } else {
                    let &Group { table, unpacked, .. } =
                        self.groups.as_flattened()[lane].expect("a tile is in it");
                    misses.push((number, request, Unpacking::new(table, unpacked, slot.code)));
                }
            }
        }
        for (_, _, unpacking) in misses.iter_mut() {
            unpacking.find_cohorts();
        }
        for (_, _, unpacking) in misses.iter_mut() {
            unpacking.follow_edges();
        }
        for (number, Request { slot, lane }, unpacking) in misses.iter() {
            let entry = unpacking.entry();
            slot.set(entry);
            children[*number].cursors.entries.as_flattened_mut()[*lane] = entry;
        }
        misses.clear();
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn expand<'a, const GROUPS: usize, const VIEWS: usize>(
    form: &Unpacked<'a, GROUPS>,
    movegen: StepMoves<'_>,
    parents: &[Node<GROUPS>],
    scratch: &mut UnpackedScratch<'a>,
    children: &mut Vec<Node<GROUPS>>,
) {
    // 1. Keep the moves that leave every view within the bound.
    let mut moves = Moves::of(
        parents,
        4,
        #[inline(always)]
        |place, parent| {
            let holds;
            (scratch.slacks[place % BATCH], holds) = form.judge(movegen, parent);
            holds & movegen.allowed(parent)
        },
    );
    let hash = |number: usize| {
        let (parent, direction) = (&parents[number / 4], number % 4);
        border::hash_after(parent.cursors.hash, movegen.tile(parent, direction), -movegen.offsets[direction])
    };
    if let Some(border) = &form.border {
        moves = border.admit(moves, scratch.slacks.as_flattened(), hash);
    }

    // 2. Make their nodes, and ask for the entries that change.
    let (first, slots, mut requests) = (children.len(), form.slots, scratch.requests.iter_mut());
    moves.for_each(
        #[inline(always)]
        |number| {
            let (parent, direction) = (&parents[number / 4], number % 4);
            let child = movegen.push(parent, direction, scratch.slacks[number / 4][direction], children);
            child.hash = hash(number);
            let members = &form.members[movegen.tile(parent, direction)][..VIEWS];
            for (request, member) in requests.next().expect("room for every move").iter_mut().zip(members) {
                let lane = member.lane as usize % (GROUPS * MAX_VIEWS);
                let code = parent.cursors.codes.as_flattened()[lane].wrapping_add(member.changes[direction]);
                child.codes.as_flattened_mut()[lane] = code;
                *request = Request { slot: slots.of(member.salt, code), lane };
            }
        },
    );
    form.answer(scratch, &mut children[first..], VIEWS);
}

impl<'a, const GROUPS: usize> PdbForm for Unpacked<'a, GROUPS> {
    type Cursors = Entries<GROUPS>;
    type Scratch = Box<UnpackedScratch<'a>>;

    fn root(&self) -> Self::Cursors {
        self.root
    }

    fn scratch(&self) -> Self::Scratch {
        let requests = [[Request { slot: self.slots.of(Salt::default(), 0), lane: 0 }; MAX_VIEWS]; MOVES];
        Box::new(UnpackedScratch { slacks: Zeroable::zeroed(), requests, misses: Vec::new() })
    }

    fn node_cost(&self) -> u64 {
        20 + 10 * self.views as u64
    }

    fn border(&self) -> Option<&Border<'_>> {
        self.border.as_ref()
    }

    fn expand(
        &self,
        movegen: &StepMoves<'_>,
        parents: &[Node<GROUPS>],
        scratch: &mut Self::Scratch,
        children: &mut Vec<Node<GROUPS>>,
    ) {
        let expand = if self.views == 2 { expand::<GROUPS, 2> } else { expand::<GROUPS, 4> };
        expand(self, *movegen, parents, scratch, children);
    }
}
