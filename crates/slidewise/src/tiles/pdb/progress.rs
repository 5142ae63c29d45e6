//! Progress and limits while tables are fetched, on one thread or several.

use std::{
    cell::Cell,
    cmp::Reverse,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::key::TableKey;
use crate::search::{Budget, Memory, Progress, Stop, map_on_threads};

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

    /// Does `work` for each table, given with its cost. The results come in no particular order.
    pub fn run<R: Send>(
        &self,
        mut tables: Vec<(u64, TableKey)>,
        threads: usize,
        work: impl Fn(&TableKey, &TableProgress<'_>) -> Result<R, Stop> + Sync,
    ) -> Result<Vec<R>, Stop> {
        // The costliest first, but none before the table that it is made from is done.
        tables.sort_by_key(|&(cost, key)| (key.is_unpacked(), Reverse(cost)));
        let mut results = Vec::new();
        for stage in tables.chunk_by(|(_, first), (_, second)| first.is_unpacked() == second.is_unpacked()) {
            for result in
                map_on_threads(threads, stage.iter(), |(cost, key)| work(key, &self.progress(*cost)))
            {
                results.push(result?);
            }
        }
        Ok(results)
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
