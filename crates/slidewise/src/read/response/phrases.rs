//! Moves in words, such as "slide the 5 up", as tokens of the usual notations. One unknown word makes it prose.

use crate::{
    game::{Family, Game},
    grid::{Cell, Direction},
    read::moves::runs,
    settings::{Kind, Metric},
};

/// Words that may stand among moves and say nothing.
const FILLERS: [&str; 49] = [
    "slide", "slides", "sliding", "move", "moves", "moving", "push", "shift", "swap", "press", "go", "goes",
    "drive", "the", "a", "tile", "number", "block", "piece", "car", "truck", "vehicle", "gem", "at", "by",
    "with", "to", "first", "next", "finally", "lastly", "now", "last", "so", "just", "simply", "please", "i",
    "i'd", "i'll", "we", "you", "would", "will", "should", "can", "after", "that", "followed",
];
/// The first five need no space around them.
const LINKS: [&str; 9] = [",", ";", "->", "=>", "-->", "then", "and", "-", "⇒"];
const BLANKS: [&str; 6] = ["blank", "empty", "gap", "hole", "space", "_"];
const UNITS: [&str; 12] = [
    "times",
    "time",
    "cells",
    "cell",
    "squares",
    "square",
    "spaces",
    "steps",
    "step",
    "tiles",
    "units",
    "positions",
];
const NUMBERS: [&str; 9] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
/// Each begins a remark that lasts to the end of its clause, as in "up into the gap".
const REMARKS: [&str; 4] = ["into", "towards", "toward", "in"];
/// What may stand before the moves of a sentence, and after them.
const OPENINGS: [&str; 4] = ["to solve this puzzle", "to solve the puzzle", "to solve this", "to solve it"];
const CLOSINGS: [&str; 5] =
    ["and you're done", "and you are done", "and it is solved", "and it's solved", "which solves it"];
/// No line of any board has more cells.
const MOST_REPEATS: usize = 10_000;

/// The tokens, and whether they stood alone. The introduction may say that the blank moves.
pub(super) fn moves_in(text: &str, introduction: &str, game: &Game) -> Option<(Vec<String>, bool)> {
    let text = text.trim_end_matches(['!', ' ']);
    if text.trim_end_matches('.') == "[]" {
        return Some((Vec::new(), true));
    }
    let text = text.strip_suffix('.').unwrap_or(text);
    let lower = text.to_ascii_lowercase();
    let start =
        OPENINGS.iter().find(|&opening| lower.starts_with(opening)).map_or(0, |opening| opening.len());
    let end = CLOSINGS
        .iter()
        .find_map(|closing| lower[start..].strip_suffix(closing))
        .map_or(text.len(), |rest| start + rest.len());
    let text = &text[start..end];
    let about = introduction.to_ascii_lowercase();
    let is_of_blank =
        ["blank", "empty"].iter().any(|word| about.contains(word)) && !about.contains("to the ");
    let read = |text: &str| {
        let mut reader =
            Reader { game, tokens: Vec::new(), subject: is_of_blank.then_some("blank"), is_bare: true };
        let words = words(text);
        match game.kind() {
            Kind::Gems => reader.swaps(&words),
            _ => reader.slides(&words),
        }?;
        (!reader.tokens.is_empty()).then_some((reader.tokens, reader.is_bare))
    };
    text.contains('(').then(|| read(&without_asides(text))).flatten().or_else(|| read(text))
}

/// Drops each parenthesis that has a letter, as in `U (the 5 goes up)`.
fn without_asides(text: &str) -> String {
    let mut parts = text.split('(');
    let kept = |part: &'_ str| match part.split_once(')') {
        Some((inside, after)) if inside.contains(char::is_alphabetic) => format!(" {after}"),
        _ => format!("({part}"),
    };
    parts.next().map(String::from).into_iter().chain(parts.map(kept)).collect()
}

