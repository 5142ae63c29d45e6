//! JSON as it comes out of an editor, a word processor or Python's `print`.

use crate::text::decode::tidy;

/// Blanks out comments, Markdown fences and trailing commas, and straightens quotes. Places stay as they are.
pub(super) fn repair(text: &str) -> String {
    let mut bytes = tidy(text).into_owned().into_bytes();
    let (mut at, mut comma) = (0, None);
    while at < bytes.len() {
        let end_of = |mark: &[u8]| bytes[at..].windows(mark.len()).position(|window| window == mark);
        let comment = match &bytes[at..] {
            [b'/', b'/', ..] | [b'#' | b'`', ..] => Some(end_of(b"\n").unwrap_or(bytes.len() - at)),
            [b'/', b'*', ..] => Some(end_of(b"*/").map_or(bytes.len() - at, |length| length + 2)),
            _ => None,
        };
        if let Some(length) = comment {
            bytes[at..at + length].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
            at += length;
            continue;
        }
        match (bytes[at], comma) {
            (b' ' | b'\t' | b'\n', _) => {}
            (b',', _) => comma = Some(at),
            (b']' | b'}', Some(trailing)) => (bytes[trailing], comma) = (b' ', None),
            _ => comma = None,
        }
        at = if matches!(bytes[at], b'"' | b'\'') {
            straighten(&mut bytes, at)
        } else {
            lower(&mut bytes, at)
        };
    }
    String::from_utf8(bytes).unwrap_or_else(|_| text.to_owned())
}

/// Puts double quotes around the string at `start`, and gives its end.
fn straighten(bytes: &mut [u8], start: usize) -> usize {
    let mut at = start + 1;
    while at < bytes.len() && bytes[at] != bytes[start] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    if at < bytes.len() {
        (bytes[start], bytes[at]) = (b'"', b'"');
    }
    at + 1
}

/// Respells one of Python's constants, if it stands at `start`, and gives where to go on.
fn lower(bytes: &mut [u8], start: usize) -> usize {
    for (python, json) in [("True", "true"), ("False", "false"), ("None", "null")] {
        if bytes[start..].starts_with(python.as_bytes()) {
            bytes[start..start + json.len()].copy_from_slice(json.as_bytes());
        }
    }
    start + 1
}
