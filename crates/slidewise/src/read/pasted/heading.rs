//! Titles, column headers and footers. A line is skipped only if it cannot be a row, not even a mistyped one.

use std::{collections::HashSet, ops::BitOr};

use super::{
    error::TextError,
    line::{SEPARATORS, TextLine, has_both_cases, has_word, is_word, tokens},
    rule::is_rule,
    section::{heads_start, labelled},
    size_line,
    spacing::is_packed_with_spaces,
};
use crate::{
    read::{found::Clues, label::graphemes},
    text::shown,
};

const LOWER_CASE: u8 = 1;
const UPPER_CASE: u8 = 2;
const CASELESS: u8 = 4;
const DIGITS: u8 = 8;
const CAPITALISED: u8 = 16;

/// The lines without those above and below the board.
pub(super) fn strip<'l, 'a>(
    lines: &'l mut [TextLine<'a>],
    clues: Clues,
    skipped: &mut Vec<&'a str>,
) -> Result<&'l mut [TextLine<'a>], TextError<'a>> {
    let written: Vec<usize> =
        (0..lines.len()).filter(|&at| !lines[at].is_filler() && !is_rule(lines[at].text)).collect();
    let may_be_prose = |&at: &usize| lines[at].text.contains(char::is_alphabetic) || has_word(lines[at].text);
    if !written.first().is_some_and(may_be_prose) && !written.last().is_some_and(may_be_prose) {
        return Ok(lines);
    }
    let texts = written.iter().map(|&at| lines[at].text);
    let Some(sample) = (lines.len() > 1).then(|| SampleRow::of(texts, clues)).flatten() else {
        return Ok(unlabel(lines, skipped));
    };
    // A label may share the line of the first row.
    for line in lines.iter_mut() {
        let row = labelled(line.text).map(|(_, value)| value).filter(|value| sample.is_like(value));
        line.text = row.unwrap_or(line.text);
    }
    let gap_above = |at: usize| lines[written[at - 1] + 1..=written[at]].iter().any(|line| line.after_gap);
    let double_spaced = written.len() > 2 && (1..written.len()).all(gap_above);
    let spaced_width = packed_width(written.iter().map(|&at| lines[at].text));
    let is_title = |at: usize, beside: usize| {
        let [text, row] = [at, beside].map(|at| lines[written[at]].text);
        if heads_start(text) && text.contains(char::is_lowercase) {
            return Ok(true);
        }
        let goes_on = sample.has_words && tokens(text).all(|label| tokens(row).any(|other| other == label));
        if goes_on
            || spaced_width == Some(text.chars().count())
            || (Look::of(text) == sample.look && has_cars(text, row))
        {
            return Ok(false);
        }
        sample.is_title(text, gap_above(at.max(beside)) && !double_spaced && !shares_a_piece(text, row))
    };
    let (mut first, mut last) = (0, written.len() - 1);
    while first < last && is_title(first, first + 1)? {
        first += 1;
    }
    while first < last && is_title(last, last - 1)? {
        last -= 1;
    }
    skipped.extend(written[..first].iter().chain(&written[last + 1..]).map(|&at| lines[at].text));
    let start = first.checked_sub(1).map_or(0, |above| past_underline(lines, written[above]));
    let end = written.get(last + 1).copied().unwrap_or(lines.len());
    Ok(unlabel(&mut lines[start..end], skipped))
}

/// How a row is laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Look {
    /// Each character is a cell.
    packed: bool,
    cells: usize,
}

impl Look {
    fn of(text: &str) -> Self {
        let mut cells = tokens(text.split('/').next().unwrap_or(text));
        match (cells.next(), cells.count()) {
            (Some(only), 0) => Self { packed: true, cells: graphemes(only).count() },
            (_, others) => Self { packed: false, cells: others + 1 },
        }
    }
}

/// The sorts of writing in a line, a bit for each.
fn sorts(text: &str) -> u8 {
    let sort = |character: char| match character {
        // Any board may have these.
        'o' | 'x' | 'X' => 0,
        _ if character.is_lowercase() => LOWER_CASE,
        _ if character.is_uppercase() => UPPER_CASE,
        _ if character.is_alphabetic() => CASELESS,
        _ if character.is_numeric() => DIGITS,
        _ => 0,
    };
    text.chars().map(sort).fold(if is_capitalised(text) { CAPITALISED } else { 0 }, BitOr::bitor)
}

