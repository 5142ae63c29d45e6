//! A first look at a long input: whether it can be a puzzle at all, and about how many cells it has.

use itertools::Itertools;
use serde::de::IgnoredAny;

use super::{
    foreign, json,
    pasted::{is_word, tokens},
    picture::address,
};
use crate::{
    error::{Error, ErrorKind, Remedy},
    limits,
};

/// So many bytes of a text show what it is.
const HEAD: usize = 1 << 20;
/// No board has so many lines of words around it.
const MOST_PROSE: usize = 1000;
/// A row's only word is one cell if it has at most so many bytes.
const LONGEST_CELL: usize = 32;

/// About the cells of a text. One that is longer than a pack can only be one large board, so it is refused if it
/// has too many or begins as no board does, whatever may follow.
pub(super) fn screen(text: &str) -> Result<usize, Error> {
    let text = &*address::without_data(text);
    if text.len() <= limits::PACK {
        return Ok(cells(text));
    }
    check_head(&text[..text.floor_char_boundary(HEAD)])?;
    // A goal has a heading or a key, so it takes letters.
    let has_letters = text.as_bytes().chunks(HEAD).any(|part| part.iter().copied().max() >= Some(b'A'));
    let cells = cells(text);
    if cells > (1 + usize::from(has_letters)) * limits::CELLS + limits::LINES {
        return Err(Error::limit(format!("the board is past the limit of {} cells", limits::CELLS)));
    }
    Ok(cells)
}

fn check_head(head: &str) -> Result<(), Error> {
    if head.trim().is_empty() {
        return Err(Error::new(
            ErrorKind::Syntax,
            "this long text begins with a MiB of space, so it is no board",
        ));
    }
    if json::is_object(head) {
        let first = json::body(head).trim_start_matches('[');
        let mut values = serde_json::Deserializer::from_str(first).into_iter::<IgnoredAny>();
        let is_whole = values.next().is_some_and(|value| value.is_ok());
        if is_whole
            && first[values.byte_offset()..].trim_start_matches([',', ' ', '\r', '\n']).starts_with('{')
        {
            let cause = format!("a list of puzzles is past the limit of {} MiB", limits::PACK >> 20);
            return Err(Error::limit(cause).with_remedy(Remedy::Batch));
        }
    } else if is_prose(head) {
        let cause = "this long text has words, and no equal rows, so it is no board";
        return Err(foreign::explain(Error::new(ErrorKind::Syntax, cause), head));
    }
    Ok(())
}

/// Whether it is words in rows of all lengths, or in one endless row.
fn is_prose(head: &str) -> bool {
    let is_worded = |row: &&str| row.contains(char::is_alphabetic) && !row.contains(['"', '[', '#']);
    let lines = head.lines().filter(|line| !line.trim_start().starts_with(['#', '/', '%']));
    let mut rows = lines.flat_map(|line| line.split(['/', '\r'])).filter(is_worded).peekable();
    if rows.peek().is_some_and(|row| row.len() == head.len()) {
        return tokens(head).take(MOST_PROSE).filter(|token| is_word(token)).count() > MOST_PROSE / 2;
    }
    let widths = rows.map(|row| cells_in_row(row.as_bytes())).counts();
    let (all, usual) = (widths.values().sum::<usize>(), widths.values().max().copied().unwrap_or(0));
    all - usual > MOST_PROSE.max(usual)
}

/// The moves of a batch's line are no cells.
fn cells(text: &str) -> usize {
    let bytes = text.as_bytes();
    let (before, moves) = bytes.split_at(memchr::memmem::find(bytes, b"\"moves\"").unwrap_or(bytes.len()));
    let after = memchr::memchr(b']', moves).map_or(&[][..], |end| &moves[end..]);
    let in_rows = |part: &[u8]| -> usize {
        let ends = memchr::memchr3_iter(b'\n', b'\r', b'/', part).chain([part.len()]);
        ends.scan(0, |start, end| Some(cells_in_row(&part[std::mem::replace(start, end + 1)..end]))).sum()
    };
    in_rows(before) + in_rows(after)
}

/// Its words and empty fields; or where it is one long word, its characters.
fn cells_in_row(row: &[u8]) -> usize {
    // No branches, so that the compiler can count many bytes at once.
    let ends_field = |byte: u8| (byte == b',') | (byte == b';') | (byte == b'|') | (byte == b'\t');
    let is_gap = |byte: u8| ends_field(byte) | (byte <= b' ');
    let begins_cell =
        |before: u8, byte: u8| (is_gap(before) & !is_gap(byte)) | (ends_field(before) & ends_field(byte));
    let Some((&first, rest)) = row.split_first() else { return 0 };
    let in_part = |(before, bytes): (&[u8], &[u8])| {
        usize::from(
            before.iter().zip(bytes).map(|(&before, &byte)| u8::from(begins_cell(before, byte))).sum::<u8>(),
        )
    };
    let words =
        usize::from(!is_gap(first)) + row.chunks(128).zip(rest.chunks(128)).map(in_part).sum::<usize>();
    // Rules and banners are no rows, and the bytes that continue a character do not count.
    let is_cell =
        |&&byte: &&u8| !is_gap(byte) && !matches!(byte, b'-' | b'=' | b'+' | b'#' | 0xe2 | 0x80..0xc0);
    if words == 1 && row.len() > LONGEST_CELL { row.iter().filter(is_cell).count().max(1) } else { words }
}
