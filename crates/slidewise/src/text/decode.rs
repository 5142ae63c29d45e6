//! From bytes as people save them to plain text: encodings, line ends and look-alike characters.

use std::borrow::Cow;

use super::{fault::place_after, limits};
use crate::error::Error;

/// Turns a file's bytes into text.
///
/// It reads UTF-8, UTF-16 and UTF-32, with or without a byte-order mark, and Windows-1252.
///
/// ```
/// assert_eq!(slidewise::decode(b"\xff\xfe1\0 \x000\0")?, "1 0");
/// # Ok::<(), slidewise::Error>(())
/// ```
///
/// # Errors
/// If the bytes are not text, or are more than [`limits::BYTES`].
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    check_length(bytes.len())?;
    if let Some(what) = foreign_format(bytes) {
        return Err(Error::new(format!("this is {what}: save the puzzle as plain text, CSV or JSON")));
    }
    let mut text = match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [1..=255, _, 0, 0, _, _, 0, 0, ..] => utf32(bytes, u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, ..] | [0, 0, _, _, 0, 0, ..] => utf32(bytes, u32::from_be_bytes),
        [0xFF, 0xFE, ..] | [1..=255, 0, _, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, ..] => utf16(bytes, u16::from_be_bytes),
        _ => eight_bit(bytes),
    }?;
    // DOS ends a file with Ctrl-Z, and some programs pad one with zeros.
    text.truncate(text.trim_end_matches(['\x1a', '\0']).len());
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    match text.find('\0') {
        Some(offset) => Err(broken(&text[..offset], "a zero byte: this is not a text file")),
        None => Ok(text),
    }
}

pub(super) fn check_length(bytes: usize) -> Result<(), Error> {
    if bytes > limits::BYTES {
        return Err(Error::new(format!("the text is longer than the limit of {} MiB", limits::BYTES >> 20)));
    }
    Ok(())
}

fn foreign_format(bytes: &[u8]) -> Option<&'static str> {
    const SIGNATURES: [(&[u8], &str); 9] = [
        (b"PK\x03\x04", "a zip archive, a workbook or an office document"),
        (b"\xD0\xCF\x11\xE0", "a workbook or an office document"),
        (b"\x1F\x8B", "a compressed file"),
        (b"\x89PNG", "a picture"),
        (b"\xFF\xD8\xFF", "a picture"),
        (b"GIF89a", "a picture"),
        (b"\x93NUMPY", "a binary NumPy array"),
        (b"%PDF-", "a PDF document"),
        (b"{\\rtf", "a rich-text document"),
    ];
    SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)).map(|&(_, what)| what)
}

fn broken(before: &str, cause: &str) -> Error {
    let (line, column) = place_after(before.trim_start_matches('\u{feff}'));
    Error::new(cause).at(line, column)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Error> {
    let (units, odd) = bytes.as_chunks();
    gather(char::decode_utf16(units.iter().copied().map(unit)).map(Result::ok), odd, "UTF-16")
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Result<String, Error> {
    let (units, odd) = bytes.as_chunks();
    gather(units.iter().copied().map(unit).map(char::from_u32), odd, "UTF-32")
}

fn gather(characters: impl Iterator<Item = Option<char>>, odd: &[u8], name: &str) -> Result<String, Error> {
    let mut text = String::new();
    // A shell may have added a one-byte line end.
    let cut_short = (!odd.trim_ascii().is_empty()).then_some(None);
    for character in characters.chain(cut_short) {
        text.push(character.ok_or_else(|| broken(&text, &format!("the {name} text is damaged here")))?);
    }
    Ok(text)
}

fn eight_bit(bytes: &[u8]) -> Result<String, Error> {
    const WINDOWS_80_TO_9F: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let Some(first) = bytes.utf8_chunks().next() else { return Ok(String::new()) };
    if first.invalid().is_empty() {
        return Ok(first.valid().to_owned());
    }
    // Western text has few letters past ASCII in a row. Many are some other code page, whose labels
    // would be misread.
    let is_western = bytes.utf8_chunks().all(|chunk| chunk.valid().is_ascii())
        && !bytes.windows(4).any(|run| run.iter().all(|&byte| byte > 0xA0));
    if !is_western {
        return Err(broken(first.valid(), "the text is not UTF-8 from here on: save it as UTF-8"));
    }
    let windows = |byte: u8| WINDOWS_80_TO_9F.chars().nth(usize::from(byte.checked_sub(0x80)?));
    Ok(bytes.iter().map(|&byte| windows(byte).unwrap_or(char::from(byte))).collect())
}

/// Spells line ends, spaces, digits, quotes and table rules in ASCII. What is visible keeps its place.
pub(super) fn tidy(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.bytes().any(|byte| matches!(byte, b'\r' | 0x0B | 0x0C)) {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.replace("\r\n", "\n").chars().filter_map(plain).collect())
}

fn plain(character: char) -> Option<char> {
    Some(match character {
        '\r' | '\x0B' | '\x0C' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        _ if character.is_ascii() => character,
        '\u{AD}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' => return None,
        '\u{2060}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}' => return None,
        _ if character.is_whitespace() => ' ',
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '−' | '–' | '—' => '-',
        '·' | '。' | '・' => '.',
        '、' | '،' => ',',
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => '|',
        '─' | '━' | '═' | '┄' | '┈' | '╌' => '=',
        '\u{2500}'..='\u{257F}' => '+',
        // Full-width digits and punctuation. Letters are labels, and stay as they are.
        '！'..='～' if !character.is_alphabetic() => char::from_u32(u32::from(character) - 0xFEE0)?,
        '٠'..='٩' | '۰'..='۹' => char::from_digit(u32::from(character) & 15, 10)?,
        _ => character,
    })
}
