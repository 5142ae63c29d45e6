//! Worker threads that take lines in turn.

use std::{
    io,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use super::{
    lines::Line,
    outline::effort,
    queue::{Answered, Queue, Tally},
    work::Batch,
};
use crate::{protocol::Body, tasks::Status, write::json_line};

/// The answers that wait behind a slow line may take this many bytes before the other workers pause.
const BACKLOG: usize = 8 << 20;
/// No answer stays in the output buffer for longer than this.
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);

type LineSource = Box<dyn Iterator<Item = io::Result<Line>> + Send>;

struct WorkerPool {
    batch: Batch,
    /// `None` once the input has ended.
    lines: Mutex<Option<LineSource>>,
    shared: Mutex<Shared>,
    has_room: Condvar,
    is_over: Condvar,
}

struct Shared {
    queue: Queue,
    input_ended: bool,
    failure: Option<io::Error>,
    /// Nothing more may be taken or written.
    is_closed: bool,
}

impl Batch {
    /// Answers every line on the engine's threads, unless the engine is cancelled. Meanwhile this thread flushes
    /// the answers, and tells `on_progress` of them: last of all at the end, even if that is an error.
    ///
    /// # Errors
    /// When the lines cannot be read, or the answers cannot be written.
    pub fn run(
        self,
        lines: impl Iterator<Item = io::Result<Line>> + Send + 'static,
        queue: Queue,
        mut on_progress: impl FnMut(Tally),
    ) -> io::Result<Tally> {
        let threads = self.all_threads.threads().min(lines.size_hint().1.unwrap_or(usize::MAX)).max(1);
        let pool = Arc::new(WorkerPool {
            batch: self,
            lines: Mutex::new(Some(Box::new(lines))),
            shared: Mutex::new(Shared { queue, input_ended: false, failure: None, is_closed: false }),
            has_room: Condvar::new(),
            is_over: Condvar::new(),
        });
        for index in 0..threads {
            // Never joined: after Ctrl-C one may be stuck in a read. Those that cannot be had are done without.
            let worker = Arc::clone(&pool);
            match thread::Builder::new().spawn(move || worker.serve()) {
                Err(error) if index == 0 => return Err(error),
                Err(_) => break,
                Ok(_) => {}
            }
        }
        let mut shared = pool.shared();
        while !pool.is_over(&shared) {
            shared =
                pool.is_over.wait_timeout(shared, FLUSH_INTERVAL).unwrap_or_else(PoisonError::into_inner).0;
            let flushed = shared.queue.flush();
            shared.note(flushed);
            on_progress(shared.queue.tally);
        }
        shared.is_closed = true;
        pool.has_room.notify_all();
        shared.queue.tally.interrupted |= !shared.input_ended;
        let ended = shared.queue.finish();
        on_progress(shared.queue.tally);
        shared.failure.take().map_or(ended, Err)
    }
}

impl Shared {
    fn note(&mut self, outcome: io::Result<()>) {
        if let Err(error) = outcome {
            self.failure.get_or_insert(error);
            (self.is_closed, self.queue.tally.interrupted) = (true, true);
        }
    }
}

impl WorkerPool {
    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_cancelled(&self) -> bool {
        self.batch.all_threads.control.is_cancelled()
    }

    fn is_over(&self, shared: &Shared) -> bool {
        shared.is_closed || (shared.queue.waiting() == 0 && (shared.input_ended || self.is_cancelled()))
    }

    fn serve(&self) {
        while let Some((ticket, line)) = self.take() {
            let answered = self.answer(&line);
            let mut shared = self.shared();
            let was_full = shared.queue.backlog > BACKLOG;
            if !shared.is_closed {
                let written = shared.queue.fill(ticket, answered);
                shared.note(written);
            }
            if was_full {
                self.has_room.notify_all();
            }
            drop(
                self.has_room
                    .wait_while(shared, |shared| shared.queue.backlog > BACKLOG && !shared.is_closed),
            );
        }
        self.is_over.notify_all();
    }

    fn answer(&self, line: &Line) -> Answered {
        let started = Instant::now();
        let response = self.batch.respond(line);
        let optimal = if let Body::Solution(solution) = &response.found { solution.optimal } else { None };
        Answered {
            json: json_line(&response),
            effort: effort(response.status, optimal, started.elapsed().as_secs_f64()),
            is_invalid: response.status == Status::Invalid,
            is_cancelled: self.is_cancelled(),
            is_awaited: line.is_last_at_hand,
        }
    }

    /// The next line, and its ticket.
    fn take(&self) -> Option<(usize, Line)> {
        let mut lines = self.lines.lock().unwrap_or_else(PoisonError::into_inner);
        let next = lines.as_mut()?.next();
        let mut shared = self.shared();
        match next {
            _ if self.is_cancelled() || shared.is_closed => {}
            Some(Ok(line)) => return Some((shared.queue.ticket(&line), line)),
            Some(Err(error)) => shared.note(Err(error)),
            None => shared.input_ended = true,
        }
        *lines = None;
        None
    }
}
