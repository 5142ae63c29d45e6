//! A list of written moves.

use std::fmt::{self, Write};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Moves in their written form, such as `U`, `A:R2` or `r4c3:D`. In JSON it is an array of strings.
///
/// They share one buffer, since a large board's solution has millions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moves {
    lines: String,
    len: usize,
}

impl Moves {
    /// The number of moves.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Gives out the moves in order, as many at each call as it asks for.
    pub(crate) fn dispenser(&self) -> impl FnMut(usize) -> Self {
        let mut rest = self.lines.as_str();
        move |len| {
            let mut ends = (1..).zip(rest.bytes()).filter(|&(_, byte)| byte == b'\n');
            let end = len.checked_sub(1).and_then(|last| ends.nth(last)).map_or(0, |(end, _)| end);
            let (lines, later) = rest.split_at(end);
            rest = later;
            Self { lines: lines.to_owned(), len }
        }
    }

    /// Each move, in order.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.lines.split_terminator('\n')
    }

    /// Each move as a string of its own, made when it is asked for.
    pub(crate) fn into_tokens(self) -> impl ExactSizeIterator<Item = String> {
        let mut start = 0;
        (0..self.len).map(move |_| {
            let token = self.lines[start..].split('\n').next().unwrap_or_default();
            start += token.len() + 1;
            token.to_owned()
        })
    }
}

impl<T: fmt::Display> FromIterator<T> for Moves {
    fn from_iter<I: IntoIterator<Item = T>>(moves: I) -> Self {
        let mut lines = String::new();
        for written in moves {
            let _ = writeln!(lines, "{written}");
        }
        Self { len: lines.bytes().filter(|&byte| byte == b'\n').count(), lines }
    }
}

/// The moves with spaces between.
impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines.trim_end().replace('\n', " "))
    }
}

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for Moves {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<String>::deserialize(deserializer).map(Self::from_iter)
    }
}
