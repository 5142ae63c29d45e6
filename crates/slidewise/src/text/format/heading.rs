//! Titles, column headers and footers. A line is skipped only if it cannot be a row, not even a mistyped one.

use super::{
    Hints,
    body::Body,
    line::{Line, has_word},
    rule::is_rule,
    section::labelled,
};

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
    let may_be_prose =
        |at: &usize| lines[*at].text.contains(char::is_alphabetic) || has_word(lines[*at].text);
    if !written.first().is_some_and(may_be_prose) && !written.last().is_some_and(may_be_prose) {
        return lines;
    }
    let Some(body) = Body::of(written.iter().map(|&at| lines[at].text), hints) else {
        return unlabel(lines, skipped);
    };
    // A label may share the line of the first row.
    for line in lines.iter_mut() {
        let row = labelled(line.text).map(|(_, value)| value).filter(|value| body.has_row(value));
        line.text = row.unwrap_or(line.text);
    }
    let (first, last) = body.span(lines, &written);
    skipped.extend(written[..first].iter().chain(&written[last + 1..]).map(|&at| lines[at].text));
    let start = first.checked_sub(1).map_or(0, |above| past_underline(lines, written[above]));
    let end = written.get(last + 1).copied().unwrap_or(lines.len());
    unlabel(&mut lines[start..end], skipped)
}

/// The line after a title, and after the rule that underlines it.
fn past_underline(lines: &[Line], title: usize) -> usize {
    let width = |at: usize| lines[at].text.trim().chars().count();
    title + 1 + usize::from(is_rule(lines[title + 1].text) && width(title + 1) == width(title))
}

/// Narrows `Start: 8 6 7/2 5 4/3 0 1` to its board, where no other line could be one.
fn unlabel<'l, 'a>(lines: &'l mut [Line<'a>], skipped: &mut Vec<&'a str>) -> &'l mut [Line<'a>] {
    let value = |line: &Line<'a>| {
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
