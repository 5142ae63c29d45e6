//! Titles, column headers and footers. A line is skipped only if it cannot be a row, not even a mistyped one.

use std::collections::{HashMap, HashSet};

use unicode_segmentation::UnicodeSegmentation;

use super::{
    Hints,
    line::{Line, SEPARATORS, has_word, is_word, tokens},
    section::labelled,
    size_line,
    table::is_rule,
};

/// The look of a row.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Look {
    /// Each character is a cell.
    packed: bool,
    cells: usize,
}

impl Look {
    fn of(text: &str) -> Self {
        let row = text.split('/').next().unwrap_or(text);
        let mut cells = tokens(row);
        match (cells.next(), cells.count()) {
            (Some(only), 0) => Self { packed: true, cells: only.graphemes(true).count() },
            (_, others) => Self { packed: false, cells: others + 1 },
        }
    }
}

const UPPER: u8 = 1;
const LOWER: u8 = 2;
const UNCASED: u8 = 4;
const DIGIT: u8 = 8;
/// A token with several letters, where spaces separate the cells.
const LONG: u8 = 16;

/// The classes of characters in a line. `o` and `x` are in none, since any board may have them.
fn alphabet(text: &str, packed: bool) -> u8 {
    let class = |character: char| match character {
        'o' | 'x' => 0,
        _ if character.is_uppercase() => UPPER,
        _ if character.is_lowercase() => LOWER,
        _ if character.is_alphabetic() => UNCASED,
        _ if character.is_ascii_digit() => DIGIT,
        _ => 0,
    };
    let is_long = |token: &str| token.chars().filter(|letter| letter.is_alphabetic()).count() > 1;
    let long = !packed && text.split('/').flat_map(tokens).any(is_long);
    text.chars().map(class).fold(if long { LONG } else { 0 }, |classes, class| classes | class)
}

/// The lines without those above and below the board.
pub(super) fn strip<'l, 'a>(
    lines: &'l mut [Line<'a>],
    hints: Hints,
    skipped: &mut Vec<&'a str>,
) -> &'l mut [Line<'a>] {
    let written: Vec<usize> = match lines {
        [_] => return unlabel(lines, skipped),
        _ => (0..lines.len()).filter(|&at| !lines[at].is_filler() && !is_rule(lines[at].text)).collect(),
    };
    let has_letters = |at: &usize| lines[*at].text.contains(char::is_alphabetic);
    if !written.first().is_some_and(has_letters) && !written.last().is_some_and(has_letters) {
        return lines;
    }
    let Some(body) = Body::of(written.iter().map(|&at| lines[at].text), hints) else {
        return unlabel(lines, skipped);
    };
    let (mut first, mut last) = (0, written.len() - 1);
    let gap_between = |upper: usize, lower: usize| {
        lines[written[upper] + 1..=written[lower]].iter().any(|line| line.after_gap)
    };
    let double_spaced = (1..written.len()).all(|at| gap_between(at - 1, at)) && written.len() > 2;
    while first < last
        && body.rejects(lines[written[first]].text, gap_between(first, first + 1) && !double_spaced)
    {
        first += 1;
    }
    while first < last
        && body.rejects(lines[written[last]].text, gap_between(last - 1, last) && !double_spaced)
    {
        last -= 1;
    }
    skipped.extend(written[..first].iter().chain(&written[last + 1..]).map(|&at| lines[at].text));
    let start = first.checked_sub(1).map_or(0, |above| written[above] + 1);
    let end = written.get(last + 1).copied().unwrap_or(lines.len());
    unlabel(&mut lines[start..end], skipped)
}

