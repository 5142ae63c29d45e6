//! Loose text, cut into the words that may be moves.

use super::blocks;
use crate::{
    game::{Family, Game},
    moves::Notation,
};

/// What parts moves in loose text, besides spaces.
const MARKS: [char; 8] = [',', ';', '"', '\'', '[', ']', '(', ')'];

/// The labels that moves may name, and that have marks which mean something else in loose text.
pub(super) fn odd_labels(game: &Game, notation: Notation) -> Vec<&str> {
    let is_odd = |label: &&str| !label.bytes().all(|byte| byte.is_ascii_alphanumeric());
    match &game.family {
        Family::Blocks(game) => game.pieces.iter().map(|piece| &*piece.label).filter(is_odd).collect(),
        Family::Tiles(game) if notation == Notation::Numbers => {
            game.labels.iter().skip(1).filter(is_odd).collect()
        }
        _ => Vec::new(),
    }
}

pub(super) fn is_move_of(labels: &[&str], word: &str) -> bool {
    labels.iter().any(|&label| word == label || blocks::label_of(word) == Some(label))
}

/// The words of loose text, without comments and the `1.` of a numbered list.
pub(super) fn tokens<'a>(text: &'a str, labels: &'a [&str]) -> impl Iterator<Item = &'a str> {
    let is_move = move |word: &str| is_move_of(labels, word);
    let is_comment = move |word: &str| (word.starts_with('#') || word == "//") && !is_move(word);
    let words =
        text.lines().flat_map(move |line| line.split_whitespace().take_while(move |word| !is_comment(word)));
    let parts = move |word: &'a str| {
        let is_whole = is_move(word);
        word.split(move |mark| !is_whole && MARKS.contains(&mark))
    };
    let is_filler = |token: &str| {
        let is_ordinal =
            token.strip_suffix('.').is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit()));
        token.is_empty() || is_ordinal
    };
    words.flat_map(parts).filter(move |token| !is_filler(token) || is_move(token))
}
