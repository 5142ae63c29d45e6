//! What the rows of a board look like, and so which lines cannot be among them.

use std::collections::{HashMap, HashSet};

use unicode_segmentation::UnicodeSegmentation;

use super::{
    Hints,
    line::{Line, SEPARATORS, has_word, is_word, tokens},
    section::labelled,
    size_line,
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

/// What speaks for the lines of one look being the board.
#[derive(Default)]
struct Votes {
    rows: usize,
    /// The cells of the lines without words.
    plain_cells: usize,
    has_blank: bool,
    has_block: bool,
}

impl Votes {
    fn rank(&self) -> impl Ord + use<> {
        (self.has_block && self.rows > 2, self.plain_cells, self.rows, self.has_blank)
    }
}

/// Whether two neighbouring cells have one label, and that not as a word has a double letter.
fn has_block(text: &str, look: Look) -> bool {
    if look.packed {
        return text
            .chars()
            .zip(text.chars().skip(1))
            .any(|(a, b)| a == b && a.is_alphabetic() && !a.is_lowercase());
    }
    tokens(text).zip(tokens(text).skip(1)).any(|(a, b)| a == b && a.starts_with(char::is_alphabetic))
}

/// What the board's own lines are like.
pub(super) struct Body {
    look: Look,
    alphabet: u8,
    /// The settings let a line of any words be a row.
    any_words: bool,
}

impl Body {
    /// Goes by the commonest look among the lines without words. `None` if every line is a labelled one.
    pub fn of<'a>(lines: impl Iterator<Item = &'a str> + Clone, hints: Hints) -> Option<Self> {
        let size =
            lines.clone().position(|text| size_line::parse(text).is_some() && Look::of(text).cells < 9);
        let lines = lines
            .enumerate()
            .filter(|&(at, text)| Some(at) != size && labelled(text).is_none())
            .map(|(_, text)| text);
        let is_plain =
            |text: &str| !has_word(text) || text.split('/').flat_map(tokens).any(|cell| cell == "_");
        let mut votes: HashMap<Look, Votes> = HashMap::new();
        for text in lines.clone() {
            let look = Look::of(text);
            let (votes, rows) = (votes.entry(look).or_default(), text.split('/').count());
            votes.plain_cells += if is_plain(text) { look.cells * rows } else { 0 };
            votes.rows += rows;
            votes.has_blank |= text.contains(['_', '.']);
            votes.has_block = votes.has_block || has_block(text, look);
        }
        let (look, Votes { plain_cells, .. }) =
            votes.into_iter().max_by_key(|(look, votes)| (votes.rank(), *look))?;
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

    pub fn has_row(&self, text: &str) -> bool {
        Look::of(text) == self.look
            && self.look.cells > 2
            && self.foreign(text) & !UPPER == 0
            && !text.is_empty()
    }

    fn foreign(&self, text: &str) -> u8 {
        alphabet(text, self.look.packed) & !self.alphabet
    }

    /// The first and the last of the `written` lines that belong to the board.
    pub fn span(&self, lines: &[Line], written: &[usize]) -> (usize, usize) {
        let gap_above =
            |at: usize| lines[written[at - 1] + 1..=written[at]].iter().any(|line| line.after_gap);
        let double_spaced = written.len() > 2 && (1..written.len()).all(gap_above);
        let rejects =
            |at: usize, gap: usize| self.rejects(lines[written[at]].text, gap_above(gap) && !double_spaced);
        let end = written.len() - 1;
        let first = (0..end).find(|&at| !rejects(at, at + 1)).unwrap_or(end);
        (first, (first + 1..=end).rfind(|&at| !rejects(at, at)).unwrap_or(first))
    }

    /// `set_apart`: an empty line stands between it and the board.
    fn rejects(&self, text: &str, set_apart: bool) -> bool {
        let look = Look::of(text);
        match look == self.look {
            _ if size_line::parse(text).is_some() || (!look.packed && has_block(text, look)) => false,
            _ if text.trim_end_matches(SEPARATORS).ends_with(':') => true,
            false => labelled(text).is_some() || self.rejects_misfit(text, look, set_apart),
            true if look.packed => self.rejects_packed(text, set_apart),
            true => self.rejects_spaced(text) && (set_apart || !self.any_words),
        }
    }

    /// For a line of another look, which may still be a row with a cell too few or too many.
    fn rejects_misfit(&self, text: &str, look: Look, set_apart: bool) -> bool {
        let foreign = self.foreign(text);
        let has_empty_field = foreign == 0 && [",,", ";;", "\t\t"].iter().any(|field| text.contains(field));
        let has_empty_cell = !self.look.packed && (has_empty_field || tokens(text).any(|token| token == "."));
        if has_empty_cell || (foreign == 0 && !set_apart && self.could_be_packed_row(text)) {
            return false;
        }
        let is_far_off = look.cells.abs_diff(self.look.cells) > 2
            || (look.packed != self.look.packed && look.cells != self.look.cells);
        let is_mostly_words = 3 * words(text) >= tokens(text).count();
        let is_foreign = foreign != 0 && (is_mostly_words || self.alphabet == DIGIT);
        let is_title = has_word(text) && (set_apart || is_far_off || is_foreign);
        is_title || (is_header(text) && (self.alphabet == DIGIT || foreign & LONG != 0))
    }

    /// Whether it is a packed row that is cut short, or has spaces for its empty cells.
    fn could_be_packed_row(&self, text: &str) -> bool {
        let width = text.trim_matches('|').graphemes(true).count();
        let has_piece =
            text.as_bytes().windows(2).any(|pair| pair[0] == pair[1] && pair[0].is_ascii_alphabetic());
        self.look.packed && (width == self.look.cells || (width < self.look.cells && has_piece))
    }

    /// For one word that happens to be as long as the rows.
    fn rejects_packed(&self, text: &str, set_apart: bool) -> bool {
        let foreign = self.foreign(text);
        let is_capitalised = text.trim_start().starts_with(char::is_uppercase) && foreign & LOWER != 0;
        let mut seen = HashSet::new();
        let is_phrase = alphabet(text, true) == UNCASED && text.chars().all(|letter| seen.insert(letter));
        let is_title = is_capitalised || self.alphabet == DIGIT || (set_apart && (foreign != 0 || is_phrase));
        is_title && has_word(text) && !text.contains(['.', '_'])
    }

    /// For a line that happens to have as many words as the rows have cells.
    fn rejects_spaced(&self, text: &str) -> bool {
        let is_numbered = self.alphabet == DIGIT;
        let is_capitalised =
            tokens(text).next().is_some_and(|first| is_word(first) && first.starts_with(char::is_uppercase));
        let is_prose = 2 * words(text) >= self.look.cells || (is_numbered && is_capitalised);
        let is_foreign = self.foreign(text) & LONG != 0;
        let has_ground = tokens(text).any(|token| matches!(token, "." | "_" | "#"));
        !has_ground && ((is_foreign && is_prose) || ((is_foreign || is_numbered) && is_header(text)))
    }
}

fn words(text: &str) -> usize {
    tokens(text).filter(|token| is_word(token)).count()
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
        && (seen.len() > 1 || text.contains(|digit: char| digit.is_ascii_digit()))
}
