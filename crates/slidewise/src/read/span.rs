//! Where the parts of a text stand in it.

use crate::error::Span;

/// Where `part`, a slice of `text`, begins in it.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The span of a slice of `text`, as far as the end of its first line.
pub(super) fn of(text: &str, part: &str) -> Option<Span> {
    of_each(text, [part]).pop()
}

/// The spans of slices of `text`, in one pass if they come in order.
pub(super) fn of_each<'a>(text: &'a str, parts: impl IntoIterator<Item = &'a str>) -> Vec<Span> {
    let (mut done, mut line, mut column) = (0, 1, 1);
    let span = |part: &str| {
        let start = offset(text, part);
        if start < done {
            (done, line, column) = (0, 1, 1);
        }
        for (at, character) in text[done..start].char_indices() {
            let ends_line =
                character == '\n' || (character == '\r' && !text[done + at + 1..].starts_with('\n'));
            (line, column) = if ends_line { (line + 1, 1) } else { (line, column + 1) };
        }
        done = start;
        Span { line, column, length: part.chars().take_while(|c| !matches!(c, '\n' | '\r')).count() as u32 }
    };
    parts.into_iter().map(span).collect()
}

/// A span in a part of a text that begins at `start`, as a span in the whole.
pub(super) fn shifted(inner: Span, start: Span) -> Span {
    let column = if inner.line == 1 { start.column + inner.column - 1 } else { inner.column };
    Span { line: start.line + inner.line - 1, column, ..inner }
}
