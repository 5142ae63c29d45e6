//! IDA* straight at a loose goal, for when too many arrangements meet it to try each.
//!
//! It starts with the heuristic that costs nothing, and builds larger pattern databases each time that it has
//! spent about what they cost.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{
    crossings::CrossingBound,
    pdb::{self, Counted, LabelPdb},
};
use crate::{
    grid::Direction,
    rules::Rules,
    search::{Budget, Incumbent, Outcome, Pages, Stop},
    settings::Metric,
    tiles::{TileBoard, TileGame, TileGoal, TileMove},
};

/// Each stage's allowance of nodes, which is also the size of its pattern databases. The last has no end.
const PDB_SIZES: [usize; 6] = [1 << 12, 1 << 16, 1 << 19, 1 << 21, 1 << 24, 1 << 28];
const NODES_PER_TICK: usize = 1024;

pub(super) fn solve(game: &TileGame, max_moves: usize, budget: &Budget) -> Outcome<TileMove> {
    let incumbent = Incumbent::new(1, max_moves);
    let ended = search(game, &incumbent, budget);
    incumbent.into_outcome(ended.err())
}

fn search(game: &TileGame, incumbent: &Incumbent<TileMove>, budget: &Budget) -> Result<(), Stop> {
    let (mut dfs, mut sizes) = (LooseDfs::new(game, budget)?, PDB_SIZES.into_iter());
    // An iteration that met every position leaves the highest bound there is.
    while incumbent.is_open() && incumbent.lower_bound() < usize::MAX {
        if dfs.allowance > 0 {
            dfs.iterate(incumbent, budget)?;
            continue;
        }
        while dfs.retreat().is_some() {}
        dfs.allowance = match sizes.next().map(|size| dfs.build_pdbs(size, budget).map(|()| size)) {
            None | Some(Err(Stop::Memory)) => usize::MAX,
            Some(built) => built?,
        };
        incumbent.raise(dfs.heuristic(usize::MAX));
    }
    Ok(())
}

struct LooseDfs<'a> {
    game: &'a TileGame,
    board: TileBoard,
    path: Vec<TileMove>,
    crossings: CrossingBound,
    pdbs: Vec<LabelPdb>,
    additive_pdbs: Vec<LabelPdb>,
    /// For each label and each cell. A position's hash adds up their products; labels that the goal
    /// never names share a key.
    label_keys: Vec<u128>,
    cell_keys: Vec<u128>,
    hash: u128,
    /// Positions already searched: the high 96 bits of the hash, over the number of moves that were allowed.
    transposition_table: Pages<u128>,
    allowance: usize,
}

impl<'a> LooseDfs<'a> {
    fn new(game: &'a TileGame, budget: &Budget) -> Result<Self, Stop> {
        let crossings = CrossingBound::new(game, &budget.memory)?;
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let mut label_keys = vec![1; game.labels.len()];
        match &game.goal {
            TileGoal::Pattern(pattern) => {
                pattern.iter().flatten().for_each(|&tile| label_keys[tile as usize] = rng.random())
            }
            TileGoal::Magic(_) => label_keys.fill_with(|| rng.random()),
        }
        Ok(Self {
            game,
            board: game.start.clone(),
            path: Vec::new(),
            crossings,
            pdbs: Vec::new(),
            additive_pdbs: Vec::new(),
            label_keys,
            cell_keys: game.size.cells().map(|_| rng.random()).collect(),
            hash: rng.random(),
            transposition_table: Pages::zeroed(2, &budget.memory)?,
            allowance: 0,
        })
    }

    /// Call it at the start position. Without enough memory it keeps the pattern databases that it has.
    fn build_pdbs(&mut self, size: usize, budget: &Budget) -> Result<(), Stop> {
        // An iteration that was cut short leaves entries that it did not finish.
        self.transposition_table.fill(0);
        self.transposition_table = Pages::zeroed(size.min(1 << 22), &budget.memory)?;
        if let TileGoal::Pattern(pattern) = &self.game.goal {
            let build =
                |(group, counted): (Vec<_>, _)| LabelPdb::new(self.game, pattern, (&group, counted), budget);
            self.additive_pdbs =
                pdb::partition(self.game, pattern, size).into_iter().map(build).collect::<Result<_, _>>()?;
            self.pdbs = pdb::groups(self.game, pattern, size)
                .into_iter()
                .map(|group| build((group, Counted::All)))
                .collect::<Result<_, _>>()?;
        }
        Ok(())
    }

