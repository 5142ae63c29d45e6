//! A first look at a long input: whether it can be a puzzle at all, and about how many cells it has.

use itertools::Itertools;

use super::foreign;
use crate::{
    error::{Error, ErrorKind},
    limits,
};

/// A text's beginning shows what it is.
const HEAD: usize = 1 << 20;
/// No board has so many lines of words around it.
const MOST_PROSE: usize = 1000;
/// A row's only word is one cell if it has at most so many characters.
const LONGEST_CELL: usize = 16;

/// About the cells of a text. One that is longer than a pack can only be one large board, so it is refused if it
/// has too many or begins as no board does, whatever may follow.
pub(super) fn screen(text: &str) -> Result<usize, Error> {
    let (is_long, head) = (text.len() > limits::PACK, &text[..text.floor_char_boundary(HEAD)]);
    if is_long && is_prose(head) {
        let cause = "this long text has words in lines of all lengths, so it is no board";
        return Err(foreign::explain(Error::new(ErrorKind::Syntax, cause), head));
    }
    // A goal has a heading or a key, so it takes letters.
    let has_letters = text.as_bytes().chunks(HEAD).any(|part| part.iter().max() >= Some(&b'A'));
    let most = (1 + usize::from(has_letters)) * limits::CELLS + limits::LINES;
    let (before, moves) = text.split_once("\"moves\"").unwrap_or((text, ""));
    let cells = cells(before, most) + moves.split_once(']').map_or(0, |(_, after)| cells(after, most));
    if is_long && cells > most {
        return Err(Error::limit(format!("the board is past the limit of {} cells", limits::CELLS)));
    }
    Ok(cells)
}

fn is_prose(head: &str) -> bool {
    let is_worded = |row: &&str| row.contains(char::is_alphabetic) && !row.contains(['"', '[', '#']);
    let lines = head.lines().filter(|line| !line.trim_start().starts_with(['#', '/', '%', '{']));
    let rows = lines.flat_map(|line| line.split('/')).filter(is_worded);
    let widths = rows.map(|row| cells(row, usize::MAX)).counts();
    let (all, usual) = (widths.values().sum::<usize>(), widths.values().max().copied().unwrap_or(0));
    all - usual > MOST_PROSE.max(usual)
}

/// About the cells that a text spells, counted until there are more than `most`: its words and empty fields, or where a row is
/// one long word, its characters.
fn cells(text: &str, most: usize) -> usize {
    let (mut cells, mut words, mut characters, mut is_in_word, mut is_filled) = (0, 0, 0, false, false);
    let in_row = |words: usize, characters: usize| {
        if words == 1 && characters > LONGEST_CELL { characters } else { words }
    };
    for chunk in text.as_bytes().chunks(1 << 16) {
        for &byte in chunk {
            let ends_field = matches!(byte, b',' | b';' | b'|' | b'\t');
            let is_gap = ends_field || matches!(byte, 0..=b' ' | b'/');
            words += usize::from((!is_gap && !is_in_word) || (ends_field && !is_filled));
            is_filled = !ends_field && (is_filled || !is_gap);
            // Rules and banners are no rows, and the bytes that continue a character do not count.
            characters +=
                usize::from(!is_gap && !matches!(byte, b'-' | b'=' | b'+' | b'#' | 0xe2 | 0x80..0xc0));
            is_in_word = !is_gap;
            if matches!(byte, b'\n' | b'\r' | b'/') {
                cells += in_row(std::mem::take(&mut words), std::mem::take(&mut characters));
            }
        }
        if cells + in_row(words, characters) > most {
            break;
        }
    }
    cells + in_row(words, characters)
}
