//! The puzzle object, and what all JSON input shares.

pub(crate) mod lenient;
mod place;
mod repair;

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeSeed, IgnoredAny, IntoDeserializer, MapAccess, value::MapAccessDeserializer},
};
use serde_json::{Value, value::RawValue};

use super::{
    decode::check_length,
    fault::{Fault, offset},
    format::unblock,
    limits,
};
use crate::{error::Error, puzzle::Puzzle};

impl Puzzle {
    /// Reads a puzzle object in JSON, or takes any other text as the board.
    ///
    /// ```
    /// # use slidewise::Puzzle;
    /// let puzzle = Puzzle::parse(r#"{"board": "8 0 3/2 1 4/7 6 5", "goal": "snail"}"#)?;
    /// assert_eq!(puzzle.goal.as_deref(), Some("snail"));
    /// assert_eq!(Puzzle::parse("1 2/0 3")?, Puzzle::new("1 2/0 3"));
    /// # Ok::<(), slidewise::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the JSON is malformed, or has an unknown key or value. The board itself is read when it is used.
    pub fn parse(text: &str) -> Result<Self, Error> {
        parse(text, false).map(|(puzzle, _)| puzzle)
    }

    /// As [`parse`](Self::parse), but the object may also have `moves`: a list, or one string.
    ///
    /// # Errors
    /// As for `parse`.
    pub fn parse_with_moves(text: &str) -> Result<(Self, Option<String>), Error> {
        parse(text, true)
    }

    /// Only the `id` and `meta` of a JSON object, for the answer to one that could not be parsed.
    pub fn identity(text: &str) -> Self {
        let fields = Fields::of(text).unwrap_or_default();
        let value = |key| serde_json::from_str(fields.get(key).filter(|raw| raw.len() <= limits::META)?).ok();
        Self { id: value("id"), meta: value("meta"), ..Self::default() }
    }
}

fn parse(text: &str, with_moves: bool) -> Result<(Puzzle, Option<String>), Error> {
    check_length(text.len())?;
    let text = text.trim_start_matches('\u{feff}');
    // Nearly every line of a batch is well formed, and needs just this one pass.
    if text.len() <= limits::META
        && text.starts_with('{')
        && let Ok(entry) = entry(text, with_moves)
    {
        return Ok(entry);
    }
    let Some(json) = object(text) else { return Ok((Puzzle::new(text), None)) };
    let read = || {
        let object = sole(&json)?;
        let fields = Fields::of(object)?;
        if fields.get("board").is_none() && unblock::KEYS.iter().any(|key| fields.get(key).is_some()) {
            return Ok((Puzzle::new(text), None));
        }
        fields.check_lengths()?;
        entry(object, with_moves)
    };
    read().map_err(|fault| fault.locate(&json))
}

/// The text as strict JSON, if it is meant to be an object or a list of them.
pub(super) fn object(text: &str) -> Option<Cow<'_, str>> {
    let opens = |text: &str| {
        let text = text.trim_start();
        let inside =
            text.strip_prefix('[').unwrap_or(text).trim_start().strip_prefix('{').map(str::trim_start);
        // C writes an array in braces too, but without a colon.
        inside.is_some_and(|inside| {
            inside.is_empty()
                || inside.starts_with('}')
                || inside.contains(':')
                || inside.starts_with('"') && !inside.contains('}')
        })
    };
    if !text.contains('{') {
        return None;
    }
    if opens(text) && serde_json::from_str::<IgnoredAny>(text).is_ok() {
        return Some(Cow::Borrowed(text));
    }
    Some(repair::repair(text)).filter(|repaired| opens(repaired)).map(Cow::Owned)
}

/// An array whose labels are written as `\u5f20`, with the characters themselves.
pub(super) fn unescaped_array(text: &str) -> Option<String> {
    let is_escaped = text.len() <= limits::META && text.trim_start().starts_with('[') && text.contains("\\u");
    is_escaped.then(|| serde_json::from_str::<Value>(text).ok().map(|array| array.to_string()))?
}

/// The object itself, where it is the only item of a list.
pub(super) fn sole(json: &str) -> Result<&str, Fault> {
    let mut values = serde_json::Deserializer::from_str(json).into_iter::<&RawValue>();
    let (list, rest) =
        (json.trim_start().strip_prefix('['), |value: &str| &json[offset(json, value) + value.len()..]);
    if let Some(items) = list {
        from_part::<IgnoredAny>(json)?;
        values = serde_json::Deserializer::from_str(items).into_iter();
    }
    match values.next() {
        Some(Ok(first)) if rest(first.get()).trim_start().starts_with(['{', ',']) => {
            let second = rest(first.get()).trim_start_matches([',', ' ', '\t', '\r', '\n']);
            Err(Fault::new(second, "a second puzzle starts here: batch reads many, one a line"))
        }
        Some(Ok(first)) if list.is_some() => Ok(first.get()),
        _ => Ok(json),
    }
}

