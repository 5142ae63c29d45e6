//! Chooses the few views that prune one board's search best.
//!
//! Each view costs every node a table read, and which tiles get in each other's way differs from board to
//! board. So before a long iteration, a weighted sample of its tree is walked with all views at once.

use itertools::Itertools;

use super::views::{End, Group};
use crate::{
    grid::{Direction, Size},
    search::{Budget, Stop},
    tiles::{
        ida::estimate::{Weighted, thin_out},
        pdb::{Automaton, Lookup, Placement, TileSteps},
    },
};

/// The walk ends at a depth that adds less than this share to the tree.
const NEGLIGIBLE: f64 = 0.005;
/// How often each chosen view may be exchanged.
const ROUNDS: usize = 3;

#[derive(Clone)]
struct SampleNode {
    /// The tile on each cell.
    tiles: [u8; 32],
    blank: usize,
    /// The automaton's.
    state: u32,
    /// One for each group.
    placements: Vec<Placement>,
    /// A bit for each view that lets it through.
    admitted: u64,
}

impl SampleNode {
    fn distance(&self, groups: &[usize]) -> usize {
        groups.iter().map(|&group| self.placements[group].distance()).sum()
    }

    /// The more views let a node through, the likelier that the best ones do.
    fn value(&self) -> f64 {
        self.admitted.count_ones().pow(3).into()
    }
}

/// For each node of a sample, a bit for each view that lets it through.
struct Sample(Vec<Weighted<u64>>);

impl Sample {
    fn admitted_by(&self, views: impl Iterator<Item = usize>) -> impl Iterator<Item = &Weighted<u64>> {
        let all: u64 = views.map(|view| 1 << view).sum();
        self.0.iter().filter(move |item| item.node & all == all)
    }
}

pub(super) struct ViewSampler<'a> {
    size: Size,
    automaton: &'a Automaton,
    /// The groups of each view.
    views: &'a [Vec<usize>],
    /// For each tile, its groups and its way through their tables.
    members: [Vec<(usize, TileSteps<'a>)>; 32],
    root: SampleNode,
}

impl<'a> ViewSampler<'a> {
    pub fn new(
        start: &End,
        automaton: &'a Automaton,
        groups: impl Iterator<Item = Group<'a>>,
        views: &'a [Vec<usize>],
    ) -> Self {
        let (mut members, mut placements) = (<[Vec<_>; 32]>::default(), Vec::new());
        for (number, group) in groups.enumerate() {
            group.members().for_each(|(tile, steps)| members[tile].push((number, steps)));
            placements.push(group.place(start));
        }
        let End { size, tiles, blank } = *start;
        let root = SampleNode { tiles, blank, state: automaton.start(blank), placements, admitted: 0 };
        Self { size, automaton, views, members, root }
    }

    /// Improves on `chosen` for the iteration of this length, by exchanging one view at a time, and puts the
    /// best two first. About `sample_size` nodes go on from each depth.
    pub fn choose(
        &self,
        chosen: &mut [usize],
        length: usize,
        sample_size: usize,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let sample = self.sample(length, sample_size, budget)?;
        for slot in (0..chosen.len()).cycle().take(ROUNDS * chosen.len()) {
            budget.check()?;
            let mut nodes = vec![0.0; self.views.len()];
            for item in sample.admitted_by(chosen.iter().copied().filter(|&view| view != chosen[slot])) {
                for (view, nodes) in nodes.iter_mut().enumerate() {
                    *nodes += item.weight * (item.node >> view & 1) as f64;
                }
            }
            let others = (0..nodes.len()).filter(|view| !chosen.contains(view));
            chosen[slot] =
                others.fold(chosen[slot], |best, view| if nodes[view] < nodes[best] { view } else { best });
        }
        let nodes = |slots: &[usize; 2]| {
            sample.admitted_by(slots.iter().map(|&slot| chosen[slot])).map(|item| item.weight).sum::<f64>()
                as u64
        };
        if let Some([first, second]) = (0..chosen.len()).array_combinations().min_by_key(nodes) {
            chosen.swap(0, first);
            chosen.swap(1, second);
        }
        Ok(())
    }

    /// A sample of the nodes that at least two views let through. A view that rules out a node also
    /// rules out all below it, so a node's own distances tell which searches would reach it.
    fn sample(&self, length: usize, sample_size: usize, budget: &Budget) -> Result<Sample, Stop> {
        let mut layer = vec![Weighted { node: self.root.clone(), weight: 1.0 }];
        let (mut sample, mut total) = (Sample(Vec::new()), 0.0);
        for moves_left in (0..length).rev() {
            budget.check()?;
            let child = |(parent, way): (&Weighted<_>, _)| {
                let node = self
                    .step(&parent.node, way, moves_left)
                    .filter(|node| node.admitted.count_ones() >= 2)?;
                Some(Weighted { node, weight: parent.weight })
            };
            layer = layer.iter().cartesian_product(Direction::ALL).filter_map(child).collect();
            sample
                .0
                .extend(layer.iter().map(|item| Weighted { node: item.node.admitted, weight: item.weight }));
            let added: f64 = layer.iter().map(|item| item.weight * item.node.value()).sum();
            total += added;
            if added <= NEGLIGIBLE * total {
                break;
            }
            thin_out(&mut layer, sample_size, SampleNode::value);
        }
        Ok(sample)
    }

    fn step(&self, parent: &SampleNode, direction: Direction, moves_left: usize) -> Option<SampleNode> {
        let state = self.automaton.next[parent.state as usize + direction as usize];
        if state == Automaton::PRUNED {
            return None;
        }
        let blank = parent.blank.wrapping_add_signed(self.size.stride(direction.opposite()));
        let mut child = SampleNode { blank, state, ..parent.clone() };
        child.tiles.swap(parent.blank, blank);
        let members = &self.members[usize::from(parent.tiles[blank])];
        // A loop for each stage, so that the reads overlap.
        let step = |(group, steps): &(usize, TileSteps<'a>)| {
            steps.step(parent.placements[*group], direction as usize)
        };
        let mut lookups = Vec::from_iter(members.iter().map(step));
        lookups.iter_mut().for_each(Lookup::locate);
        for (mut lookup, (group, steps)) in lookups.into_iter().zip(members) {
            lookup.settle();
            steps.prepare(lookup.placement);
            child.placements[*group] = lookup.placement;
        }
        let admits =
            |(view, groups): (usize, &Vec<usize>)| u64::from(child.distance(groups) <= moves_left) << view;
        Some(SampleNode { admitted: self.views.iter().enumerate().map(admits).sum(), ..child })
    }
}
