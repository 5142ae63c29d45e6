//! The lines of a text, and what can be told about one by itself.

use super::error::TextError;
use crate::{limits, read::decode::UNDECODED};

/// What may stand between two cells.
pub(super) const SEPARATORS: [char; 5] = [' ', '\t', ',', ';', '|'];

#[derive(Clone, Copy)]
pub(in crate::read) struct TextLine<'a> {
    pub text: &'a str,
    /// An empty line comes before it.
    pub after_gap: bool,
}

impl TextLine<'_> {
    /// Only separators: either nothing, or a row of empty cells.
    pub fn is_filler(&self) -> bool {
        tokens(self.text).next().is_none()
    }
}

/// The lines that are not empty.
pub(super) fn split(text: &str) -> Result<Vec<TextLine<'_>>, TextError<'_>> {
    let (mut lines, mut after_gap) = (Vec::new(), false);
    for text in text.split('\n') {
        if lines.len() == limits::LINES && !text.is_empty() {
            return Err(TextError::limit(
                text,
                format!("the text is past the limit of {} lines", limits::LINES),
            ));
        }
        if !text.is_empty() && (!lines.is_empty() || !text.trim_matches(' ').is_empty()) {
            lines.push(TextLine { text, after_gap });
        }
        after_gap = text.trim_matches(' ').is_empty();
    }
    Ok(lines)
}

/// The runs between separators, without their quotes.
pub(in crate::read) fn tokens(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(SEPARATORS).map(|token| token.trim_matches('"')).filter(|token| !token.is_empty())
}

/// Whether the token could be a word of a language. Some rows of letters could, too.
pub(in crate::read) fn is_word(token: &str) -> bool {
    // A large board has millions of these.
    if token.bytes().all(|byte| byte.is_ascii_digit()) {
        return false;
    }
    let token = token.trim_matches(|mark: char| mark.is_ascii_punctuation() && !"._@-".contains(mark));
    let token = token.strip_suffix('.').unwrap_or(token);
    if is_date(token) {
        return true;
    }
    if token.contains(['@', '#', '*']) || token.contains("..") || token.starts_with('.') {
        return false;
    }
    if token.contains(UNDECODED) && !token.contains(|mark: char| mark.is_ascii_digit() || mark == '.') {
        return token.chars().nth(1).is_some();
    }
    token.split(|mark: char| !mark.is_alphabetic()).any(|run| {
        let mut letters = run.chars().filter(|letter| !matches!(letter, 'o' | 'x'));
        let varied = letters.next().is_some_and(|first| letters.any(|letter| letter != first));
        if !run.is_ascii() {
            return varied;
        }
        let in_one_case = run.bytes().skip(1).all(|letter| letter.is_ascii_lowercase())
            || (run.bytes().all(|letter| letter.is_ascii_uppercase()) && !token.contains('.'));
        varied && run.len() >= 3 && in_one_case && run.contains(|letter| "aeiouyAEIOUY".contains(letter))
    })
}

/// Whether it begins with a capital and goes on in lower case, as a title's word does and a row does not.
pub(in crate::read) fn has_both_cases(token: &str) -> bool {
    token.starts_with(char::is_uppercase) && token.contains(char::is_lowercase)
}

fn is_date(token: &str) -> bool {
    token.len() == 10
        && token
            .bytes()
            .enumerate()
            .all(|(at, byte)| if at == 4 || at == 7 { byte == b'-' } else { byte.is_ascii_digit() })
}

pub(in crate::read) fn has_word(text: &str) -> bool {
    tokens(text).any(is_word)
}

/// The contents of a quoted cell at the start of `text`, and what follows it.
pub(in crate::read) fn quoted(text: &str) -> Option<(&str, &str)> {
    let bytes = text.as_bytes();
    let quote = *bytes.first().filter(|first| matches!(first, b'"' | b'\''))?;
    let mut at = 1;
    // The bound keeps a text full of stray quotes linear.
    while at < bytes.len().min(2 * limits::LABEL + 2) {
        match (bytes[at] == quote, bytes.get(at + 1)) {
            (true, Some(b'"')) if quote == b'"' => at += 2,
            (true, None | Some(b' ' | b'\t' | b',' | b';' | b'|' | b'/' | b']' | b')' | b'}')) => {
                return Some((&text[1..at], &text[at + 1..]));
            }
            (true, _) => return None,
            (false, _) => at += 1,
        }
    }
    None
}

/// The inside of a line that is one quoted string.
pub(in crate::read) fn unwrap(text: &str) -> &str {
    let trimmed = text.trim_end_matches([' ', ',', ';']).trim_start();
    let inside = ['"', '\''].into_iter().find_map(|quote| {
        trimmed.strip_prefix(quote)?.strip_suffix(quote).filter(|inside| !inside.contains(quote))
    });
    inside.filter(|inside| !inside.is_empty()).unwrap_or(text)
}

/// The offsets of the wanted bytes that stand outside quoted cells.
pub(super) fn unquoted(text: &str, wanted: impl Fn(u8) -> bool) -> impl Iterator<Item = usize> {
    let (bytes, mut next) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        loop {
            let at = next + bytes[next..].iter().position(|&byte| byte == b'"' || wanted(byte))?;
            next = at + 1;
            if bytes[at] != b'"' {
                return Some(at);
            }
            if (at == 0 || b" \t,;|/[({".contains(&bytes[at - 1]))
                && let Some((_, rest)) = quoted(&text[at..])
            {
                next = text.len() - rest.len();
            }
        }
    })
}

pub(in crate::read) fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "0" | "." | "x" | "X" | "-1") || cell.bytes().all(|byte| byte == b'_')
}
