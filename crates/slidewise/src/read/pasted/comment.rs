//! Comments. `#` is also a wall and a stone, so it starts a comment only where it cannot be a cell.

use super::{
    line::{SEPARATORS, TextLine, has_word, tokens, unquoted},
    rule::is_rule,
};
use crate::{
    read::{
        found::Clues,
        label::{is_numbering, number},
        span::offset,
    },
    settings::Kind,
};

pub(super) fn remove(lines: &mut Vec<TextLine>, clues: Clues) {
    cut(lines, other_comment);
    if !lines.iter().any(|line| line.text.contains('#')) {
        return;
    }
    if clues.kind.map_or_else(|| shows_tiles(lines), |kind| kind == Kind::Tiles) {
        return cut(lines, first_hash);
    }
    let widths =
        lines.iter().filter(|line| !line.text.trim_start().starts_with('#')).map(|line| width(line.text));
    let widest = widths.max();
    cut(lines, |text| comment_among_walls(text, widest));
}

/// Ends each line where its comment starts, and drops the lines that held nothing else.
fn cut(lines: &mut Vec<TextLine>, start: impl Fn(&str) -> Option<usize>) {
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
fn shows_tiles(lines: &[TextLine]) -> bool {
    let bare = lines.iter().map(|line| &line.text[..first_hash(line.text).unwrap_or(line.text.len())]);
    let rows = bare.filter(|text| !has_word(text) && !is_rule(text) && tokens(text).next().is_some());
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

/// The cells of a line's first row, if separators part them.
fn width(text: &str) -> usize {
    tokens(text.split('/').next().unwrap_or(text)).count()
}

/// A comment has a word and no empty cell, follows a packed row, or is a line too short to be a row. `widest` is
/// the width of the lines that begin otherwise.
fn comment_among_walls(text: &str, widest: Option<usize>) -> Option<usize> {
    let hashes =
        || unquoted(text, |byte| byte == b'#').filter(|&at| at == 0 || text[..at].ends_with([' ', '\t']));
    // A row that begins with a wall may have a comment too.
    let ends_row = |&at: &usize| {
        let (row, rest) = text.split_at(at);
        Some(width(row)) == widest
            && !has_word(row)
            && if width(row) > 1 { has_word(rest) } else { row.trim().len() > 3 }
    };
    if let Some(at) = hashes().find(ends_row) {
        return Some(at);
    }
    let (before, rest) = text.split_at(hashes().next()?);
    let cells = || rest.split('/').flat_map(tokens);
    let is_word = |cell: &&str| cell.chars().filter(|letter| letter.is_alphabetic()).count() > 1;
    let word = cells().filter(|_| !cells().any(|cell| cell.contains('.') && !is_word(&cell))).find(is_word);
    let is_row = before.trim().is_empty()
        && text.trim() != "#"
        && (width(text) == 1 || widest.is_none_or(|widest| widest == width(text) && word.is_none()));
    let follows_packed_row = tokens(before).count() == 1 && before.trim().chars().count() > 3;
    match word {
        _ if is_row && (word.is_none() || width(text) == 1) => None,
        Some(word) if !before.trim().is_empty() => hashes().take_while(|&at| at <= offset(text, word)).last(),
        Some(_) => Some(before.len()),
        None => {
            let is_short = before.trim().is_empty()
                && (widest == Some(1) || cells().count() <= 2)
                && !cells().any(|cell| cell == ".");
            (follows_packed_row || is_short).then_some(before.len())
        }
    }
}
