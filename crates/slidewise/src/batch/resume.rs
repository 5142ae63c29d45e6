//! How many of an earlier run's answers hold for this one. Nothing here changes a file.

use std::{
    fs::File,
    io::{self, BufRead, BufReader},
    path::Path,
};

use serde_json::Value;

use super::{
    audit::Audit,
    claim::require,
    lines::{Line, Lines, failed},
    outline::Outline,
    record::{self, Flags, OldRecord, Stamp},
    work::Batch,
};
use crate::tasks::Status;

/// The answers that hold, from the first on.
#[derive(Default)]
pub(super) struct Kept {
    pub answers: usize,
    pub invalid: usize,
    pub effort: f64,
    /// Where they end in their file.
    pub bytes: u64,
    /// Where their stamps end in the record, or 0 if they have none.
    pub record_bytes: u64,
    /// For those that the record lacks.
    pub new_stamps: Vec<Stamp>,
    /// Why the next one does not hold, if there is a next.
    pub objection: Option<String>,
}

struct Survey<'a> {
    path: &'a Path,
    flags: Flags,
    /// `None` from where it ends.
    record: Option<OldRecord>,
    audit: Audit<'a>,
    /// Whether an answer with no record is kept when there is merely nothing against it.
    is_trusting: bool,
    kept: Kept,
}

/// Passes over the line of each whole answer in the file, up to the first that does not hold.
pub(super) fn survey(
    (file, path): (&File, &Path),
    lines: &mut Lines,
    batch: &Batch,
    is_trusting: bool,
) -> io::Result<Kept> {
    let (flags, record, audit) = (batch.flags(), OldRecord::open(path)?, Audit::new(batch));
    let mut survey = Survey { path, flags, record, audit, is_trusting, kept: Kept::default() };
    let (mut reader, mut json) = (BufReader::new(file), Vec::new());
    while survey.kept.objection.is_none() {
        json.clear();
        reader.read_until(b'\n', &mut json).map_err(|error| failed("read", path, &error))?;
        if is_torn(&json) {
            break;
        }
        let number = survey.kept.answers + 1;
        let objection = survey.take(&json, lines)?.err();
        survey.kept.objection = objection.map(|why| format!("line {number} of {} {why}", path.display()));
    }
    Ok(survey.kept)
}

impl Survey<'_> {
    /// Keeps the answer and passes over its line, or says why not.
    fn take(&mut self, json: &[u8], lines: &mut Lines) -> io::Result<Result<(), String>> {
        let outline = serde_json::from_slice::<Outline>(json).ok().filter(|_| json.ends_with(b"\n"));
        let Some(outline) = outline else { return Ok(Err("is not an answer".into())) };
        // The first release refused a comment that has a `/`.
        let is_to_comment = outline.fault.is_none() && outline.line.is_some_and(|line| lines.skips(line));
        let line = if is_to_comment { None } else { lines.peek()? };
        if line.is_none() && !is_to_comment {
            return Ok(Err("is past the end of the input".into()));
        }
        let recorded = self.next_stamp()?;
        let stamp = Stamp::new(line.map_or(0, record::checksum), json);
        let verdict = match recorded {
            Some(recorded) => self.check_record(recorded, stamp),
            None => line.map_or(Ok(()), |line| self.check_unrecorded(json, line)),
        };
        let is_moved = outline.line.zip(line.and_then(|line| line.number)).is_some_and(|(was, is)| was != is);
        if let Err(why) = verdict.and(require(!is_moved, "refuses another line").map_err(String::from)) {
            return Ok(Err(why));
        }
        self.keep(json, &outline, stamp);
        if !is_to_comment {
            lines.next();
        }
        Ok(Ok(()))
    }

    fn next_stamp(&mut self) -> io::Result<Option<Stamp>> {
        let stamp = self.record.as_mut().map_or(Ok(None), OldRecord::next_stamp);
        let stamp = stamp.map_err(|error| failed("read", &record::beside(self.path), &error))?;
        self.record.take_if(|_| stamp.is_none());
        Ok(stamp)
    }

    fn check_record(&self, recorded: Stamp, found: Stamp) -> Result<(), String> {
        if recorded.answer != found.answer {
            return Err(format!("has changed since {} was written", record::beside(self.path).display()));
        }
        let record = self.record.as_ref().filter(|_| self.kept.answers == 0);
        if let Some(change) = record.and_then(|record| first_change(&record.flags, &self.flags)) {
            return Err(format!("was answered with {change}"));
        }
        Ok(require(recorded.line == found.line, "answers another line of input")?)
    }

    fn check_unrecorded(&mut self, json: &[u8], line: &Line) -> Result<(), String> {
        let is_confirmed = self.audit.judge(json, line)?;
        Ok(require(is_confirmed || self.is_trusting, "has no record, and could not be confirmed")?)
    }

    fn keep(&mut self, json: &[u8], outline: &Outline, stamp: Stamp) {
        let kept = &mut self.kept;
        kept.answers += 1;
        kept.invalid += usize::from(outline.status == Status::Invalid);
        kept.effort += outline.effort();
        kept.bytes += json.len() as u64;
        match &self.record {
            Some(record) => kept.record_bytes = record.position,
            None => kept.new_stamps.push(stamp),
        }
    }
}

/// Such as `metric "slide", but this batch has no metric`.
fn first_change(old: &Flags, new: &Flags) -> Option<String> {
    let key = old.keys().chain(new.keys()).find(|&key| old.get(key) != new.get(key))?;
    let shown = |flags: &Flags| flags.get(key).map_or(format!("no {key}"), |value| format!("{key} {value}"));
    Some(format!("{}, but this batch has {}", shown(old), shown(new)))
}

/// Whether this is nothing, or the beginning of an answer that was being written when the program ended.
fn is_torn(json: &[u8]) -> bool {
    let begins_so = |opening: &[u8]| json.iter().zip(opening).all(|(ours, wanted)| ours == wanted);
    let is_foreign =
        || serde_json::from_slice::<Value>(json).is_ok_and(|whole| whole.get("status").is_none());
    !json.ends_with(b"\n")
        && !is_foreign()
        && [&b"{\"id\":"[..], b"{\"kind\":", b"{\"status\":"].into_iter().any(begins_so)
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_answer_may_be_torn_at_any_byte() {
        let answer = r#"{"id":"é","status":"solved","stats":{"seconds":1.5e-6}}"#.as_bytes();
        assert!((0..=answer.len()).all(|length| super::is_torn(&answer[..length])));
    }
}
