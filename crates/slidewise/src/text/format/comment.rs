//! Comments. `#` is also a wall and a stone, so it starts a comment only where it cannot be a cell.

use std::collections::HashMap;

use super::{
    Hints,
    line::{Line, SEPARATORS, has_word, tokens, unquoted},
};
use crate::{
    puzzle::Kind,
    text::{
        fault::offset,
        sheet::{is_numbering, number},
    },
};

pub(super) fn remove(lines: &mut Vec<Line>, hints: Hints) {
    cut(lines, other_comment);
    if !lines.iter().any(|line| line.text.contains('#')) {
        return;
    }
    let walls = match hints.kind {
        Some(kind) => kind != Kind::Tiles,
        None => !shows_tiles(lines),
    };
    if walls {
        let widths = Widths::of(lines);
        cut(lines, |text| comment_among_walls(text, &widths));
    } else {
        cut(lines, first_hash);
    }
}

/// Ends each line where its comment starts, and drops the lines that held nothing else.
fn cut(lines: &mut Vec<Line>, start: impl Fn(&str) -> Option<usize>) {
    let mut gap = false;
    lines.retain_mut(|line| {
        line.after_gap |= gap;
        let comment = start(line.text);
        line.text = &line.text[..comment.unwrap_or(line.text.len())];
        let kept = comment.is_none() || !line.is_filler();
        gap = !kept && line.after_gap;
        kept
    });
}

/// A comment in another style, or a line that is no part of any board: a Markdown fence, R's header or
/// Excel's `sep=;`.
fn other_comment(text: &str) -> Option<usize> {
    let trimmed = text.trim();
    let is_remark = |mark: &&str| {
        trimmed.strip_prefix(mark).is_some_and(|rest| !rest.contains([';', '.']) && has_word(rest))
    };
    let is_block = trimmed.starts_with("/*") && trimmed.ends_with("*/");
    if ["% ", "; ", "-- "].iter().any(is_remark)
        || is_block
        || trimmed.starts_with("```")
        || trimmed.starts_with("[,1]")
        || (trimmed.starts_with("sep=") && trimmed.len() <= 5)
    {
        return Some(0);
    }
    let starts = |&at: &usize| text[at..].starts_with("//") && (at == 0 || text[..at].ends_with([' ', '\t']));
    if text.contains("//") { unquoted(text, |byte| byte == b'/').find(starts) } else { None }
}

fn first_hash(text: &str) -> Option<usize> {
    unquoted(text, |byte| byte == b'#').next()
}

/// Whether numbered tiles are left when every `#` is taken for a comment.
fn shows_tiles(lines: &[Line]) -> bool {
    let bare = lines.iter().map(|line| &line.text[..first_hash(line.text).unwrap_or(line.text.len())]);
    let rows = bare.filter(|text| !has_word(text) && tokens(text).next().is_some());
    let cells = |skipped: usize| {
        let marks = |mark: char| SEPARATORS.contains(&mark) || "/[](){}+=".contains(mark);
        rows.clone().skip(skipped).flat_map(move |text| text.split(marks)).filter(|cell| !cell.is_empty())
    };
    // Packed rows of digits are different numbers too, but large ones.
    let are_tiles = |skipped: usize| {
        let count = cells(skipped).count() as i64;
        count >= 3
            && is_numbering(cells(skipped))
            && cells(skipped).filter_map(number).all(|n| n <= count + 1)
    };
    let are_packed_tiles = |skipped: usize| {
        let digits = || cells(skipped).flat_map(|row| row.split_inclusive(|_| true));
        digits().count() == 9 && is_numbering(digits())
    };
    // The first line may be the size.
    (0..2).any(|skipped| are_tiles(skipped) || are_packed_tiles(skipped))
}

/// The numbers of tokens that the lines have.
struct Widths {
    lines: HashMap<usize, usize>,
    is_one_line: bool,
    mostly_packed: bool,
}

impl Widths {
    fn of(text: &[Line]) -> Self {
        let mut lines = HashMap::new();
        text.iter().for_each(|line| *lines.entry(tokens(line.text).count()).or_default() += 1);
        let mostly_packed = lines.get(&1) == lines.values().max();
        Self { lines, is_one_line: text.len() == 1, mostly_packed }
    }

    /// Whether the line is the only one, or as wide as another.
    fn admits(&self, text: &str) -> bool {
        self.is_one_line || self.lines.get(&tokens(text).count()).is_some_and(|&lines| lines > 1)
    }
}

fn comment_among_walls(text: &str, widths: &Widths) -> Option<usize> {
    let opens_token = |&at: &usize| at == 0 || text[..at].ends_with([' ', '\t']);
    let hashes = || unquoted(text, |byte| byte == b'#').filter(opens_token);
    let first = hashes().next()?;
    let (before, rest) = text.split_at(first);
    let cells = || rest.split('/').flat_map(tokens);
    if tokens(text).count() == 1 {
        // A packed row, unless it is a `#` alone among longer ones.
        return (text.trim() == "#" && !widths.is_one_line).then_some(first);
    }
    // After a packed row, or above packed rows, a `#` with a space cannot be a cell.
    let after_packed_row = tokens(before).count() == 1 && before.trim().chars().count() > 3;
    let fits = widths.admits(text);
    let has_empty_cell = cells().any(|cell| cell == ".");
    let has_more_cells = cells().skip(1).any(|cell| cell == "#");
    let is_among_rows =
        text.contains('/') && (rest.contains('/') || !after_packed_row) && !has_bare_word(rest);
    if rest.starts_with("#/")
        || (is_among_rows && widths.is_one_line)
        || (fits && (has_empty_cell || (has_more_cells && !after_packed_row)))
    {
        return None;
    }
    let is_text = |cell: &&str| cell.chars().filter(|letter| letter.is_alphabetic()).count() > 1;
    match cells().find(is_text) {
        Some(word) if !before.trim().is_empty() || has_empty_cell => {
            let word = offset(text, word);
            hashes().take_while(|&at| at <= word).last()
        }
        Some(_) => Some(first),
        None => (after_packed_row
            || (first == 0 && !fits && !has_empty_cell && (widths.mostly_packed || cells().count() == 2)))
            .then_some(first),
    }
}

/// Whether two letters follow one another outside quotes.
fn has_bare_word(text: &str) -> bool {
    let mut starts = unquoted(text, |byte| byte.is_ascii_alphabetic() || byte >= 0xC0);
    starts.any(|at| text[at..].chars().take(2).filter(|letter| letter.is_alphabetic()).count() == 2)
}
