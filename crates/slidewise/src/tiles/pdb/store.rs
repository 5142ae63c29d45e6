//! Hands out tables: those already in memory, else from the cache folder, else newly built.

use std::{
    hash::Hash,
    io,
    sync::{Arc, Mutex, Weak},
};

use foldhash::HashMap;

use super::{
    Payload, TableProgress,
    automaton::{Automaton, AutomatonKey},
    colouring::{self, ColouringKey, ColouringPdb, Sequences},
    folder::Folder,
    key::TableKey,
    pattern::{self, AdditivePdb, Edges, GrowingCache, PatternKey},
};
use crate::{
    grid::Size,
    search::{Memory, Pages, Stop, lock},
};

/// Shares each value for as long as anyone holds it.
struct WeakCache<K, V>(Mutex<HashMap<K, Weak<V>>>);

impl<K, V> Default for WeakCache<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V> WeakCache<K, V> {
    fn get(&self, key: &K) -> Option<Arc<V>> {
        lock(&self.0).get(key)?.upgrade()
    }

    fn remove_if(&self, key: &K, is_stale: impl FnOnce(&V) -> bool) {
        if self.get(key).is_some_and(|value| is_stale(&value)) {
            lock(&self.0).remove(key);
        }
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
    payloads: WeakCache<TableKey, Payload>,
    patterns: WeakCache<PatternKey, AdditivePdb>,
    entries: WeakCache<(), GrowingCache>,
    edges: WeakCache<(Size, usize), Edges>,
    sequences: WeakCache<Vec<usize>, Sequences>,
}

impl TableStore {
    pub fn new(folder: Option<Folder>, memory: Memory) -> Self {
        let (payloads, patterns, entries, edges, sequences) = Default::default();
        Self { folder, memory, payloads, patterns, entries, edges, sequences }
    }

    pub fn is_loaded(&self, key: &TableKey) -> bool {
        self.payloads.get(key).is_some()
    }

    pub fn has_edges(&self, key: PatternKey) -> bool {
        self.edges.get(&(key.size, key.tiles())).is_some()
    }

    pub fn is_stored(&self, key: &TableKey) -> bool {
        self.folder_for(key).is_some_and(|folder| folder.has(&key.to_string()))
    }

    fn folder_for(&self, key: &TableKey) -> Option<&Folder> {
        self.folder.as_ref().filter(|_| key.is_worth_storing())
    }

    pub fn pattern(&self, key: PatternKey, progress: &TableProgress<'_>) -> Result<Arc<AdditivePdb>, Stop> {
        let bits = self.payload(TableKey::Pattern(key), progress)?;
        // The entries of a table that was spoilt go with its salt.
        self.patterns.remove_if(&key, |table| !Arc::ptr_eq(&table.bits, &bits));
        self.patterns.get_or_make(key, || {
            let (edges, entries) =
                (self.edges(key)?, self.entries.get_or_make((), || GrowingCache::new(&self.memory))?);
            Ok(AdditivePdb { key, edges, bits, salt: entries.new_salt()?, entries })
        })
    }

    pub fn colouring(&self, key: ColouringKey, progress: &TableProgress<'_>) -> Result<ColouringPdb, Stop> {
        let sequences = self.sequences(&key)?;
        Ok(ColouringPdb { key, sequences, entries: self.payload(TableKey::Colouring(key), progress)? })
    }

    pub fn automaton(&self, key: AutomatonKey, progress: &TableProgress<'_>) -> Result<Automaton, Stop> {
        Automaton::from_bytes(key.alphabet, &self.payload(TableKey::Automaton(key), progress)?, &self.memory)
    }

    pub fn edges(&self, key: PatternKey) -> Result<Arc<Edges>, Stop> {
        self.edges.get_or_make((key.size, key.tiles()), || Edges::new(key.size, key.tiles(), &self.memory))
    }

    fn sequences(&self, key: &ColouringKey) -> Result<Arc<Sequences>, Stop> {
        self.sequences.get_or_make(key.supply(), || Ok(Sequences::new(&key.supply())))
    }

    pub fn build(&self, key: &TableKey, progress: &TableProgress<'_>) -> Result<Pages<u8>, Stop> {
        match key {
            TableKey::Pattern(key) => pattern::build(*key, &*self.edges(*key)?, progress),
            TableKey::Unpacked(key) => pattern::unpack(&*self.pattern(*key, progress)?, progress),
            TableKey::Colouring(key) => colouring::build(key, &*self.sequences(key)?, progress),
            TableKey::Automaton(key) => key.build(progress),
        }
    }

    pub fn payload(&self, key: TableKey, progress: &TableProgress) -> Result<Arc<Payload>, Stop> {
        self.payloads.remove_if(&key, |payload| !payload.is_intact());
        self.payloads.get_or_make(key, || match self.map(&key, progress)? {
            Some(payload) => Ok(payload),
            None => self.build_and_save(&key, progress).map(Payload::from),
        })
    }

    /// `None` if the cache has no sound file of it.
    fn map(&self, key: &TableKey, progress: &TableProgress) -> Result<Option<Payload>, Stop> {
        let (name, budget) = (key.to_string(), progress.job.budget);
        let Some(folder) = self.folder_for(key).filter(|folder| folder.has(&name)) else { return Ok(None) };
        let length = match key {
            TableKey::Pattern(key) => Some(self.edges(*key)?.table_bytes() as u64),
            TableKey::Unpacked(_) | TableKey::Colouring(_) => Some(key.bytes()),
            TableKey::Automaton(_) => None,
        };
        match folder.map(&name, length, progress) {
            Ok(payload) => Ok(Some(payload)),
            Err(fault) if fault.kind() == io::ErrorKind::OutOfMemory => Err(Stop::Memory),
            Err(fault) => {
                budget.check()?;
                budget.note(format!("The cached table {name} is unusable ({fault}); building it again."));
                Ok(None)
            }
        }
    }

    fn build_and_save(&self, key: &TableKey, progress: &TableProgress) -> Result<Pages<u8>, Stop> {
        let (name, table) = (key.to_string(), self.build(key, progress)?);
        // A damaged file may always be replaced.
        let has_room = |folder: &&Folder| folder.has(&name) || table.len() as u64 <= folder.room();
        if let Some(folder) = self.folder_for(key).filter(has_room)
            && let Err(fault) = folder.save(&name, &table)
        {
            progress.job.budget.note(format!(
                "The table {name} could not be cached ({fault}); the next run will build it again."
            ));
        }
        Ok(table)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_that_is_made_twice_at_once_is_kept_once() {
        let (cache, mut quicker) = (WeakCache::default(), None);
        let slower = cache.get_or_make("key", || {
            quicker = cache.get_or_make("key", || Ok(1)).ok();
            Ok(1)
        });
        assert!(Arc::ptr_eq(&slower.unwrap(), &quicker.unwrap()));
    }
}
