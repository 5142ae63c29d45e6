//! Beam search, one move a layer.
//!
//! Each position lives in a slot. Its first child to be picked takes the slot over, so only further
//! children are copied, and a layer reads the slots once, in order.

use bytemuck::Zeroable;
use multiversion::multiversion;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{
    Problem,
    heuristic::{BeamHeuristic, tile_on},
    links::{BackPointers, Link},
    network::{Network, Sums},
    potential::Potential,
    select::{BeamNode, Selector},
};
use crate::{
    search::{Memory, Pages, Reservation, Stop},
    settings::Metric,
};

pub(super) struct Beam<'a> {
    scorer: Scorer<'a>,
    /// The position in each slot, or none where its link is `Link::NONE`.
    nodes: Vec<BeamNode>,
    boards: Pages<i16>,
    /// Empty without a network.
    sums: Pages<Sums>,
    capacity: usize,
    successors: Successors,
    selector: Selector,
    back_pointers: BackPointers,
    /// The picked children that need a slot of their own.
    siblings: Vec<u32>,
    _vectors: Reservation,
}

/// The children of the latest layer.
#[derive(Default)]
struct Successors {
    children: Vec<BeamNode>,
    /// The move that solves the board, once there is one.
    finish: Option<Link>,
}

struct Scorer<'a> {
    heuristic: &'a BeamHeuristic,
    network: Option<&'a Network>,
    potential: Potential,
    /// For each tile and for each cell. A position's hash adds up their products.
    keys: Vec<[u32; 2]>,
    is_sliding: bool,
    /// Where the blank must end, unless the goal leaves it free.
    blank_home: Option<usize>,
}

impl<'a> Beam<'a> {
    /// What each unit of capacity takes, without the back pointers.
    pub fn bytes_per_slot(problem: &Problem<'_>) -> usize {
        let board = BeamHeuristic::entries(problem.scramble.size) * size_of::<i16>();
        board + size_of::<Sums>() + Selector::BYTES_PER_SLOT + vector_bytes(problem)
    }

    pub fn new(
        problem: &Problem<'_>,
        (heuristic, network): (&'a BeamHeuristic, Option<&'a Network>),
        capacity: usize,
        memory: &Memory,
    ) -> Result<Self, Stop> {
        let (scramble, blank_home) = (problem.scramble, problem.scramble.blank_home());
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        // Free tiles share a key, so that positions which differ only in them count as one.
        let key = |home| [if problem.is_free(home) { 1 } else { rng.random::<u32>() | 1 }, rng.random()];
        let scorer = Scorer {
            heuristic,
            network,
            potential: Potential::new(heuristic, blank_home),
            keys: (0..scramble.size.area()).map(key).collect(),
            is_sliding: problem.metric == Metric::Slide,
            blank_home: (!problem.is_free(blank_home)).then_some(blank_home),
        };
        let mut beam = Self {
            scorer,
            nodes: Vec::new(),
            boards: Pages::zeroed(capacity * BeamHeuristic::entries(scramble.size), memory)?,
            sums: Pages::zeroed(network.map_or(0, |_| capacity), memory)?,
            capacity,
            successors: Successors::default(),
            selector: Selector::new(capacity, memory)?,
            back_pointers: BackPointers::new(memory)?,
            siblings: Vec::new(),
            _vectors: memory.reserve(capacity * vector_bytes(problem))?,
        };
        beam.add_root(problem);
        Ok(beam)
    }

    fn add_root(&mut self, problem: &Problem<'_>) {
        let (scramble, heuristic) = (problem.scramble, self.scorer.heuristic);
        let board = &mut self.boards[..];
        let distance = heuristic.write(&scramble.homes, board);
        let root = BeamNode { blank: scramble.blank as u16, distance, ..BeamNode::zeroed() };
        if let Some(network) = self.scorer.network {
            self.sums[0] = network.start;
        }
        self.scorer.potential.follow(heuristic, board, distance, 1);
        self.scorer.expand(0, &root, board, self.sums.first(), &mut self.successors);
    }

    /// Advances the beam until it solves the board, gets stuck, or `width` says `None`. `width` is told the best
    /// child and the size of the layer before. Returns the best path, and whether that solves the board.
    pub fn run(
        &mut self,
        mut width: impl FnMut(&Beam<'_>, &BeamNode, usize) -> Option<usize>,
    ) -> Result<(Vec<Link>, bool), Stop> {
        let size = self.scorer.heuristic.size;
        // Time for the blank to cross the board many times without a gain.
        let patience = 100 + 20 * (size.rows + size.columns);
        let mut layer = 1;
        loop {
            if let Some(last) = self.successors.finish {
                return Ok((self.back_pointers.path(last), true));
            }
            let best_child = self.best_child().expect("every position has a move");
            let width = width(self, &best_child, layer).filter(|_| self.stall() <= patience);
            layer = width.map_or(Ok(0), |width| self.advance(&best_child, width))?;
            if layer == 0 {
                let mut path = self.back_pointers.path(best_child.link);
                path.truncate(path.len().saturating_sub(self.stall()));
                return Ok((path, false));
            }
        }
    }

    /// The layers since the best position last came nearer to the goal than ever.
    pub fn stall(&self) -> usize {
        self.scorer.potential.stall
    }

    /// The best child of the latest layer.
    pub fn best_child(&self) -> Option<BeamNode> {
        let children = self.successors.children.iter();
        children.reduce(|best, child| if child.rank < best.rank { child } else { best }).copied()
    }

    /// Makes a new layer of at most `width` children, and returns its size. At 0 the beam stays as it was.
    fn advance(&mut self, best_child: &BeamNode, width: usize) -> Result<usize, Stop> {
        let entries = BeamHeuristic::entries(self.scorer.heuristic.size);
        let best_board = &self.boards[best_child.link.parent() * entries..];
        self.scorer.potential.follow(self.scorer.heuristic, best_board, best_child.distance, width);

        // 1. Pick the children. The last of each parent takes its slot.
        let children = &mut self.successors.children;
        let picked = self.selector.pick(children, width.min(self.capacity));
        let size = picked.len();
        if size == 0 {
            return Ok(0);
        }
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
            let parent = self.nodes[slot].link.parent();
            self.boards.copy_within(parent * entries..(parent + 1) * entries, slot * entries);
            if !self.sums.is_empty() {
                self.sums[slot] = self.sums[parent];
            }
        }
        while self.nodes.pop_if(|node| node.link == Link::NONE).is_some() {}
        self.back_pointers.push(self.nodes.iter().map(|node| node.link))?;

        // 3. Make each one's move, and list its children.
        move_and_expand(self, best_child.score);
        Ok(size)
    }

