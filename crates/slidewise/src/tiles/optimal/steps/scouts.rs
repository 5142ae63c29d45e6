//! Chooses the few views that prune one board's search best.
//!
//! Each view costs every node a table read, and which tiles get in each other's way differs from board to
//! board. So before a long pass, scouts walk a weighted sample of its tree with all views at once.

use crate::{
    grid::Direction,
    tiles::{
        Scramble,
        tables::{Automaton, Group, Placement},
    },
};

/// The walk ends at a depth that adds less than this share to the tree.
const NEGLIGIBLE: f64 = 0.005;
/// How often each chosen view may be exchanged.
const ROUNDS: usize = 3;

#[derive(Clone)]
struct Scout {
    /// The home of the tile on each cell.
    tiles: [u8; 32],
    blank: usize,
    /// The automaton's.
    state: u32,
    /// One for each group.
    placements: Vec<Placement>,
    /// How many it stands for.
    nodes: f64,
    /// The number of views that let it through.
    votes: usize,
}

impl Scout {
    fn distance(&self, groups: &[usize]) -> usize {
        groups.iter().map(|&group| usize::from(self.placements[group].distance)).sum()
    }

    /// The more views let a node through, the likelier that the best ones do.
    fn importance(&self) -> f64 {
        self.nodes * self.votes.pow(3) as f64
    }
}

/// Nodes, and a bit for each view that lets them through.
struct Sighting {
    nodes: f64,
    admitted: u64,
}

pub(super) struct Scouts<'a> {
    start: &'a Scramble,
    automaton: &'a Automaton,
    groups: &'a [Group],
    /// The groups of each view.
    views: Vec<Vec<usize>>,
    /// For each tile, its groups and its number in them.
    members: [Vec<(usize, usize)>; 32],
    root: Scout,
}

impl<'a> Scouts<'a> {
    pub fn new(start: &'a Scramble, automaton: &'a Automaton, groups: &'a [Group]) -> Self {
        let mut views = vec![Vec::new(); Group::count_views(groups)];
        for (number, group) in groups.iter().enumerate() {
            group.views.iter().for_each(|&view| views[view].push(number));
        }
        let places = start.places();
        let root = Scout {
            tiles: start.home_bytes(),
            blank: start.blank,
            state: automaton.start(start.blank),
            placements: groups.iter().map(|group| group.place(&places, start.blank).1).collect(),
            nodes: 1.0,
            votes: views.len(),
        };
        Self { start, automaton, groups, views, members: Group::by_tile(groups), root }
    }

    /// Improves on `chosen` for the pass of this length, by exchanging one view at a time. About `crowd`
    /// scouts go on from each depth.
    pub fn choose(&self, chosen: &mut [usize], length: usize, crowd: usize) {
        let sightings = self.survey(length, crowd, chosen.len());
        for slot in (0..chosen.len()).cycle().take(ROUNDS * chosen.len()) {
            let kept: u64 = chosen.iter().filter(|&&view| view != chosen[slot]).map(|view| 1 << view).sum();
            let mut nodes = vec![0.0; self.views.len()];
            for sighting in sightings.iter().filter(|sighting| sighting.admitted & kept == kept) {
                for (view, nodes) in nodes.iter_mut().enumerate() {
                    *nodes += sighting.nodes * (sighting.admitted >> view & 1) as f64;
                }
            }
            let others = (0..nodes.len()).filter(|view| kept >> view & 1 == 0);
            chosen[slot] =
                others.fold(chosen[slot], |best, view| if nodes[view] < nodes[best] { view } else { best });
        }
    }

    /// A sample of the nodes that at least `quorum` views let through. A view that rules out a node also
    /// rules out all below it, so a node's own distances tell which searches would reach it.
    fn survey(&self, length: usize, crowd: usize, quorum: usize) -> Vec<Sighting> {
        let (mut layer, mut sightings, mut total) = (vec![self.root.clone()], Vec::new(), 0.0);
        for moves_left in (0..length).rev() {
            let mut next = Vec::new();
            for (parent, direction) in layer.iter().flat_map(|parent| Direction::ALL.map(|way| (parent, way)))
            {
                let Some(child) = self.step(parent, direction) else { continue };
                let admits = |(view, groups): (usize, &Vec<usize>)| {
                    u64::from(child.distance(groups) <= moves_left) << view
                };
                let admitted: u64 = self.views.iter().enumerate().map(admits).sum();
                let votes = admitted.count_ones() as usize;
                if votes >= quorum {
                    sightings.push(Sighting { nodes: child.nodes, admitted });
                    next.push(Scout { votes, ..child });
                }
            }
            let added: f64 = next.iter().map(Scout::importance).sum();
            total += added;
            if added <= NEGLIGIBLE * total {
                break;
            }
            if next.len() > crowd {
                thin_out(&mut next, added / crowd as f64);
            }
            layer = next;
        }
        sightings
    }

    fn step(&self, parent: &Scout, direction: Direction) -> Option<Scout> {
        let state = self.automaton.next[parent.state as usize + direction as usize];
        if state == Automaton::PRUNED {
            return None;
        }
        let blank = parent.blank.wrapping_add_signed(self.start.size.stride(direction.opposite()));
        let mut child = Scout { blank, state, ..parent.clone() };
        child.tiles.swap(parent.blank, blank);
        let members = &self.members[usize::from(parent.tiles[blank])];
        // Two loops, so that the reads overlap.
        for &(number, tile) in members {
            let (group, placement) = (&self.groups[number], &mut child.placements[number]);
            *placement = group.pattern.step(*placement, tile, group.symmetry.direction(direction) as usize);
            group.pattern.prepare(*placement);
        }
        for &(number, _) in members {
            let placement = &mut child.placements[number];
            placement.settle(self.groups[number].pattern.bit(*placement));
        }
        Some(child)
    }
}

/// Keeps a scout for every `spacing` of importance. Those that stay stand for the others, too.
fn thin_out(scouts: &mut Vec<Scout>, spacing: f64) {
    let mut due = 0.5;
    scouts.retain_mut(|scout| {
        let chance = (scout.importance() / spacing).min(1.0);
        scout.nodes /= chance;
        due += chance;
        let is_kept = due >= 1.0;
        due -= f64::from(is_kept);
        is_kept
    });
}
