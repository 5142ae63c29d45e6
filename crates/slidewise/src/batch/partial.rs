//! A file of answers that is still growing, with its record.

use std::{
    fs::{self, File, TryLockError},
    io::{self, BufWriter, Seek, Write},
    path::{Path, PathBuf},
};

use super::{
    audit::AUDITABLE_EFFORT,
    destination::{Destination, regular_file},
    lines::{Lines, failed},
    record::{self, Flags, OldRecord, Stamp},
    resume::{self, Kept},
    work::Batch,
};
use crate::write::write_json;

/// It is locked for as long as it grows.
pub(super) struct Partial {
    pub file: File,
    path: PathBuf,
    /// Where it goes once it is complete.
    destination: PathBuf,
    record: BufWriter<File>,
    /// What an audit would need to confirm all the answers.
    effort: f64,
    /// What became of earlier answers that do not hold.
    pub note: Option<String>,
}

/// Every file that a batch which writes to `path` may replace.
pub fn files_of(path: &Path) -> Vec<PathBuf> {
    let (Destination::Own(whole) | Destination::Shared(whole)) = Destination::of(path) else {
        return vec![path.to_owned()];
    };
    let partial = partial_of(&whole);
    vec![record::beside(&whole), record::beside(&partial), whole, partial]
}

fn partial_of(destination: &Path) -> PathBuf {
    destination.with_added_extension("partial")
}

fn refusal(cause: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, cause)
}

/// Refuses a `path` for the answers that would cost the input.
pub(super) fn spare(input: &Path, path: &Path) -> io::Result<()> {
    let Some(puzzles) = regular_file(input) else { return Ok(()) };
    if files_of(path).iter().filter_map(|file| regular_file(file)).any(|file| file == puzzles) {
        return Err(refusal(format!("the answers would replace the puzzles in {}", input.display())));
    }
    Ok(())
}

impl Partial {
    /// Answers grow in `DESTINATION.partial`, after those there that hold, whose `lines` are passed over. To
    /// `resume`, all must hold, and if there is no such file the destination itself grows.
    pub fn open(
        destination: PathBuf,
        resume: bool,
        lines: &mut Lines,
        batch: &Batch,
    ) -> io::Result<(Self, Kept)> {
        let partial = partial_of(&destination);
        let path =
            if resume && !partial.exists() && destination.exists() { destination.clone() } else { partial };
        let unwritable = |error| failed("write to", &path, &error);
        let file = open_locked(&path)?;
        let kept = resume::survey((&file, &path), lines, batch, resume)?;
        let note = match &kept.objection {
            Some(why) if resume => return Err(refusal(format!("cannot resume: {why}"))),
            Some(why) => Some(format!(
                "{why}; the earlier answers are kept in {}.{}",
                path.display(),
                set_aside(&file, &path)?
            )),
            None => None,
        };
        // Answers are cut first: with no stamp, one that does not hold might pass an audit.
        cut(&file, kept.bytes).map_err(unwritable)?;
        let record = continue_record(&path, &kept, &batch.flags())
            .map_err(|error| failed("write to", &record::beside(&path), &error))?;
        Ok((Self { file, path, destination, record, effort: kept.effort, note }, kept))
    }

    /// Records the next answer.
    pub fn stamp(&mut self, stamp: Stamp, effort: f64) -> io::Result<()> {
        self.effort += effort;
        writeln!(self.record, "{stamp}")
    }

    pub fn flush_record(&mut self) -> io::Result<()> {
        self.record.flush()
    }

    /// Puts the file in its destination's place. The record goes with it, unless an audit would do as well.
    /// Returns the number under which what stood there is kept, if it is.
    pub fn complete(&self) -> io::Result<Option<u64>> {
        self.file.sync_all()?;
        let kept = if self.would_lose_work()? {
            Some(set_aside(&File::open(&self.destination)?, &self.destination)?)
        } else {
            None
        };
        let (record, final_record) = (record::beside(&self.path), record::beside(&self.destination));
        if self.path != self.destination {
            if final_record.exists() {
                fs::remove_file(&final_record)?;
            }
            self.replace_destination()?;
        }
        if self.effort <= AUDITABLE_EFFORT {
            return fs::remove_file(record).map(|()| kept);
        }
        self.record.get_ref().sync_all()?;
        fs::rename(record, final_record).map(|()| kept)
    }

    /// Whether the destination has answers to other lines or flags. Only costly ones still have their record.
    fn would_lose_work(&self) -> io::Result<bool> {
        if self.path == self.destination || !self.destination.is_file() {
            return Ok(false);
        }
        let Some(mut old) = OldRecord::open(&self.destination)? else { return Ok(false) };
        let Some(mut new) = OldRecord::open(&self.path)? else { return Ok(false) };
        while let Some(stamp) = old.next_stamp()? {
            if new.next_stamp()?.is_none_or(|anew| anew.line != stamp.line) {
                return Ok(true);
            }
        }
        Ok(old.flags != new.flags)
    }

    fn replace_destination(&self) -> io::Result<()> {
        if let Destination::Shared(path) = Destination::of(&self.destination) {
            copy(&self.file, &File::create(path)?)?;
            return fs::remove_file(&self.path);
        }
        if let Ok(old) = fs::metadata(&self.destination) {
            self.file.set_permissions(old.permissions())?;
        }
        fs::rename(&self.path, &self.destination)
    }
}

fn open(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

fn open_locked(path: &Path) -> io::Result<File> {
    let file = open(path).map_err(|error| failed("write to", path, &error))?;
    // A file system without locks is no reason to stop.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Err(refusal(format!("another batch is writing to {}", path.display())));
    }
    Ok(file)
}

/// Ends the file after so many bytes, and goes there.
fn cut(mut file: &File, bytes: u64) -> io::Result<()> {
    file.set_len(bytes)?;
    file.seek(io::SeekFrom::Start(bytes)).map(drop)
}

fn copy(mut from: &File, mut to: &File) -> io::Result<()> {
    from.rewind()?;
    io::copy(&mut from, &mut to)?;
    to.sync_all()
}

/// Copies the answers and their record to the first free number after their name, from which they can be resumed.
/// The lock stays with the file.
fn set_aside(file: &File, path: &Path) -> io::Result<u64> {
    let is_free =
        |name: &PathBuf| [name, &record::beside(name)].iter().all(|name| name.symlink_metadata().is_err());
    let numbered = (1_u64..)
        .map(|number| (number, path.with_added_extension(number.to_string())))
        .find(|(_, name)| is_free(name));
    let (number, aside) = numbered.expect("a folder holds fewer files than there are numbers");
    let save = || {
        let saved = File::create_new(&aside)?;
        saved.set_permissions(file.metadata()?.permissions())?;
        copy(file, &saved)?;
        if record::beside(path).exists() {
            fs::copy(record::beside(path), record::beside(&aside))?;
        }
        Ok(())
    };
    save().map_err(|error| failed("write to", &aside, &error)).map(|()| number)
}

/// The record, made to hold just the stamps of the kept answers.
fn continue_record(answers: &Path, kept: &Kept, flags: &Flags) -> io::Result<BufWriter<File>> {
    let mut record = BufWriter::with_capacity(1 << 15, open(&record::beside(answers))?);
    cut(record.get_ref(), kept.record_bytes)?;
    if kept.record_bytes == 0 {
        write_json(&mut record, flags)?;
    }
    kept.new_stamps.iter().try_for_each(|stamp| writeln!(record, "{stamp}"))?;
    record.flush().map(|()| record)
}
