//! JSON values in the other spellings that programs give them: `7` for `"7"`, `[3, 4]` for a size.

use serde::{
    Deserialize, Deserializer,
    de::{Error, IgnoredAny},
};
use serde_json::Value;

use super::label::number;
use crate::{grid::Size, text::shown};

fn unexpected<E: Error>(wanted: &str, found: &Value) -> E {
    let found = found.as_str().map_or_else(|| shown(&found.to_string()).replace(['"', '\\'], ""), shown);
    E::custom(format!("expected {wanted}, found {found}"))
}

fn as_text(value: &Value) -> Option<String> {
    match value {
        // A decimal keeps its spelling, in which `5.000` would pass for five thousand.
        Value::Number(number) if number.is_f64() => Some(Value::from(number.as_f64()?).to_string()),
        Value::Number(number) => Some(number.to_string()),
        _ => value.as_str().map(String::from),
    }
}

fn as_whole(value: &Value) -> Option<usize> {
    // `1,000` and `1.000` are a thousand in some countries, and one in others.
    let is_grouped = |text: &str| text.trim().split_once([',', '.']).is_some_and(|(_, rest)| rest.len() == 3);
    number(as_text(value).filter(|text| !is_grouped(text))?.trim())?.try_into().ok()
}

/// `None` for `null`.
fn optional<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    wanted: &str,
    convert: impl Fn(&Value) -> Option<T>,
) -> Result<Option<T>, D::Error> {
    let value = Option::<Value>::deserialize(deserializer)?;
    value.map(|value| convert(&value).ok_or_else(|| unexpected(wanted, &value))).transpose()
}

pub(super) fn label<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    optional(deserializer, "a label", as_text)
}

pub(super) fn labels<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<String>>, D::Error> {
    optional(deserializer, "a list of labels", |value| value.as_array()?.iter().map(as_text).collect())
}

pub(super) fn size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Size>, D::Error> {
    optional(deserializer, "a size as ROWSxCOLUMNS", |value| {
        let (rows, columns) = match value {
            Value::String(text) => return text.parse().ok(),
            Value::Array(sides) if sides.len() == 2 => (&sides[0], &sides[1]),
            side => (side, side),
        };
        format!("{}x{}", as_whole(rows)?, as_whole(columns)?).parse().ok()
    })
}

pub(super) fn count<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<usize>, D::Error> {
    optional(deserializer, "a whole number, 0 or more", as_whole)
}

pub(super) fn whole<'de, D: Deserializer<'de>>(deserializer: D) -> Result<usize, D::Error> {
    count(deserializer)?.ok_or_else(|| unexpected("a whole number", &Value::Null))
}

pub(super) fn flag<'de, D: Deserializer<'de>>(deserializer: D) -> Result<bool, D::Error> {
    let convert = |value: &Value| {
        let spelt = || value.as_str()?.to_lowercase().parse().ok();
        value.as_bool().or_else(spelt).or_else(|| as_whole(value).filter(|&bit| bit < 2).map(|bit| bit == 1))
    };
    Ok(optional(deserializer, "true, false, 1 or 0", convert)?.unwrap_or(false))
}

/// A value that is there, even if it is `null`.
pub(super) fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(deserializer).map(Some)
}

pub(super) fn ignored<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
    IgnoredAny::deserialize(deserializer).map(drop)
}
