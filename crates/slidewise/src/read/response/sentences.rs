//! A plain text as sentences, each of which gives moves, denies that there are any, or is prose.

use super::phrases::moves_in;
use crate::{game::Game, settings::Kind};

/// Each says that there is no solution, unless the sentence hedges or denies it.
const DENIALS: [&str; 14] = [
    "no solution",
    "no valid solution",
    "no possible solution",
    "no sequence of",
    "unsolvable",
    "insoluble",
    "not solvable",
    "n't solvable",
    "cannot be solved",
    "can't be solved",
    "not possible",
    "not have a solution",
    "n't have a solution",
    "impossible",
];
const HEDGES: [&str; 12] = [
    "if", "whether", "unless", "might", "may", "maybe", "perhaps", "possibly", "sure", "either", "or",
    "check",
];
const RETRACTIONS: [&str; 8] =
    ["wait", "actually", "wrong", "mistake", "hmm", "oops", "retry", "alternatively"];
const DOUBTS: [&str; 14] = [
    "not", "cannot", "but", "however", "try", "tried", "maybe", "perhaps", "fails", "failed", "illegal",
    "invalid", "stuck", "instead",
];
const ALREADY_SOLVED: [&str; 4] =
    ["already solved", "already in the goal", "no moves are needed", "no moves needed"];
/// Words after which `is` or `are` brings in moves.
const SUBJECTS: [&str; 5] = ["solution", "moves", "sequence", "path", "steps"];

pub(super) struct Sentence {
    /// Its number in a list, or 0 after a bullet.
    pub item: Option<usize>,
    pub meaning: Meaning,
}

pub(super) enum Meaning {
    /// They are `is_bare` where no other word goes with them, and `is_introduced` as by "The solution is".
    Moves {
        tokens: Vec<String>,
        is_bare: bool,
        is_introduced: bool,
    },
    NoSolution,
    /// "Or", between two answers.
    Choice,
    Prose {
        introduces: bool,
        doubts: bool,
        retracts: bool,
    },
}

impl Sentence {
    pub fn moves(&self) -> &[String] {
        if let Meaning::Moves { tokens, .. } = &self.meaning { tokens } else { &[] }
    }

    pub fn is_prose(&self) -> bool {
        matches!(self.meaning, Meaning::Prose { .. } | Meaning::Choice)
    }

    pub fn is_bare(&self) -> bool {
        matches!(self.meaning, Meaning::Moves { is_bare: true, .. })
    }

    pub fn is_introduced(&self) -> bool {
        matches!(self.meaning, Meaning::Moves { is_introduced: true, .. })
    }

    pub fn is_doubtful(&self) -> bool {
        matches!(self.meaning, Meaning::Prose { doubts: true, .. } | Meaning::Choice)
    }

    pub fn is_retraction(&self) -> bool {
        matches!(self.meaning, Meaning::Prose { retracts: true, .. } | Meaning::Choice)
    }
}

pub(super) fn of(text: &str, game: &Game) -> Vec<Sentence> {
    let lines = Vec::from_iter(text.lines().map(str::trim).filter(|line| !line.is_empty()).flat_map(items));
    let (mut sentences, mut at) = (Vec::<Sentence>::new(), 0);
    while let Some(line) = lines.get(at) {
        let rows = board_at(&lines[at..], game);
        at += rows.max(1);
        let (mut item, line) = without_marker(line, game);
        for part in split(line).filter(|_| rows == 0) {
            let meaning = meaning(part, item.is_some(), game);
            let is_step = item.is_some() && matches!(meaning, Meaning::Moves { .. });
            sentences.push(Sentence { item: item.take(), meaning });
            // What follows a step on its line explains it.
            if is_step {
                break;
            }
        }
    }
    sentences
}

/// The line, cut before each item of a list that runs on in it.
fn items(line: &str) -> Vec<&str> {
    let (mut items, mut rest) = (Vec::new(), line);
    for mark in [". ", ") "] {
        let Some(first) = line.find(&format!("1{mark}")).filter(|&at| at == 0 || line[..at].ends_with(": "))
        else {
            continue;
        };
        if items.is_empty() && line[first..].contains(&format!(" 2{mark}")) {
            items.extend(Some(line[..first].trim_end()).filter(|before| !before.is_empty()));
            rest = &line[first..];
            for number in 2.. {
                let Some(at) = rest.find(&format!(" {number}{mark}")) else { break };
                items.push(rest[..at].trim_end());
                rest = &rest[at + 1..];
            }
        }
    }
    items.push(rest);
    items
}

pub(super) fn shows_boards(text: &str, game: &Game) -> bool {
    let lines = Vec::from_iter(text.lines().map(str::trim).filter(|line| !line.is_empty()));
    (0..lines.len()).any(|at| board_at(&lines[at..], game) > 0)
}

/// How many of these lines are a drawing of a board of the game, which is no list of tiles to move.
fn board_at(lines: &[&str], game: &Game) -> usize {
    let size = game.size();
    let is_row = |line: &&str| {
        let cells = line
            .split(|mark: char| mark.is_whitespace() || ",|[]".contains(mark))
            .filter(|cell| !cell.is_empty());
        (cells.clone().count() == size.columns && cells.clone().all(|cell| cell.len() <= 3))
            || line.chars().count() == size.columns
    };
    let has_gap = |line: &&str| {
        line.split([' ', ',', '|', '[', ']']).any(|cell| cell == "0") || line.contains(['_', '.'])
    };
    let rows = lines.get(..size.rows).filter(|rows| rows.iter().all(is_row) && rows.iter().any(has_gap));
    rows.filter(|rows| !rows.iter().all(|row| without_marker(row, game).0.is_some())).map_or(0, <[_]>::len)
}

