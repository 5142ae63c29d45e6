//! Decides when better tables are worth fetching: once the searches for a shape have spent about what
//! they cost. So the time lost is never more than a small multiple of the best choice in hindsight.

use std::{
    path::PathBuf,
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
};

use foldhash::HashMap;

use super::{
    MAX_CELLS, PdbHeuristic, TableShape, heuristic::CostEstimate, plan::TablePlan, store::TableStore,
};
use crate::{
    search::{Budget, Memory, Stop, lock},
    tiles::{Scramble, TileGame},
};

/// All the tables of one engine, with an upgrade policy for each shape of puzzle.
pub(crate) struct Tables {
    pub(super) store: Arc<TableStore>,
    policies: Mutex<HashMap<TableShape, Arc<UpgradePolicy>>>,
}

impl Tables {
    pub fn new(folder: Option<PathBuf>, memory: Memory) -> Self {
        #[cfg(feature = "cache")]
        let folder = folder.map(super::folder::Folder);
        #[cfg(not(feature = "cache"))]
        let folder = folder.and(None);
        Self { store: Arc::new(TableStore::new(folder, memory)), policies: Mutex::default() }
    }

    /// Loads the best cached tables for this game now, not when a search has earned them.
    pub fn preload(&self, game: &TileGame, budget: &Budget) {
        self.policy_of(game).inspect(|policy| policy.preload(budget));
    }

    /// Fetches, before this game's time starts to run, the tables that earlier ones have earned but had no
    /// time for. Without a cache the wait would not pay beyond this engine's life, so nothing is done.
    pub fn catch_up(&self, game: &TileGame, budget: &Budget) {
        if self.store.folder.is_some() {
            self.policy_of(game).inspect(|policy| policy.catch_up(budget));
        }
    }

    fn policy_of(&self, game: &TileGame) -> Option<Arc<UpgradePolicy>> {
        let blank_home = Scramble::of(Some(game).filter(|game| game.size.area() <= MAX_CELLS)?)?.blank_home();
        Some(self.policy(TableShape::of(game.size, blank_home, game.metric)?.0))
    }

    /// Lets go of all tables, for a search that needs their memory. Returns whether there were any.
    pub fn release(&self) -> bool {
        std::mem::take(&mut *lock(&self.policies)).values().any(|policy| policy.level() > 0)
    }

    pub(in crate::tiles) fn policy(&self, shape: TableShape) -> Arc<UpgradePolicy> {
        let new = || Arc::new(UpgradePolicy::new(shape, self.store.clone()));
        lock(&self.policies).entry(shape).or_insert_with(new).clone()
    }
}

/// The nanoseconds of search before tables are first considered.
const FIRST_REVIEW: u64 = 1_000_000;

pub(crate) struct UpgradePolicy {
    shape: TableShape,
    store: Arc<TableStore>,
    plans: OnceLock<Vec<TablePlan>>,
    heuristic: Mutex<Option<Arc<PdbHeuristic>>>,
    /// The number of plans that are no better than the one in use.
    level: AtomicUsize,
    /// Estimated nanoseconds of search, by all puzzles of this shape.
    spent: AtomicU64,
    next_review: AtomicU64,
    /// Held while tables are fetched, with the first plan that turned out not to fit. Other threads
    /// search on with what there is.
    ceiling: Mutex<usize>,
    preloaded: AtomicBool,
    /// Tables have been earned, but no single puzzle had the time to fetch them.
    is_overdue: AtomicBool,
}

impl UpgradePolicy {
    pub(super) fn new(shape: TableShape, store: Arc<TableStore>) -> Self {
        let (plans, heuristic, level, spent, preloaded, is_overdue) = Default::default();
        let (next_review, ceiling) = (AtomicU64::new(FIRST_REVIEW), Mutex::new(usize::MAX));
        Self { shape, store, plans, heuristic, level, spent, next_review, ceiling, preloaded, is_overdue }
    }

    /// The best tables in memory, and their level.
    pub fn heuristic(&self) -> (Option<Arc<PdbHeuristic>>, usize) {
        let heuristic = lock(&self.heuristic);
        (heuristic.clone(), self.level())
    }

    pub fn level(&self) -> usize {
        self.level.load(Relaxed)
    }

    pub fn spend(&self, nanos: u64) {
        self.spent.fetch_add(nanos, Relaxed);
    }

    /// Whether the searches have now earned better tables, and nobody is fetching them yet.
    pub fn is_due(&self, budget: &Budget) -> bool {
        self.spent.load(Relaxed) >= self.next_review.load(Relaxed)
            && self.ceiling.try_lock().is_ok_and(|ceiling| self.affordable(*ceiling, budget).is_some())
    }

    /// Fetches the best tables that the searches have earned.
    pub fn upgrade_if_due(&self, budget: &Budget) {
        if self.is_due(budget)
            && let Ok(mut ceiling) = self.ceiling.try_lock()
            && let Some(plan) = self.affordable(*ceiling, budget)
        {
            self.fetch(plan, &mut ceiling, budget);
        }
    }

