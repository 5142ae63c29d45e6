//! How a command ends: its exit status, or what went wrong.

use std::{
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use slidewise::{Error, Invalid, Status};

use crate::{
    output,
    terminal::{is_command, safe},
};

pub const ENGINE_FAILED: &str = "the engine failed: this is a bug";

/// How much of a faulty line is shown on each side of the fault, in characters.
const CONTEXT: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    /// Unsolvable, or the moves are rejected.
    No = 1,
    BadInput = 2,
    GaveUp = 3,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Solved | Status::Solvable | Status::Done => Self::Done,
            Status::Unsolvable | Status::Rejected => Self::No,
            Status::GaveUp => Self::GaveUp,
            _ => Self::BadInput,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

#[derive(Debug)]
pub enum Failure {
    /// The reader has gone, as `head` does. That is no error.
    ClosedPipe,
    Bad(Box<Invalid>, Option<Excerpt>),
}

/// The line that an error points into.
#[derive(Debug)]
pub struct Excerpt {
    name: String,
    text: String,
    /// In characters of `text`, from 0.
    at: usize,
}

impl Failure {
    pub fn new(cause: impl Into<String>) -> Self {
        Self::Bad(Invalid::new(cause).into(), None)
    }

    /// An error whose line and column are those of `text`, which the user knows as `name`.
    pub fn within(invalid: Invalid, name: &str, text: &str) -> Self {
        let excerpt = invalid.line.zip(invalid.column).and_then(|place| Excerpt::new(name, text, place));
        Self::Bad(invalid.into(), excerpt)
    }

    pub fn reading(path: &Path, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::new(format!("no such file: {}", path.display())),
            _ => Self::new(format!("cannot read {}: {error}", path.display())),
        }
    }

    pub fn writing(path: &Path, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::new(format!("cannot write to {}: {error}", path.display())),
        }
    }

    pub fn printing(error: io::Error) -> Self {
        Self::writing(Path::new("standard output"), &error)
    }

    /// Tells the user, and under `--json` the calling program too.
    pub fn report(self, json: bool) -> Exit {
        let Self::Bad(invalid, excerpt) = self else { return Exit::Done };
        if json {
            let _ = output::print_json(&invalid);
        }
        let place =
            invalid.line.zip(invalid.column).map(|(line, column)| format!("line {line}, column {column}: "));
        let title =
            Level::ERROR.primary_title(format!("{}{}", place.unwrap_or_default(), safe(&invalid.error)));
        let mut report = Group::with_title(title);
        if let (Some(Excerpt { name, text, at }), Some(line)) = (&excerpt, invalid.line) {
            let (start, character) = text.char_indices().nth(*at).unwrap_or((text.len(), '\0'));
            let mark = AnnotationKind::Primary.span(start..text.len().min(start + character.len_utf8()));
            // Beside a name the renderer prints a column of its own count, which is wrong in a shortened line.
            let name = (invalid.column == Some(at + 1)).then_some(name);
            report = report.element(Snippet::source(text).line_start(line).path(name).annotation(mark));
        }
        let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[report]));
        Exit::BadInput
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Bad(Box::new(error.into()), None)
    }
}

impl Excerpt {
    fn new(name: &str, text: &str, (line, column): (usize, usize)) -> Option<Self> {
        let whole = text.lines().flat_map(|line| line.split('\r')).nth(line.checked_sub(1)?)?;
        let at = column.checked_sub(1)?;
        let shown = whole.chars().skip(at.saturating_sub(CONTEXT)).take(2 * CONTEXT);
        let text = shown.map(|c| if c != '\t' && is_command(c) { char::REPLACEMENT_CHARACTER } else { c });
        Some(Self { name: safe(name).into_owned(), text: text.collect(), at: at.min(CONTEXT) })
    }
}