    /// Each slot's tiles and its rank without the network, or `None` where it is empty.
    #[cfg(feature = "train")]
    pub fn slots(&self) -> impl Iterator<Item = Option<(&[i16], f32)>> {
        let boards = self.boards.chunks(BeamHeuristic::entries(self.scorer.heuristic.size));
        self.nodes.iter().zip(boards).zip(self.sums.iter()).map(|((node, board), sums)| {
            (node.link != Link::NONE)
                .then(|| (&board[..self.scorer.heuristic.size.area()], node.rank - sums.output()))
        })
    }
}

/// What each unit of capacity takes in the beam's growing vectors.
fn vector_bytes(problem: &Problem<'_>) -> usize {
    let size = problem.scramble.size;
    let children = if problem.metric == Metric::Slide { size.rows.max(size.columns) } else { 3 };
    (children + 1) * (size_of::<BeamNode>() + 2 * size_of::<u32>())
}

/// Scores are kept relative to `baseline`, so that floats stay precise.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn move_and_expand(beam: &mut Beam, baseline: f32) {
    let Beam { scorer, nodes, boards, sums, successors, .. } = beam;
    successors.children.clear();
    let boards = boards.chunks_exact_mut(BeamHeuristic::entries(scorer.heuristic.size));
    for (slot, (node, board)) in nodes.iter_mut().zip(boards).enumerate() {
        if node.link == Link::NONE {
            continue;
        }
        let (way, mut blank) = (node.link.way(), usize::from(node.origin));
        for _ in 0..node.link.count() {
            let from = scorer.heuristic.slide(board, blank, way);
            if let Some(network) = scorer.network {
                sums[slot] = network.after(&sums[slot], tile_on(board, blank), from, blank);
            }
            blank = from;
        }
        node.score -= baseline;
        scorer.expand(slot, node, board, sums.get(slot), successors);
    }
}

impl Scorer<'_> {
    #[inline(always)]
    fn expand(
        &self,
        slot: usize,
        node: &BeamNode,
        board: &mut [i16],
        sums: Option<&Sums>,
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
            let child = self.child(node, Link::new(slot, way, 1), node.blank, board, sums);
            self.push(child, successors);
            if self.is_sliding {
                self.slide_on(child, board, successors);
            }
        }
    }

    /// Adds the longer slides that begin with this one, and leaves the board as it was.
    #[inline(never)]
    fn slide_on(&self, mut child: BeamNode, board: &mut [i16], successors: &mut Successors) {
        let (way, mut blank) = (child.link.way(), usize::from(child.origin));
        while self.heuristic.cells[usize::from(child.blank)].ways & 1 << way != 0 {
            blank = self.heuristic.slide(board, blank, way);
            let link = Link::new(child.link.parent(), way, child.link.count() + 1);
            child = self.child(&child, link, child.origin, board, None);
            self.push(child, successors);
        }
        for _ in 1..child.link.count() {
            blank = self.heuristic.slide(board, blank, way ^ 1);
        }
    }

    /// The position after one more tile has gone the link's way.
    #[inline(always)]
    fn child(
        &self,
        node: &BeamNode,
        link: Link,
        origin: u16,
        board: &[i16],
        sums: Option<&Sums>,
    ) -> BeamNode {
        let (to, way) = (usize::from(node.blank), link.way());
        let from = usize::from(self.heuristic.cells[to].sources[way]);
        let tile = tile_on(board, from);
        let (change, nearer) = self.heuristic.change(board, tile, &self.heuristic.cells[from], way);
        let shift = self.keys[to][1].wrapping_sub(self.keys[from][1]);
        let hash = node.hash.wrapping_add(self.keys[tile][0].wrapping_mul(shift));
        let score = node.score + change;
        let mut rank = score + self.potential.heights[from];
        if let (Some(network), Some(sums)) = (self.network, sums) {
            rank += network.after(sums, tile, from, to).output();
        }
        BeamNode { rank, score, hash, distance: node.distance + nearer, link, origin, blank: from as u16 }
    }

    #[inline(always)]
    fn push(&self, child: BeamNode, successors: &mut Successors) {
        if child.distance == 0 && self.blank_home.is_none_or(|home| home == usize::from(child.blank)) {
            successors.finish = Some(child.link);
        }
        successors.children.push(child);
    }
}