fn words(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for word in text.split(|mark: char| mark.is_whitespace() || "\"[]()“”".contains(mark)) {
        let mut rest = word.trim_matches('\'');
        while let Some((at, link)) = first_link(rest) {
            words.extend([rest[..at].trim_matches('\''), link]);
            rest = rest[at + link.len()..].trim_matches('\'');
        }
        words.push(rest.strip_suffix(':').unwrap_or(rest));
    }
    words.retain(|word| !word.is_empty());
    // Between moves in letters, a right arrow only parts them.
    let is_written = |word: &&str| word.starts_with(char::is_alphanumeric);
    if words.iter().any(is_written)
        && !words.iter().any(|word| word.contains(['↑', '↓', '←']))
        && words.last() != Some(&"→")
    {
        let parts = |word| {
            Vec::from_iter(
                str::split_inclusive(word, '→')
                    .flat_map(|part: &'_ str| part.strip_suffix('→').map_or([part, ""], |part| [part, "->"])),
            )
        };
        words = words.into_iter().flat_map(parts).filter(|word| !word.is_empty()).collect();
    }
    words
}

/// The first sign in a word that parts two moves, and where it is.
fn first_link(word: &str) -> Option<(usize, &'static str)> {
    let link_at =
        |(at, _)| LINKS[..5].iter().find(|&link| word[at..].starts_with(link)).map(|&link| (at, link));
    word.match_indices([',', ';', '-', '=']).find_map(link_at)
}

fn is_in(list: &[&str], word: &str) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn direction(word: &str) -> Option<Direction> {
    let word = word.strip_suffix("wards").or_else(|| word.strip_suffix("ward")).unwrap_or(word);
    let mut runs = runs(word);
    let (direction, count) = runs.next()??;
    (count == 1 && runs.next().is_none() && !word.ends_with('1')).then_some(direction)
}

fn count(word: &str) -> Option<usize> {
    let spelt =
        |list: &[&str]| list.iter().position(|known| known.eq_ignore_ascii_case(word)).map(|index| index + 1);
    let count = spelt(&NUMBERS)
        .or_else(|| spelt(&["once", "twice"]))
        .or_else(|| word.trim_start_matches(['x', '×']).parse().ok());
    count.filter(|count| (1..=MOST_REPEATS).contains(count))
}

struct Reader<'a> {
    game: &'a Game,
    tokens: Vec<String>,
    /// What has been named to move. The blank and a block stay so for the ways that follow.
    subject: Option<&'a str>,
    is_bare: bool,
}

impl<'a> Reader<'a> {
    fn is_label(&self, word: &str) -> bool {
        match &self.game.family {
            Family::Tiles(game) => {
                let is_named =
                    word.parse::<u32>().is_ok() || game.labels.iter().skip(1).any(|label| label == word);
                is_named && (word != "0" || &game.labels[0] != "0")
            }
            Family::Blocks(game) => game.piece_named(word).is_some(),
            Family::Gems(_) => false,
        }
    }

