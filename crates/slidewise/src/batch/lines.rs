//! The lines of a batch, read as they come.

use std::{
    io::{self, BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use itertools::Itertools;

use super::pack::{self, Packed};
use crate::{
    error::Error,
    game::Game,
    limits,
    read::{self, Options},
};

/// The lines of a file or a stream that are neither blank nor comments; or for a pack, a line for each puzzle.
pub struct Lines {
    reader: BufReader<Box<dyn Read + Send>>,
    pub(super) path: PathBuf,
    number: usize,
    /// So that the line feed of a CR LF does not count as another line.
    after_return: bool,
    /// The next line, if it has been looked at.
    ahead: Option<io::Result<Line>>,
    /// The number of the last line that was given out.
    given: usize,
    /// Until the first line has shown whether this is a pack.
    undecided: Option<Box<Options>>,
    pack: Option<<pack::Unpacked as IntoIterator>::IntoIter>,
}

/// One puzzle of a batch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// In its file, from 1. A refusal names it; without one, it names a line of the puzzle's own text.
    pub number: Option<usize>,
    /// The puzzle, in any format.
    pub bytes: Vec<u8>,
    /// Whether the next line may be long in coming, or never come. It then gets every thread.
    pub is_last_at_hand: bool,
}

impl Line {
    /// Its puzzle.
    ///
    /// # Errors
    /// When it has none that is valid.
    pub fn game(&self, options: &Options) -> Result<Game, Error> {
        match Packed::of(&self.bytes) {
            Some(packed) => packed.game().ok_or_else(|| Error::invalid("this puzzle is not valid")),
            None => read::read_line(&self.bytes, options).map(|entry| entry.game),
        }
    }
}

pub(super) fn failed(verb: &str, path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot {verb} {}: {error}", path.display()))
}

impl Iterator for Lines {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.ahead.take().or_else(|| self.read_puzzle().transpose());
        self.given = self.number;
        line
    }
}

impl Lines {
    /// The lines of `source`, which is the file at `path` or goes by that name. A pack is read with `options`.
    pub fn new(source: impl Read + Send + 'static, path: &Path, options: &Options) -> Self {
        // UTF-16 must be decoded before it can be split. Faulty UTF-8 passes, to be judged line by line.
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        let reader = BufReader::with_capacity(1 << 16, Box::new(decoded) as _);
        let undecided = Some(options.clone().into());
        Self {
            reader,
            path: path.to_owned(),
            number: 0,
            after_return: false,
            ahead: None,
            given: 0,
            undecided,
            pack: None,
        }
    }

    /// Whether the line of this number is one of those that are skipped before the next puzzle.
    pub(super) fn skips(&mut self, number: usize) -> bool {
        self.look_ahead();
        (self.given + 1..self.number + usize::from(self.ahead.is_none())).contains(&number)
    }

    /// The next line, which stays the next.
    pub(super) fn peek(&mut self) -> io::Result<Option<&Line>> {
        self.look_ahead();
        self.ahead.take_if(|line| line.is_err()).transpose()?;
        Ok(self.ahead.iter().flatten().next())
    }

    fn look_ahead(&mut self) {
        self.ahead = self.ahead.take().or_else(|| self.read_puzzle().transpose());
    }

    fn read_puzzle(&mut self) -> io::Result<Option<Line>> {
        if let Some(options) = self.undecided.take() {
            self.look_for_pack(&options).map_err(|error| failed("read", &self.path, &error))?;
        }
        if let Some(pack) = &mut self.pack {
            let Some((number, bytes)) = pack.next() else { return Ok(None) };
            self.number = number.unwrap_or(self.number + 1);
            return Ok(Some(Line { number, bytes, is_last_at_hand: pack.len() == 0 }));
        }
        let mut bytes = Vec::new();
        while self.read_line(&mut bytes).map_err(|error| failed("read", &self.path, &error))? {
            self.number += 1;
            if !is_filler(&bytes) {
                let is_last_at_hand = !self.reader.buffer().trim_ascii_start().iter().any(is_line_end);
                return Ok(Some(Line { number: Some(self.number), bytes, is_last_at_hand }));
            }
            bytes.clear();
        }
        Ok(None)
    }

    /// Reads on to the end unless the first line is a puzzle, or whoever feeds us may be waiting for its answer.
    fn look_for_pack(&mut self, options: &Options) -> io::Result<()> {
        let (mut text, mut line) = (Vec::new(), Vec::new());
        while is_filler(&line) && text.len() < limits::PACK {
            line.clear();
            if !self.read_line(&mut line)? {
                break;
            }
            text.extend([&line[..], b"\n"].concat());
        }
        // The decoder hands on its first three bytes by themselves. JSON on one line may be a whole pack.
        let has_more = text.len() <= 3 || !self.reader.buffer().trim_ascii().is_empty();
        if text.len() < limits::PACK
            && (has_more || pack::is_on_one_line(&line, options))
            && !pack::stands_alone(&line, options)
        {
            if std::mem::take(&mut self.after_return) && self.reader.fill_buf()?.starts_with(b"\n") {
                self.reader.consume(1);
            }
            (&mut self.reader).take(limits::PACK as u64).read_to_end(&mut text)?;
            let pack = (text.len() < limits::PACK).then(|| pack::unpack(&text, options)).flatten();
            self.pack = pack.transpose().map_err(io::Error::other)?.map(Vec::into_iter);
        }
        if std::mem::take(&mut self.after_return) {
            text.pop();
            text.push(b'\r');
        }
        // What is at hand stays so, in one piece.
        text.extend(self.reader.buffer());
        let rest = std::mem::replace(self.reader.get_mut(), Box::new(io::empty()));
        self.reader = BufReader::with_capacity(1 << 17, Box::new(io::Cursor::new(text).chain(rest)));
        Ok(())
    }

    /// A line is cut off just past the limit on input.
    fn read_line(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        loop {
            let buffer = match self.reader.fill_buf() {
                Ok([]) => return Ok(!line.is_empty()),
                Ok(buffer) => buffer,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            if std::mem::take(&mut self.after_return) && buffer[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = buffer.iter().position(is_line_end);
            let length = end.unwrap_or(buffer.len());
            line.extend_from_slice(&buffer[..length.min(limits::BYTES + 1 - line.len())]);
            self.after_return = buffer.get(length) == Some(&b'\r');
            self.reader.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// A board may start with a wall or a stone too, but it has no words, or else has rows that are even
/// or hold an empty cell.
fn is_filler(line: &[u8]) -> bool {
    let is_word = |word: &[u8]| word.len() > 1 && word.iter().any(|byte| byte.is_ascii_alphabetic());
    fn cells(row: &[u8]) -> impl Iterator<Item = &[u8]> {
        row.split(|byte| b" \t,;|/".contains(byte)).filter(|cell| !cell.is_empty())
    }
    let widths = || line.split(|&byte| byte == b'/').map(|row| cells(row).count()).filter(|&width| width > 0);
    let is_board = || widths().all_equal() || cells(line).any(|cell| cell == b".");
    match line.trim_ascii() {
        // DOS ends a file with Ctrl-Z.
        [] | [b'#'] | [0x1a] => true,
        [b'#', b' ', ..] => cells(line).any(is_word) && !(line.contains(&b'/') && is_board()),
        _ => false,
    }
}
