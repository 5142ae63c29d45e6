//! JSON: strict, or as it comes out of an editor, a word processor or Python's `print`.

use std::collections::HashMap;

use itertools::Itertools;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Map, Number, Value, value::RawValue};

use super::span;
use crate::{
    error::{Error, ErrorKind, Span},
    limits,
    text::shown,
};

/// Comments, and the fence of a Markdown block: how each begins and ends.
const REMARKS: [(&str, &str); 4] = [("//", "\n"), ("#", "\n"), ("```", "\n"), ("/*", "*/")];

/// One value.
pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    serde_json::from_str(text).or_else(|error| parse_loosely(text, &error))
}

/// One object, a list of objects, or several in a row.
pub(super) fn parse_objects<T: DeserializeOwned>(text: &str) -> Result<Vec<T>, Error> {
    check_lengths(text)?;
    if body(text).starts_with('[') {
        return parse(text);
    }
    let objects = serde_json::Deserializer::from_str(text).into_iter().collect::<Result<_, _>>();
    objects.or_else(|error| parse_loosely(text, &error).map(|only| vec![only]))
}

/// The objects of another program: the first has one of these keys, and no `board`.
pub(super) fn foreign_objects(text: &str, keys: &[&str]) -> Option<Vec<Map<String, Value>>> {
    let is_foreign = |object: &HashMap<String, IgnoredAny>| {
        !object.contains_key("board") && keys.iter().any(|&key| object.contains_key(key))
    };
    let objects = is_object(text).then(|| parse_objects(text).ok())??;
    objects.first().is_some_and(is_foreign).then(|| parse_objects(text).ok())?
}

/// The note on keys that another program's format has no use for here.
pub(super) fn skipped_keys<'a>(keys: impl Iterator<Item = &'a String>) -> Option<String> {
    let keys = keys.unique().take(10).map(|key| shown(key)).join(", ");
    (!keys.is_empty()).then(|| format!("skipped the keys {keys}"))
}

/// The text from its first value on.
pub(super) fn body(text: &str) -> &str {
    let mut rest = text.trim_start();
    while let Some(length) = remark(rest) {
        rest = rest[length..].trim_start();
    }
    rest
}

/// Whether the text is meant to be an object or a list of them. C writes an array in braces too, with no colon.
pub(super) fn is_object(text: &str) -> bool {
    let text = body(text);
    let inside = body(text.strip_prefix('[').unwrap_or(text)).strip_prefix('{').map(str::trim_start);
    inside.is_some_and(|inside| inside.starts_with('}') || inside.contains(':') || !inside.contains('}'))
}

/// The text of a value of the object that has this index, if the JSON is strict.
pub(super) fn value_of<'a>(text: &'a str, index: usize, key: &str) -> Option<&'a str> {
    Some(fields(objects(text)?.get(index)?)?.get(key)?.get())
}

/// The text of each item of a list.
pub(super) fn items(list: &str) -> Option<Vec<&str>> {
    Some(serde_json::from_str::<Vec<&RawValue>>(list).ok()?.into_iter().map(RawValue::get).collect())
}

fn objects(text: &str) -> Option<Vec<&str>> {
    let in_a_row = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    items(text).or_else(|| in_a_row.map(|object| Some(object.ok()?.get())).collect())
}

fn fields(object: &str) -> Option<HashMap<String, &RawValue>> {
    serde_json::from_str(object).ok()
}

/// A tree of JSON values takes many times the memory of its text, so only boards and moves may be very long.
fn check_lengths(text: &str) -> Result<(), Error> {
    if text.len() <= limits::META {
        return Ok(());
    }
    let past =
        |what: &str, bytes: usize| Error::limit(format!("{what} is past the limit of {} MiB", bytes >> 20));
    let Some(objects) = objects(text) else {
        let most = 4 * limits::META;
        return if text.len() > most { Err(past("JSON that is not strict", most)) } else { Ok(()) };
    };
    if objects.len() > 1 && text.len() > limits::PACK {
        return Err(past("a list of puzzles", limits::PACK));
    }
    let is_too_long = |(key, value): &(String, &RawValue)| {
        value.get().len() > limits::META && !matches!(&**key, "board" | "goal" | "moves" | "expect")
    };
    match objects.into_iter().filter_map(fields).flatten().find(is_too_long) {
        Some((_, value)) => Err(past("this value", limits::META).at(span::of(text, value.get()))),
        None => Ok(()),
    }
}

