//! Growing collections that count against the memory limit.

use std::{
    hash::Hash,
    ops::{Deref, DerefMut},
};

use foldhash::fast::FixedState;
use indexmap::{IndexMap, map::Entry};

use super::{Memory, Reservation, Stop};

/// Seven eighths of 64, which is what a hash table of that size holds.
const FIRST_CAPACITY: usize = 56;

/// Positions, numbered in the order of their arrival, each with a value.
pub(crate) struct Store<K, V> {
    map: IndexMap<K, V, FixedState>,
    reservation: Reservation,
    bytes_each: usize,
}

impl<K: Hash + Eq, V> Store<K, V> {
    pub fn new(memory: &Memory) -> Result<Self, Stop> {
        Self::with_heap_keys(0, memory)
    }

    /// For keys that each own `heap_bytes` besides their own size.
    pub fn with_heap_keys(heap_bytes: usize, memory: &Memory) -> Result<Self, Stop> {
        // Beside each entry stand its hash and its slot, and the old slot while the table grows.
        let bytes_each = size_of::<(K, V)>() + 3 * size_of::<usize>() + heap_bytes;
        Ok(Self { map: IndexMap::default(), reservation: memory.reserve(0)?, bytes_each })
    }

    /// The key's number, and whether it is new. An old key keeps its value.
    #[inline]
    pub fn insert(&mut self, key: K, value: V) -> Result<(u32, bool), Stop> {
        if self.map.len() == self.map.capacity() {
            self.grow()?;
        }
        let entry = self.map.entry(key);
        let found = (entry.index() as u32, matches!(entry, Entry::Vacant(_)));
        entry.or_insert(value);
        Ok(found)
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Stop> {
        // One entry of a huge board may be all that fits.
        let more = self.map.len().max(if self.bytes_each > 4096 { 3 } else { FIRST_CAPACITY });
        u32::try_from(self.map.len() + more).map_err(|_| Stop::Memory)?;
        self.reservation.grow(more.saturating_mul(self.bytes_each))?;
        self.map.try_reserve_exact(more).map_err(|_| Stop::Memory)
    }

    pub fn len(&self) -> usize {
        self.map.len()
    }

    pub fn number_of(&self, key: &K) -> Option<u32> {
        self.map.get_index_of(key).map(|number| number as u32)
    }

    pub fn get(&self, number: u32) -> (&K, &V) {
        self.map.get_index(number as usize).expect("numbers come from this store")
    }

    pub fn set(&mut self, number: u32, value: V) {
        self.map[number as usize] = value;
    }

    /// The entries from the first to this one, where each value names its `parent`.
    pub fn path_to(&self, last: u32, parent: impl Fn(&V) -> u32) -> impl Iterator<Item = (&K, &V)> {
        let back =
            std::iter::successors(Some(last), |&number| (number > 0).then(|| parent(self.get(number).1)));
        back.collect::<Vec<_>>().into_iter().rev().map(|number| self.get(number))
    }
}

/// A vector whose growth can be refused.
pub(crate) struct List<T> {
    items: Vec<T>,
    reservation: Reservation,
}

impl<T> List<T> {
    pub fn new(memory: &Memory) -> Result<Self, Stop> {
        Ok(Self { items: Vec::new(), reservation: memory.reserve(0)? })
    }

    #[inline]
    pub fn push(&mut self, item: T) -> Result<(), Stop> {
        if self.items.len() == self.items.capacity() {
            let more = (self.items.len() / 2).max(FIRST_CAPACITY);
            self.reservation.grow(more.saturating_mul(size_of::<T>()))?;
            self.items.try_reserve_exact(more).map_err(|_| Stop::Memory)?;
        }
        self.items.push(item);
        Ok(())
    }

    /// Makes room for exactly `len` items in all.
    pub fn reserve(&mut self, len: usize) -> Result<(), Stop> {
        if len > self.items.capacity() {
            self.reservation.grow((len - self.items.capacity()).saturating_mul(size_of::<T>()))?;
            self.items.try_reserve_exact(len - self.items.len()).map_err(|_| Stop::Memory)?;
        }
        Ok(())
    }

    /// The items, which no longer count.
    pub fn into_vec(self) -> Vec<T> {
        self.items
    }

    pub fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    pub fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }
}

impl<T: Copy> List<T> {
    pub fn filled(len: usize, value: T, memory: &Memory) -> Result<Self, Stop> {
        let mut list = Self::new(memory)?;
        list.resize(len, value).map(|()| list)
    }

    #[inline]
    pub fn resize(&mut self, len: usize, value: T) -> Result<(), Stop> {
        self.make_room(len).map(|()| self.items.resize(len, value))
    }

    #[inline]
    pub fn extend(&mut self, items: impl ExactSizeIterator<Item = T>) -> Result<(), Stop> {
        self.make_room(self.len() + items.len()).map(|()| self.items.extend(items))
    }

    #[inline]
    fn make_room(&mut self, len: usize) -> Result<(), Stop> {
        let capacity = self.items.capacity();
        if len > capacity { self.reserve(len.max(capacity / 2 * 3).max(FIRST_CAPACITY)) } else { Ok(()) }
    }

    /// Appends without leaving spare room.
    pub fn append(&mut self, items: &[T]) -> Result<(), Stop> {
        self.reserve(self.len() + items.len()).map(|()| self.items.extend_from_slice(items))
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for List<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
