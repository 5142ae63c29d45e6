//! Chooses the few views that prune one board's search best.
//!
//! Each view costs every node a table read, and which tiles get in each other's way differs from board to
//! board. So before a long iteration, a weighted sample of its tree is walked with all views at once.

use crate::{
    grid::Direction,
    tiles::{
        Scramble,
        pdb::{Automaton, Placement, TileGroup},
    },
};

/// The walk ends at a depth that adds less than this share to the tree.
const NEGLIGIBLE: f64 = 0.005;
/// How often each chosen view may be exchanged.
const ROUNDS: usize = 3;

#[derive(Clone)]
struct SampleNode {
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

impl SampleNode {
    fn distance(&self, groups: &[usize]) -> usize {
        groups.iter().map(|&group| usize::from(self.placements[group].distance)).sum()
    }

    /// The more views let a node through, the likelier that the best ones do.
    fn importance(&self) -> f64 {
        self.nodes * self.votes.pow(3) as f64
    }
}

/// Nodes, and a bit for each view that lets them through.
struct Sample {
    nodes: f64,
    admitted: u64,
}

pub(super) struct ViewSampler<'a> {
    start: &'a Scramble,
    automaton: &'a Automaton,
    groups: &'a [TileGroup],
    /// The groups of each view.
    views: Vec<Vec<usize>>,
    /// For each tile, its groups and its number in them.
    lookups: [Vec<(usize, usize)>; 32],
    root: SampleNode,
}

impl<'a> ViewSampler<'a> {
    pub fn new(start: &'a Scramble, automaton: &'a Automaton, groups: &'a [TileGroup]) -> Self {
        let mut views = vec![Vec::new(); TileGroup::count_views(groups)];
        for (number, group) in groups.iter().enumerate() {
            group.views.iter().for_each(|&view| views[view].push(number));
        }
        let places = start.places();
        let root = SampleNode {
            tiles: start.home_bytes(),
            blank: start.blank,
            state: automaton.start(start.blank),
            placements: groups.iter().map(|group| group.place(&places, start.blank).1).collect(),
            nodes: 1.0,
            votes: views.len(),
        };
        Self { start, automaton, groups, views, lookups: TileGroup::by_tile(groups), root }
    }

    /// Improves on `chosen` for the iteration of this length, by exchanging one view at a time. About
    /// `sample_size` nodes go on from each depth.
    pub fn choose(&self, chosen: &mut [usize], length: usize, sample_size: usize) {
        let samples = self.sample(length, sample_size, chosen.len());
        for slot in (0..chosen.len()).cycle().take(ROUNDS * chosen.len()) {
            let kept: u64 = chosen.iter().filter(|&&view| view != chosen[slot]).map(|view| 1 << view).sum();
            let mut nodes = vec![0.0; self.views.len()];
            for sample in samples.iter().filter(|sample| sample.admitted & kept == kept) {
                for (view, nodes) in nodes.iter_mut().enumerate() {
                    *nodes += sample.nodes * (sample.admitted >> view & 1) as f64;
                }
            }
            let others = (0..nodes.len()).filter(|view| kept >> view & 1 == 0);
            chosen[slot] =
                others.fold(chosen[slot], |best, view| if nodes[view] < nodes[best] { view } else { best });
        }
    }

    /// A sample of the nodes that at least `quorum` views let through. A view that rules out a node also
    /// rules out all below it, so a node's own distances tell which searches would reach it.
    fn sample(&self, length: usize, sample_size: usize, quorum: usize) -> Vec<Sample> {
        let (mut layer, mut samples, mut total) = (vec![self.root.clone()], Vec::new(), 0.0);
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
                    samples.push(Sample { nodes: child.nodes, admitted });
                    next.push(SampleNode { votes, ..child });
                }
            }
            let added: f64 = next.iter().map(SampleNode::importance).sum();
            total += added;
            if added <= NEGLIGIBLE * total {
                break;
            }
            if next.len() > sample_size {
                thin_out(&mut next, added / sample_size as f64);
            }
            layer = next;
        }
        samples
    }

    fn step(&self, parent: &SampleNode, direction: Direction) -> Option<SampleNode> {
        let state = self.automaton.next[parent.state as usize + direction as usize];
        if state == Automaton::PRUNED {
            return None;
        }
        let blank = parent.blank.wrapping_add_signed(self.start.size.stride(direction.opposite()));
        let mut child = SampleNode { blank, state, ..parent.clone() };
        child.tiles.swap(parent.blank, blank);
        let lookups = &self.lookups[usize::from(parent.tiles[blank])];
        // Two loops, so that the reads overlap.
        for &(number, tile) in lookups {
            let (group, placement) = (&self.groups[number], &mut child.placements[number]);
            *placement = group.pattern.step(*placement, tile, group.symmetry.direction(direction) as usize);
            group.pattern.prepare(*placement);
        }
        for &(number, _) in lookups {
            let placement = &mut child.placements[number];
            placement.settle(self.groups[number].pattern.bit(*placement));
        }
        Some(child)
    }
}

/// Keeps a node for every `spacing` of importance. Those that stay stand for the others, too.
fn thin_out(layer: &mut Vec<SampleNode>, spacing: f64) {
    let mut due = 0.5;
    layer.retain_mut(|node| {
        let chance = (node.importance() / spacing).min(1.0);
        node.nodes /= chance;
        due += chance;
        let is_kept = due >= 1.0;
        due -= f64::from(is_kept);
        is_kept
    });
}
