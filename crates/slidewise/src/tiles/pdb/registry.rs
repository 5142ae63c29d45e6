//! An engine's tables, with an upgrade policy for each shape of puzzle.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex},
};

use foldhash::HashMap;

use super::{MAX_CELLS, TableShape, UpgradePolicy, store::TableStore};
use crate::{
    search::{Budget, Memory, lock},
    tiles::{Scramble, TileGame},
};

/// All the tables of one engine.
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
