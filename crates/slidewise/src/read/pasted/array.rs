//! Arrays as programs print them: JSON, Python, NumPy, MATLAB, C and the like.

use super::{
    error::TextError,
    line::{TextLine, has_word, quoted, tokens, unquoted},
    rule::is_rule,
    sheet::{CellCount, Row, Sheet},
    size_line, split,
};
use crate::{
    grid::Size,
    limits,
    read::{
        found::Clues,
        label::{PADDED_ROWS, are_rows},
    },
};

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

/// `None` unless the lines are an array, with at most titles around it.
pub(super) fn read<'a>(
    lines: &[TextLine<'a>],
    clues: Clues,
    skipped: &mut Vec<&'a str>,
) -> Option<Result<Sheet<'a>, TextError<'a>>> {
    let (first, start) = lines.iter().enumerate().find_map(|(at, line)| Some((at, opening(line.text)?)))?;
    let is_prose = |line: &TextLine| line.text.contains(char::is_alphabetic) || has_word(line.text);
    let is_title = |line: &TextLine| is_prose(line) || line.is_filler() || is_rule(line.text);
    let is_size = |line: &TextLine| size_line::parse(line.text).is_some();
    if !lines[..first].iter().all(|line| is_title(line) || is_size(line)) {
        return None;
    }
    let (mut array, mut next) = (Scanner::default(), first);
    while next < lines.len()
        && (next == first || !array.open.is_empty() || lines[next].text.trim_start().starts_with(OPENING))
    {
        if let Err(error) = array.scan(if next == first { start } else { lines[next].text }, next) {
            return Some(Err(error));
        }
        next += 1;
    }
    let below = &lines[next..];
    if let Some(second) = below.iter().find(|line| opening(line.text).is_some()) {
        return Some(Err(TextError::second_board(second.text)));
    }
    if !below.iter().all(|line| is_title(line) || line.text.trim().trim_matches([')', ';']).is_empty()) {
        return None;
    }
    let titles = lines[..first].iter().chain(below).filter(|line| is_prose(line));
    skipped.extend(titles.map(|line| line.text));
    Some(array.finish(clues))
}

/// The line from its array's first bracket, past `start =` or `np.array(`.
fn opening(text: &str) -> Option<&str> {
    // A bracket inside quotes is part of a label.
    let is_unquoted = |&at: &usize| unquoted(text, |byte| OPENING.contains(&byte.into())).next() == Some(at);
    let first = text.find(OPENING).filter(is_unquoted)?;
    let assigned = text.find('=').filter(|&at| {
        text.trim_start().starts_with(char::is_alphabetic) && !text[..at].contains([',', '/', '"'])
    });
    let labelled = text[..first].rfind(':');
    let mut rest = text[assigned.or(labelled).map_or(0, |at| at + 1)..].trim_start();
    while let Some(call) = called(rest) {
        rest = if call[1..].trim_start().starts_with(OPENING) { call[1..].trim_start() } else { call };
    }
    let inside = rest.strip_prefix(OPENING)?.trim_start();
    // Brackets also set off titles, and are labels in some packed boards.
    let items = inside.split(CLOSING).next().unwrap_or(inside);
    let is_listed = tokens(items).nth(1).is_some() && (!has_word(items) || items.contains(','));
    let is_cell = inside.len() > items.len() && inside[items.len() + 1..].trim_start().starts_with(OPENING);
    (inside.is_empty()
        || inside.starts_with(['[', '(', '{', '"', '\''])
        || called(inside).is_some()
        || is_listed
        || is_cell
        || rest.trim() == "[]")
        .then_some(rest)
}

/// The bracket after a name such as `np.array` or `vec!`, and what follows.
fn called(text: &str) -> Option<&str> {
    let rest =
        text.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || "._!".contains(letter));
    let is_name = text.starts_with(|first: char| first.is_ascii_alphabetic()) && text.len() - rest.len() < 40;
    (is_name
        && (rest.starts_with('(') || text[..text.len() - rest.len()].ends_with('!') && rest.starts_with('[')))
    .then_some(rest)
}