    pub(super) fn catch_up(&self, budget: &Budget) {
        if self.is_overdue.swap(false, Relaxed) {
            self.next_review.store(0, Relaxed);
            self.upgrade_if_due(budget);
        }
    }

    /// Loads the best tables that are in the cache, once.
    pub(super) fn preload(&self, budget: &Budget) {
        if self.preloaded.load(Relaxed) {
            return;
        }
        let mut ceiling = lock(&self.ceiling);
        while let Some((plan, _)) =
            self.within_reach(*ceiling).filter(|(_, estimate)| !estimate.builds).last()
        {
            if self.fetch(plan, &mut ceiling, budget) != Some(Stop::Memory) {
                break;
            }
        }
        self.preloaded.store(true, Relaxed);
    }

    pub(super) fn plans(&self) -> &[TablePlan] {
        self.plans.get_or_init(|| self.shape.plans())
    }

    /// The better plans that fit in memory.
    fn within_reach(&self, ceiling: usize) -> impl Iterator<Item = (usize, CostEstimate)> {
        let available = self.store.memory.available();
        let better = self.plans().iter().enumerate().take(ceiling).skip(self.level());
        let estimates =
            better.map(|(number, plan)| (number, CostEstimate::new(self.shape, plan, &self.store)));
        estimates.filter(move |(_, estimate)| estimate.fits(available))
    }

    /// The best plan of whose cost half has been spent: iterations grow so fast that more is usually still
    /// to come. If there is none, it sets the next review.
    fn affordable(&self, ceiling: usize, budget: &Budget) -> Option<usize> {
        let spent = self.spent.load(Relaxed);
        let costs = self.within_reach(ceiling).map(|(plan, estimate)| (plan, estimate.cost / 2));
        // Tables that leave no time to use them are no help to this puzzle.
        let patience = budget.time_left().map_or(u128::MAX, |left| left.as_nanos() / 4);
        let (costs, too_slow): (Vec<_>, Vec<_>) = costs.partition(|&(_, cost)| u128::from(cost) <= patience);
        self.is_overdue.store(too_slow.iter().any(|&(_, cost)| cost <= spent), Relaxed);
        let affordable = costs.iter().rfind(|&&(_, cost)| cost <= spent).map(|&(plan, _)| plan);
        if affordable.is_none() {
            // Memory, the cache and time limits change, so look again even if nothing is in sight.
            self.next_review
                .store(costs.iter().map(|&(_, cost)| cost).fold(spent + spent / 2, u64::min), Relaxed);
        }
        affordable
    }

    fn fetch(&self, plan: usize, ceiling: &mut usize, budget: &Budget) -> Option<Stop> {
        let fetched =
            budget.setup(|| PdbHeuristic::fetch(self.shape, &self.plans()[plan], &self.store, budget));
        let stop = fetched.map(|heuristic| self.install(heuristic, plan)).err();
        if stop == Some(Stop::Memory) {
            *ceiling = plan;
        }
        stop
    }

    pub(super) fn install(&self, heuristic: PdbHeuristic, plan: usize) {
        let mut slot = lock(&self.heuristic);
        *slot = Some(Arc::new(heuristic));
        self.level.store(plan + 1, Relaxed);
    }
}

#[cfg(test)]
impl Tables {
    /// Tables fixed at each plan of a shape in turn, as far as they are quick to build.
    pub(in crate::tiles) fn at_each_plan(shape: TableShape, most_cost: u64) -> impl Iterator<Item = Self> {
        let plans = shape
            .plans()
            .into_iter()
            .filter(move |plan| plan.keys.iter().map(|key| key.build_cost()).sum::<u64>() <= most_cost);
        plans.map(move |plan| Self::fixed_at(shape, &plan))
    }

    /// Tables fixed at all views for groups of each of these sizes.
    pub(in crate::tiles) fn in_groups_of(shape: TableShape, sizes: &[usize], is_unpacked: bool) -> Self {
        use super::partitions::{partitions, recombined};
        let TableShape { size, blank_home, .. } = shape;
        let views = |&tiles: &usize| recombined(size, blank_home, &partitions(size, blank_home, tiles));
        let partitions = sizes.iter().flat_map(views).collect();
        Self::fixed_at(shape, &shape.plan(super::plan::Views::Partitions { partitions, is_unpacked }))
    }

    fn fixed_at(shape: TableShape, plan: &super::plan::TablePlan) -> Self {
        let tables = Self::new(None, Memory::new(usize::MAX));
        let heuristic = super::PdbHeuristic::fetch(shape, plan, &tables.store, &Budget::unlimited()).unwrap();
        tables.policy(shape).install(heuristic, usize::MAX - 1);
        tables
    }
}
