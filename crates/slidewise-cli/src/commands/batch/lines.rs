//! The lines of a batch, read as they come.

use std::{
    io::{self, BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use slidewise::limits;

use crate::failure::Failure;

pub struct Lines {
    reader: BufReader<Box<dyn Read + Send>>,
    path: PathBuf,
    number: usize,
    /// So that the line feed of a CR LF does not count as another line.
    after_return: bool,
}

pub struct Line {
    /// From 1, counting the lines that are skipped.
    pub number: usize,
    /// Cut off just past the limit on input.
    pub bytes: Vec<u8>,
    /// Whether the next line may be long in coming, or never come.
    pub is_last_at_hand: bool,
}

impl Lines {
    pub fn new(source: Box<dyn Read + Send>, path: &Path) -> Self {
        // UTF-16 must be decoded before it can be split. Faulty UTF-8 passes, to be refused line by line.
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        let reader = BufReader::with_capacity(1 << 16, Box::new(decoded) as _);
        Self { reader, path: path.to_owned(), number: 0, after_return: false }
    }

    /// The next line that is neither blank nor a comment.
    pub fn next(&mut self) -> Result<Option<Line>, Failure> {
        let mut bytes = Vec::new();
        while self.read_line(&mut bytes).map_err(|error| Failure::reading(&self.path, &error))? {
            self.number += 1;
            if !is_filler(&bytes) {
                let is_last_at_hand = !self.reader.buffer().trim_ascii_start().iter().any(is_line_end);
                return Ok(Some(Line { number: self.number, bytes, is_last_at_hand }));
            }
            bytes.clear();
        }
        Ok(None)
    }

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

/// A board may start with a wall or a stone too, but it has rows, or else no words.
fn is_filler(line: &[u8]) -> bool {
    let is_word = |word: &[u8]| word.len() > 1 && word.iter().any(u8::is_ascii_alphabetic);
    match line.trim_ascii() {
        [] | [b'#'] => true,
        [b'#', b' ', rest @ ..] => !rest.contains(&b'/') && rest.split(u8::is_ascii_whitespace).any(is_word),
        _ => false,
    }
}
