//! Pattern tables.
use crate::search::{Budget, Memory};
use std::path::PathBuf;

pub(crate) struct Tables;
pub(crate) struct Lease;
impl Lease {
    pub fn spend(&self, _nanos: u64) -> bool {
        false
    }
}
impl Tables {
    pub fn new(_folder: Option<PathBuf>, _memory: Memory) -> Self {
        Self
    }
    pub fn preload(&self, _game: &super::Game, _budget: &Budget) {}
}