/// Deserializes a slice of the text, and points into it on failure.
pub(super) fn from_part<'a, T: Deserialize<'a>>(part: &'a str) -> Result<T, Fault> {
    serde_json::from_str(part).map_err(|error| fault(part, &error))
}

fn fault(part: &str, error: &serde_json::Error) -> Fault {
    let line = part.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(part);
    let at = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let cause = cause[..cause.floor_char_boundary(400)].replacen(" field `", " key `", 1).replacen(
        "unknown variant",
        "unknown value",
        1,
    );
    match error.classify() {
        serde_json::error::Category::Data => Fault::new(at, cause),
        serde_json::error::Category::Eof => Fault::new(at, "the JSON ends too early"),
        _ => Fault::new(at, format!("malformed JSON: {cause}")),
    }
}

/// The keys of an object, each with the text of its value.
#[derive(Default)]
struct Fields<'a>(Vec<(String, &'a str)>);

impl<'a> Fields<'a> {
    fn of(json: &'a str) -> Result<Self, Fault> {
        struct Visitor;
        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Fields<'de>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                let mut fields = Vec::new();
                while let Some((key, value)) = map.next_entry::<String, &RawValue>()? {
                    // No puzzle has this many keys, so one of them will be refused.
                    if fields.len() < 64 {
                        fields.push((key, value.get()));
                    }
                }
                Ok(Fields(fields))
            }
        }
        serde_json::Deserializer::from_str(json).deserialize_map(Visitor).map_err(|error| fault(json, &error))
    }

    fn get(&self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|(known, _)| known == key).map(|&(_, value)| value)
    }

    /// A tree of JSON values takes many times the memory of its text, so only strings may be very long.
    fn check_lengths(&self) -> Result<(), Fault> {
        let limit = |key: &str, value: &str| match key {
            "moves" | "expect" => limits::BYTES,
            "board" | "goal" if value.starts_with('"') => limits::BYTES,
            "board" | "goal" => 4 * limits::META,
            _ => limits::META,
        };
        match self.0.iter().find(|(key, value)| value.len() > limit(key, value)) {
            Some((key, value)) => Err(Fault::new(
                value,
                format!("this value is past the limit of {} MiB", limit(key, value) >> 20),
            )),
            None => Ok(()),
        }
    }
}

fn entry(json: &str, with_moves: bool) -> Result<(Puzzle, Option<String>), Fault> {
    let mut deserializer = serde_json::Deserializer::from_str(json);
    let entry = (&mut deserializer).deserialize_map(EntryVisitor { with_moves });
    entry.and_then(|entry| deserializer.end().map(|()| entry)).map_err(|error| fault(json, &error))
}

struct EntryVisitor {
    with_moves: bool,
}

impl<'de> de::Visitor<'de> for EntryVisitor {
    type Value = (Puzzle, Option<String>);

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a puzzle object")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        let mut settings = Settings { map, with_moves: self.with_moves, moves: None };
        let puzzle = Puzzle::deserialize(MapAccessDeserializer::new(&mut settings))?;
        Ok((puzzle, settings.moves))
    }
}

/// An object without the keys that are no settings.
struct Settings<A> {
    map: A,
    with_moves: bool,
    moves: Option<String>,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Settings<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, A::Error> {
        while let Some(key) = self.map.next_key::<String>()? {
            match &*key {
                "expect" => drop(self.map.next_value::<IgnoredAny>()?),
                "moves" if self.with_moves => {
                    self.moves = self.map.next_value::<Option<&RawValue>>()?.map(moves)
                }
                _ => return seed.deserialize(key.into_deserializer()).map(Some),
            }
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.map.next_value_seed(seed)
    }
}

/// Moves as text. The readers of moves see through a list's brackets and quotes, but not its escapes.
fn moves(value: &RawValue) -> String {
    let raw = value.get();
    let listed = || serde_json::from_str::<Vec<Cow<str>>>(raw).map(|moves| moves.join(" "));
    match serde_json::from_str::<String>(raw) {
        Ok(text) => text,
        Err(_) if raw.len() <= limits::META => listed().unwrap_or_else(|_| raw.to_owned()),
        Err(_) => raw.to_owned(),
    }
}

/// The moves of an answer in JSON.
pub(super) fn moves_of_answer(text: &str) -> Option<String> {
    let raw = text.trim_start().starts_with('{').then(|| Fields::of(text).ok()?.get("moves"))??;
    serde_json::from_str(raw).ok().map(moves)
}