    /// Tiles and blocks: each move is a token as it stands, or a subject, a way and perhaps a count.
    fn slides(&mut self, mut words: &[&'a str]) -> Option<()> {
        let is_tiles = self.game.kind() == Kind::Tiles;
        while let [word, rest @ ..] = words {
            let is_blank = is_tiles && (is_in(&BLANKS, word) || (*word == "0" && !self.is_label(word)));
            let subject =
                if is_blank { Some("blank") } else { Some(*word).filter(|word| self.is_label(word)) };
            // `I` may be a block or a person, and `D` a block or a way.
            let way =
                subject.and_then(|_| self.way(rest, true)).filter(|_| !is_tiles || direction(word).is_none());
            words = if let Some((way, count, rest)) = way {
                self.subject = subject;
                self.go(way, count, true)?;
                rest
            } else if let Some((way, count, rest)) = direction(word).and_then(|_| self.way(words, false)) {
                self.go(way, count, false)?;
                rest
            } else if is_in(&REMARKS, word) || (word.eq_ignore_ascii_case("to") && !self.tokens.is_empty()) {
                let end = rest.iter().position(|word| is_in(&LINKS, word)).unwrap_or(rest.len());
                // A remark that has a way in it may be another move.
                (!rest[..end].iter().any(|word| direction(word).is_some())).then_some(&rest[end..])?
            } else if is_in(&LINKS, word) {
                rest
            } else if is_blank || is_in(&FILLERS, word) {
                self.is_bare = false;
                rest
            } else {
                // A number before "moves" counts them.
                let token = self
                    .token(word)
                    .filter(|_| !rest.first().is_some_and(|next| is_in(&["moves", "steps"], next)))?;
                self.tokens.push(token);
                self.subject = None;
                rest
            };
        }
        Some(())
    }

    /// The way that these words begin with, its count, and the words after them.
    fn way<'w>(
        &self,
        mut words: &'w [&'a str],
        has_subject: bool,
    ) -> Option<(Direction, usize, &'w [&'a str])> {
        let is_blocks = self.game.kind() == Kind::Blocks;
        let skip = |words: &mut &[&str], lists: &[&[&str]]| {
            while words.first().is_some_and(|word| lists.iter().any(|list| is_in(list, word))) {
                *words = &words[1..];
            }
        };
        // A bare number after a tile's way is the next tile, and before a way it is this one.
        let counted = |words: &[&str], may_be_bare: bool| {
            let (word, next) = (words.first()?, words.get(1).copied().unwrap_or_default());
            let has_unit = is_in(&UNITS, next) || is_in(&["space", "position"], next);
            let is_next_piece = self.is_label(word)
                && direction(next).is_some()
                && (has_subject && !is_blocks || words.len() > 2 && count(words[2]).is_none() && is_blocks);
            let is_count = has_unit || word.parse::<usize>().is_err() || (may_be_bare && !is_next_piece);
            count(word).filter(|_| is_count).map(|count| (count, 1 + usize::from(has_unit)))
        };
        let mut times = None;
        if has_subject {
            skip(
                &mut words,
                &[
                    &["tile", "block", "piece", "car", "truck", "moves", "slides", "goes", "by"],
                    &BLANKS,
                    &["square", "cell"],
                ],
            );
            if let Some((count, length)) = counted(words, is_blocks) {
                (times, words) = (Some(count), &words[length..]);
            }
            skip(&mut words, &[&["to", "the"]]);
        }
        let (word, mut rest) = words.split_first()?;
        let way = direction(word).or_else(|| {
            // As in `A R2`.
            let (way, count) =
                runs(word).next()?.filter(|_| is_blocks && has_subject && runs(word).count() == 1)?;
            times = Some(count);
            Some(way)
        })?;
        let mut after = rest;
        skip(&mut after, &[&["by", "×"]]);
        if let Some((count, length)) =
            counted(after, is_blocks || !has_subject || after.len() < rest.len()).filter(|_| times.is_none())
        {
            (times, rest) = (Some(count), &after[length..]);
        }
        Some((way, times.unwrap_or(1), rest))
    }

    fn go(&mut self, way: Direction, count: usize, is_named: bool) -> Option<()> {
        let (metric, is_tiles) = (self.game.metric(), self.game.kind() == Kind::Tiles);
        let (run, repeats) = match count {
            _ if metric == Metric::Step || count == 1 => (way.letter().to_string(), count),
            _ => (format!("{}{count}", way.letter()), 1),
        };
        let subject = self.subject.filter(|&subject| is_named || !is_tiles || subject == "blank");
        match (subject, self.tokens.last_mut()) {
            (None, _) if !is_tiles => return None,
            (Some(_), Some(last)) if !is_named && metric == Metric::Piece => last.push_str(&run),
            (subject, _) => {
                let token = subject.map_or(run.clone(), |subject| format!("{subject}:{run}"));
                self.tokens.extend(std::iter::repeat_n(token, repeats));
            }
        }
        self.is_bare &= !is_named;
        Some(())
    }

    /// A word that is moves by itself: `RD2L`, a tile's label, `A:R2`, `A+2` or `AR2`.
    fn token(&self, word: &str) -> Option<String> {
        let is_path = |text: &str| !text.is_empty() && runs(text).all(|run| run.is_some());
        let is_signed = |(_, count): (&str, &str)| count.parse::<u32>().is_ok();
        let is_tiles = self.game.kind() == Kind::Tiles;
        if word.rsplit_once(':').is_some_and(|(label, path)| !label.is_empty() && is_path(path)) {
            return Some(word.into());
        }
        if is_tiles {
            // Words such as "dull" are paths too, but only in mixed case or among prose.
            let has_one_case = !word.contains(char::is_lowercase) || !word.contains(char::is_uppercase);
            let run = self
                .subject
                .filter(|&subject| subject == "blank")
                .map_or(word.into(), |_| format!("blank:{word}"));
            return if is_path(word) && has_one_case {
                Some(run)
            } else {
                self.is_label(word).then(|| word.into())
            };
        }
        if word.rsplit_once(['+', '-']).is_some_and(|parts| !parts.0.is_empty() && is_signed(parts)) {
            return Some(word.into());
        }
        let (label, path) = word.split_at(word.ceil_char_boundary(1));
        (self.is_label(label) && is_path(path) && !path.contains(char::is_lowercase))
            .then(|| format!("{label}:{path}"))
    }

    /// Gems: each swap is a row and a column, and then a way or a neighbour's row and column.
    fn swaps(&mut self, words: &[&str]) -> Option<()> {
        let mut numbers = Vec::new();
        for word in words {
            let (cell, way) = word.split_once(':').unwrap_or((word, word));
            let pair = cell.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
            let found = pair
                .map_or(vec![cell], |(row, column)| vec![row, column])
                .into_iter()
                .map(|digits| digits.parse::<usize>().ok());
            let found: Option<Vec<_>> = found.collect();
            let way = direction(way);
            if found.is_none() && way.is_none() && !is_in(&LINKS, word) && *word != "↔" {
                (is_in(&FILLERS, word) || is_in(&["row", "column", "col", "gems", "cell"], word))
                    .then_some(())?;
                self.is_bare = false;
            }
            numbers.extend(found.unwrap_or_default());
            let way = match (&numbers[..], way) {
                (&[_, _], Some(way)) => way,
                (&[row, column, next_row, next_column], None) => {
                    let (from, to) = (Cell::new(row, column), Cell::new(next_row, next_column));
                    (from.distance(to) == 1).then(|| from.direction_to(to))?
                }
                (_, None) => continue,
                _ => return None,
            };
            self.tokens.push(format!("r{}c{}:{}", numbers[0], numbers[1], way.letter()));
            numbers.clear();
        }
        numbers.is_empty().then_some(())
    }
}
