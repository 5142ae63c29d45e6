//! One memory limit, shared by an engine's tables and all its searches.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use super::Stop;

#[derive(Clone, Debug)]
pub(crate) struct Memory(Arc<Pool>);

#[derive(Debug)]
struct Pool {
    limit: usize,
    used: AtomicUsize,
    parent: Option<Memory>,
}

/// Bytes that count against the limit until this is dropped.
#[derive(Debug)]
pub(crate) struct Reservation {
    memory: Memory,
    bytes: usize,
}

impl Memory {
    pub fn new(limit: usize) -> Self {
        Self(Arc::new(Pool { limit, used: AtomicUsize::new(0), parent: None }))
    }

    /// A tighter limit inside this one.
    pub fn share(&self, limit: usize) -> Self {
        Self(Arc::new(Pool { limit, used: AtomicUsize::new(0), parent: Some(self.clone()) }))
    }

    pub fn available(&self) -> usize {
        self.pools().map(|pool| pool.limit.saturating_sub(pool.used.load(Relaxed))).min().unwrap_or(0)
    }

    pub fn reserve(&self, bytes: usize) -> Result<Reservation, Stop> {
        let mut reservation = Reservation { memory: self.clone(), bytes: 0 };
        reservation.grow(bytes)?;
        Ok(reservation)
    }

    fn pools(&self) -> impl Iterator<Item = &Pool> {
        std::iter::successors(Some(&*self.0), |pool| pool.parent.as_ref().map(|parent| &*parent.0))
    }
}

impl Reservation {
    pub fn grow(&mut self, bytes: usize) -> Result<(), Stop> {
        for (granted, pool) in self.memory.pools().enumerate() {
            let fits = |used: usize| used.checked_add(bytes).filter(|&total| total <= pool.limit);
            if pool.used.fetch_update(Relaxed, Relaxed, fits).is_err() {
                self.memory.pools().take(granted).for_each(|pool| pool.release(bytes));
                return Err(Stop::Memory);
            }
        }
        self.bytes += bytes;
        Ok(())
    }
}

impl Pool {
    fn release(&self, bytes: usize) {
        self.used.fetch_sub(bytes, Relaxed);
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.memory.pools().for_each(|pool| pool.release(self.bytes));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_obeys_both_limits_and_gives_back_what_it_took() {
        let whole = Memory::new(100);
        let (first, second) = (whole.share(70), whole.share(70));
        let held = first.reserve(60).unwrap();
        assert_eq!(first.reserve(11).unwrap_err(), Stop::Memory);
        assert_eq!(second.reserve(41).unwrap_err(), Stop::Memory);
        assert_eq!(second.available(), 40);
        drop(held);
        assert_eq!((whole.available(), second.available()), (100, 70));
    }
}
