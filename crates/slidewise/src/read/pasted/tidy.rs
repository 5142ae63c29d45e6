//! Look-alike characters, as word processors and other scripts have them.

use std::borrow::Cow;

use super::rule::is_rule;

/// Spells line ends, spaces, digits, quotes and table rules in ASCII. What is visible keeps its place.
pub(in crate::read) fn tidy(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !['\r', '\x0B', '\x0C'].into_iter().any(|end| text.contains(end)) {
        return Cow::Borrowed(text);
    }
    let text: String = text.replace("\r\n", "\n").chars().filter_map(plain).collect();
    // Outside a rule, a piece of a drawn line may be a label.
    text.split_inclusive('\n')
        .map(|line| ruled(line).map_or(Cow::Borrowed(line), Cow::Owned))
        .collect::<String>()
        .into()
}

/// Whether [`tidy`] takes the character for another.
pub(crate) fn is_look_alike(character: char) -> bool {
    !character.is_ascii() && plain(character) != Some(character)
}

/// Whether the line is a table's rule, in ASCII or in the characters for drawing boxes.
pub(in crate::read) fn is_ruled(line: &str) -> bool {
    (line.contains('+') && is_rule(line)) || ruled(line).is_some()
}

fn ruled(line: &str) -> Option<String> {
    let stroke = |character| match character {
        '─' | '━' | '═' | '┄' | '┈' | '╌' => '=',
        '\u{2500}'..='\u{257F}' => '+',
        _ => character,
    };
    let is_drawn = line.contains(|character| stroke(character) == '=' && character != '=');
    is_drawn.then(|| line.chars().map(stroke).collect::<String>()).filter(|line| is_rule(line.trim_end()))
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
        // Full-width digits and punctuation. Letters are labels, and stay as they are.
        '！'..='～' if !character.is_alphabetic() => char::from_u32(u32::from(character) - 0xFEE0)?,
        '٠'..='٩' | '۰'..='۹' => char::from_digit(u32::from(character) & 15, 10)?,
        _ => character,
    })
}
