//! Moves as they were given, before they are read against a game.

use serde::Deserialize;

use super::{array::Array, label::Labels};
use crate::moves::{Move, Moves};

/// Moves to be played: typed ones, a text in any notation, or a list with one written move for each item.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "Array")]
pub struct Script {
    pub(super) form: ScriptForm,
    /// Counts, as in `R9L9`, may spell only so many steps.
    pub(super) most_steps: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum ScriptForm {
    Typed(Vec<Move>),
    Text(String),
    List(Labels),
}

impl Default for ScriptForm {
    fn default() -> Self {
        Self::Typed(Vec::new())
    }
}

impl Script {
    /// Each item is taken exactly as it is written: none is a comment, and none is split.
    pub fn from_tokens(tokens: impl IntoIterator<Item: AsRef<str>>) -> Self {
        ScriptForm::List(tokens.into_iter().collect()).into()
    }

    /// Allows a number of steps that is in proportion to its length, so that a cap on the size of a
    /// request is one on its memory.
    pub(crate) fn keep_in_proportion(&mut self) {
        const SPARE_STEPS: usize = 4_000_000;
        let bytes = match &self.form {
            ScriptForm::Typed(moves) => moves.len(),
            ScriptForm::Text(text) => text.len(),
            ScriptForm::List(tokens) => tokens.as_str().len(),
        };
        self.most_steps = Some(SPARE_STEPS + 4 * bytes);
    }
}

impl From<ScriptForm> for Script {
    fn from(form: ScriptForm) -> Self {
        Self { form, most_steps: None }
    }
}

impl From<String> for Script {
    fn from(text: String) -> Self {
        ScriptForm::Text(text).into()
    }
}

impl From<&String> for Script {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<&str> for Script {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Vec<Move>> for Script {
    fn from(moves: Vec<Move>) -> Self {
        ScriptForm::Typed(moves).into()
    }
}

impl From<&Moves> for Script {
    fn from(moves: &Moves) -> Self {
        Vec::from_iter(moves.iter()).into()
    }
}

impl TryFrom<Array> for Script {
    type Error = &'static str;

    fn try_from(array: Array) -> Result<Self, Self::Error> {
        match array.depth {
            Some(0) => Ok(array.items.as_str().into()),
            None | Some(1) => Ok(ScriptForm::List(array.items).into()),
            Some(_) => Err("moves are a string or a list of strings"),
        }
    }
}
