//! Beam search, one move a layer.
//!
//! Each position lives in a slot. Its first child to be picked takes the slot over, so only further
//! children are copied, and a layer reads the slots once, in order.

use bytemuck::Zeroable;
use multiversion::multiversion;

use super::{
    Problem,
    links::{BackPointers, Link},
    scorer::{Scorer, Successors},
    select::{BeamNode, Selector},
    slots::Slots,
};
use crate::{
    search::{Memory, Reservation, Stop},
    settings::Metric,
};

pub(super) struct Beam {
    scorer: Scorer,
    /// The position in each slot, or none where its link is `Link::NONE`.
    nodes: Vec<BeamNode>,
    slots: Slots,
    successors: Successors,
    selector: Selector,
    back_pointers: BackPointers,
    /// The picked children that need a slot of their own.
    siblings: Vec<u32>,
    _vectors: Reservation,
}

impl Beam {
    /// What each unit of capacity takes, without the back pointers.
    pub fn bytes_per_slot(problem: &Problem<'_>) -> usize {
        Slots::most_bytes(problem.scramble.size) + Selector::BYTES_PER_SLOT + vector_bytes(problem)
    }

    pub fn new(
        problem: &Problem<'_>,
        scorer: Scorer,
        capacity: usize,
        memory: &Memory,
    ) -> Result<Self, Stop> {
        // The start has no last move to rule out some of its children.
        let children = capacity.max(2) * most_children(problem);
        let mut beam = Self {
            _vectors: memory.reserve(capacity.max(2) * vector_bytes(problem))?,
            nodes: Vec::with_capacity(capacity),
            slots: Slots::new(problem.scramble.size, &scorer.networks, capacity, memory)?,
            scorer,
            successors: Successors::with_capacity(children),
            selector: Selector::new(capacity, children, memory)?,
            back_pointers: BackPointers::new(memory)?,
            siblings: Vec::with_capacity(capacity),
        };
        let mut position = beam.slots.get(0);
        let root = beam.scorer.start(problem.scramble, &mut position);
        beam.scorer.expand(0, &root, &mut position, &mut beam.successors);
        Ok(beam)
    }

    /// Advances the beam until it solves the board, gets stuck, runs out of memory, or `width` says `None`.
    /// `width` is told the size of the latest layer. Returns the best path, and whether that solves the board.
    pub fn run(&mut self, mut width: impl FnMut(&Beam, usize) -> Option<usize>) -> (Vec<Link>, bool) {
        let size = self.scorer.heuristic.size;
        // Time for the blank to cross the board many times without a gain.
        let patience = 100 + 20 * (size.rows + size.columns);
        let mut layer = 1;
        loop {
            if let Some(last) = self.successors.finish {
                return (self.back_pointers.path(last), true);
            }
            let width = width(self, layer).filter(|_| self.stall() <= patience);
            let Some(next) = width.and_then(|width| self.advance(width)) else {
                let mut path = self.back_pointers.path(self.successors.best.link);
                path.truncate(path.len().saturating_sub(self.stall()));
                return (path, false);
            };
            layer = next;
        }
    }

    /// The layers since the best position last came nearer to the goal than ever.
    pub fn stall(&self) -> usize {
        self.scorer.potential.stall
    }

    /// The Manhattan distance of the latest layer's best child.
    pub fn distance(&self) -> i32 {
        self.successors.best.distance
    }

    /// The latest layer, by slot.
    #[cfg(feature = "train")]
    pub fn nodes(&self) -> &[BeamNode] {
        &self.nodes
    }

    /// Makes a new layer of about `width` children, and returns its size. `None` is the end of the beam.
    fn advance(&mut self, width: usize) -> Option<usize> {
        let best = self.successors.best;
        let best_board = self.slots.get(best.link.parent()).board;
        self.scorer.potential.follow(&self.scorer.heuristic, best_board, best.distance, width);

        // 1. Pick the children. The last of each parent takes its slot.
        let children = &self.successors.children;
        let picked = self.selector.pick(children, width);
        let size = Some(picked.len()).filter(|&size| size > 0)?;
        self.nodes.iter_mut().for_each(|node| node.link = Link::NONE);
        self.nodes.resize(self.nodes.len().max(size), BeamNode::zeroed());
        self.siblings.resize(size, 0);
        let mut siblings = 0;
        for &index in picked.iter().rev() {
            let child = children[index as usize];
            let owner = &mut self.nodes[child.link.parent()];
            if owner.link == Link::NONE {
                *owner = child;
            } else {
                self.siblings[siblings] = index;
                siblings += 1;
            }
        }

        // 2. The others get copies of their parents, in the slots that fell empty.
        let mut slot = 0;
        for &index in self.siblings[..siblings].iter().rev() {
            while self.nodes[slot].link != Link::NONE {
                slot += 1;
            }
            self.nodes[slot] = children[index as usize];
            self.slots.copy(self.nodes[slot].link.parent(), slot);
        }
        while self.nodes.pop_if(|node| node.link == Link::NONE).is_some() {}
        self.back_pointers.push(self.nodes.iter().map(|node| node.link)).ok()?;

        // 3. Make each one's move, and list its children.
        move_and_expand(self, best.score);
        Some(size)
    }
}

fn most_children(problem: &Problem<'_>) -> usize {
    let size = problem.scramble.size;
    if problem.metric == Metric::Slide { size.rows.max(size.columns) } else { 3 }
}

/// What each unit of capacity takes in the beam's vectors.
fn vector_bytes(problem: &Problem<'_>) -> usize {
    (most_children(problem) + 1) * (size_of::<BeamNode>() + 2 * size_of::<u32>())
}

/// Scores are kept relative to `baseline`, so that floats stay precise.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn move_and_expand(beam: &mut Beam, baseline: f32) {
    let Beam { scorer, nodes, slots, successors, .. } = beam;
    successors.clear();
    for (slot, node) in nodes.iter_mut().enumerate().filter(|(_, node)| node.link != Link::NONE) {
        let (mut position, mut blank) = (slots.get(slot), usize::from(node.origin));
        for _ in 0..node.link.count() {
            blank = scorer.slide(&mut position, blank, node.link.way());
        }
        node.score -= baseline;
        scorer.expand(slot, node, &mut position, successors);
    }
}
