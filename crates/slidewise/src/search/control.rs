//! How a caller watches a search and stops it.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use serde::Serialize;

use crate::moves::Moves;

type Sink = dyn Fn(&Progress) + Send + Sync;

/// Cancels work and hears of its progress. Clones share one cancel flag.
#[derive(Clone, Default)]
pub struct Control {
    cancelled: Arc<AtomicBool>,
    sink: Option<Arc<Sink>>,
}

impl Control {
    /// Sends progress to `sink`, which any of the search's threads may call.
    #[must_use]
    pub fn on_progress(self, sink: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self { sink: Some(Arc::new(sink)), ..self }
    }

    /// Ends the work soon; it answers with what it knows.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    pub(super) fn report(&self, progress: impl FnOnce() -> Progress) {
        if let Some(sink) = &self.sink {
            sink(&progress());
        }
    }
}

/// News from work in progress.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "progress", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Progress {
    /// A search goes on.
    #[non_exhaustive]
    Searching {
        /// No solution is shorter.
        lower_bound: usize,
        /// The positions expanded so far.
        expanded: u64,
        /// The time spent searching.
        seconds: f64,
        /// The estimated seconds until this bound is exhausted.
        remaining: Option<f64>,
    },
    /// A solution was found, shorter than any before it.
    #[non_exhaustive]
    Improved {
        /// The solution.
        moves: Moves,
        /// No solution is shorter.
        lower_bound: usize,
    },
    /// Work of a known size, such as building a table, goes on.
    #[non_exhaustive]
    Working {
        /// What is being done.
        task: String,
        /// From 0 to 1.
        done: f64,
    },
    /// Something that the user should know.
    #[non_exhaustive]
    Note {
        /// One sentence.
        text: String,
    },
}
