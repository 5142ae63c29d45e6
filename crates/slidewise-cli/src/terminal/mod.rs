//! Text for people: boards, numbers and progress.

mod board;
mod progress;

use std::{
    fmt::{Display, Write as _},
    io::{self, Write},
};

use anstyle::{AnsiColor, Style};
pub use board::BoardText;
pub use progress::Watcher;
use slidewise::printable;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

const LINE_WIDTH: usize = 80;

/// A line on standard error. If that is closed, there is nobody to tell.
pub fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(text));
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
pub fn write_wrapped(
    out: &mut impl Write,
    indent: &str,
    words: impl IntoIterator<Item: Display>,
) -> io::Result<()> {
    let (mut line, mut word) = (String::new(), String::new());
    for next in words {
        word.clear();
        let _ = write!(word, "{next}");
        if !line.is_empty() && indent.len() + line.len() + word.len() > LINE_WIDTH {
            writeln!(out, "{indent}{}", line.trim_end())?;
            line.clear();
        }
        line.extend([&*printable(&word), " "]);
    }
    if line.is_empty() { Ok(()) } else { writeln!(out, "{indent}{}", line.trim_end()) }
}