fn is_capitalised(text: &str) -> bool {
    tokens(text).next().is_some_and(|first| is_word(first) && has_both_cases(first))
}

/// What the board's rows are like, going by the line that is most surely one.
struct SampleRow {
    look: Look,
    sorts: u8,
    /// A label may be a word.
    has_words: bool,
}

impl SampleRow {
    /// `None` if every line is a labelled one.
    fn of<'a>(lines: impl Iterator<Item = &'a str> + Clone, clues: Clues) -> Option<Self> {
        let size = lines.clone().position(|text| size_line::parse(text).is_some());
        let lines = lines
            .enumerate()
            .filter(|&(at, text)| Some(at) != size && labelled(text).is_none())
            .map(|(_, text)| text);
        let is_sure =
            |text: &str| (!has_word(text) && !is_header(text)) || has_ground(text) || has_block(text);
        let widest = lines
            .clone()
            .filter(|text| is_sure(text))
            .max_by_key(|text| Look::of(text).cells * text.split('/').count());
        let sample = widest.or_else(|| lines.clone().nth(lines.clone().count() / 2))?;
        let look = Look::of(sample);
        let mut rows = lines.filter(|&text| text == sample || (is_sure(text) && Look::of(text) == look));
        Some(Self {
            look,
            sorts: rows.clone().map(sorts).fold(0, BitOr::bitor),
            has_words: !look.packed && (clues.drawn_goal || rows.any(|row| row.split('/').any(has_word))),
        })
    }

    fn is_like(&self, text: &str) -> bool {
        Look::of(text) == self.look && self.look.cells > 2 && !self.is_prose(text)
    }

    /// Whether the line has words of a sort that the rows do not have.
    fn is_prose(&self, text: &str) -> bool {
        let is_mostly_words = 2 * tokens(text).filter(|token| is_word(token)).count() >= tokens(text).count();
        match (self.sorts == DIGITS, self.look.packed) {
            _ if self.has_words => false,
            (false, true) => is_capitalised(text) && self.is_foreign(text, LOWER_CASE | UPPER_CASE),
            (false, false) => is_capitalised(text) || is_mostly_words,
            (true, _) => is_capitalised(text) || is_mostly_words || is_header(text),
        }
    }

    /// Whether the line has one of these sorts of writing, which the rows lack.
    fn is_foreign(&self, text: &str, among: u8) -> bool {
        sorts(text) & among & !self.sorts != 0
    }

    /// `set_apart`: an empty line stands between it and the board.
    fn is_title<'a>(&self, text: &'a str, set_apart: bool) -> Result<bool, TextError<'a>> {
        let look = Look::of(text);
        // Huarong Dao's `v22v` passes for a column's name.
        let is_arrows = text.chars().all(|cell| "12<>^v".contains(cell) || SEPARATORS.contains(&cell));
        if size_line::parse(text).is_some()
            || has_ground(text)
            || has_block(text)
            || (is_arrows && look == self.look)
        {
            return Ok(false);
        }
        if text.trim_end_matches(SEPARATORS).ends_with(':') || self.is_prose(text) {
            return Ok(true);
        }
        let is_foreign = self.is_foreign(text, !0);
        if look == self.look {
            let cause = || {
                format!(
                    "{} could be a title or a row: remove it, or the empty line beside it",
                    shown(text.trim())
                )
            };
            // In a script with a character for each word, any line is as short as a row.
            return match set_apart && has_word(text) {
                true if text.is_ascii() && !is_foreign => Err(TextError::ambiguous(text, cause())),
                is_title => Ok(is_title),
            };
        }
        // In a packed row, a space is an empty cell.
        let width = if self.look.packed { graphemes(text.trim_matches('|')).count() } else { look.cells };
        let is_far_off = width.abs_diff(self.look.cells) > 2
            || (look.packed != self.look.packed && width != self.look.cells);
        let is_numeric = self.sorts == DIGITS;
        Ok(labelled(text).is_some()
            || (is_numeric && is_header(text))
            || (is_foreign
                && look.packed
                && !self.look.packed
                && width != self.look.cells
                && text.contains(char::is_alphabetic))
            || (has_word(text) && (set_apart || is_far_off || is_foreign)))
    }
}

