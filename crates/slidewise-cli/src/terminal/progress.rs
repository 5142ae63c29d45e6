//! Progress on standard error.

use std::{
    io::{self, IsTerminal},
    sync::{Arc, Mutex, PoisonError},
};

use indicatif::{ProgressBar, ProgressStyle};
use slidewise::{Control, Progress, printable};

use super::{counted, duration, note, rounded};
use crate::signals;

const BAR_STEPS: u64 = 1000;

/// Shows an engine's progress: notes always, and one changing line on a terminal.
///
/// While it lives, Ctrl-C and its like cancel the work, so that the command reports what is known.
pub struct Watcher {
    control: Control,
    status: Arc<Mutex<Status>>,
}

#[derive(Default)]
struct Status {
    /// Made on first use, so that quick work never draws.
    line: Option<ProgressBar>,
    is_terminal: bool,
    is_batch: bool,
    best: Option<usize>,
}

impl Watcher {
    /// For work on one puzzle.
    pub fn new() -> Self {
        Self::start(Status { is_terminal: io::stderr().is_terminal(), ..Status::default() })
    }

    /// For many puzzles at once: single searches are not shown.
    pub fn for_batch() -> Self {
        Self::start(Status { is_terminal: io::stderr().is_terminal(), is_batch: true, ..Status::default() })
    }

    fn start(status: Status) -> Self {
        let status = Arc::new(Mutex::new(status));
        let shared = Arc::clone(&status);
        let control = Control::default()
            .on_progress(move |news| shared.lock().unwrap_or_else(PoisonError::into_inner).show(news));
        let shown = Arc::clone(&status);
        signals::guard(control.clone(), move || {
            if let Ok(mut status) = shown.try_lock() {
                status.clear();
            }
        });
        Self { control, status }
    }

    pub fn control(&self) -> Control {
        self.control.clone()
    }

    /// Shows a line of the command's own.
    pub fn say(&self, message: String) {
        self.status.lock().unwrap_or_else(PoisonError::into_inner).draw(message, None);
    }

    /// Takes the changing line away, before an answer is printed.
    pub fn clear(&self) {
        self.status.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        signals::release();
        self.clear();
    }
}

impl Status {
    fn show(&mut self, news: &Progress) {
        match news {
            Progress::Note { text, .. } => self.note(text),
            Progress::Working { done, .. } if *done >= 1.0 => self.clear(),
            Progress::Working { task, done, .. } => self.draw(printable(task).into_owned(), Some(*done)),
            _ if self.is_batch => {}
            Progress::Improved { moves, lower_bound, .. } => {
                let found = counted(moves.len(), "move");
                let message = format!("found a solution of {found}; none is shorter than {lower_bound}");
                if self.best.replace(moves.len()).is_none() {
                    self.note(&message);
                } else {
                    self.draw(message, None);
                }
            }
            &Progress::Searching { lower_bound, expanded, seconds, remaining, .. } => {
                let best = self.best.map(|best| format!("best {best}, ")).unwrap_or_default();
                let (count, rate) = (rounded(expanded as f64), rounded(expanded as f64 / seconds.max(1e-3)));
                let left = remaining.map(|left| format!(", about {} left at this bound", duration(left)));
                let left = left.unwrap_or_default();
                self.draw(format!("{best}bound {lower_bound}, {count} nodes, {rate}/s{left}"), None);
            }
            _ => {}
        }
    }

    fn note(&mut self, text: &str) {
        self.clear();
        note(text);
    }

    fn draw(&mut self, message: String, done: Option<f64>) {
        if !self.is_terminal {
            return;
        }
        let line = self.line.get_or_insert_with(|| ProgressBar::new(BAR_STEPS));
        let template =
            if done.is_some() { "{bar:24} {percent:>3}% {wide_msg}" } else { "{spinner} {wide_msg}" };
        line.set_style(
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()),
        );
        line.set_message(message);
        line.set_position((done.unwrap_or(0.0) * BAR_STEPS as f64) as u64);
    }

    fn clear(&mut self) {
        if let Some(line) = self.line.take() {
            line.finish_and_clear();
        }
    }
}
