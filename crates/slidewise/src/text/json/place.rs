//! From a place in a JSON string to its place in the JSON.

use super::{Fields, object, sole};
use crate::{
    error::{Error, Part},
    text::fault::{offset, place_after},
};

impl Error {
    /// Moves a place inside a puzzle's `board` or `goal` to where that stands in the JSON it was parsed from.
    ///
    /// Any other error, or any other `source`, leaves it as it is.
    #[must_use]
    pub fn located_in(self, source: &str) -> Self {
        let place = || {
            let json = object(source.trim_start_matches('\u{feff}'))?;
            let key = if self.part()? == Part::Goal { "goal" } else { "board" };
            let value = Fields::of(sole(&json).ok()?).ok()?.get(key)?;
            let inside = offset_in_string(value, (self.line()?, self.column()?));
            Some(place_after(&json[..offset(&json, value) + inside]))
        };
        match place() {
            Some((line, column)) => Self::new(self.cause()).at(line, column),
            None => self,
        }
    }
}

/// Where in a JSON string's source its character at `place` is written. For any other value, its start.
fn offset_in_string(source: &str, place: (usize, usize)) -> usize {
    let (mut rest, mut here) = (source.strip_prefix('"').unwrap_or(source), (1, 1));
    while here < place && rest.len() < source.len() {
        let (length, ends_line) = match rest.as_bytes() {
            [] => break,
            [b'\\', b'r', b'\\', b'n', ..] => (4, true),
            [b'\\', b'n' | b'r', ..] => (2, true),
            [b'\\', b'u', b'd' | b'D', b'8'..=b'9' | b'a'..=b'b' | b'A'..=b'B', ..] => (12, false),
            [b'\\', b'u', ..] => (6, false),
            [b'\\', ..] => (2, false),
            _ => (1, false),
        };
        rest = &rest[rest.ceil_char_boundary(length)..];
        here = if ends_line { (here.0 + 1, 1) } else { (here.0, here.1 + 1) };
    }
    source.len() - rest.len()
}
