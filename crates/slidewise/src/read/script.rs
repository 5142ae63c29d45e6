//! Moves as they were given, before they are read against a game.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{Error, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer},
};

use super::array::Array;
use crate::{
    labels::Labels,
    limits,
    moves::{Move, Moves, Notation},
};

/// Moves to be played: typed ones, a text in any notation, or a list with one written move for each item.
/// The text or the list may hold the boards of a solution instead. In JSON, it may also be a whole answer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    pub(super) form: ScriptForm,
    /// Counts, as in `R9L9`, may spell only so many steps.
    pub(super) most_steps: Option<usize>,
    /// The one that its answer names.
    pub(super) notation: Option<Notation>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum ScriptForm {
    Typed(Vec<Move>),
    Text(String),
    List(Labels),
    /// The cells or the rows of each.
    Boards(Vec<Labels>),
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

    /// Its tokens with spaces between, if it is a list of them.
    pub(crate) fn as_words(&self) -> Option<String> {
        let ScriptForm::List(tokens) = &self.form else { return None };
        Some(Vec::from_iter(tokens.iter()).join(" "))
    }

    /// Allows a number of steps that is in proportion to its length, so that a cap on the size of a
    /// request is one on its memory.
    pub(crate) fn keep_in_proportion(&mut self) {
        const SPARE_STEPS: usize = 4_000_000;
        let bytes = match &self.form {
            ScriptForm::Typed(moves) => moves.len(),
            ScriptForm::Text(text) => text.len(),
            ScriptForm::List(tokens) => tokens.as_str().len(),
            ScriptForm::Boards(boards) => boards.len(),
        };
        self.most_steps = Some(SPARE_STEPS + 4 * bytes);
    }
}

impl From<ScriptForm> for Script {
    fn from(form: ScriptForm) -> Self {
        Self { form, most_steps: None, notation: None }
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

impl<'de> Deserialize<'de> for Script {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ScriptVisitor)
    }
}

struct ScriptVisitor;

impl<'de> Visitor<'de> for ScriptVisitor {
    type Value = Script;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("moves: a string, a list of moves or of boards, or an answer")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Script, E> {
        Ok(text.into())
    }

    fn visit_u64<E: Error>(self, tile: u64) -> Result<Script, E> {
        Ok(tile.to_string().into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Script, A::Error> {
        let Some(mut first) = list.next_element::<Array>()? else { return Ok(Script::default()) };
        if first.depth == Some(0) {
            while list.next_element_seed(&mut first)?.is_some() {}
            return Ok(ScriptForm::List(first.items).into());
        }
        let mut boards = vec![first.items];
        while let Some(board) = list.next_element::<Array>()? {
            if boards.len() == limits::LINES {
                return Err(Error::custom(format!("the list is past the limit of {} boards", limits::LINES)));
            }
            boards.push(board.items);
        }
        Ok(ScriptForm::Boards(boards).into())
    }

    fn visit_map<A: MapAccess<'de>>(self, answer: A) -> Result<Script, A::Error> {
        #[derive(Deserialize)]
        struct Answer {
            moves: Script,
            notation: Option<Notation>,
        }
        let Answer { moves, notation } = Answer::deserialize(MapAccessDeserializer::new(answer))?;
        Ok(Script { notation: moves.notation.or(notation), ..moves })
    }
}
