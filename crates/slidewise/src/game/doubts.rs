//! The cells of a picture that may have been misread. They stand in `meta`, so that they outlast a conversion.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Game;
use crate::{
    error::{Error, ErrorKind, Remedy},
    grid::Cell,
};

const KEY: &str = "doubts";

/// A `meta` to add keys to. One that is no object moves to `meta.value`.
pub(crate) fn meta_object(meta: Option<Value>) -> Map<String, Value> {
    match meta {
        Some(Value::Object(meta)) => meta,
        other => Map::from_iter(other.map(|value| ("value".into(), value))),
    }
}

/// The `meta` that replaces another. Doubts are about the board, so they stay unless it has a list of its own.
pub(crate) fn with_doubts_of(meta: Value, replaced: Option<&Value>) -> Value {
    let doubts = doubts_in(replaced);
    if doubts.is_empty() {
        return meta;
    }
    let mut meta = meta_object(Some(meta));
    meta.entry(KEY).or_insert_with(|| json!(doubts));
    meta.into()
}

fn doubts_in(meta: Option<&Value>) -> Vec<Cell> {
    meta.and_then(|meta| Vec::deserialize(meta.get(KEY)?).ok()).unwrap_or_default()
}

impl Game {
    /// The cells that a person should check, if it was read from a picture: `meta.doubts`. While there are any,
    /// no task gives a verdict.
    pub fn doubts(&self) -> Vec<Cell> {
        doubts_in(self.meta.as_ref())
    }

    pub(crate) fn doubt(&mut self, cells: &[Cell]) {
        if cells.is_empty() {
            return;
        }
        let mut meta = meta_object(self.meta.take());
        meta.insert(KEY.into(), json!(cells));
        self.meta = Some(meta.into());
    }

    /// A verdict on a misread board would be about another puzzle.
    pub(crate) fn require_certainty(&self) -> Result<(), Error> {
        let doubts = self.doubts();
        let which = match doubts[..] {
            [] => return Ok(()),
            [only] => format!("{only} is"),
            _ if doubts.len() >= self.size().area() => "the whole board is".into(),
            _ => format!("{} cells are", doubts.len()),
        };
        let rows: Vec<String> = self.cells().chunks(self.size().columns).map(|row| row.join(" ")).collect();
        let cause = format!("the picture was read as {}, but {which} in doubt", rows.join("/"));
        Err(Error::new(ErrorKind::Ambiguous, cause).with_remedy(Remedy::Confirm))
    }
}
