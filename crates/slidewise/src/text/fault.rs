//! Errors that point into the text that is being read.

use crate::error::Error;

pub(super) const SECOND_BOARD: &str =
    "a second board starts here: give a goal with --goal, or use batch for one puzzle a line";

/// A cause, and the address of the piece of text that it is about.
///
/// Readers pass slices of the text around, so a line and a column are worked out only on failure.
#[derive(Debug)]
pub(super) struct Fault {
    address: usize,
    pub cause: String,
}

impl Fault {
    pub fn new(at: &str, cause: impl Into<String>) -> Self {
        Self { address: at.as_ptr().addr(), cause: cause.into() }
    }

    /// A fault of the settings, or of the text as a whole.
    pub fn anywhere(cause: impl Into<String>) -> Self {
        Self { address: 0, cause: cause.into() }
    }

    fn offset_in(&self, text: &str) -> Option<usize> {
        self.address.checked_sub(text.as_ptr().addr()).filter(|&offset| text.is_char_boundary(offset))
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.offset_in(text).is_some()
    }

    /// The error, with its place if that lies in `text`.
    pub fn locate(self, text: &str) -> Error {
        let error = Error::new(printable(&self.cause));
        match self.offset_in(text).map(|offset| place_after(&text[..offset])) {
            Some((line, column)) => error.at(line, column),
            None => error,
        }
    }
}

/// The line and column of the character that follows `before`.
pub(super) fn place_after(before: &str) -> (usize, usize) {
    let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
    let last = before.rsplit(['\n', '\r']).next().unwrap_or(before);
    (breaks + 1, last.chars().count() + 1)
}

/// Where `part`, a slice of `text`, begins in it.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The user's text for a message: quoted, and cut short if it is long.
pub(super) fn shown(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Escapes control characters, so that a label in a message cannot steer a terminal.
pub(super) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() { safe.extend(character.escape_default()) } else { safe.push(character) }
    }
    safe
}
