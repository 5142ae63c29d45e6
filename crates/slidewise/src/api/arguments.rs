//! The puzzle and the moves of a request.

use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

use super::{Invalid, Response};
use crate::{error::Error, moves::Moves, puzzle::Puzzle, text::repeats};

/// The steps that a request may spell beyond four to a byte, so that a cap on its size is one on its memory.
const REPEATS: usize = 4_000_000;

/// A request's puzzle: a JSON value that [`Puzzle::parse`] would read, or a string of any text that it reads.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Value")]
pub(super) struct Source {
    text: String,
    /// Whether the caller wrote this very text, so that a place in it means something to them.
    is_verbatim: bool,
}

impl From<Value> for Source {
    fn from(value: Value) -> Self {
        match value {
            Value::String(text) => Self { text, is_verbatim: true },
            value => Self { text: value.to_string(), is_verbatim: false },
        }
    }
}

impl Source {
    /// Runs a task on the puzzle. An error gets the puzzle's `id` and `meta`, and a place in the caller's text.
    pub fn ask(&self, task: impl FnOnce(&Puzzle) -> Result<Response, Error>) -> Response {
        let text = &self.text;
        let response = match Puzzle::parse(text) {
            Ok(puzzle) if self.is_verbatim => task(&puzzle).map_err(|error| error.located_in(text)),
            Ok(puzzle) => task(&puzzle),
            Err(error) if self.is_verbatim => Err(error),
            Err(error) => Err(Error::new(error.cause())),
        };
        response.unwrap_or_else(|error| Response::Invalid(Invalid::from(error).about(Puzzle::identity(text))))
    }
}

/// A request's moves: a list of strings, or one string.
#[derive(Clone, Debug, Default)]
pub(super) struct Written(pub String);

impl Written {
    pub fn or_none(moves: &Option<Self>) -> &str {
        moves.as_ref().map_or("", |moves| &moves.0)
    }
}

impl<'de> Deserialize<'de> for Written {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "moves are a string or a list of strings")]
        enum Either {
            Text(String),
            List(Moves),
        }
        let text = match Either::deserialize(deserializer)? {
            Either::Text(text) => text,
            Either::List(moves) => moves.to_string(),
        };
        if repeats(&text) > REPEATS.saturating_add(text.len().saturating_mul(4)) {
            return Err(de::Error::custom(
                "these moves repeat too often for so short a request: write them out",
            ));
        }
        Ok(Self(text))
    }
}
