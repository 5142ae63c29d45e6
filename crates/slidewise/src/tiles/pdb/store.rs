//! Hands out tables: those already in memory, else from the cache folder, else newly built.

use std::{
    hash::Hash,
    sync::{Arc, Mutex, Weak},
};

use foldhash::HashMap;

use super::{
    TableProgress,
    colouring::{self, ColouringKey, ColouringPdb, Sequences},
    folder::Folder,
    pattern::{self, Cohorts, Edges, PackedPdb, PatternKey, UnpackedPdb},
};
use crate::{
    grid::Size,
    search::{Memory, Pages, Stop, choose, lock},
};

/// Names a table of either metric. Its costs are estimates in nanoseconds: they only steer the choice
/// between searching on and fetching better tables, and being fixed they keep that choice reproducible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, strum::Display)]
pub(crate) enum TableKey {
    #[strum(transparent)]
    Pattern(PatternKey),
    #[strum(transparent)]
    Colouring(ColouringKey),
}

impl TableKey {
    /// A pattern database also pays for each set of cells, which it visits once a level.
    pub fn build_cost(&self) -> u64 {
        match self {
            Self::Pattern(key) => 8 * key.placements() + 3_000 * choose(key.size.area(), key.tiles()) as u64,
            Self::Colouring(key) => 20 * key.entries(),
        }
    }

    /// As if it were read and checked at 1.5 GB a second.
    pub fn load_cost(&self) -> u64 {
        self.bytes() * 2 / 3
    }

    /// About what it takes in memory.
    pub fn bytes(&self) -> u64 {
        match self {
            Self::Pattern(key) => key.bytes(),
            Self::Colouring(key) => key.bytes(),
        }
    }

    /// What it takes besides, together with others of its kind.
    pub fn shared_bytes(&self) -> u64 {
        match self {
            Self::Pattern(key) => key.shared_bytes(),
            Self::Colouring(_) => 0,
        }
    }

    /// What building it takes besides.
    pub fn scratch_bytes(&self) -> u64 {
        match self {
            Self::Pattern(key) => 2 * key.bytes(),
            Self::Colouring(key) => key.entries() / 8,
        }
    }

    /// Small tables are quicker built than read.
    pub fn is_worth_storing(&self) -> bool {
        self.build_cost() >= 20_000_000
    }
}

/// Shares each value for as long as anyone holds it.
struct WeakCache<K, V>(Mutex<HashMap<K, Weak<V>>>);

impl<K: Eq + Hash, V> WeakCache<K, V> {
    fn new() -> Self {
        Self(Mutex::default())
    }

    fn get(&self, key: &K) -> Option<Arc<V>> {
        lock(&self.0).get(key)?.upgrade()
    }

    fn get_or_make(&self, key: K, make: impl FnOnce() -> Result<V, Stop>) -> Result<Arc<V>, Stop> {
        if let Some(value) = self.get(&key) {
            return Ok(value);
        }
        let value = Arc::new(make()?);
        let mut cache = lock(&self.0);
        // Another thread may have made it meanwhile. One copy is enough.
        let value = cache.get(&key).and_then(Weak::upgrade).unwrap_or(value);
        cache.insert(key, Arc::downgrade(&value));
        Ok(value)
    }
}

pub(super) struct TableStore {
    pub folder: Option<Folder>,
    pub memory: Memory,
    payloads: WeakCache<TableKey, Pages<u8>>,
    unpacked: WeakCache<PatternKey, UnpackedPdb>,
    edges: WeakCache<(Size, usize), Edges>,
    sequences: WeakCache<Vec<usize>, Sequences>,
}

impl TableStore {
    pub fn new(folder: Option<Folder>, memory: Memory) -> Self {
        let (payloads, unpacked) = (WeakCache::new(), WeakCache::new());
        Self { folder, memory, payloads, unpacked, edges: WeakCache::new(), sequences: WeakCache::new() }
    }

    pub fn is_loaded(&self, key: &TableKey) -> bool {
        self.payloads.get(key).is_some()
    }

    pub fn is_unpacked(&self, key: &PatternKey) -> bool {
        self.unpacked.get(key).is_some()
    }

    pub fn is_stored(&self, key: &TableKey) -> bool {
        self.folder_for(key).is_some_and(|folder| folder.has(&key.to_string()))
    }

    fn folder_for(&self, key: &TableKey) -> Option<&Folder> {
        self.folder.as_ref().filter(|_| key.is_worth_storing())
    }

    pub fn pattern(&self, key: PatternKey, progress: &TableProgress<'_>) -> Result<PackedPdb, Stop> {
        let edges = self.edges(key)?;
        let bits =
            self.payload(TableKey::Pattern(key), 8 * (edges.cohorts.len() * key.stride()) as u64, progress)?;
        Ok(PackedPdb::new(key, edges, bits))
    }

    pub fn unpacked(&self, pattern: &PackedPdb, progress: &TableProgress) -> Result<Arc<UnpackedPdb>, Stop> {
        self.unpacked.get_or_make(pattern.key, || UnpackedPdb::unpack(pattern, progress))
    }

    pub fn colouring(&self, key: ColouringKey, progress: &TableProgress<'_>) -> Result<ColouringPdb, Stop> {
        let sequences = self.sequences(&key)?;
        let entries = self.payload(TableKey::Colouring(key), key.bytes(), progress)?;
        Ok(ColouringPdb { key, sequences, entries })
    }

    pub fn build(&self, key: &TableKey, progress: &TableProgress<'_>) -> Result<Pages<u8>, Stop> {
        match key {
            TableKey::Pattern(key) => pattern::build(*key, &*self.edges(*key)?, progress),
            TableKey::Colouring(key) => colouring::build(key, &*self.sequences(key)?, progress),
        }
    }

    fn edges(&self, key: PatternKey) -> Result<Arc<Edges>, Stop> {
        let make = || Edges::new(Cohorts::new(key.size, key.tiles(), &self.memory)?, &self.memory);
        self.edges.get_or_make((key.size, key.tiles()), make)
    }

    fn sequences(&self, key: &ColouringKey) -> Result<Arc<Sequences>, Stop> {
        self.sequences.get_or_make(key.supply(), || Ok(Sequences::new(&key.supply())))
    }

    fn payload(&self, key: TableKey, bytes: u64, progress: &TableProgress) -> Result<Arc<Pages<u8>>, Stop> {
        self.payloads.get_or_make(key, || {
            let (folder, name, budget) = (self.folder_for(&key), key.to_string(), progress.job.budget);
            if let Some(folder) = folder.filter(|folder| folder.has(&name)) {
                let mut payload = Pages::zeroed(bytes.try_into().map_err(|_| Stop::Memory)?, &self.memory)?;
                let Err(fault) = folder.load(&name, &mut payload, progress) else { return Ok(payload) };
                budget.check()?;
                budget.note(format!("The cached table {name} is unusable ({fault}); building it again."));
            }
            let payload = self.build(&key, progress)?;
            if let Some(folder) = folder.filter(|folder| folder.has_room_for(&name, bytes))
                && let Err(fault) = folder.save(&name, &payload)
            {
                budget.note(format!(
                    "The table {name} could not be cached ({fault}); the next run will build it again."
                ));
            }
            Ok(payload)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_that_is_made_twice_at_once_is_kept_once() {
        let (cache, mut quicker) = (WeakCache::new(), None);
        let slower = cache.get_or_make("key", || {
            quicker = cache.get_or_make("key", || Ok(1)).ok();
            Ok(1)
        });
        assert!(Arc::ptr_eq(&slower.unwrap(), &quicker.unwrap()));
    }
}
