//! One memory limit, shared by an engine's tables and all its searches.

use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use super::Stop;

#[derive(Clone, Debug)]
pub(crate) struct Memory(Arc<Pool>);

#[derive(Debug)]
struct Pool {
    /// What fits without a look at `limit`.
    least: usize,
    limit: LazyLock<usize, Box<dyn FnOnce() -> usize + Send>>,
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
    #[cfg(any(test, feature = "train"))]
    pub fn new(limit: usize) -> Self {
        Self::lazy(limit, move || limit)
    }

    /// A limit of `least` or more, which is worked out only when that is not enough.
    pub fn lazy(least: usize, limit: impl FnOnce() -> usize + Send + 'static) -> Self {
        Self(Arc::new(Pool::new(least, limit)))
    }

    /// A tighter limit inside this one.
    pub fn share(&self, limit: usize) -> Self {
        Self(Arc::new(Pool { parent: Some(self.clone()), ..Pool::new(limit, move || limit) }))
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
            let fits = |used: usize| used.checked_add(bytes).filter(|&total| pool.holds(total));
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
    fn new(least: usize, limit: impl FnOnce() -> usize + Send + 'static) -> Self {
        Self { least, limit: LazyLock::new(Box::new(limit)), used: AtomicUsize::new(0), parent: None }
    }

    fn holds(&self, bytes: usize) -> bool {
        bytes <= self.least || bytes <= *self.limit
    }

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

    #[test]
    fn a_lazy_limit_is_worked_out_when_it_matters() {
        let memory = Memory::lazy(10, || 100);
        let _held = memory.reserve(10).unwrap();
        assert_eq!(LazyLock::get(&memory.0.limit), None);
        assert_eq!(memory.reserve(91).unwrap_err(), Stop::Memory);
        assert!(memory.reserve(90).is_ok());
    }
}
