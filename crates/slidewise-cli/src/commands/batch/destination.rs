//! Where a batch's answers go, and how a file of them is taken up again.

use std::{
    fs::{File, TryLockError},
    io::{self, BufRead, BufReader, BufWriter, IsTerminal, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use serde_json::Value;
use slidewise::{Puzzle, Status};

use super::{Lines, Tally};
use crate::{failure::Failure, output};

pub struct Destination {
    out: BufWriter<Box<dyn Write + Send>>,
    path: PathBuf,
    draft: Option<Draft>,
    is_terminal: bool,
}

/// The ordinary file that grows, locked for as long as it does.
struct Draft {
    file: File,
    path: PathBuf,
}

/// As much of an earlier answer as shows that it is one, and to which puzzle.
#[derive(serde::Deserialize)]
struct Earlier {
    id: Option<Value>,
    status: Status,
}

impl Destination {
    pub fn standard_output() -> Self {
        Self {
            is_terminal: io::stdout().is_terminal(),
            ..Self::new(io::stdout(), "standard output".into(), None)
        }
    }

    /// Answers grow in `PATH.partial`. Resuming goes on there, or if there is no such file, in `path` itself.
    pub fn file(path: &Path, resume: bool, input: &Path) -> Result<Self, Failure> {
        let failed = |error| Failure::writing(path, &error);
        if output::is_special(path) {
            return Ok(Self::new(File::create(path).map_err(failed)?, path.to_owned(), None));
        }
        let path = output::resolve(path);
        let partial = path.with_added_extension("partial");
        if input == path || input == output::resolve(&partial) {
            return Err(Failure::new(format!(
                "the answers would replace the puzzles in {}",
                input.display()
            )));
        }
        let growing = if resume && !partial.exists() { path.clone() } else { partial };
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&growing);
        let file = file.map_err(failed)?;
        // A file system without locks is no reason to stop.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Failure::new(format!("another batch is writing to {}", growing.display())));
        }
        if !resume {
            file.set_len(0).map_err(failed)?;
        }
        Ok(Self::new(file.try_clone().map_err(failed)?, path, Some(Draft { file, path: growing })))
    }

    fn new(out: impl Write + Send + 'static, path: PathBuf, draft: Option<Draft>) -> Self {
        Self { out: BufWriter::with_capacity(1 << 16, Box::new(out)), path, draft, is_terminal: false }
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub fn can_resume(&self) -> bool {
        self.draft.is_some()
    }

    /// Passes over one line for each whole answer that is already there, and drops a last one that is torn.
    pub fn skip_answered(&mut self, lines: &mut Lines, defaults: &Puzzle) -> Result<Tally, Failure> {
        let mut tally = Tally::default();
        let Some(Draft { file, path }) = &self.draft else { return Ok(tally) };
        let foreign = |answers: usize, why: &str| {
            Failure::new(format!("cannot resume: line {} of {} {why}", answers + 1, path.display()))
        };
        let (mut reader, mut json, mut kept) = (BufReader::new(file), Vec::new(), 0);
        while reader.read_until(b'\n', &mut json).map_err(|error| Failure::reading(path, &error))? > 0 {
            if is_torn(&json) {
                break;
            }
            let earlier: Earlier =
                serde_json::from_slice(&json).map_err(|_| foreign(tally.answers, "is not an answer"))?;
            let line = lines.next()?.ok_or_else(|| foreign(tally.answers, "is past the end of the input"))?;
            let puzzle = slidewise::decode(&line.bytes).map(|text| Puzzle::identity(&text).or(defaults));
            if earlier.id != puzzle.ok().and_then(|puzzle| puzzle.id).filter(|id| !id.is_null()) {
                return Err(foreign(tally.answers, "answers a puzzle with another id"));
            }
            tally.answers += 1;
            tally.invalid += usize::from(earlier.status == Status::Invalid);
            kept += json.len() as u64;
            json.clear();
        }
        let cut = file.set_len(kept).and_then(|()| reader.seek(SeekFrom::Start(kept)));
        cut.map(|_| tally).map_err(|error| Failure::writing(path, &error))
    }

    pub fn write(&mut self, json: &[u8]) -> Result<(), Failure> {
        self.out.write_all(json).map_err(|error| Failure::writing(&self.path, &error))
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        self.out.flush().map_err(|error| Failure::writing(&self.path, &error))
    }

    /// Every line is answered and flushed.
    pub fn complete(&self) -> Result<(), Failure> {
        let Some(draft) = &self.draft else { return Ok(()) };
        output::promote(&draft.file, &draft.path, &self.path)
            .map_err(|error| Failure::writing(&self.path, &error))
    }
}

/// Whether this is the beginning of an answer that was being written when the program ended.
fn is_torn(json: &[u8]) -> bool {
    let begins_so = |opening: &[u8]| json.iter().zip(opening).all(|(ours, wanted)| ours == wanted);
    !json.ends_with(b"\n") && [&b"{\"id\":"[..], b"{\"kind\":", b"{\"status\":"].into_iter().any(begins_so)
}
