//! The record beside a file of answers, which ties each to its line and to the flags.
//!
//! It is text: the flags as one line of JSON, and then a [`Stamp`] a line, for each answer in turn.

use std::{
    fmt,
    fs::File,
    io::{self, BufRead, BufReader},
    path::{Path, PathBuf},
};

use serde_json::{Map, Value};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    lines::{Line, failed},
    pack::Packed,
};

/// Everything but its line that decides an answer. What is not set has no key.
pub(super) type Flags = Map<String, Value>;

/// The low halves of the XXH3 hashes of a line and of its answer, written as sixteen hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stamp {
    pub line: u32,
    pub answer: u32,
}

impl Stamp {
    pub fn new(line: u32, answer: &[u8]) -> Self {
        Self { line, answer: xxh3_64(answer) as u32 }
    }

    fn parse(text: &[u8]) -> Option<Self> {
        let digits = str::from_utf8(text.strip_suffix(b"\n")?).ok().filter(|digits| digits.len() == 16)?;
        let both = u64::from_str_radix(digits, 16).ok()?;
        Some(Self { line: (both >> 32) as u32, answer: both as u32 })
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}{:08x}", self.line, self.answer)
    }
}

/// The line's half of a stamp.
pub(super) fn checksum(line: &Line) -> u32 {
    let essence = Packed::of(&line.bytes).map(Packed::essence);
    xxh3_64(essence.as_deref().unwrap_or(&line.bytes)) as u32
}

/// Where the record of these answers is.
pub(super) fn beside(answers: &Path) -> PathBuf {
    answers.with_added_extension("resume")
}

/// The record that an earlier run left.
pub(super) struct OldRecord {
    pub flags: Flags,
    reader: BufReader<File>,
    /// The bytes that have been read.
    pub position: u64,
}

impl OldRecord {
    /// `None` if the answers have no record, or one that was torn in its first line.
    pub fn open(answers: &Path) -> io::Result<Option<Self>> {
        let (path, mut header) = (beside(answers), Vec::new());
        let unreadable = |error| failed("read", &path, &error);
        let mut reader = match File::open(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            file => BufReader::new(file.map_err(unreadable)?),
        };
        let position = reader.read_until(b'\n', &mut header).map_err(unreadable)? as u64;
        let flags = header.strip_suffix(b"\n").and_then(|json| serde_json::from_slice(json).ok());
        Ok(flags.map(|flags| Self { flags, reader, position }))
    }

    /// `None` where it ends, or is torn.
    pub fn next_stamp(&mut self) -> io::Result<Option<Stamp>> {
        let mut text = Vec::new();
        self.position += self.reader.read_until(b'\n', &mut text)? as u64;
        Ok(Stamp::parse(&text))
    }
}

#[test]
fn a_stamp_is_the_same_in_every_release() {
    let line = Line { number: Some(1), bytes: b"1 2/0 3".into(), is_last_at_hand: false };
    let stamp = Stamp::new(checksum(&line), b"{\"status\":\"solved\"}\n");
    assert_eq!(stamp.to_string(), "73093c56b9192a98");
    assert_eq!(Stamp::parse(format!("{stamp}\n").as_bytes()), Some(stamp));
}