/// Whether the line has an empty cell or a wall.
fn has_ground(text: &str) -> bool {
    let is_ground =
        |token: &str| matches!(token, "." | "_") || (tokens(text).count() == 1 && token.ends_with('_'));
    text.split('/').flat_map(tokens).any(is_ground)
}

/// Whether two neighbouring cells, with a separator between them, have one label.
fn has_block(text: &str) -> bool {
    tokens(text).zip(tokens(text).skip(1)).any(|(a, b)| a == b && a.starts_with(char::is_alphabetic))
}

/// The width of the rows, if they are packed and have spaces for empty cells.
fn packed_width<'a>(lines: impl ExactSizeIterator<Item = &'a str> + Clone) -> Option<usize> {
    let width = lines.clone().nth(lines.len() / 2)?.chars().count();
    let rows: Vec<_> = lines.filter(|text| text.chars().count() == width).collect();
    let has_spaces = rows.iter().any(|row| row.contains(' '));
    (rows.len() > 2 && has_spaces && is_packed_with_spaces(&rows)).then_some(width)
}

/// Whether a packed line is mostly cells that go on beside it, or in the row next to it, as `aaabbb` is.
fn has_cars(text: &str, row: &str) -> bool {
    let [own, next] = [text, row].map(|line| line.trim().trim_matches('|').chars().collect::<Vec<_>>());
    let goes_on =
        |at: &usize| [own.get(at + 1), own.get(at.wrapping_sub(1)), next.get(*at)].contains(&Some(&own[*at]));
    Look::of(text).packed && !is_capitalised(text) && 2 * (0..own.len()).filter(goes_on).count() >= own.len()
}

/// Whether two lines are alike, and have one label in one place.
fn shares_a_piece(text: &str, other: &str) -> bool {
    let is_packed = Look::of(text).packed;
    Look::of(text) == Look::of(other)
        && (tokens(text).zip(tokens(other)).any(|(a, b)| a == b)
            || (is_packed && text.chars().zip(other.chars()).any(|(a, b)| a == b && a.is_alphabetic())))
}

/// Whether the line names columns, each in another way: `A B C`, or `col1,col2,col3`.
pub(super) fn is_header(text: &str) -> bool {
    let mut seen = HashSet::new();
    let is_name = |token: &str| {
        token.starts_with(char::is_alphabetic)
            && !matches!(token, "o" | "x" | "X")
            && !token.contains(['.', '/'])
    };
    tokens(text).all(|token| is_name(token) && seen.insert(token))
        && (seen.len() > 1 || text.contains(|digit: char| digit.is_ascii_digit()))
}

/// The line after a title, and after the rule that underlines it.
fn past_underline(lines: &[TextLine], title: usize) -> usize {
    let width = |at: usize| lines[at].text.trim().chars().count();
    title + 1 + usize::from(is_rule(lines[title + 1].text) && width(title + 1) == width(title))
}

/// Narrows `Start: 8 6 7/2 5 4/3 0 1` to its board, where no other line could be one.
fn unlabel<'l, 'a>(lines: &'l mut [TextLine<'a>], skipped: &mut Vec<&'a str>) -> &'l mut [TextLine<'a>] {
    let value = |line: &TextLine<'a>| {
        let (name, value) = labelled(line.text)?;
        (has_word(name) && !value.is_empty()).then_some(value)
    };
    let Some(longest) = (0..lines.len()).max_by_key(|&at| value(&lines[at]).map(str::len)) else {
        return lines;
    };
    let others = || lines.iter().enumerate().filter(|&(at, line)| at != longest && !line.is_filler());
    match value(&lines[longest]) {
        Some(board) if others().all(|(_, line)| has_word(line.text)) => {
            skipped.extend(others().map(|(_, line)| line.text));
            lines[longest].text = board;
            &mut lines[longest..=longest]
        }
        _ => lines,
    }
}
