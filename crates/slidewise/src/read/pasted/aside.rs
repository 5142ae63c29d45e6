//! Titles and comments. One that may state a goal or a rule is never dropped, since that would solve another puzzle.

use super::{error::TextError, line::tokens, section::labelled};
use crate::{
    read::label::{graphemes, is_numbering, number},
    text::shown,
    tiles::Layout,
};

/// Anywhere in a line, these announce a limit or a rule.
const LIMITS: &str = "limit fuel equiv equivalent allowed within remaining interchangeable";
/// A line that begins with one of these and goes on with a value states a setting.
const SETTINGS: &str = "goal target exit escape blank empty fixed immovable wall walls obstacles cost costs \
    weights rules metric movement match axes gravity wrap main player";
/// Keys whose values change no answer.
const REMARKS: &str = "name title author date level id no number puzzle card case test problem exercise page \
    version seed difficulty rating stars score time solution optimal optimum best min \
    minimum length distance nodes states size n rows columns width height pieces cars \
    colours colors manhattan";
/// With a label, these say something of a piece, as in `C is fixed`.
const CLAIMS: &str = "fixed frozen immovable cannot red target";
const COUNTS: &str = "moves steps swaps turns depth";
const VALUES: &str = "left right top bottom north south east west middle centre center corner first snail \
    spiral true false on off step slide lanes shape panel quest";

/// The note on lines that were skipped around a board. Tiles have no limit on moves, so `Moves: 31` is a remark there.
pub(in crate::read) fn skipped_note<'a>(
    lines: &[&'a str],
    is_tiles: bool,
) -> Result<Option<String>, TextError<'a>> {
    if let Some(line) =
        lines.iter().map(|line| line.trim()).find(|line| holds_tiles(line) || states_rule(line, is_tiles))
    {
        let cause = format!(
            "{} may state a goal or a rule, in a form that is not read: write it as a setting, such as \"goal: 1 2/3 0\", \
             \"target: B\" or \"max_moves: 3\", or remove it",
            shown(line)
        );
        return Err(TextError::unclear(line, cause));
    }
    Ok(lines.first().map(|title| match lines.len() {
        1 => format!("skipped the line {}", shown(title.trim())),
        count => format!("skipped the line {} and {} more", shown(title.trim()), count - 1),
    }))
}

fn words(line: &str) -> Vec<String> {
    line.split(|mark: char| !mark.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(40)
        .map(String::from)
        .collect()
}

fn is_among(word: &str, known: &str) -> bool {
    known.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether the line has a whole board of tiles in it.
fn holds_tiles(line: &str) -> bool {
    let numbers = || line.split(|mark: char| !mark.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let is_board = |tiles: Vec<&str>| {
        let count = tiles.len() as i64;
        let has_blank = tiles.contains(&"0") || line.contains('_') || count == 8 || count == 15;
        count > 4
            && has_blank
            && is_numbering(tiles.iter().copied())
            && tiles.iter().all(|&tile| number(tile) <= Some(count))
    };
    let is_header =
        tokens(line).filter(|token| token.contains(char::is_alphabetic)).count() >= numbers().count();
    (!is_header && is_board(numbers().collect()))
        || numbers().any(|digits| (6..10).contains(&digits.len()) && is_board(graphemes(digits).collect()))
}

pub(in crate::read) fn states_rule(line: &str, is_tiles: bool) -> bool {
    let words = words(line);
    let Some((first, rest)) = words.split_first() else { return false };
    let is_count = |word: &String| number(word) > Some(0);
    let is_label = |word: &String| {
        word.chars().all(|letter| letter.is_uppercase() || letter.is_numeric()) && word != "0"
    };
    // "Goal: free the red car" only says what the board does.
    let is_value =
        |word: &String| (is_label(word) && word.len() < 4) || (rest.len() < 7 && is_among(word, VALUES));
    let has = |known: &str| words.iter().any(|word| is_among(word, known));
    (has(LIMITS) && !is_among(first, "time") && rest.iter().any(is_label))
        || (has(COUNTS) && has("max maximum most left") && !has("with takes needs"))
        || (is_among(first, SETTINGS) && rest.iter().any(is_value))
        || (is_among(first, COUNTS) && !is_tiles && rest.first().is_some_and(is_count))
        || (is_tiles && has("snail spiral wrap wraps torus"))
        || (has(CLAIMS) && words.iter().any(|word| is_label(word) && word.len() < 3) && has("is are cannot"))
        || labelled(line).is_some_and(|(name, value)| is_unknown_key(name) && names_cells(value))
}

fn is_unknown_key(name: &str) -> bool {
    let is_remark =
        |word: &String| is_among(word, REMARKS) || is_among(word, COUNTS) || number(word).is_some();
    !words(name).iter().any(is_remark)
}

/// Whether the value is a few labels or places, as in `Black: 7` or `red = 2,3`.
fn names_cells(value: &str) -> bool {
    let is_short = |word: &String| word.len() < 3 && !word.contains(char::is_lowercase);
    !value.contains(['-', '/', ':', '.', 'x'])
        && !words(value).is_empty()
        && words(value).iter().all(is_short)
}

/// The goal that a comment above numbered tiles gives them, and the comment. The generator of 42's course writes
/// whether the puzzle is solvable, and means the snail.
pub(super) fn commented_goal(text: &str) -> Result<Option<(Layout, &str)>, TextError<'_>> {
    const NAMES: [(&str, Layout); 6] = [
        ("snail", Layout::Snail),
        ("spiral", Layout::Snail),
        ("zerofirst", Layout::BlankFirst),
        ("blankfirst", Layout::BlankFirst),
        ("zerolast", Layout::Standard),
        ("blanklast", Layout::Standard),
    ];
    let mut implied = None;
    for comment in text
        .lines()
        .map(|line| line.trim().trim_start_matches('"'))
        .filter(|line| line.starts_with(['#', '%']) || line.starts_with("//"))
    {
        let letters = words(comment).concat().to_lowercase();
        if ["goal", "final", "target", "type"].iter().any(|word| letters.contains(word)) {
            if holds_tiles(comment) {
                let cause = "this comment may be the goal: write it as \"goal:\" and the board, or remove it";
                return Err(TextError::unclear(comment, cause.into()));
            }
            if let Some(&(_, layout)) = NAMES.iter().find(|(name, _)| letters.contains(name)) {
                return Ok(Some((layout, comment)));
            }
        }
        if matches!(&*letters, "thispuzzleissolvable" | "thispuzzleisunsolvable") {
            implied = Some((Layout::Snail, comment));
        }
    }
    Ok(implied)
}
