//! A line of JSON that is safe to show on a terminal.

use std::io::{self, Write};

use serde::Serialize;

use crate::text::is_command;

/// Writes a reply, a puzzle or any other value as one line of JSON, with its line end. No character in it can
/// steer a terminal.
///
/// # Errors
/// When `out` fails.
pub fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, EscapingFormatter))?;
    out.write_all(b"\n")
}

/// The same line, in memory.
pub fn json_line(value: &impl Serialize) -> Vec<u8> {
    let mut line = Vec::with_capacity(512);
    write_json(&mut line, value).expect("replies have only text keys, and memory takes any write");
    line
}

/// Escapes the control characters that JSON would let through.
struct EscapingFormatter;

impl serde_json::ser::Formatter for EscapingFormatter {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        if text.bytes().all(|byte| byte < 0x7f) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| {
            if is_command(c) { write!(out, "\\u{:04x}", c as u32) } else { write!(out, "{c}") }
        })
    }
}
