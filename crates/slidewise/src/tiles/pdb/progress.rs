//! Progress and limits while tables are fetched, on one thread or several.

use std::{
    cell::Cell,
    sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
};

use crate::search::{Budget, Memory, Progress, Stop, on_threads};

/// Work on several tables, shown as one progress bar.
pub(super) struct FetchJob<'a> {
    pub task: String,
    pub budget: &'a Budget,
    pub memory: &'a Memory,
    pub cost: u64,
    pub done: AtomicU64,
}

impl FetchJob<'_> {
    pub fn progress(&self, cost: u64) -> TableProgress<'_> {
        TableProgress { memory: self.memory, job: self, cost, credited: Cell::new(0) }
    }

    /// Does `work` for each item, the costliest first. The results come in no particular order.
    pub fn run<T: Sync, R: Send>(
        &self,
        mut items: Vec<(u64, T)>,
        threads: usize,
        work: impl Fn(&T, &TableProgress<'_>) -> Result<R, Stop> + Sync,
    ) -> Result<Vec<R>, Stop> {
        items.sort_by_key(|&(cost, _)| std::cmp::Reverse(cost));
        let taken = AtomicUsize::new(0);
        let results = on_threads(threads.min(items.len()), || {
            let mine = std::iter::from_fn(|| items.get(taken.fetch_add(1, Relaxed)));
            mine.map(|(cost, item)| work(item, &self.progress(*cost))).collect::<Result<Vec<_>, _>>()
        });
        Ok(results.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }
}

/// One table's part of a job.
pub(crate) struct TableProgress<'a> {
    pub memory: &'a Memory,
    pub(super) job: &'a FetchJob<'a>,
    cost: u64,
    credited: Cell<u64>,
}

impl TableProgress<'_> {
    /// Reports that this fraction of the table is done, and checks the limits.
    pub fn tick(&self, fraction: f64) -> Result<(), Stop> {
        let FetchJob { task, budget, cost, done, .. } = self.job;
        let credit = ((self.cost as f64 * fraction) as u64).max(self.credited.get());
        done.fetch_add(credit - self.credited.replace(credit), Relaxed);
        budget.report_now_and_then(|| Progress::Working {
            task: task.clone(),
            done: (done.load(Relaxed) as f64 / *cost as f64).min(1.0),
        });
        budget.check()
    }
}
