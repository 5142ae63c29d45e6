//! The pattern database heuristic: a plan with its tables in memory.

use std::{
    any::Any,
    sync::{Arc, OnceLock},
};

use itertools::Itertools;

use super::{
    Automaton, CellSet, Symmetry, TableProgress, TableShape, cells_of,
    colouring::{ColouringPdb, GridLines},
    pattern::{PackedPdb, PatternKey, Placement, UnpackedPdb},
    plan::{TablePlan, Views},
    progress::FetchJob,
    store::{TableKey, TableStore},
};
use crate::search::{Budget, Progress, Stop};

/// Fetching that takes longer than this many nanoseconds is announced.
const NOTICEABLE: u64 = 50_000_000;
/// Nanoseconds for each placement.
const UNPACK_COST: u64 = 25;
/// Memory that tables leave for the searches.
pub(super) const HEADROOM: u64 = 4 << 20;

pub(crate) struct PdbHeuristic {
    pub automaton: Automaton,
    pub databases: Databases,
    prepared: OnceLock<Box<dyn Any + Send + Sync>>,
}

pub(crate) enum Databases {
    Groups(Vec<TileGroup>),
    /// The views for solutions that end along a row, and those for a column.
    Colourings([Vec<ColouringView>; 2]),
}

/// Some tiles, and the table that knows their distance.
#[derive(Clone)]
pub(crate) struct TileGroup {
    pub pattern: PackedPdb,
    pub unpacked: Option<Arc<UnpackedPdb>>,
    /// Takes the board into the table's frame.
    pub symmetry: Symmetry,
    /// The same, as the table's cell for each cell of the board.
    pub frame: [u8; 32],
    /// The tiles, in the table's order.
    pub homes: Vec<usize>,
    /// The partitions that it is part of.
    pub views: Vec<usize>,
}

impl TileGroup {
    pub fn count_views(groups: &[Self]) -> usize {
        groups.iter().flat_map(|group| &group.views).max().map_or(0, |last| last + 1)
    }

    /// For each tile, the groups that it is in and its number in each.
    pub fn by_tile(groups: &[Self]) -> [Vec<(usize, usize)>; 32] {
        let mut places: [Vec<_>; 32] = Default::default();
        for (number, group) in groups.iter().enumerate() {
            group.homes.iter().enumerate().for_each(|(place, &home)| places[home].push((number, place)));
        }
        places
    }

    /// The groups of the chosen views, which are numbered anew.
    pub fn of_views(groups: &[Self], chosen: &[usize]) -> Vec<Self> {
        let narrowed = |group: &Self| {
            let views: Vec<_> =
                (0..chosen.len()).filter(|&view| group.views.contains(&chosen[view])).collect();
            (!views.is_empty()).then(|| Self { views, ..group.clone() })
        };
        groups.iter().filter_map(narrowed).collect()
    }

    /// Its tiles' cells, in the table's frame and order, and their placement. `places` has each tile's cell.
    pub fn place(&self, places: &[u32], blank: usize) -> (Vec<u8>, Placement) {
        let cells: Vec<u8> = self.homes.iter().map(|&home| self.frame[places[home] as usize]).collect();
        let placement = self.pattern.place(&cells, self.frame[blank].into());
        (cells, placement)
    }
}

#[derive(Clone)]
pub(crate) struct ColouringView {
    pub table: ColouringPdb,
    /// Set if the table sees the board mirrored.
    transposition: Option<Symmetry>,
}

impl ColouringView {
    /// The table's name for a tile.
    pub fn home(&self, home: usize) -> usize {
        self.transposition.map_or(home, |mirror| mirror.cell(home))
    }

    /// The table's name for a line.
    pub fn line(&self, line: usize) -> usize {
        self.transposition.map_or(line, |_| GridLines(self.table.key.size).transposed(line))
    }
}

/// What it would take to have a plan in memory.
pub(super) struct CostEstimate {
    /// In nanoseconds.
    pub cost: u64,
    pub bytes: u64,
    /// For building one table.
    pub scratch_bytes: u64,
    /// Whether a table that belongs in the cache is not there.
    pub builds: bool,
    pub costs: Vec<(u64, TableKey)>,
}

