//! Lists a position's children, and ranks them by the heuristic, the networks and the potential.

use bytemuck::Zeroable;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{
    Problem,
    coefficients::Coefficients,
    convolution::Convolution,
    dense::Dense,
    heuristic::{BeamHeuristic, tile_on},
    links::Link,
    networks::Networks,
    potential::Potential,
    select::BeamNode,
    slots::Position,
};
use crate::{grid::Size, settings::Metric, tiles::Scramble};

pub(super) struct Scorer {
    pub heuristic: BeamHeuristic,
    pub networks: Networks,
    pub potential: Potential,
    /// For each tile and for each cell. A position's hash adds up their products.
    keys: Vec<[u32; 2]>,
    is_sliding: bool,
    /// Where the blank must end, unless the goal leaves it free.
    blank_home: Option<usize>,
}

/// The children of the latest layer.
pub(super) struct Successors {
    pub children: Vec<BeamNode>,
    pub best: BeamNode,
    /// The move that solves the board, once there is one.
    pub finish: Option<Link>,
}

impl Successors {
    pub fn with_capacity(children: usize) -> Self {
        let best = BeamNode { rank: f32::INFINITY, ..BeamNode::zeroed() };
        Self { children: Vec::with_capacity(children), best, finish: None }
    }

    pub fn clear(&mut self) {
        self.children.clear();
        self.best.rank = f32::INFINITY;
    }
}

impl Scorer {
    /// No less than a scorer's tables take, even while they are built.
    pub fn bytes(size: Size) -> usize {
        Convolution::KERNEL_BYTES + Dense::most_bytes(size) + 384 * size.area()
    }

    pub fn new(problem: &Problem<'_>, coefficients: Coefficients, networks: Networks) -> Self {
        let (heuristic, blank_home) =
            (BeamHeuristic::new(problem, coefficients), problem.scramble.blank_home());
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        // Free tiles share a key, so that positions which differ only in them count as one.
        let key = |home| [if problem.is_free(home) { 1 } else { rng.random::<u32>() | 1 }, rng.random()];
        Self {
            potential: Potential::new(&heuristic, blank_home),
            heuristic,
            networks,
            keys: (0..problem.scramble.size.area()).map(key).collect(),
            is_sliding: problem.metric == Metric::Slide,
            blank_home: (!problem.is_free(blank_home)).then_some(blank_home),
        }
    }

    /// Writes down the start, and returns its node.
    pub fn start(&mut self, scramble: &Scramble, position: &mut Position<'_>) -> BeamNode {
        let distance = self.heuristic.write(&scramble.homes, position.board);
        if let Some(convolution) = &self.networks.convolution {
            convolution.tokenizer.write(scramble, position.tokens);
        }
        if let (Some(dense), Some(sums)) = (&self.networks.dense, &mut position.sums) {
            **sums = dense.start;
        }
        self.potential.follow(&self.heuristic, position.board, distance, 1);
        BeamNode { blank: scramble.blank as u16, distance, ..BeamNode::zeroed() }
    }

    /// Slides a tile in this direction into the blank, and returns the cell that it left.
    #[inline(always)]
    pub fn slide(&self, position: &mut Position<'_>, blank: usize, way: usize) -> usize {
        let from = self.heuristic.slide(position.board, blank, way);
        let tile = tile_on(position.board, blank);
        if let Some(convolution) = &self.networks.convolution {
            convolution.tokenizer.edit(tile, from, blank).apply(position.tokens);
        }
        if let (Some(dense), Some(sums)) = (&self.networks.dense, &mut position.sums) {
            **sums = dense.after(sums, tile, from, blank);
        }
        from
    }

    /// Adds the children of the node in this slot, and leaves its position as it was.
    #[inline(always)]
    pub fn expand(
        &self,
        slot: usize,
        node: &BeamNode,
        position: &mut Position<'_>,
        successors: &mut Successors,
    ) {
        // No step undoes the last one, and no slide keeps to the last one's axis.
        let banned = match node.link {
            Link::NONE => 0,
            last if self.is_sliding => 3 << (last.way() & 2),
            last => 1 << (last.way() ^ 1),
        };
        let mut ways = self.heuristic.cells[usize::from(node.blank)].ways & !banned;
        while ways != 0 {
            let way = ways.trailing_zeros() as usize & 3;
            ways &= ways - 1;
            let (mut child, mut blank, mut count) = (*node, usize::from(node.blank), 1);
            loop {
                child = self.child(&child, Link::new(slot, way, count), node.blank, position);
                self.push(child, successors);
                if !self.is_sliding || self.heuristic.cells[usize::from(child.blank)].ways & 1 << way == 0 {
                    break;
                }
                (blank, count) = (self.slide(position, blank, way), count + 1);
            }
            for _ in 1..count {
                blank = self.slide(position, blank, way ^ 1);
            }
        }
    }

    /// The position after one more tile has gone the link's way.
    #[inline(always)]
    fn child(&self, node: &BeamNode, link: Link, origin: u16, position: &mut Position<'_>) -> BeamNode {
        let (to, way) = (usize::from(node.blank), link.way());
        let from = usize::from(self.heuristic.cells[to].sources[way]);
        let tile = tile_on(position.board, from);
        let (change, nearer) = self.heuristic.change(position.board, tile, &self.heuristic.cells[from], way);
        let shift = self.keys[to][1].wrapping_sub(self.keys[from][1]);
        let hash = node.hash.wrapping_add(self.keys[tile][0].wrapping_mul(shift));
        let mut score = node.score + change;
        if let Some(convolution) = &self.networks.convolution {
            score += convolution.change(position.tokens, convolution.tokenizer.edit(tile, from, to));
        }
        let mut rank = score + self.potential.heights[from];
        if let (Some(dense), Some(sums)) = (&self.networks.dense, &position.sums) {
            rank += dense.after(sums, tile, from, to).rectified().output();
        }
        BeamNode { rank, score, hash, distance: node.distance + nearer, link, origin, blank: from as u16 }
    }

    #[inline(always)]
    fn push(&self, child: BeamNode, successors: &mut Successors) {
        if child.distance == 0 && self.blank_home.is_none_or(|home| home == usize::from(child.blank)) {
            successors.finish = Some(child.link);
        }
        if child.rank < successors.best.rank {
            successors.best = child;
        }
        successors.children.push(child);
    }
}