/// The cells between two brackets, semicolons or line ends.
struct Run<'a> {
    row: Row<'a>,
    line: usize,
    /// Runs that only a line end parts have the same group.
    group: usize,
}

#[derive(Default)]
struct Scanner<'a> {
    runs: Vec<Run<'a>>,
    /// The brackets that are not closed yet, and whether each only wraps a value, as `np.int64(7)` does.
    open: Vec<(&'a str, bool)>,
    group: usize,
    /// The last bracket opened, and no cell came since.
    is_empty: bool,
    nested: bool,
    /// How many brackets stood around the last cell.
    depth: usize,
    /// The bracket around all rows has closed.
    complete: bool,
    /// How many strings lost a space at an edge.
    trimmed: usize,
    counted: CellCount,
}

impl<'a> Scanner<'a> {
    fn scan(&mut self, text: &'a str, line: usize) -> Result<(), TextError<'a>> {
        let mut rest = text;
        while let Some(mark) = rest.chars().next() {
            rest = match mark {
                ' ' | '\t' | ',' => &rest[1..],
                ';' => {
                    self.group += 1;
                    &rest[1..]
                }
                '[' | '(' | '{' => self.enter(rest, false)?,
                // What follows the array on its line is the program's: `, dtype=int8)`.
                _ if self.open.is_empty() => return Self::check_tail(rest),
                ']' | ')' | '}' => self.leave(rest, line)?,
                _ => match called(rest) {
                    Some(call) => self.enter(call, !call.starts_with('['))?,
                    None => self.item(rest, line)?,
                },
            };
        }
        Ok(())
    }

    fn brackets(&self) -> usize {
        self.open.iter().filter(|(_, wraps)| !wraps).count()
    }

    fn check_tail(rest: &'a str) -> Result<(), TextError<'a>> {
        if rest.starts_with(|first: char| first.is_ascii_digit())
            || rest.contains("reshape")
            || rest.contains(".T")
        {
            return Err(TextError::new(
                rest,
                "only the array itself can be read: print it, and give what is printed",
            ));
        }
        Ok(())
    }

    fn enter(&mut self, text: &'a str, wraps: bool) -> Result<&'a str, TextError<'a>> {
        if self.open.len() == limits::NESTING {
            return Err(TextError::limit(
                text,
                format!("brackets nest past the limit of {}", limits::NESTING),
            ));
        }
        if self.complete && !wraps {
            return Err(TextError::second_board(text));
        }
        if !wraps {
            self.nested |= !self.open.is_empty();
            (self.group, self.is_empty) = (self.group + 1, true);
        }
        self.open.push((text, wraps));
        Ok(&text[1..])
    }

    fn leave(&mut self, text: &'a str, line: usize) -> Result<&'a str, TextError<'a>> {
        if self.open.pop().is_some_and(|(_, wraps)| !wraps) {
            // `[ ]` among other cells is the blank; alone, it is an empty array.
            if self.is_empty && !(self.runs.is_empty() && text[1..].trim().is_empty()) {
                self.add(&text[..0], line)?;
            }
            (self.group, self.is_empty) = (self.group + 1, false);
            self.complete |= self.brackets() + 2 <= self.depth;
        }
        Ok(&text[1..])
    }

    fn item(&mut self, text: &'a str, line: usize) -> Result<&'a str, TextError<'a>> {
        let ends = |byte: u8| b" \t,;[](){}".contains(&byte);
        let (cell, rest) =
            quoted(text).unwrap_or_else(|| text.split_at(text.bytes().position(ends).unwrap_or(text.len())));
        let is_string = text.starts_with(['"', '\'']);
        let label = match cell {
            _ if is_string => string_label(cell)?,
            "..." => {
                return Err(TextError::new(
                    cell,
                    "the array was printed with cells left out: print it in full",
                ));
            }
            "None" | "null" | "nil" | "nan" => &cell[..0],
            _ if cell.starts_with("dtype=") => return Ok(rest),
            _ => cell,
        };
        self.trimmed += usize::from(label.trim().len() < label.len());
        self.add(label.trim(), line)?;
        Ok(rest)
    }

    fn add(&mut self, cell: &'a str, line: usize) -> Result<(), TextError<'a>> {
        if self.complete {
            return Err(TextError::second_board(cell));
        }
        (self.is_empty, self.depth) = (false, self.brackets());
        if self.runs.last().is_none_or(|run| (run.line, run.group) != (line, self.group)) {
            if self.runs.len() == limits::LINES {
                return Err(TextError::limit(
                    cell,
                    format!("the array is past the limit of {} rows", limits::LINES),
                ));
            }
            self.runs.push(Run { row: Row { text: cell, cells: Vec::new() }, line, group: self.group });
        }
        let last = self.runs.len() - 1;
        self.runs[last].row.text = cell;
        self.counted.push(&mut self.runs[last].row.cells, cell)
    }

    fn rows_by(&self, key: impl Fn(&Run) -> usize) -> Vec<Row<'a>> {
        let row = |runs: &[Run<'a>]| Row {
            text: runs[runs.len() - 1].row.text,
            cells: runs.iter().flat_map(|run| run.row.cells.iter().copied()).collect(),
        };
        self.runs.chunk_by(|a, b| key(a) == key(b)).map(row).collect()
    }

    fn finish(self, clues: Clues) -> Result<Sheet<'a>, TextError<'a>> {
        if let Some((bracket, _)) = self.open.last() {
            return Err(TextError::new(bracket, "this bracket is never closed"));
        }
        let mut rows = self.rows_by(|run| run.group);
        // `[8][6][7]`: each cell has its own brackets.
        if !self.nested && rows.len() > 1 && rows.iter().all(|row| row.cells.len() == 1) {
            rows = self.rows_by(|run| run.line);
        }
        if rows.len() > 1
            || (self.nested
                && rows
                    .first()
                    .is_none_or(|row| Size::square(row.cells.len()).is_none() || row.cells.len() < 9))
        {
            return Sheet::of_rows(&rows);
        }
        let items = rows.pop().map(|row| row.cells).unwrap_or_default();
        if let Some(rows) = string_rows(&items, self.trimmed)? {
            return Sheet::of_rows(&rows);
        }
        // Line ends part the rows of a flat array, unless they may be where a long line was wrapped.
        let laid_out = Sheet::of_rows(&self.rows_by(|run| run.line)).ok().and_then(|sheet| sheet.size);
        let size = laid_out.filter(|size| size.rows > 1 && (2..12).contains(&size.columns));
        match (size, Size::square(items.len())) {
            (_, Some(square)) if clues.size == Some(square) => Ok(Sheet::list(items)),
            (Some(size), Some(square)) if size != square && clues.size.is_none() => {
                Err(TextError::ambiguous(
                    items[0],
                    format!("this flat array could be a {size} or a {square} board"),
                ))
            }
            _ => Ok(Sheet { cells: items, size }),
        }
    }
}

/// Labels are slices of the text, so an escape cannot be decoded. A line end is no cell anyway.
fn string_label(string: &str) -> Result<&str, TextError<'_>> {
    let label = string.trim_end_matches(r"\n").trim_end_matches(r"\r");
    if label.contains('\\') {
        return Err(TextError::new(label, "this string has a backslash: give the list alone, as JSON"));
    }
    Ok(label)
}

/// The rows of an array that has a string for each: `["AAB", "..B"]` or `["1 2", "3 0"]`.
fn string_rows<'a>(items: &[&'a str], trimmed: usize) -> Result<Option<Vec<Row<'a>>>, TextError<'a>> {
    let mut counted = CellCount::default();
    if items.len() > 1 && items.iter().all(|item| item.contains([' ', ','])) {
        return items
            .iter()
            .map(|item| split::cells(item, split::delimiter(items), &mut counted))
            .collect::<Result<_, _>>()
            .map(Some);
    }
    if !are_rows(items.iter().copied()) {
        return Ok(None);
    }
    if trimmed == items.len() {
        return Err(TextError::new(items[0], PADDED_ROWS));
    }
    split::packed_rows(items).map(Some)
}
