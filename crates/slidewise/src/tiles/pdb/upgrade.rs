//! Decides when better tables are worth fetching: once the searches for a shape have spent about what
//! they cost. So the time lost is never more than a small multiple of the best choice in hindsight.

use std::sync::{
    Arc, Mutex, OnceLock,
    atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
};

use super::{LoadedPlan, estimate::CostEstimate, plan::TablePlan, series::Series, store::TableStore};
use crate::search::{Budget, Stop, lock};

/// The nanoseconds of search before tables are first considered.
const FIRST_REVIEW: u64 = 1_000_000;

/// Climbs one series of plans.
pub(super) struct UpgradePolicy {
    series: Series,
    store: Arc<TableStore>,
    plans: OnceLock<Vec<TablePlan>>,
    loaded: Mutex<Option<Arc<LoadedPlan>>>,
    /// The number of plans that are no better than the one in use.
    level: AtomicUsize,
    /// Estimated nanoseconds of search, by all puzzles that it serves.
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
    pub fn new(series: Series, store: Arc<TableStore>) -> Self {
        let (plans, loaded, level, spent, preloaded, is_overdue) = Default::default();
        let (next_review, ceiling) = (AtomicU64::new(FIRST_REVIEW), Mutex::new(usize::MAX));
        Self { series, store, plans, loaded, level, spent, next_review, ceiling, preloaded, is_overdue }
    }

    /// The best tables in memory. If one of their files has been spoilt, the climb starts again.
    pub fn loaded(&self) -> Option<Arc<LoadedPlan>> {
        let loaded = lock(&self.loaded).clone()?;
        if loaded.is_intact() {
            return Some(loaded);
        }
        self.install(None, 0);
        self.next_review.store(0, Relaxed);
        None
    }

    pub fn level(&self) -> usize {
        self.level.load(Relaxed)
    }

    pub fn spend(&self, nanos: u64) {
        self.spent.fetch_add(nanos, Relaxed);
    }

    /// Whether the searches have earned better tables, and nobody is fetching them yet. The nanoseconds that
    /// are `foreseen` count as spent, since an iteration that is left for better tables is lost.
    pub fn is_due(&self, foreseen: u64, budget: &Budget) -> bool {
        let earned = self.spent.load(Relaxed).saturating_add(foreseen);
        earned >= self.next_review.load(Relaxed)
            && self
                .ceiling
                .try_lock()
                .is_ok_and(|ceiling| self.affordable(earned, *ceiling, budget).is_some())
    }

    /// Fetches the best tables that the searches have earned.
    pub fn upgrade_if_due(&self, foreseen: u64, budget: &Budget) {
        let earned = self.spent.load(Relaxed).saturating_add(foreseen);
        if self.is_due(foreseen, budget)
            && let Ok(mut ceiling) = self.ceiling.try_lock()
            && let Some(plan) = self.affordable(earned, *ceiling, budget)
        {
            self.fetch(plan, &mut ceiling, budget);
        }
    }

    pub fn catch_up(&self, budget: &Budget) {
        if self.is_overdue.swap(false, Relaxed) {
            self.next_review.store(0, Relaxed);
            self.upgrade_if_due(0, budget);
        }
    }

    /// Loads the best tables that are in the cache, once.
    pub fn preload(&self, budget: &Budget) {
        if self.preloaded.load(Relaxed) {
            return;
        }
        let mut ceiling = lock(&self.ceiling);
        while let Some((plan, _)) =
            self.within_reach(*ceiling).filter(|(_, estimate)| estimate.bytes_to_store == 0).last()
        {
            if self.fetch(plan, &mut ceiling, budget) != Some(Stop::Memory) {
                break;
            }
        }
        self.preloaded.store(true, Relaxed);
    }

    fn plans(&self) -> &[TablePlan] {
        self.plans.get_or_init(|| self.series.plans())
    }

    /// The better plans that fit in memory.
    fn within_reach(&self, ceiling: usize) -> impl Iterator<Item = (usize, CostEstimate)> {
        let available = self.store.memory.available();
        let better = self.plans().iter().enumerate().take(ceiling).skip(self.level());
        let estimates = better.map(|(number, plan)| (number, CostEstimate::new(&plan.keys, &self.store)));
        estimates.filter(move |(_, estimate)| estimate.fits(available))
    }

    /// The best plan whose price has been earned. If there is none, it sets the next review.
    fn affordable(&self, earned: u64, ceiling: usize, budget: &Budget) -> Option<usize> {
        // Tables that leave no time to use them are no help to this puzzle.
        let patience = budget.time_left().map_or(u128::MAX, |left| left.as_nanos() / 2);
        let (in_time, too_slow): (Vec<_>, Vec<_>) =
            self.within_reach(ceiling).partition(|(_, estimate)| u128::from(estimate.cost) <= patience);
        let price =
            |(plan, estimate): &(usize, CostEstimate)| self.series.price(&self.plans()[*plan], estimate.cost);
        let spent = self.spent.load(Relaxed);
        self.is_overdue.store(too_slow.iter().any(|plan| price(plan) <= spent), Relaxed);
        let affordable = in_time.iter().rfind(|plan| price(plan) <= earned).map(|&(plan, _)| plan);
        if affordable.is_none() {
            // Memory, the cache and time limits change, so look again even if nothing is in sight.
            let later = earned.saturating_add(earned / 2);
            self.next_review.store(in_time.iter().map(price).fold(later, u64::min), Relaxed);
        }
        affordable
    }

    fn fetch(&self, plan: usize, ceiling: &mut usize, budget: &Budget) -> Option<Stop> {
        let fetched = budget.setup(|| LoadedPlan::fetch(&self.plans()[plan], &self.store, budget));
        let stop = fetched.map(|loaded| self.install(Some(loaded), plan + 1)).err();
        if stop == Some(Stop::Memory) {
            *ceiling = plan;
        }
        stop
    }

    pub fn install(&self, loaded: Option<LoadedPlan>, level: usize) {
        let mut slot = lock(&self.loaded);
        *slot = loaded.map(Arc::new);
        self.level.store(level, Relaxed);
    }
}
