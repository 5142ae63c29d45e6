//! Users' text, and numbers, in messages.

use std::{borrow::Cow, fmt::Display};

use serde_json::Value;

/// Whether a terminal would obey this character, or reorder the line for it, and not just show it.
pub(crate) fn is_command(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text that may hold a user's, with every character that a terminal would obey spelt out.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_command) {
        return text.into();
    }
    text.chars().map(|c| if is_command(c) { c.escape_default().collect() } else { c.to_string() }).collect()
}

/// The user's text for a message: quoted, and cut short if it is long.
pub(crate) fn shown(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// A string as it is, and any other value as its JSON.
pub(crate) fn value_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// Such as `1 move` or `2 moves`.
pub(crate) fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}
