//! What it would take to have some tables in memory.

use itertools::Itertools;

use super::{key::TableKey, store::TableStore};
use crate::search::Budget;

/// Fetching that takes longer than this many nanoseconds is announced, and shared among threads.
const NOTICEABLE: u64 = 50_000_000;
/// Memory that tables leave for the searches.
pub(super) const HEADROOM: u64 = 4 << 20;

#[derive(Default)]
pub(super) struct CostEstimate {
    /// In nanoseconds.
    pub cost: u64,
    pub bytes: u64,
    /// For building one table.
    pub scratch_bytes: u64,
    /// Of the tables that belong in the cache and are not there.
    pub bytes_to_store: u64,
    pub costs: Vec<(u64, TableKey)>,
}

impl CostEstimate {
    pub fn new(keys: &[TableKey], store: &TableStore) -> Self {
        let mut estimate = Self::default();
        for &key in keys {
            let (cost, bytes) = if store.is_loaded(&key) {
                (0, 0)
            } else if store.is_stored(&key) {
                (key.load_cost(), key.bytes())
            } else {
                estimate.bytes_to_store += if key.is_worth_storing() { key.bytes() } else { 0 };
                estimate.scratch_bytes = estimate.scratch_bytes.max(key.scratch_bytes());
                (key.build_cost(), key.bytes())
            };
            estimate.costs.push((cost, key));
            estimate.cost += cost;
            estimate.bytes += bytes;
        }
        let patterns = keys.iter().filter_map(TableKey::pattern).unique_by(|key| key.tiles());
        for key in patterns.filter(|&key| !store.has_edges(key)) {
            estimate.cost += key.edges_cost();
            estimate.bytes += key.edges_bytes();
        }
        estimate
    }

    pub fn fits(&self, available: usize) -> bool {
        self.bytes + self.scratch_bytes + HEADROOM <= available as u64
    }

    /// Tells the user of a wait, and of anything that a search will write.
    pub fn announce(&self, task: &str, store: &TableStore, budget: &Budget) {
        let megabytes = |bytes: u64| bytes.div_ceil(1 << 20);
        let folder = store.folder.as_ref().filter(|_| self.bytes_to_store > 0);
        let kept = folder.map_or(0, |folder| megabytes(self.bytes_to_store.min(folder.room())));
        let rest =
            if kept > 0 { format!(", and keeping up to {kept} MB in the cache") } else { String::new() };
        if kept > 0 || self.cost > NOTICEABLE {
            budget.note(format!("{task} ({} MB){rest}.", megabytes(self.bytes)));
        }
    }

    /// As many as have room to build side by side.
    pub fn threads(&self, available: usize, budget: &Budget) -> usize {
        let room = (available as u64).saturating_sub(self.bytes) / self.scratch_bytes.max(1);
        if self.cost > NOTICEABLE { room.clamp(1, budget.threads as u64) as usize } else { 1 }
    }
}
