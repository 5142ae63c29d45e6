//! A plan with its tables in memory: all that a search needs.

use std::{
    any::Any,
    sync::{Arc, OnceLock, atomic::AtomicU64},
};

use super::{
    Automaton, CellSet, MAX_CELLS, Shape, Symmetry, cells_of,
    colouring::{Colouring, Lines},
    partitions::Partition,
    pattern::{Pattern, PatternKey, Placement, Rises},
    plan::{Plan, Views},
    store::{Key, Store},
    watch::Job,
};
use crate::search::{Budget, Progress, Stop};

/// Fetching that takes longer than this many nanoseconds is announced.
const NOTICEABLE: u64 = 50_000_000;
/// Nanoseconds for each placement.
const SPREAD_COST: u64 = 25;
/// Memory that tables leave for the searches.
pub(super) const HEADROOM: u64 = 4 << 20;

pub(crate) struct Guide {
    pub automaton: Automaton,
    pub bounds: Bounds,
    prepared: OnceLock<Box<dyn Any + Send + Sync>>,
}

pub(crate) enum Bounds {
    Groups(Vec<Group>),
    /// The views for solutions that end along a row, and those for a column.
    Colourings([Vec<Coloured>; 2]),
}

/// Some tiles, and the table that knows their distance.
#[derive(Clone)]
pub(crate) struct Group {
    pub pattern: Pattern,
    pub rises: Option<Arc<Rises>>,
    /// Takes the board into the table's frame.
    pub symmetry: Symmetry,
    /// The same, as the table's cell for each cell of the board.
    pub frame: [u8; 32],
    /// The tiles, in the table's order.
    pub homes: Vec<usize>,
    /// The partitions that it is part of.
    pub views: Vec<usize>,
}

impl Group {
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
pub(crate) struct Coloured {
    pub table: Colouring,
    /// Set if the table sees the board mirrored.
    transposition: Option<Symmetry>,
}

impl Coloured {
    /// The table's name for a tile.
    pub fn home(&self, home: usize) -> usize {
        self.transposition.map_or(home, |mirror| mirror.cell(home))
    }

    /// The table's name for a line.
    pub fn line(&self, line: usize) -> usize {
        self.transposition.map_or(line, |_| Lines(self.table.key.size).transposed(line))
    }
}

/// What it would take to have a plan in memory.
pub(super) struct Quote {
    /// In nanoseconds.
    pub cost: u64,
    pub bytes: u64,
    /// For building one table.
    pub scratch_bytes: u64,
    /// Whether a table that belongs in the cache is not there.
    pub builds: bool,
    pub costs: Vec<(u64, Key)>,
}

impl Quote {
    pub fn new(shape: Shape, plan: &Plan, store: &Store) -> Self {
        let mut quote = Self {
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
                quote.builds |= key.is_worth_storing();
                quote.scratch_bytes = quote.scratch_bytes.max(key.scratch_bytes());
                (key.build_cost(), key.bytes())
            };
            quote.costs.push((cost, key));
            quote.cost += cost;
            quote.bytes += bytes;
        }
        quote.bytes += plan.keys.iter().map(Key::shared_bytes).max().unwrap_or(0);
        for key in plan.spread_keys() {
            // The whole cost, or the spending that earned half of these tables would earn the rest at once.
            quote.cost += SPREAD_COST * key.placements();
            quote.bytes += if store.is_spread(&key) { 0 } else { 4 * key.placements() };
        }
        quote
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

impl Guide {
    pub(super) fn fetch(shape: Shape, plan: &Plan, store: &Store, budget: &Budget) -> Result<Self, Stop> {
        let quote = Quote::new(shape, plan, store);
        let verb = match (quote.scratch_bytes, plan.spread_keys().next()) {
            (1.., _) => "Building",
            (0, Some(_)) => "Unpacking",
            (0, None) => "Loading",
        };
        let task = format!("{verb} {} for {}", plan.name(), shape.size);
        if quote.cost > NOTICEABLE {
            budget.report(|| Progress::Note {
                text: format!("{task} ({} MB).", quote.bytes.div_ceil(1 << 20)),
            });
        }
        let threads = quote.threads(store.memory.available(), budget);
        let job = Job { task, budget, memory: &store.memory, cost: quote.cost, done: AtomicU64::new(0) };

        let automaton = Automaton::new(shape.alphabet(), plan.automaton_depth, budget)?;
        // Holding these keeps them on the store's shelves, where the views below find them.
        let _held = job.run(quote.costs, threads, |key, watch| match *key {
            Key::Pattern(key) => store.pattern(key, watch).map(|table| (Some(table), None)),
            Key::Colouring(key) => store.colouring(key, watch).map(|table| (None, Some(table))),
        })?;
        let to_spread = plan.spread_keys().map(|key| (SPREAD_COST * key.placements(), key)).collect();
        let _spread =
            job.run(to_spread, threads, |&key, watch| store.rises(&store.pattern(key, watch)?, watch))?;

        let bounds = match &plan.views {
            Views::Partitions { partitions, spread } => {
                Bounds::Groups(groups(shape, partitions, *spread, store, &job)?)
            }
            Views::Colourings(colourings) => {
                let [rows, columns] = Lines(shape.size)
                    .through(shape.blank_home)
                    .map(|last_line| coloured(shape, colourings, last_line, store, &job));
                Bounds::Colourings([rows?, columns?])
            }
        };
        budget.report(|| Progress::Working { task: job.task.clone(), done: 1.0 });
        Ok(Self { automaton, bounds, prepared: OnceLock::new() })
    }

    /// What the search derives from these tables, kept from one puzzle to the next.
    pub fn prepared<T: Any + Send + Sync>(&self, prepare: impl FnOnce() -> T) -> &T {
        self.prepared
            .get_or_init(|| Box::new(prepare()))
            .downcast_ref()
            .expect("a guide has one kind of search")
    }
}

fn groups(
    shape: Shape,
    partitions: &[Partition],
    spread: bool,
    store: &Store,
    job: &Job<'_>,
) -> Result<Vec<Group>, Stop> {
    let mut sets: Vec<CellSet> = partitions.concat();
    sets.sort_unstable();
    sets.dedup();
    let group = |set: CellSet| {
        let (key, symmetry) = PatternKey::of(shape.size, set, shape.blank_home);
        let pattern = store.pattern(key, &job.watch(0))?;
        Ok(Group {
            rises: spread.then(|| store.rises(&pattern, &job.watch(0))).transpose()?,
            pattern,
            symmetry,
            frame: std::array::from_fn(
                |cell| if cell < shape.size.area() { symmetry.cell(cell) as u8 } else { 0 },
            ),
            homes: cells_of(key.homes).map(|home| symmetry.inverse().cell(home)).collect(),
            views: (0..partitions.len()).filter(|&view| partitions[view].contains(&set)).collect(),
        })
    };
    sets.into_iter().map(group).collect()
}

fn coloured(
    shape: Shape,
    colourings: &[[u8; MAX_CELLS]],
    last_line: usize,
    store: &Store,
    job: &Job<'_>,
) -> Result<Vec<Coloured>, Stop> {
    let view = |&colours| {
        let (key, transposition) = shape.colouring_key(colours, last_line);
        Ok(Coloured { table: store.colouring(key, &job.watch(0))?, transposition })
    };
    colourings.iter().map(view).collect()
}
