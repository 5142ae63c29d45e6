//! The time, memory and threads that one piece of work may use.

use std::{
    sync::{
        Arc, LazyLock,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use super::{Control, Memory, Progress, Stop};

/// The time since any fixed moment. The caller supplies it, because WebAssembly has no clock of its own.
pub(crate) type Clock = fn() -> Duration;

pub(crate) fn system_clock() -> Duration {
    static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
    EPOCH.elapsed()
}

/// Often enough to look live, and too seldom to cost anything.
const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// Clones share their counters, so the threads and phases of one search add up.
#[derive(Clone)]
pub(crate) struct Budget {
    pub memory: Memory,
    pub threads: usize,
    control: Control,
    clock: Clock,
    started: Duration,
    deadline: Option<Duration>,
    /// The deadline stops the work, but is not a time to fill.
    is_backstop: bool,
    counters: Arc<Counters>,
}

#[derive(Default)]
struct Counters {
    expanded: AtomicU64,
    setup_nanos: AtomicU64,
    reported_nanos: AtomicU64,
}

impl Budget {
    pub fn new(
        clock: Clock,
        deadline: Option<Duration>,
        memory: Memory,
        threads: usize,
        control: Control,
    ) -> Self {
        Self {
            memory,
            threads,
            control,
            clock,
            started: clock(),
            deadline,
            is_backstop: false,
            counters: Arc::default(),
        }
    }

    #[cfg(test)]
    pub fn unlimited() -> Self {
        Self::new(system_clock, None, Memory::new(usize::MAX), 1, Control::default())
    }

    /// The same budget, ending at most `time` from now.
    pub fn within(&self, time: impl Into<Option<Duration>>) -> Self {
        let Some(time) = time.into() else { return self.clone() };
        let deadline = self.deadline.unwrap_or(Duration::MAX).min((self.clock)().saturating_add(time));
        Self { deadline: Some(deadline), is_backstop: false, ..self.clone() }
    }

    /// The same budget for work that would fill any [`time_left`](Self::time_left), and should choose its own.
    pub fn as_backstop(&self) -> Self {
        Self { is_backstop: true, ..self.clone() }
    }

    pub fn with_threads(&self, threads: usize) -> Self {
        Self { threads, ..self.clone() }
    }

    pub fn elapsed(&self) -> Duration {
        (self.clock)().saturating_sub(self.started)
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.filter(|_| !self.is_backstop).map(|deadline| deadline.saturating_sub((self.clock)()))
    }

    /// The elapsed time without that spent in [`setup`](Self::setup).
    pub fn search_time(&self) -> Duration {
        self.elapsed().saturating_sub(Duration::from_nanos(self.counters.setup_nanos.load(Relaxed)))
    }

    /// Runs work, such as loading tables, that counts against the time limit but is not this puzzle's own.
    pub fn setup<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.elapsed();
        let result = work();
        self.counters.setup_nanos.fetch_add(self.elapsed().saturating_sub(before).as_nanos() as u64, Relaxed);
        result
    }

    /// Whether the work may go on. Call it about once a millisecond.
    pub fn check(&self) -> Result<(), Stop> {
        if self.control.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(|deadline| deadline <= (self.clock)()) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// Checks at every `stride`th item but the first, so that small work is finished even when it is late.
    pub fn check_every(&self, stride: usize, item: usize) -> Result<(), Stop> {
        if item > 0 && item.is_multiple_of(stride) { self.check() } else { Ok(()) }
    }

    pub fn count(&self, expanded: u64) {
        self.counters.expanded.fetch_add(expanded, Relaxed);
    }

    pub fn expanded(&self) -> u64 {
        self.counters.expanded.load(Relaxed)
    }

    /// Counts newly expanded positions, reports now and then, and checks the limits.
    pub fn tick(&self, expanded: u64, lower_bound: usize) -> Result<(), Stop> {
        self.count(expanded);
        self.report_now_and_then(|| self.searching(lower_bound, None));
        self.check()
    }

    pub fn searching(&self, lower_bound: usize, remaining: Option<f64>) -> Progress {
        let seconds = self.search_time().as_secs_f64();
        Progress::Searching { lower_bound, expanded: self.expanded(), seconds, remaining }
    }

    pub fn report(&self, progress: impl FnOnce() -> Progress) {
        self.control.report(progress);
    }

    pub fn note(&self, text: String) {
        self.report(|| Progress::Note { text });
    }

    pub fn report_now_and_then(&self, progress: impl FnOnce() -> Progress) {
        let now = self.elapsed();
        if now >= Duration::from_nanos(self.counters.reported_nanos.load(Relaxed)) + REPORT_INTERVAL {
            self.counters.reported_nanos.store(now.as_nanos() as u64, Relaxed);
            self.report(progress);
        }
    }
}
