//! Runs one closure on several threads, and lets them share.

use std::{
    panic,
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
};

/// The calling thread is one of them, so with one thread, or if the system refuses more, none is started.
pub(crate) fn on_threads<R: Send>(threads: usize, work: impl Fn() -> R + Sync) -> Vec<R> {
    if threads <= 1 {
        return vec![work()];
    }
    thread::scope(|scope| {
        let others: Vec<_> =
            (1..threads).map_while(|_| thread::Builder::new().spawn_scoped(scope, &work).ok()).collect();
        let joined =
            others.into_iter().map(|other| other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        std::iter::once(work()).chain(joined).collect()
    })
}

/// Hands the next item to whichever thread asks.
pub(crate) fn take_next<I: Iterator>(items: &Mutex<I>) -> Option<I::Item> {
    lock(items).next()
}

/// A panic in one search leaves the shared data usable for the others.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
