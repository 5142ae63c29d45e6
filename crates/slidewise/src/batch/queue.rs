//! Answers that come in any order, written in the order of their lines.

use std::{
    collections::VecDeque,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use super::{
    destination::{Destination, open_stream},
    lines::{Line, Lines, failed},
    outline::Outline,
    partial::{self, Partial},
    record::{self, Stamp},
    work::Batch,
};
use crate::tasks::Status;

/// Where a batch's answers go. Each line takes a ticket, and its answer is written when all earlier ones are.
pub struct Queue {
    out: BufWriter<Box<dyn Write + Send>>,
    name: PathBuf,
    partial: Option<Partial>,
    /// A place for each ticket that has been taken but not written, the oldest first.
    places: VecDeque<Place>,
    /// How many places have been given up.
    passed: usize,
    /// The bytes of the answers that wait.
    pub(super) backlog: usize,
    pub(super) tally: Tally,
}

/// What has been written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The answers, with those that were kept from an earlier run.
    pub answers: usize,
    /// Those that say that their line could not be read.
    pub invalid: usize,
    /// Whether the work was cancelled before every line had its answer.
    pub interrupted: bool,
    /// The file had costly answers to other lines or flags, and they are kept under its name and this number.
    pub set_aside: Option<u64>,
}

struct Place {
    /// Of its line, for the record.
    checksum: u32,
    answered: Option<Answered>,
}

pub(super) struct Answered {
    pub json: Vec<u8>,
    /// The seconds that an audit would need to confirm it.
    pub effort: f64,
    pub is_invalid: bool,
    pub is_cancelled: bool,
    /// Whoever feeds us may be waiting for this answer.
    pub is_awaited: bool,
}

impl Tally {
    fn add(&mut self, is_invalid: bool) {
        self.answers += 1;
        self.invalid += usize::from(is_invalid);
    }
}

impl Queue {
    /// Writes straight to `out`, which errors call `name`.
    pub fn stream(out: impl Write + Send + 'static, name: impl Into<PathBuf>) -> Self {
        let (out, name) = (BufWriter::with_capacity(1 << 16, Box::new(out) as _), name.into());
        Self {
            out,
            name,
            partial: None,
            places: VecDeque::new(),
            passed: 0,
            backlog: 0,
            tally: Tally::default(),
        }
    }

    /// Writes the answers of `batch` to `PATH.partial`, which takes the place of `path` when it is complete.
    ///
    /// Those that an earlier run left there are kept as far as they are to these `lines` and to this batch, and
    /// their lines are passed over. If one is not, they are saved under another name, which a [note](Self::note)
    /// gives. With `resume` that is an error instead, and where there is no partial file, `path` is extended.
    ///
    /// # Errors
    /// When the file cannot be written; and with the kind `InvalidInput`, when it is the input, another batch
    /// has it, or it cannot be resumed.
    pub fn file(path: &Path, resume: bool, lines: &mut Lines, batch: &Batch) -> io::Result<Self> {
        let unwritable = |error| failed("write to", path, &error);
        partial::spare(&lines.path, path)?;
        let (Destination::Own(whole) | Destination::Shared(whole)) = Destination::of(path) else {
            return Ok(Self::stream(open_stream(path).map_err(unwritable)?, path));
        };
        let (partial, kept) = Partial::open(whole, resume, lines, batch)?;
        let tally = Tally { answers: kept.answers, invalid: kept.invalid, ..Tally::default() };
        let queue = Self::stream(partial.file.try_clone().map_err(unwritable)?, path);
        Ok(Self { partial: Some(partial), tally, ..queue })
    }

    /// Why earlier answers were set aside, and where, if any were.
    pub fn note(&self) -> Option<&str> {
        self.partial.as_ref()?.note.as_deref()
    }

    /// What has been written so far.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// The tickets whose answers are not written yet.
    pub fn waiting(&self) -> usize {
        self.places.len()
    }

    /// The ticket of the next line, which is this.
    pub fn ticket(&mut self, line: &Line) -> usize {
        let checksum = if self.partial.is_some() { record::checksum(line) } else { 0 };
        self.places.push_back(Place { checksum, answered: None });
        self.passed + self.places.len() - 1
    }

    /// Takes the lines of JSON that were made elsewhere for this ticket and those that follow it.
    ///
    /// # Errors
    /// When they are not answers, or cannot be written.
    pub fn put(&mut self, first: usize, answers: &[u8]) -> io::Result<()> {
        for (ticket, json) in (first..).zip(answers.split_inclusive(|&byte| byte == b'\n')) {
            let outline: Outline = serde_json::from_slice(json)?;
            let (json, effort, is_invalid) =
                (json.to_vec(), outline.effort(), outline.status == Status::Invalid);
            self.fill(ticket, Answered { json, effort, is_invalid, is_cancelled: false, is_awaited: false })?;
        }
        self.flush()
    }

    /// Fills a place, and writes the answers that no longer wait for an earlier one.
    pub(super) fn fill(&mut self, ticket: usize, answered: Answered) -> io::Result<()> {
        let place = ticket.checked_sub(self.passed).and_then(|index| self.places.get_mut(index));
        let place = place
            .filter(|place| place.answered.is_none())
            .ok_or_else(|| io::Error::other("no line waits for this answer"))?;
        self.backlog += answered.json.capacity();
        place.answered = Some(answered);
        while let Some(Place { checksum, answered: Some(next) }) =
            self.places.pop_front_if(|place| place.answered.is_some())
        {
            self.passed += 1;
            self.backlog -= next.json.capacity();
            self.tally.interrupted |= next.is_cancelled;
            // In a file, an answer that was cut short would pass for a finished one on resuming.
            if self.tally.interrupted && self.partial.is_some() {
                continue;
            }
            self.tally.add(next.is_invalid);
            self.write(checksum, &next).map_err(|error| failed("write to", &self.name, &error))?;
            if next.is_awaited {
                self.flush()?;
            }
        }
        Ok(())
    }

    /// A stamp reaches the disk before its answer, so that a kill leaves no answer without one.
    fn write(&mut self, checksum: u32, Answered { json, effort, .. }: &Answered) -> io::Result<()> {
        if let Some(partial) = &mut self.partial {
            partial.stamp(Stamp::new(checksum, json), *effort)?;
            if self.out.buffer().len() + json.len() >= self.out.capacity() {
                partial.flush_record()?;
            }
        }
        self.out.write_all(json)
    }

    pub(super) fn flush(&mut self) -> io::Result<()> {
        let recorded = self.partial.as_mut().map_or(Ok(()), Partial::flush_record);
        recorded.and_then(|()| self.out.flush()).map_err(|error| failed("write to", &self.name, &error))
    }

    /// Ends the batch. If every ticket has its answer, a partial file becomes the whole one.
    ///
    /// # Errors
    /// When the answers cannot be written.
    pub fn finish(&mut self) -> io::Result<Tally> {
        self.flush()?;
        self.tally.interrupted |= !self.places.is_empty();
        if let Some(partial) = self.partial.as_ref().filter(|_| !self.tally.interrupted) {
            self.tally.set_aside =
                partial.complete().map_err(|error| failed("write to", &self.name, &error))?;
        }
        Ok(self.tally)
    }
}