/// Narrows `Start: 8 6 7/2 5 4/3 0 1` to its board, where no other line could be one.
fn unlabel<'l, 'a>(lines: &'l mut [Line<'a>], skipped: &mut Vec<&'a str>) -> &'l mut [Line<'a>] {
    let value = |line: &Line<'a>| {
        let (name, value) = labelled(line.text)?;
        (has_word(name) && !name.contains('/') && !value.is_empty()).then_some(value)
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

/// What the board's own lines are like.
struct Body {
    look: Look,
    alphabet: u8,
    /// The settings let a line of any words be a row.
    any_words: bool,
}

impl Body {
    /// Goes by the commonest look among the lines without words. `None` if every line is a labelled one.
    fn of<'a>(lines: impl Iterator<Item = &'a str> + Clone, hints: Hints) -> Option<Self> {
        let lines = lines.filter(|text| size_line::parse(text).is_none() && labelled(text).is_none());
        let is_plain =
            |text: &str| !has_word(text) || text.split('/').flat_map(tokens).any(|cell| cell == "_");
        let mut votes: HashMap<Look, (usize, usize, bool)> = HashMap::new();
        for text in lines.clone() {
            let look = Look::of(text);
            let (plain_cells, rows, has_blank) = votes.entry(look).or_default();
            *plain_cells += if is_plain(text) { look.cells * text.split('/').count() } else { 0 };
            *rows += text.split('/').count();
            *has_blank |= text.contains(['_', '.']);
        }
        let (look, (plain_cells, ..)) = votes.into_iter().max_by_key(|&(look, votes)| (votes, look))?;
        let rows: Vec<&str> = lines.filter(|text| Look::of(text) == look).collect();
        // The outer rows are the ones in doubt, so they have a say only if they are plain.
        let is_sure = |&(at, text): &(usize, &&str)| {
            (at > 0 && at + 1 < rows.len())
                || (plain_cells == 0 && at + 1 == rows.len())
                || (is_plain(text) && !is_header(text))
        };
        let classes = rows.iter().enumerate().filter(is_sure).map(|(_, text)| alphabet(text, look.packed));
        Some(Self { look, alphabet: classes.fold(0, |all, class| all | class), any_words: hints.drawn_goal })
    }

    fn rejects(&self, text: &str, set_apart: bool) -> bool {
        let look = Look::of(text);
        let foreign = alphabet(text, self.look.packed) & !self.alphabet;
        let is_numbered = self.alphabet == DIGIT;
        if size_line::parse(text).is_some() {
            return false;
        }
        if text.trim_end_matches(SEPARATORS).ends_with(':') || (labelled(text).is_some() && look != self.look)
        {
            return true;
        }
        if look != self.look {
            let is_far_off = look.packed != self.look.packed || look.cells.abs_diff(self.look.cells) > 2;
            let is_mostly_words =
                3 * tokens(text).filter(|token| is_word(token)).count() >= tokens(text).count();
            let is_title = has_word(text) && (set_apart || is_far_off || (foreign != 0 && is_mostly_words));
            return is_title || (is_numbered && is_header(text)) || (foreign & LONG != 0 && is_header(text));
        }
        if look.packed {
            let is_capitalised = text.trim_start().starts_with(char::is_uppercase) && foreign & LOWER != 0;
            return has_word(text)
                && (is_capitalised || (is_numbered && !text.contains('.')) || (set_apart && foreign != 0));
        }
        let is_mostly_words = 2 * tokens(text).filter(|token| is_word(token)).count() >= look.cells;
        let is_title =
            foreign & LONG != 0 && (is_mostly_words || is_header(text) || (set_apart && has_word(text)));
        (is_title || (is_numbered && is_header(text))) && (set_apart || !self.any_words)
    }
}

/// Whether the line names columns, each in another way: `A B C`, or `col1,col2,col3`.
fn is_header(text: &str) -> bool {
    let mut seen = HashSet::new();
    let is_name = |token: &str| {
        token.starts_with(char::is_alphabetic)
            && !matches!(token, "o" | "x" | "X")
            && !token.contains(['.', '/'])
    };
    tokens(text).all(|token| is_name(token) && seen.insert(token))
        && (seen.len() > 1 || text.trim().len() > 1)
}
