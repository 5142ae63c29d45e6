//! How an input is to be read.

use std::fmt;

use serde_json::{Map, Value};

use super::{formats::Format, json, picture::Crop, puzzle::Puzzle};
use crate::{
    engine::Engine,
    error::{Error, ErrorKind},
    settings::named,
    text::value_text,
};

/// Settings to read puzzles with. The boards of `settings` and `defaults` are not used.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// They win over the input's own.
    pub settings: Puzzle,
    /// They fill in what the input leaves unsaid.
    pub defaults: Puzzle,
    /// The input's format, in place of the one that it gives evidence for.
    pub from: Option<Format>,
    /// Of several puzzles, the one with this id, or else with this number, from 1.
    pub pick: Option<String>,
    /// Of a picture, the part that has the board.
    pub crop: Option<Crop>,
    pub(crate) limits: Limits,
}

/// The engine whose limits hold while a picture is read. They do not change what is read.
#[derive(Clone, Default)]
pub(crate) struct Limits(pub Option<Engine>);

impl PartialEq for Limits {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits").finish_non_exhaustive()
    }
}

impl Options {
    /// Reads a puzzle object with no board as the `settings`. It may also have `from`, `pick` and `crop`.
    ///
    /// # Errors
    /// When the JSON has an unknown key or value.
    pub fn parse(json: &str) -> Result<Self, Error> {
        let fault = |cause: &str| Error::new(ErrorKind::Syntax, cause);
        let mut keys: Map<String, Value> = json::parse(json).map_err(|error| error.at(None))?;
        if keys.insert("board".into(), "".into()).is_some()
            || ["moves", "notation", "response"].iter().any(|key| keys.contains_key(*key))
        {
            return Err(fault("the board, the moves, their notation and a response are no settings"));
        }
        let mut take =
            |key| keys.remove(key).filter(|value| !value.is_null()).map(|value| value_text(&value));
        let (from, pick, crop) = (take("from"), take("pick"), take("crop"));
        let crop = crop.map(|crop| crop.parse()).transpose().map_err(|cause: String| fault(&cause))?;
        let from =
            from.map(|name| named(&name)).transpose().map_err(|cause| fault(&format!("from: {cause}")))?;
        // A `Value` would hand on some long integers as floats.
        let settings = serde_json::from_str(&Value::from(keys).to_string())
            .map_err(|error| json::wrong_value(&error.to_string()))?;
        Ok(Self { settings, from, pick, crop, ..Self::default() })
    }

    /// Pictures are then read within this engine's limits on memory and time, and not those of a default one.
    #[must_use]
    pub fn limited_by(self, engine: &Engine) -> Self {
        Self { limits: Limits(Some(engine.clone())), ..self }
    }
}
