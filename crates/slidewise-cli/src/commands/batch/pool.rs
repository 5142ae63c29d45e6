//! Worker threads that take lines in turn, and put the answers back in order.

use std::{
    collections::VecDeque,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use slidewise::{Control, Status};

use super::{Destination, Lines, Tally, Work, lines::Line};
use crate::{
    failure::Failure,
    output::json_line,
    terminal::{Watcher, counted, rounded},
};

/// The answers that wait behind a slow line may take this many bytes before the other workers pause.
const BACKLOG: usize = 8 << 20;
/// No answer stays in the output buffer for longer than this.
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);

struct Pool {
    work: Work,
    control: Control,
    /// `None` once the input has ended.
    lines: Mutex<Option<Lines>>,
    queue: Mutex<Queue>,
    has_room: Condvar,
    is_over: Condvar,
}

struct Queue {
    destination: Destination,
    /// A place for each line that has been taken but not written, the oldest first.
    places: VecDeque<Option<Finished>>,
    /// How many places have been given up.
    passed: usize,
    backlog: usize,
    input_ended: bool,
    failure: Option<Failure>,
    tally: Tally,
}

struct Finished {
    json: Vec<u8>,
    is_invalid: bool,
    is_cancelled: bool,
    /// Whoever feeds us may be waiting for this answer.
    is_awaited: bool,
}

/// Answers every line, unless it is interrupted. Meanwhile this thread flushes and shows progress.
pub fn run(
    lines: Lines,
    work: Work,
    destination: Destination,
    kept: Tally,
    watcher: &Watcher,
) -> Result<Tally, Failure> {
    let show_progress = !destination.is_terminal();
    let pool = Arc::new(Pool::new(lines, work, destination, kept, watcher.control()));
    for index in 0..pool.work.threads() {
        // Never joined: after Ctrl-C one may be stuck in a read. Those that cannot be had are done without.
        let worker = Arc::clone(&pool);
        match thread::Builder::new().spawn(move || worker.serve()) {
            Err(error) if index == 0 => return Err(Failure::new(format!("cannot start a thread: {error}"))),
            Err(_) => break,
            Ok(_) => {}
        }
    }
    let (started, mut queue) = (Instant::now(), pool.queue());
    while !pool.is_over(&queue) {
        queue = pool.is_over.wait_timeout(queue, FLUSH_INTERVAL).unwrap_or_else(PoisonError::into_inner).0;
        queue.destination.flush()?;
        if show_progress && started.elapsed() > 4 * FLUSH_INTERVAL {
            let rate = queue.passed as f64 / started.elapsed().as_secs_f64();
            watcher.say(format!("{}, {}/s", counted(queue.tally.answers, "answer"), rounded(rate)));
        }
    }
    queue.tally.interrupted |= !queue.input_ended;
    queue.destination.flush()?;
    if let Some(failure) = queue.failure.take() {
        return Err(failure);
    }
    if !queue.tally.interrupted {
        queue.destination.complete()?;
    }
    Ok(queue.tally)
}

impl Pool {
    fn new(lines: Lines, work: Work, destination: Destination, tally: Tally, control: Control) -> Self {
        let places = VecDeque::new();
        let queue =
            Queue { destination, places, passed: 0, backlog: 0, input_ended: false, failure: None, tally };
        let (lines, queue) = (Mutex::new(Some(lines)), Mutex::new(queue));
        Self { work, control, lines, queue, has_room: Condvar::new(), is_over: Condvar::new() }
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_over(&self, queue: &Queue) -> bool {
        queue.failure.is_some()
            || (queue.places.is_empty() && (queue.input_ended || self.control.is_cancelled()))
    }

    fn serve(&self) {
        while let Some((ticket, line)) = self.take() {
            let response = self.work.respond(&line);
            let finished = Finished {
                json: json_line(&response),
                is_invalid: response.status() == Some(Status::Invalid),
                is_cancelled: self.control.is_cancelled(),
                is_awaited: line.is_last_at_hand,
            };
            let mut queue = self.queue();
            let was_full = queue.backlog > BACKLOG;
            queue.failure = queue.put(ticket, finished).err().or(queue.failure.take());
            if was_full {
                self.has_room.notify_all();
            }
            drop(self.has_room.wait_while(queue, |queue| queue.backlog > BACKLOG));
        }
        self.is_over.notify_all();
    }

    /// The next line, and the number of its place in the queue.
    fn take(&self) -> Option<(usize, Line)> {
        let mut lines = self.lines.lock().unwrap_or_else(PoisonError::into_inner);
        let next = lines.as_mut()?.next();
        let mut queue = self.queue();
        match next {
            _ if self.control.is_cancelled() || queue.failure.is_some() => {}
            Ok(Some(line)) => {
                queue.places.push_back(None);
                return Some((queue.passed + queue.places.len() - 1, line));
            }
            Ok(None) => queue.input_ended = true,
            Err(failure) => queue.failure = Some(failure),
        }
        *lines = None;
        None
    }
}

impl Queue {
    /// Fills a place, and writes the answers that no longer wait for an earlier one.
    fn put(&mut self, ticket: usize, finished: Finished) -> Result<(), Failure> {
        self.backlog += finished.json.capacity();
        self.places[ticket - self.passed] = Some(finished);
        while let Some(next) = self.places.pop_front_if(|place| place.is_some()).flatten() {
            self.passed += 1;
            self.backlog -= next.json.capacity();
            self.tally.interrupted |= next.is_cancelled;
            // In a file, an answer that was cut short would pass for a finished one on resuming.
            if self.failure.is_some() || (self.tally.interrupted && self.destination.can_resume()) {
                continue;
            }
            self.destination.write(&next.json)?;
            self.tally.answers += 1;
            self.tally.invalid += usize::from(next.is_invalid);
            if next.is_awaited {
                self.destination.flush()?;
            }
        }
        Ok(())
    }
}
