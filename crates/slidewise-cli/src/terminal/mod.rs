//! Text for people: boards, numbers and progress.

mod board;
mod progress;

use std::{
    borrow::Cow,
    fmt::Display,
    io::{self, Write},
};

use anstyle::{AnsiColor, Style};
pub use board::BoardText;
pub use progress::Watcher;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

const LINE_WIDTH: usize = 80;

/// Whether a terminal would obey this character, or reorder the line for it, and not just show it.
pub fn is_command(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text that may hold a user's, with every character that a terminal would obey spelt out.
pub fn safe(text: &str) -> Cow<'_, str> {
    if !text.contains(is_command) {
        return text.into();
    }
    text.chars().map(|c| if is_command(c) { c.escape_default().collect() } else { c.to_string() }).collect()
}

/// A line on standard error. If that is closed, there is nobody to tell.
pub fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{}", safe(text));
}

/// Such as `1 move` or `2 moves`.
pub fn counted(count: usize, noun: impl Display) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Such as `950`, `12.3 k` or `4.56 M`.
pub fn rounded(number: f64) -> String {
    let units = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")];
    match units.into_iter().find(|&(unit, _)| number >= unit) {
        Some((unit, letter)) => format!("{:.1} {letter}", number / unit),
        None => format!("{number:.0}"),
    }
}

/// Such as `0.4 ms`, `2.5 s` or `3 h`.
pub fn duration(seconds: f64) -> String {
    match seconds {
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        ..120.0 => format!("{seconds:.1} s"),
        ..7200.0 => format!("{:.0} min", seconds / 60.0),
        ..172_800.0 => format!("{:.0} h", seconds / 3600.0),
        _ => format!("{:.0} days", seconds / 86_400.0),
    }
}

/// Writes words in lines that fit a terminal, and ends the last.
pub fn write_wrapped<'a>(
    out: &mut impl Write,
    indent: &str,
    words: impl IntoIterator<Item = &'a str>,
) -> io::Result<()> {
    let mut line = String::new();
    for word in words {
        if !line.is_empty() && indent.len() + line.len() + word.len() > LINE_WIDTH {
            writeln!(out, "{indent}{}", line.trim_end())?;
            line.clear();
        }
        line.extend([&*safe(word), " "]);
    }
    if line.is_empty() { Ok(()) } else { writeln!(out, "{indent}{}", line.trim_end()) }
}
