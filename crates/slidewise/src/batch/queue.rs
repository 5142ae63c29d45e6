//! Answers that come in any order, written in the order of their lines.

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use super::{
    lines::{Lines, failed},
    partial::{Earlier, Partial, is_special},
};
use crate::{read::Options, tasks::Status};

/// Where a batch's answers go. Each line takes a ticket, and its answer is written when all earlier ones are.
pub struct Queue {
    out: BufWriter<Box<dyn Write + Send>>,
    name: PathBuf,
    partial: Option<Partial>,
    /// A place for each ticket that has been taken but not written, the oldest first.
    places: VecDeque<Option<Answered>>,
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
}

pub(super) struct Answered {
    pub json: Vec<u8>,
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

    /// Writes to `PATH.partial`, which takes the place of `path` when it is complete. With `resume`, the answers
    /// of an earlier run are kept, and their `lines` passed over.
    ///
    /// # Errors
    /// When the file cannot be written; and with the kind `InvalidInput`, when it is the input, another batch
    /// has it, or its answers are not to these lines.
    pub fn file(path: &Path, resume: bool, lines: &mut Lines, options: &Options) -> io::Result<Self> {
        let unwritable = |error| failed("write to", path, &error);
        if is_special(path) {
            return Ok(Self::stream(File::create(path).map_err(unwritable)?, path));
        }
        let (partial, mut tally) = (Partial::open(path, resume, &lines.path)?, Tally::default());
        partial.skip_answered(lines, options, |status| tally.add(status == Status::Invalid))?;
        let queue = Self::stream(partial.file.try_clone().map_err(unwritable)?, path);
        Ok(Self { partial: Some(partial), tally, ..queue })
    }

    /// What has been written so far.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// The tickets whose answers are not written yet.
    pub fn waiting(&self) -> usize {
        self.places.len()
    }

    /// The ticket of the next line.
    pub fn ticket(&mut self) -> usize {
        self.places.push_back(None);
        self.passed + self.places.len() - 1
    }

    /// Takes the lines of JSON that were made elsewhere for this ticket and those that follow it.
    ///
    /// # Errors
    /// When they are not answers, or cannot be written.
    pub fn put(&mut self, first: usize, answers: &[u8]) -> io::Result<()> {
        for (ticket, json) in (first..).zip(answers.split_inclusive(|&byte| byte == b'\n')) {
            let is_invalid = serde_json::from_slice::<Earlier>(json)?.status == Status::Invalid;
            self.fill(
                ticket,
                Answered { json: json.to_vec(), is_invalid, is_cancelled: false, is_awaited: false },
            )?;
        }
        self.flush()
    }

    /// Fills a place, and writes the answers that no longer wait for an earlier one.
    pub(super) fn fill(&mut self, ticket: usize, answered: Answered) -> io::Result<()> {
        let place = ticket.checked_sub(self.passed).and_then(|index| self.places.get_mut(index));
        let place = place
            .filter(|place| place.is_none())
            .ok_or_else(|| io::Error::other("no line waits for this answer"))?;
        self.backlog += answered.json.capacity();
        *place = Some(answered);
        while let Some(next) = self.places.pop_front_if(|place| place.is_some()).flatten() {
            self.passed += 1;
            self.backlog -= next.json.capacity();
            self.tally.interrupted |= next.is_cancelled;
            // In a file, an answer that was cut short would pass for a finished one on resuming.
            if self.tally.interrupted && self.partial.is_some() {
                continue;
            }
            self.out.write_all(&next.json).map_err(|error| failed("write to", &self.name, &error))?;
            self.tally.add(next.is_invalid);
            if next.is_awaited {
                self.flush()?;
            }
        }
        Ok(())
    }

    pub(super) fn flush(&mut self) -> io::Result<()> {
        self.out.flush().map_err(|error| failed("write to", &self.name, &error))
    }

    /// Ends the batch. If every ticket has its answer, a partial file becomes the whole one.
    ///
    /// # Errors
    /// When the answers cannot be written.
    pub fn finish(&mut self) -> io::Result<Tally> {
        self.flush()?;
        self.tally.interrupted |= !self.places.is_empty();
        if let Some(partial) = self.partial.as_ref().filter(|_| !self.tally.interrupted) {
            partial.complete().map_err(|error| failed("write to", &self.name, &error))?;
        }
        Ok(self.tally)
    }
}
