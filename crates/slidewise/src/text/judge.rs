//! The inputs of the three older programs that `judge` stands in for.

use super::{
    decode::tidy,
    fault::{offset, place_after},
    json, read,
};
use crate::{
    blocks,
    error::Error,
    game::Game,
    gems,
    grid::Size,
    puzzle::{Kind, Puzzle},
    tiles,
};

/// Two 3x3 boards.
pub(crate) fn eight(start: &str, goal: &str) -> Result<tiles::TileGame, Error> {
    let (kind, size) = (Some(Kind::Tiles), Some(Size::new(3, 3)));
    // The start is read alone first: with a goal, a repeated number would be no mistake.
    let start = Puzzle { kind, size, ..Puzzle::new(start) };
    read(&start)?;
    match read(&Puzzle { goal: Some(goal.into()), ..start })?.game {
        Game::Tiles(game) => Ok(game),
        _ => Err(Error::new("expected a board of tiles")),
    }
}

pub(crate) fn unblock(text: &str) -> Result<blocks::BlockGame, Error> {
    let puzzle = Puzzle::parse(text)?;
    let is_unblock = puzzle.kind.is_none() && json::object(&puzzle.board).is_some();
    match is_unblock.then(|| read(&puzzle)).transpose()?.map(|reading| reading.game) {
        Some(Game::Blocks(game)) => Ok(game),
        _ => Err(Error::new("expected UNBLOCK JSON: an object with nrow, ncol, exit and pieces").at(1, 1)),
    }
}

/// Boards of eight lines, up to a line `0`. It ends after its first error.
pub(crate) fn gem_squares(text: &str) -> impl Iterator<Item = Result<gems::GemGame, Error>> + use<> {
    let text = tidy(text).into_owned();
    let mut next = 0;
    std::iter::from_fn(move || {
        let (start, rest) = (next, &text[next..]);
        let case = &rest[..case_length(rest)?];
        let game = gem_case(case).map_err(|error| {
            let (first, _) = place_after(&text[..start]);
            let within = error.line().unwrap_or(place_after(&case[..case.len() - case.trim_start().len()]).0);
            Error::new(error.cause()).at(first + within - 1, error.column().unwrap_or(1))
        });
        next = if game.is_ok() { start + case.len() } else { text.len() };
        Some(game)
    })
}

/// The length of the text up to the next case's last row; `None` if no case is left.
fn case_length(text: &str) -> Option<usize> {
    let (mut length, mut rows, mut double_spaced) = (0, 0, false);
    for line in text.split_inclusive('\n') {
        let cells = line.trim();
        double_spaced |= rows == 1 && cells.is_empty();
        if rows == 8 || cells == "0" || (rows > 0 && cells.is_empty() && !double_spaced) {
            break;
        }
        rows += usize::from(!cells.is_empty() && !cells.starts_with('#'));
        length += line.len();
    }
    (rows > 0).then_some(length)
}

fn gem_case(text: &str) -> Result<gems::GemGame, Error> {
    let is_row = |line: &&str| !line.trim_start().starts_with('#');
    for line in text.lines().filter(is_row) {
        let cells = line.split(" #").next().unwrap_or(line);
        if let Some(at) = cells.find(|cell| !matches!(cell, '.' | '1'..='9' | ' ' | '\t' | ',')) {
            let (line, column) = place_after(&text[..offset(text, line) + at]);
            return Err(Error::new("a cell of Gem Squares is . or a digit from 1 to 9").at(line, column));
        }
    }
    let puzzle = Puzzle { kind: Some(Kind::Gems), size: Some(Size::new(8, 8)), ..Puzzle::new(text) };
    match read(&puzzle)?.game {
        Game::Gems(game) => Ok(game),
        _ => Err(Error::new("expected a board of gems")),
    }
}