/// Reads as JSON5 what strict JSON refused for its syntax.
fn parse_loosely<T: DeserializeOwned>(text: &str, strict: &serde_json::Error) -> Result<T, Error> {
    if strict.is_data() {
        let line = text.split('\n').nth(strict.line().saturating_sub(1)).unwrap_or(text);
        let at = line.floor_char_boundary(strict.column().saturating_sub(1));
        return Err(wrong_value(&strict.to_string()).at(span::of(text, &line[at..at])));
    }
    json5::from_str(&as_json5(text)?).map_err(|error| {
        let span =
            |at: json5::Position| Span { line: at.line as u32 + 1, column: at.column as u32 + 1, length: 1 };
        match (error.code(), error.position()) {
            (None, at) => wrong_value(&error.to_string()).at(at.map(span)),
            (Some(code), _) if code.to_string().starts_with("EOF") => {
                Error::new(ErrorKind::Syntax, "the JSON ends too early")
            }
            (Some(code), at) => {
                Error::new(ErrorKind::Syntax, format!("malformed JSON: {code}")).at(at.map(span))
            }
        }
    })
}

/// Serde's message, without its place, and in the words of the manual.
pub(super) fn wrong_value(message: &str) -> Error {
    let cause = message.rsplit_once(" at line ").map_or(message, |(cause, _)| cause);
    let cause = cause[..cause.floor_char_boundary(400)].replacen(" field `", " key `", 1);
    Error::new(ErrorKind::Syntax, cause.replacen("unknown variant", "unknown value", 1))
}

fn remark(text: &str) -> Option<usize> {
    let (_, end) = REMARKS.iter().find(|(start, _)| text.starts_with(start))?;
    Some(text.find(end).map_or(text.len(), |at| at + end.len()))
}

/// Respells what JSON5 lacks: curly quotes, and Python's constants and comments. Every character keeps its
/// place, unless it follows a long number, and the inside of a string stays as it is.
/// JSON5's parser has no limit on nesting, so this has.
fn as_json5(text: &str) -> Result<String, Error> {
    const WORDS: [(&str, &str); 3] = [("None", "null"), ("True", "true"), ("False", "false")];
    let (mut json5, mut rest, mut depth) = (String::with_capacity(text.len()), text, 0_usize);
    while let Some(first) = rest.chars().next() {
        let length = if let Some(length) = remark(rest) {
            json5.extend(rest[..length].chars().map(|c| if c == '\n' { c } else { ' ' }));
            length
        } else if let Some((python, json)) = WORDS.iter().find(|(python, _)| rest.starts_with(python)) {
            json5.push_str(json);
            python.len()
        } else if let Some((quote, inside, length)) = string(rest) {
            json5.extend([quote, inside, quote]);
            length
        } else if let Some(number) = long_number(rest, &json5) {
            // This is how `arbitrary_precision` hands a number on.
            json5.extend([r#"{"$serde_json::private::Number":""#, number, r#""}"#]);
            number.len()
        } else {
            depth = (depth + usize::from("[{".contains(first))).saturating_sub("]}".contains(first).into());
            json5.push(first);
            first.len_utf8()
        };
        if depth > 2 * limits::NESTING {
            return Err(Error::limit(format!("brackets nest past the limit of {}", 2 * limits::NESTING)));
        }
        rest = &rest[length..];
    }
    Ok(json5)
}

/// The number that the text begins with, if JSON5 would round it and a `Value` would not. A time may be rounded.
fn long_number<'a>(text: &'a str, before: &str) -> Option<&'a str> {
    let is_part = |mark: char| mark.is_ascii_alphanumeric() || "+-._".contains(mark);
    let length =
        (!before.ends_with(is_part)).then(|| text.find(|mark| !is_part(mark)).unwrap_or(text.len()))?;
    let number = Some(&text[..length]).filter(|number| number.len() > 15)?;
    let exact: Number = number.parse().ok()?;
    let is_changed =
        !exact.is_u64() && !exact.is_i64() && exact.as_f64().and_then(Number::from_f64) != Some(exact);
    let is_time = before.trim_end_matches([' ', ':', '"', '\'']).ends_with("time_limit");
    (is_changed && !is_time).then_some(number)
}

/// The string that the text begins with: its straight quote, its inside, and its length with the quotes.
fn string(text: &str) -> Option<(&'static str, &str, usize)> {
    let (quote, closing): (_, &[char]) = match text.chars().next()? {
        '"' => ("\"", &['"']),
        '\'' => ("'", &['\'']),
        '“' | '”' | '„' => ("\"", &['“', '”', '"']),
        '‘' | '’' => ("'", &['‘', '’', '\'']),
        _ => return None,
    };
    let (start, mut is_escaped) = (text.ceil_char_boundary(1), false);
    let end = text[start..].find(|character| {
        let closes = !is_escaped && closing.contains(&character);
        is_escaped = !is_escaped && character == '\\';
        closes
    });
    let end = end.map_or(text.len(), |end| start + end);
    Some((quote, &text[start..end], text.ceil_char_boundary(end + 1)))
}