impl CostEstimate {
    pub fn new(shape: TableShape, plan: &TablePlan, store: &TableStore) -> Self {
        let mut estimate = Self {
            cost: shape.automaton_cost(plan.automaton_depth),
            bytes: shape.automaton_bytes(plan.automaton_depth),
            scratch_bytes: 0,
            builds: false,
            costs: Vec::new(),
        };
        for &key in &plan.keys {
            let (cost, bytes) = if store.is_loaded(&key) {
                (0, 0)
            } else if store.is_stored(&key) {
                (key.load_cost(), key.bytes())
            } else {
                estimate.builds |= key.is_worth_storing();
                estimate.scratch_bytes = estimate.scratch_bytes.max(key.scratch_bytes());
                (key.build_cost(), key.bytes())
            };
            estimate.costs.push((cost, key));
            estimate.cost += cost;
            estimate.bytes += bytes;
        }
        estimate.bytes += plan.keys.iter().map(TableKey::shared_bytes).max().unwrap_or(0);
        for key in plan.unpacked_keys() {
            // The whole cost, or the spending that earned half of these tables would earn the rest at once.
            estimate.cost += UNPACK_COST * key.placements();
            estimate.bytes += if store.is_unpacked(&key) { 0 } else { 4 * key.placements() };
        }
        estimate
    }

    pub fn fits(&self, available: usize) -> bool {
        self.bytes + self.scratch_bytes + HEADROOM <= available as u64
    }

    /// As many as have room to build side by side.
    fn threads(&self, available: usize, budget: &Budget) -> usize {
        let room = (available as u64).saturating_sub(self.bytes) / self.scratch_bytes.max(1);
        if self.cost > NOTICEABLE { room.clamp(1, budget.threads as u64) as usize } else { 1 }
    }
}

impl PdbHeuristic {
    pub(super) fn fetch(
        shape: TableShape,
        plan: &TablePlan,
        store: &TableStore,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let estimate = CostEstimate::new(shape, plan, store);
        let verb = match (estimate.scratch_bytes, plan.unpacked_keys().next()) {
            (1.., _) => "Building",
            (0, Some(_)) => "Unpacking",
            (0, None) => "Loading",
        };
        let task = format!("{verb} {} for {}", plan.name(), shape.size);
        if estimate.cost > NOTICEABLE {
            budget.note(format!("{task} ({} MB).", estimate.bytes.div_ceil(1 << 20)));
        }
        let threads = estimate.threads(store.memory.available(), budget);
        let job = FetchJob { task, budget, memory: &store.memory, cost: estimate.cost, done: 0.into() };

        let automaton = Automaton::new(shape.alphabet(), plan.automaton_depth, budget)?;
        // Holding these keeps them in the store, where the views below find them.
        let _held = job.run(estimate.costs, threads, |key, progress| match *key {
            TableKey::Pattern(key) => store.pattern(key, progress).map(|table| (Some(table), None)),
            TableKey::Colouring(key) => store.colouring(key, progress).map(|table| (None, Some(table))),
        })?;
        let to_unpack = plan.unpacked_keys().map(|key| (UNPACK_COST * key.placements(), key)).collect();
        let _unpacked = job.run(to_unpack, threads, |&key, progress| {
            store.unpacked(&store.pattern(key, progress)?, progress)
        })?;

        let databases = Databases::new(shape, &plan.views, store, &job.progress(0))?;
        budget.report(|| Progress::Working { task: job.task.clone(), done: 1.0 });
        Ok(Self { automaton, databases, prepared: OnceLock::new() })
    }

    /// What the search derives from these tables, kept from one puzzle to the next.
    pub fn prepared<T: Any + Send + Sync>(&self, prepare: impl FnOnce() -> T) -> &T {
        let prepared = self.prepared.get_or_init(|| Box::new(prepare()));
        prepared.downcast_ref().expect("a heuristic has one kind of search")
    }
}

impl Databases {
    fn new(
        shape: TableShape,
        views: &Views,
        store: &TableStore,
        progress: &TableProgress,
    ) -> Result<Self, Stop> {
        match views {
            Views::Partitions { partitions, is_unpacked } => {
                let group = |&set: &CellSet| {
                    let (key, symmetry) = PatternKey::of(shape.size, set, shape.blank_home);
                    let pattern = store.pattern(key, progress)?;
                    let unpacked = is_unpacked.then(|| store.unpacked(&pattern, progress)).transpose()?;
                    let mut frame = [0; 32];
                    (0..shape.size.area()).for_each(|cell| frame[cell] = symmetry.cell(cell) as u8);
                    let homes = cells_of(key.homes).map(|home| symmetry.inverse().cell(home)).collect();
                    let views = partitions.iter().positions(|partition| partition.contains(&set)).collect();
                    Ok(TileGroup { pattern, unpacked, symmetry, frame, homes, views })
                };
                partitions.iter().flatten().sorted().dedup().map(group).try_collect().map(Self::Groups)
            }
            Views::Colourings(colourings) => {
                let view = |colours, last_line| {
                    let (key, transposition) = shape.colouring_key(colours, last_line);
                    store.colouring(key, progress).map(|table| ColouringView { table, transposition })
                };
                let ending_along = |line| colourings.iter().map(|&colours| view(colours, line)).try_collect();
                let [rows, columns] = GridLines(shape.size).through(shape.blank_home).map(ending_along);
                Ok(Self::Colourings([rows?, columns?]))
            }
        }
    }
}