/// The line without its `1.`, `Step 1:` or bullet; or the second cell of a table's numbered row.
fn without_marker<'a>(line: &'a str, game: &Game) -> (Option<usize>, &'a str) {
    let mut cells = line.split('|').map(str::trim);
    if let (Some(""), Some(Ok(number)), Some(step)) =
        (cells.next(), cells.next().map(str::parse), cells.next())
        && step.contains(char::is_alphabetic)
    {
        return (Some(number), step);
    }
    let line = line.strip_prefix(['#', '>']).map_or(line, |rest| rest.trim_start_matches(['#', '>', ' ']));
    let (bullet, line) = ["- ", "• ", "+ "]
        .iter()
        .find_map(|mark| line.strip_prefix(mark))
        .map_or((None, line), |rest| (Some(0), rest));
    let is_headed = ["step ", "move "]
        .iter()
        .any(|word| line.get(..word.len()).is_some_and(|head| head.eq_ignore_ascii_case(word)));
    let rest = if is_headed { &line["step ".len()..] } else { line };
    let (digits, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    // `5: U` may be a piece and its way.
    let has_colon =
        rest.starts_with(':') && (is_headed || (rest.starts_with(": ") && game.kind() == Kind::Gems));
    let is_marker = has_colon || rest.starts_with(". ") || rest.starts_with(") ");
    match digits.parse() {
        Ok(number) if is_marker => (Some(number), rest[1..].trim_start()),
        _ => (bullet, line),
    }
}

/// Each keeps the mark that ends it.
fn split(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = line;
    std::iter::from_fn(move || {
        let ends = |&(at, _): &(usize, &str)| rest[at + 1..].starts_with(' ') && !rest[..at].ends_with('.');
        let end = rest.match_indices(['.', '!', '?']).find(ends).map_or(rest.len(), |(at, _)| at + 1);
        let sentence;
        (sentence, rest) = rest.split_at(end);
        (end > 0).then(|| sentence.trim())
    })
}

fn meaning(sentence: &str, is_item: bool, game: &Game) -> Meaning {
    let moves = |text: &str, is_introduced| {
        moves_in(text, "", game).map(|(tokens, is_bare)| Meaning::Moves { tokens, is_bare, is_introduced })
    };
    // In a list, what follows a dash or a colon explains the step.
    let step =
        [" - ", " – ", " — ", ": "].iter().filter_map(|mark| sentence.find(mark)).min().filter(|_| is_item);
    if let Some(found) =
        step.and_then(|end| moves(&sentence[..end], false)).or_else(|| moves(sentence, false))
    {
        return found;
    }
    let lower = sentence.to_ascii_lowercase().replace('’', "'");
    let has =
        |words: &[&str]| lower.split(|mark: char| !mark.is_alphanumeric()).any(|word| words.contains(&word));
    let (retracts, asks) = (has(&RETRACTIONS), lower.contains('?'));
    let doubts = retracts || asks || has(&DOUBTS) || lower.contains("n't");
    if lower.starts_with("or ") || lower.trim_end_matches([':', ',', '.']) == "or" {
        return Meaning::Choice;
    }
    if let Some((introduction, rest)) = introduced(sentence).filter(|_| !asks && !lower.contains("try"))
        && let Some((tokens, is_bare)) = moves_in(rest, introduction, game)
        // As in "Total moves: 2".
        && rest.trim_matches([' ', '.']).parse::<usize>().is_err()
    {
        return Meaning::Moves { tokens, is_bare, is_introduced: !is_item };
    }
    if !asks && !has(&HEDGES) && denies(&lower) {
        return Meaning::NoSolution;
    }
    if !doubts
        && ALREADY_SOLVED.iter().any(|phrase| lower.contains(phrase))
        && lower.contains("puzzle") == lower.contains("already")
    {
        return Meaning::Moves { tokens: Vec::new(), is_bare: true, is_introduced: true };
    }
    let contradicts = lower.contains("is solvable");
    Meaning::Prose { introduces: lower.ends_with(':'), doubts, retracts: retracts || contradicts }
}

/// The parts before and after a colon, or "the solution is".
fn introduced(sentence: &str) -> Option<(&str, &str)> {
    let is_about_moves = |before: &str| {
        before.split(' ').any(|word| SUBJECTS.iter().any(|subject| subject.eq_ignore_ascii_case(word)))
    };
    let by_verb = [" is ", " are "]
        .into_iter()
        .find_map(|verb| sentence.rsplit_once(verb))
        .filter(|(before, _)| is_about_moves(before));
    sentence.split_once(": ").or(by_verb)
}

fn denies(sentence: &str) -> bool {
    let is_of_puzzle = sentence.len() < 24
        || ["puzzle", "solv", "solution", "goal", "board"].iter().any(|word| sentence.contains(word));
    let is_negated = |at: usize| ["not ", "n't "].iter().any(|word| sentence[..at].ends_with(word));
    let is_of_length = ["shorter", "fewer", "less than", "better"].iter().any(|word| sentence.contains(word));
    is_of_puzzle
        && !is_of_length
        && DENIALS
            .iter()
            .filter(|&phrase| sentence.contains(phrase))
            .any(|phrase| sentence.find(phrase).is_some_and(|at| !is_negated(at)))
}
