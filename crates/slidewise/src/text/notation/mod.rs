//! Moves as text: the standard notation, and those of other communities.

mod blocks;
mod gems;
mod tiles;

use std::borrow::Cow;

use super::{
    decode::{check_length, tidy},
    fault::{Fault, printable, shown},
    json,
};
use crate::{error::Error, grid::Direction, moves::Moves, puzzle::named_enum, rules::Rules};

/// What parts moves, besides spaces.
const MARKS: [char; 8] = [',', ';', '"', '\'', '[', ']', '(', ')'];

named_enum! {
    /// A way to write moves. Where one does not suit a puzzle, the standard one stands in.
    Notation {
        /// The way that the piece goes: `R`, `A:R2`, `r4c3:D`.
        Standard = "standard",
        /// For tiles, the way that the blank goes.
        Blank = "blank",
        /// For tiles that all differ, the label of the tile that is pushed.
        Numbers = "numbers",
        /// For blocks in lanes: `A+2` goes right or down, and `A-2` left or up.
        Signed = "signed",
    }
}

/// The moves of a text, as far as they can be told.
pub(crate) struct Script<M> {
    pub moves: Vec<M>,
    /// The move after those, if it is well written but names something that is not there.
    pub impossible: Option<Impossible>,
}

pub(crate) struct Impossible {
    pub token: String,
    pub cause: String,
}

/// Why reading stops at a token.
pub(crate) enum Stop {
    /// It is not a move; holds what one looks like.
    Unreadable(&'static str),
    Impossible(String),
    PastLimit(usize),
    /// An earlier move is illegal, which a replay will show.
    AfterIllegalMove,
}

/// A family whose moves can be read and written.
pub(crate) trait Notated: Rules {
    /// A function that adds the moves of one token after another.
    fn reader(&self, notation: Notation) -> impl FnMut(&str, &mut Vec<Self::Move>) -> Result<(), Stop>;

    /// Whether the word is one move as it stands, though it has commas, quotes or brackets.
    fn is_one_move(&self, _word: &str) -> bool {
        false
    }

    /// The moves in another notation than the standard one, if that suits this game.
    fn spell(&self, _moves: &[Self::Move], _notation: Notation) -> Option<Moves> {
        None
    }
}

pub(crate) fn write_moves<G: Notated>(
    game: &G,
    moves: &[G::Move],
    notation: Notation,
) -> Result<Moves, Error> {
    Ok(game.spell(moves, notation).unwrap_or_else(|| game.write_moves(moves)))
}

/// Reads moves with spaces, commas or line ends between them, a JSON list of them, or a whole JSON answer.
pub(crate) fn read_moves<G: Notated>(
    game: &G,
    text: &str,
    notation: Notation,
) -> Result<Script<G::Move>, Error> {
    check_length(text.len())?;
    let text = listing(text);
    let (mut moves, mut reader) = (Vec::new(), game.reader(notation));
    for token in tokens(game, &text) {
        let cause = match reader(token, &mut moves) {
            Ok(()) => continue,
            Err(Stop::AfterIllegalMove) => break,
            Err(Stop::Impossible(cause)) => {
                let impossible = Impossible {
                    token: token[..token.floor_char_boundary(300)].into(),
                    cause: printable(&cause),
                };
                return Ok(Script { moves, impossible: Some(impossible) });
            }
            Err(Stop::Unreadable(form)) => {
                format!("move {} is {}, but {form}", moves.len() + 1, shown(token))
            }
            Err(Stop::PastLimit(limit)) => format!("the moves are past the limit of {limit}"),
        };
        return Err(Fault::new(token, cause).locate(&text));
    }
    Ok(Script { moves, impossible: None })
}

/// The sum of the counts in moves that are run together, such as `R9L9`: at least the steps that they spell.
pub(crate) fn repeats(text: &str) -> usize {
    let text = listing(text);
    let parts = text.split_ascii_whitespace().flat_map(|word| word.split(MARKS));
    let joined = parts.filter(|part| part.chars().filter_map(direction).nth(1).is_some());
    let counts = joined.flat_map(runs).flatten().map(|(_, count)| count.min(u16::MAX.into()));
    counts.fold(0, usize::saturating_add)
}

/// The text, or the moves of the answer that it is, tidied.
fn listing(text: &str) -> Cow<'_, str> {
    match json::moves_of_answer(text) {
        Some(listed) => tidy(&listed).into_owned().into(),
        None => tidy(text),
    }
}

fn tokens<'a>(game: &'a impl Notated, text: &'a str) -> impl Iterator<Item = &'a str> {
    let is_comment = |word: &str| (word.starts_with('#') || word == "//") && !game.is_one_move(word);
    let words = text
        .lines()
        .flat_map(move |line| line.split_ascii_whitespace().take_while(move |word| !is_comment(word)));
    // The `1.` of a numbered list, and arrows between moves.
    let is_filler = |token: &str| {
        let is_ordinal =
            token.strip_suffix('.').is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit()));
        matches!(token, "" | "->" | "=>") || is_ordinal
    };
    let parts = move |word: &'a str| {
        let is_whole = word.len() > 1 && game.is_one_move(word);
        word.split(move |mark| !is_whole && MARKS.contains(&mark))
    };
    words.flat_map(parts).filter(move |token| !is_filler(token))
}

fn direction(letter: char) -> Option<Direction> {
    match letter {
        'U' | 'u' | '↑' => Some(Direction::Up),
        'D' | 'd' | '↓' => Some(Direction::Down),
        'L' | 'l' | '←' => Some(Direction::Left),
        'R' | 'r' | '→' => Some(Direction::Right),
        _ => None,
    }
}

/// The straight runs of `R2D` or `left`, each with its length; `None` for what is no run.
fn runs(text: &str) -> impl Iterator<Item = Option<(Direction, usize)>> + Clone {
    let word = Direction::ALL.into_iter().find(|direction| direction.word().eq_ignore_ascii_case(text));
    let mut rest = if word.is_some() { "" } else { text };
    let letters = std::iter::from_fn(move || {
        let letter = rest.chars().next()?;
        let after = &rest[letter.len_utf8()..];
        let digits;
        (digits, rest) = after.split_at(after.bytes().take_while(u8::is_ascii_digit).count());
        let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) };
        Some(direction(letter).filter(|_| count > 0).map(|direction| (direction, count)))
    });
    word.map(|direction| Some((direction, 1))).into_iter().chain(letters)
}
