//! Decides when better tables are worth fetching: once the searches for a shape have spent about what
//! they cost. So the time lost is never more than a small multiple of the best choice in hindsight.

use std::sync::{
    Arc, Mutex, OnceLock, PoisonError,
    atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
};

use super::{Guide, Shape, guide::Quote, plan::Plan, store::Store};
use crate::search::{Budget, Stop};

/// The nanoseconds of search before tables are first considered.
const FIRST_REVIEW: u64 = 1_000_000;

pub(crate) struct Ladder {
    shape: Shape,
    store: Arc<Store>,
    plans: OnceLock<Vec<Plan>>,
    guide: Mutex<Option<Arc<Guide>>>,
    /// The number of plans that are no better than the guide's.
    height: AtomicUsize,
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

impl Ladder {
    pub(super) fn new(shape: Shape, store: Arc<Store>) -> Self {
        Self {
            shape,
            store,
            plans: OnceLock::new(),
            guide: Mutex::new(None),
            height: AtomicUsize::new(0),
            spent: AtomicU64::new(0),
            next_review: AtomicU64::new(FIRST_REVIEW),
            ceiling: Mutex::new(usize::MAX),
            preloaded: AtomicBool::new(false),
            is_overdue: AtomicBool::new(false),
        }
    }

    /// The best tables in memory, and their height.
    pub fn guide(&self) -> (Option<Arc<Guide>>, usize) {
        let guide = self.guide.lock().unwrap_or_else(PoisonError::into_inner);
        (guide.clone(), self.height())
    }

    pub fn height(&self) -> usize {
        self.height.load(Relaxed)
    }

    pub fn spend(&self, nanos: u64) {
        self.spent.fetch_add(nanos, Relaxed);
    }

    /// Whether the searches have now earned better tables, and nobody is fetching them yet.
    pub fn is_due(&self, budget: &Budget) -> bool {
        self.spent.load(Relaxed) >= self.next_review.load(Relaxed)
            && self.ceiling.try_lock().is_ok_and(|ceiling| self.earned(*ceiling, budget).is_some())
    }

    /// Fetches the best tables that the searches have earned.
    pub fn climb_if_due(&self, budget: &Budget) {
        if self.is_due(budget)
            && let Ok(mut ceiling) = self.ceiling.try_lock()
            && let Some(plan) = self.earned(*ceiling, budget)
        {
            self.fetch(plan, &mut ceiling, budget);
        }
    }

    pub(super) fn catch_up(&self, budget: &Budget) {
        if self.is_overdue.swap(false, Relaxed) {
            self.next_review.store(0, Relaxed);
            self.climb_if_due(budget);
        }
    }

    /// Loads the best tables that are in the cache, once.
    pub(super) fn preload(&self, budget: &Budget) {
        if self.preloaded.load(Relaxed) {
            return;
        }
        let mut ceiling = self.ceiling.lock().unwrap_or_else(PoisonError::into_inner);
        while let Some((plan, _)) = self.within_reach(*ceiling).filter(|(_, quote)| !quote.builds).last() {
            if self.fetch(plan, &mut ceiling, budget) != Some(Stop::Memory) {
                break;
            }
        }
        self.preloaded.store(true, Relaxed);
    }

    pub(super) fn plans(&self) -> &[Plan] {
        self.plans.get_or_init(|| self.shape.plans())
    }

    /// The better plans that fit in memory.
    fn within_reach(&self, ceiling: usize) -> impl Iterator<Item = (usize, Quote)> {
        let available = self.store.memory.available();
        let better = self.plans().iter().enumerate().take(ceiling).skip(self.height());
        let quotes = better.map(|(number, plan)| (number, Quote::new(self.shape, plan, &self.store)));
        quotes.filter(move |(_, quote)| quote.fits(available))
    }

    /// The best plan of whose cost half has been spent: passes grow so fast that more is usually still
    /// to come. If there is none, it sets the next review.
    fn earned(&self, ceiling: usize, budget: &Budget) -> Option<usize> {
        let spent = self.spent.load(Relaxed);
        let costs = self.within_reach(ceiling).map(|(plan, quote)| (plan, quote.cost / 2));
        // Tables that leave no time to use them are no help to this puzzle.
        let patience = budget.time_left().map_or(u128::MAX, |left| left.as_nanos() / 4);
        let (costs, too_slow): (Vec<_>, Vec<_>) = costs.partition(|&(_, cost)| u128::from(cost) <= patience);
        self.is_overdue.store(too_slow.iter().any(|&(_, cost)| cost <= spent), Relaxed);
        let earned = costs.iter().rfind(|&&(_, cost)| cost <= spent).map(|&(plan, _)| plan);
        if earned.is_none() {
            // Memory, the cache and time limits change, so look again even if nothing is in sight.
            self.next_review
                .store(costs.iter().map(|&(_, cost)| cost).fold(spent + spent / 2, u64::min), Relaxed);
        }
        earned
    }

    fn fetch(&self, plan: usize, ceiling: &mut usize, budget: &Budget) -> Option<Stop> {
        let fetched = budget.setup(|| Guide::fetch(self.shape, &self.plans()[plan], &self.store, budget));
        let stop = fetched.map(|guide| self.install(guide, plan)).err();
        if stop == Some(Stop::Memory) {
            *ceiling = plan;
        }
        stop
    }

    pub(super) fn install(&self, guide: Guide, plan: usize) {
        let mut slot = self.guide.lock().unwrap_or_else(PoisonError::into_inner);
        *slot = Some(Arc::new(guide));
        self.height.store(plan + 1, Relaxed);
    }
}
