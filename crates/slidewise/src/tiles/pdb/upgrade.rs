//! Decides when better tables are worth fetching: once the searches for a shape have spent about what
//! they cost. So the time lost is never more than a small multiple of the best choice in hindsight.

use std::sync::{
    Arc, Mutex, OnceLock,
    atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
};

use super::{PdbHeuristic, TableShape, heuristic::CostEstimate, plan::TablePlan, store::TableStore};
use crate::search::{Budget, Stop, lock};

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
