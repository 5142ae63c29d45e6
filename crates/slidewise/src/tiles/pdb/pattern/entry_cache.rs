//! Remembers the entries that searches have asked for.
//!
//! A search combines rather few placements of each group in very many ways, so a cache of a few megabytes has
//! nearly all that it needs, where whole tables of entries would take gigabytes.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicU32, AtomicU64, Ordering::Relaxed},
};

use crate::search::{Memory, Pages, Stop, lock, prefetch};

const LEAST_SLOTS: usize = 1 << 14;
/// More would miss the processor's caches as often as they spare an unpacking.
const MOST_SLOTS: usize = 1 << 24;
const NODES_PER_SLOT: u64 = 2;

/// Tells one table's entries from another's: the same code has a different slot in each table.
#[derive(Clone, Copy, Default)]
pub(crate) struct Salt(u32);

/// A direct-mapped cache that threads share. A slot is one word, so it is never seen half written.
pub(crate) struct EntryCache(Pages<AtomicU64>);

impl EntryCache {
    pub fn slots(&self) -> Slots<'_> {
        Slots(&self.0)
    }
}

/// Their number is a power of two.
#[derive(Clone, Copy)]
pub(crate) struct Slots<'a>(&'a [AtomicU64]);

impl<'a> Slots<'a> {
    /// Where the entry of the placement with this code belongs. It is prefetched.
    #[inline(always)]
    pub fn of(self, salt: Salt, code: u32) -> Slot<'a> {
        // Codes that differ only in their last tiles stay within a page or two, which spares address translations.
        let page = (u64::from(code >> 9).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32;
        let index = page.wrapping_add(code).wrapping_add(salt.0) as usize & (self.0.len() - 1);
        prefetch(self.0, index);
        Slot { word: &self.0[index], code }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Slot<'a> {
    word: &'a AtomicU64,
    pub code: u32,
}

impl Slot<'_> {
    /// No placement has the code 0, which would put all its tiles on one cell.
    #[inline(always)]
    pub fn get(self) -> Option<u32> {
        let word = self.word.load(Relaxed);
        (word as u32 == self.code).then_some((word >> 32) as u32)
    }

    #[inline(always)]
    pub fn set(self, entry: u32) {
        self.word.store(u64::from(entry) << 32 | u64::from(self.code), Relaxed);
    }
}

/// The one cache of all the loaded tables. It grows with the work that is done on them.
pub(crate) struct GrowingCache {
    current: Mutex<Arc<EntryCache>>,
    nodes: AtomicU64,
    tables: AtomicU32,
    memory: Memory,
}

impl GrowingCache {
    pub fn new(memory: &Memory) -> Result<Self, Stop> {
        let current = Mutex::new(Arc::new(EntryCache(Pages::zeroed(LEAST_SLOTS, memory)?)));
        Ok(Self { current, nodes: 0.into(), tables: 0.into(), memory: memory.clone() })
    }

    /// For a table that has just been loaded. Salts differ in their low bits, so even in the least cache.
    pub fn new_salt(&self) -> Result<Salt, Stop> {
        let number = self.tables.fetch_add(1, Relaxed);
        (number < LEAST_SLOTS as u32).then_some(Salt(number.wrapping_mul(0x9e37_79b9))).ok_or(Stop::Memory)
    }

    /// The cache for an iteration of about so many nodes. A larger one starts empty, so it grows by fours.
    pub fn for_nodes(&self, nodes: u64) -> Arc<EntryCache> {
        let nodes = self.nodes.fetch_add(nodes, Relaxed).saturating_add(nodes);
        let mut current = lock(&self.current);
        let mut slots = current.0.len();
        while slots < MOST_SLOTS
            && 4 * slots as u64 * NODES_PER_SLOT <= nodes
            && 4 * slots * size_of::<u64>() <= self.memory.available() / 2
        {
            slots *= 4;
        }
        if slots > current.0.len()
            && let Ok(larger) = Pages::zeroed(slots, &self.memory)
        {
            *current = Arc::new(EntryCache(larger));
        }
        current.clone()
    }
}

#[test]
fn tables_never_share_a_slot_for_one_code_and_the_cache_keeps_within_its_memory() {
    let memory = Memory::new(3 << 20);
    let cache = GrowingCache::new(&memory).unwrap();
    let (least, salts) = (cache.for_nodes(0), Vec::from_iter(std::iter::from_fn(|| cache.new_salt().ok())));
    (0..).zip(&salts).for_each(|(entry, &salt)| least.slots().of(salt, 12_345).set(entry));
    assert!((0..).zip(&salts).all(|(entry, &salt)| least.slots().of(salt, 12_345).get() == Some(entry)));
    assert_eq!(least.slots().of(salts[0], 12_346).get(), None);
    assert_eq!((salts.len(), cache.for_nodes(u64::MAX).0.len()), (LEAST_SLOTS, 4 * LEAST_SLOTS));
}
