//! How a command ends: its exit status, or what went wrong.

use std::{
    io::{self, Write},
    ops::Range,
    path::Path,
};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde_json::Value;
use slidewise::{Error, ErrorKind, Input, Remedy, Response, Status, printable};

use crate::output;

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

#[derive(Debug)]
pub struct Failure(Box<Complaint>);

/// An error, and what the program adds to it.
#[derive(Debug)]
struct Complaint {
    error: Error,
    id: Option<Value>,
    meta: Option<Value>,
    excerpt: Option<Excerpt>,
    note: Option<String>,
    may_print: bool,
}

/// The line that an error points into.
#[derive(Debug)]
struct Excerpt {
    name: String,
    text: String,
    /// In bytes of `text`.
    marked: Range<usize>,
    is_whole: bool,
}

impl Failure {
    /// The flags or the arguments do not go together.
    pub fn usage(cause: impl AsRef<str>) -> Self {
        Error::new(ErrorKind::Invalid, cause).about(Input::Request).into()
    }

    pub fn io(cause: impl AsRef<str>) -> Self {
        Error::new(ErrorKind::Io, cause).about(Input::Request).into()
    }

    pub fn reading(path: &Path, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::io(format!("no such file: {}", path.display())),
            _ => Self::io(format!("cannot read {}: {error}", path.display())),
        }
    }

    pub fn writing(path: &Path, error: &io::Error) -> Self {
        Self::io(format!("cannot write to {}: {error}", path.display()))
    }

    pub fn printing(error: io::Error) -> Self {
        Self::writing(Path::new("standard output"), &error)
    }

    /// The error's span is in these bytes, which the user knows as `name`.
    pub fn quoting(self, name: &str, bytes: &[u8]) -> Self {
        self.with(|complaint| complaint.excerpt = Excerpt::new(name, bytes, &complaint.error))
    }

    pub fn echoing(self, id: Option<Value>, meta: Option<Value>) -> Self {
        self.with(|complaint| (complaint.id, complaint.meta) = (id, meta))
    }

    pub fn noting(self, note: impl Into<String>) -> Self {
        self.with(|complaint| complaint.note = Some(note.into()))
    }

    /// Not even `--json` may write this to standard output.
    pub fn sparing_standard_output(self) -> Self {
        self.with(|complaint| complaint.may_print = false)
    }

    fn with(mut self, change: impl FnOnce(&mut Complaint)) -> Self {
        change(&mut self.0);
        self
    }

    /// Tells the user, and under `--json` the calling program too.
    pub fn report(self, json: bool) -> Exit {
        let Complaint { error, id, meta, excerpt, note, may_print } = *self.0;
        let (level, exit) = match error.gave_up() {
            true => (Level::WARNING.with_name("gave up"), Exit::GaveUp),
            false => (Level::ERROR, Exit::BadInput),
        };
        let mut report = Group::with_title(level.primary_title(error.to_string()));
        if let (Some(Excerpt { name, text, marked, is_whole }), Some(line)) = (&excerpt, error.line()) {
            // Beside a name the renderer prints a column of its own count, which is wrong in a shortened line.
            let snippet = Snippet::source(text).line_start(line).path(is_whole.then_some(name));
            report = report.element(snippet.annotation(AnnotationKind::Primary.span(marked.clone())));
        }
        let report = report.elements(note.map(|note| Level::NOTE.message(note)));
        let report =
            report.elements(error.remedy().and_then(advice).map(|advice| Level::HELP.message(advice)));
        if json && may_print {
            let mut response = Response::from(error);
            (response.id, response.meta) = (id, meta);
            let _ = output::print_json(&response);
        }
        let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[report]));
        exit
    }
}

/// The remedy, in terms of flags.
fn advice(remedy: Remedy) -> Option<&'static str> {
    Some(match remedy {
        Remedy::Kind => "--kind says whether it is tiles, blocks or gems",
        Remedy::Size => "give --size ROWSxCOLUMNS; a board may also end each row with /",
        Remedy::Goal => "if that is meant, draw the solved board with --goal",
        Remedy::Target => "name the piece to get out with --target",
        Remedy::GoalOrExit => "draw one with --goal, or name a piece and a side with --target and --exit",
        Remedy::Batch => "give a goal with --goal; for many puzzles, `slidewise batch` reads one a line",
        Remedy::Pick => {
            "choose one by its id or number, as in --pick 1, or answer all with `slidewise batch`"
        }
        Remedy::NamedGoal => "give --goal blank-first or --goal standard",
        Remedy::Rules => "give --rules panel for a stack, or else --size ROWSxCOLUMNS",
        Remedy::Crop => "--crop X,Y,W,H says where the board is, in pixels; --size and --kind say what it is",
        Remedy::GoalPicture => "give the solved picture with --goal",
        Remedy::Confirm => "compare it with the picture, and give it as text or without meta.doubts",
        _ => return None,
    })
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(Box::new(Complaint { error, id: None, meta: None, excerpt: None, note: None, may_print: true }))
    }
}

/// The error names its file.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::io(error.to_string())
    }
}

impl Excerpt {
    fn new(name: &str, bytes: &[u8], error: &Error) -> Option<Self> {
        let (span, text) = (error.span()?, slidewise::decode(bytes).ok()?);
        let whole = text.lines().flat_map(|line| line.split('\r')).nth(span.line as usize - 1)?;
        let at = span.column as usize - 1;
        let shown = whole.chars().skip(at.saturating_sub(CONTEXT)).take(2 * CONTEXT);
        let is_safe = |c: char| c == '\t' || printable(&c.to_string()).chars().eq([c]);
        let text: String = shown.map(|c| if is_safe(c) { c } else { char::REPLACEMENT_CHARACTER }).collect();
        let offset = |index: usize| text.char_indices().nth(index).map_or(text.len(), |(offset, _)| offset);
        let first = at.min(CONTEXT);
        let marked = offset(first)..offset(first + (span.length as usize).max(1));
        Some(Self { name: printable(name).into_owned(), text, marked, is_whole: at <= CONTEXT })
    }
}
