//! An engine's tables, with an upgrade policy for each shape of puzzle.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use foldhash::HashMap;

use super::{Ladder, MAX_CELLS, Shape, store::Store};
use crate::{
    search::{Budget, Memory},
    tiles::{Scramble, TileGame},
};

/// All the tables of one engine.
pub(crate) struct Tables {
    pub(super) store: Arc<Store>,
    ladders: Mutex<HashMap<Shape, Arc<Ladder>>>,
}

impl Tables {
    pub fn new(folder: Option<PathBuf>, memory: Memory) -> Self {
        #[cfg(feature = "cache")]
        let folder = folder.map(super::folder::Folder);
        #[cfg(not(feature = "cache"))]
        let folder = folder.and(None);
        Self { store: Arc::new(Store::new(folder, memory)), ladders: Mutex::default() }
    }

    /// Loads the best cached tables for this game now, not when a search has earned them.
    pub fn preload(&self, game: &TileGame, budget: &Budget) {
        self.ladder_of(game).inspect(|ladder| ladder.preload(budget));
    }

    /// Fetches, before this game's time starts to run, the tables that earlier ones have earned but had no
    /// time for. Without a cache the wait would not pay beyond this engine's life, so nothing is done.
    pub fn catch_up(&self, game: &TileGame, budget: &Budget) {
        if self.store.folder.is_some() {
            self.ladder_of(game).inspect(|ladder| ladder.catch_up(budget));
        }
    }

    fn ladder_of(&self, game: &TileGame) -> Option<Arc<Ladder>> {
        let blank_home = Scramble::of(Some(game).filter(|game| game.size.area() <= MAX_CELLS)?)?.blank_home();
        Some(self.ladder(Shape::of(game.size, blank_home, game.metric)?.0))
    }

    /// Lets go of all tables, for a search that needs their memory. Returns whether there were any.
    pub fn release(&self) -> bool {
        let mut ladders = self.ladders.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::take(&mut *ladders).values().any(|ladder| ladder.height() > 0)
    }

    pub(in crate::tiles) fn ladder(&self, shape: Shape) -> Arc<Ladder> {
        let mut ladders = self.ladders.lock().unwrap_or_else(PoisonError::into_inner);
        ladders.entry(shape).or_insert_with(|| Arc::new(Ladder::new(shape, self.store.clone()))).clone()
    }
}

#[cfg(test)]
impl Tables {
    /// Tables fixed at each plan of a shape in turn, as far as they are quick to build.
    pub(in crate::tiles) fn at_each_plan(shape: Shape, most_cost: u64) -> impl Iterator<Item = Self> {
        let plans = shape.plans().into_iter().filter(move |plan| {
            plan.keys.iter().map(super::store::Key::build_cost).sum::<u64>() <= most_cost
        });
        plans.map(move |plan| Self::fixed_at(shape, &plan))
    }

    /// Tables fixed at all views for groups of each of these sizes.
    pub(in crate::tiles) fn in_groups_of(shape: Shape, sizes: &[usize], spread: bool) -> Self {
        let Shape { size, blank_home, .. } = shape;
        let views = |&tiles: &usize| {
            super::partitions::recombined(
                size,
                blank_home,
                &super::partitions::partitions(size, blank_home, tiles),
            )
        };
        let partitions = sizes.iter().flat_map(views).collect();
        Self::fixed_at(shape, &shape.plan(super::plan::Views::Partitions { partitions, spread }))
    }

    fn fixed_at(shape: Shape, plan: &super::plan::Plan) -> Self {
        let tables = Self::new(None, Memory::new(usize::MAX));
        let guide = super::Guide::fetch(shape, plan, &tables.store, &Budget::unlimited()).unwrap();
        tables.ladder(shape).install(guide, usize::MAX - 1);
        tables
    }
}