    /// Tries every walk that could meet the goal within the lower bound, unless the allowance runs out.
    fn iterate(&mut self, incumbent: &Incumbent<TileMove>, budget: &Budget) -> Result<(), Stop> {
        let (limit, mut is_open, mut least_excess, mut expanded) =
            (incumbent.lower_bound(), true, usize::MAX, 0);
        while (is_open && self.descend(0)) || self.next_sibling() {
            let to_go = self.heuristic(limit.saturating_sub(self.path.len()));
            is_open = self.path.len() + to_go <= limit;
            if !is_open {
                least_excess = least_excess.min(self.path.len() + to_go);
                continue;
            }
            if to_go == 0 && self.game.is_goal(&self.board) {
                budget.count(expanded as u64);
                incumbent.settle(self.path.clone());
                return Ok(());
            }
            is_open = self.is_new(limit - self.path.len());
            expanded += 1;
            if expanded == NODES_PER_TICK {
                budget.tick(std::mem::take(&mut expanded) as u64, limit)?;
                if self.allowance != usize::MAX {
                    self.allowance -= NODES_PER_TICK;
                }
                if self.allowance == 0 {
                    return Ok(());
                }
            }
        }
        budget.tick(expanded as u64, limit).map(|()| incumbent.raise(least_excess))
    }

    /// A lower bound on the moves to go. It stops looking once it is past `enough`.
    fn heuristic(&self, enough: usize) -> usize {
        let (mut best, blank) =
            (self.crossings.value(self.game.metric), self.game.size.index(self.board.blank));
        best = best.max(self.additive_pdbs.iter().map(|pdb| pdb.value(blank)).sum());
        for pdb in &self.pdbs {
            if best > enough {
                break;
            }
            best = best.max(pdb.value(blank));
        }
        best
    }

    /// Whether this position has not yet been searched with as many moves left.
    fn is_new(&mut self, moves_left: usize) -> bool {
        let slot = (self.hash >> (128 - self.transposition_table.len().ilog2())) as usize;
        let (known, entry) = (self.transposition_table[slot], self.hash >> 32 << 32 | moves_left as u128);
        let is_new = known >> 32 != entry >> 32 || known < entry;
        if is_new {
            self.transposition_table[slot] = entry;
        }
        is_new
    }

    /// Makes the first move, of the directions from `first` on, that neither undoes nor prolongs the last.
    fn descend(&mut self, first: usize) -> bool {
        let last = self.path.last().map(|last| last.direction);
        for &direction in &Direction::ALL[first..] {
            let is_idle =
                |last: Direction| last == direction.opposite() || (last == direction && self.slides());
            if !last.is_some_and(is_idle) && self.slide(direction) {
                self.path.push(TileMove::step(direction));
                return true;
            }
        }
        false
    }

    /// Replaces the last move with the next one to try, going back as far as that takes.
    fn next_sibling(&mut self) -> bool {
        while let Some(&last) = self.path.last() {
            if self.slides() && last.count < u16::MAX && self.slide(last.direction) {
                self.path.pop();
                self.path.push(TileMove { count: last.count + 1, ..last });
                return true;
            }
            self.retreat();
            if self.descend(last.direction as usize + 1) {
                return true;
            }
        }
        false
    }

    fn retreat(&mut self) -> Option<TileMove> {
        let last = self.path.pop()?;
        for _ in 0..last.count {
            self.slide(last.direction.opposite());
        }
        Some(last)
    }

    fn slides(&self) -> bool {
        self.game.metric == Metric::Slide
    }

    fn slide(&mut self, direction: Direction) -> bool {
        let (size, blank) = (self.game.size, self.board.blank);
        let Some(source) = size.step(blank, direction.opposite()) else { return false };
        let (from, to) = (size.index(source), size.index(blank));
        let tile = self.board.tiles[from];
        self.board.tiles.swap(from, to);
        self.board.blank = source;
        self.crossings.moved(tile, source, blank);
        self.pdbs.iter_mut().chain(&mut self.additive_pdbs).for_each(|pdb| pdb.moved(tile, from, to));
        let shift = self.cell_keys[to].wrapping_sub(self.cell_keys[from]);
        self.hash = self.hash.wrapping_add(self.label_keys[tile as usize].wrapping_mul(shift));
        true
    }
}
