//! Cells as gems.

use itertools::Itertools;

use super::{grid::Grid, survey::may_be_empty};
use crate::{
    error::{Error, ErrorKind},
    gems::{EMPTY, GemGame},
    read::{
        label::number,
        puzzle::{Exactness, Puzzle},
    },
    settings::{Metric, RuleSet},
    text::shown,
};

/// Adds what was assumed to `notes`.
pub(super) fn read(board: Grid, settings: &Puzzle, notes: &mut Vec<String>) -> Result<GemGame, Error> {
    if let Some(metric) = settings.metric.filter(|&metric| metric != Metric::Swap) {
        return Err(Error::invalid(format!("gems count in swap, not in {metric}")));
    }
    let mut cells = gems(board)?;
    if settings.exactness != Exactness::Literal {
        if let Some(mark) = other_empty(board) {
            notes.push(format!("took {mark} for an empty cell"));
            cells
                .iter_mut()
                .zip(board.cells)
                .filter(|(_, cell)| **cell == mark)
                .for_each(|(gem, _)| *gem = EMPTY);
        } else {
            check_full(board)?;
        }
    }
    let rules = settings.rules.unwrap_or_else(|| {
        if !is_quest(&cells, board.size.columns) {
            return RuleSet::GemSquares;
        }
        notes.push("took the quest rules, since these are Puzzle Quest's letters".into());
        RuleSet::Quest
    });
    let mut game = GemGame::new(board.size, &cells, rules)?;
    if game.settle() {
        notes.push("the runs that stood at the start have vanished".into());
    } else if could_have_wildcards(&game) {
        notes.push("took the digits for colours, not wildcards".into());
    }
    Ok(game)
}

/// Whether `quest` takes digits for colours on a board that is not plainly numbered from 1.
fn could_have_wildcards(game: &GemGame) -> bool {
    game.rules == RuleSet::Quest
        && game.start.iter().any(|&gem| matches!(gem, '2'..='9') && !game.is_wildcard(gem))
        && (!game.start.contains(&'1') || game.start.iter().any(char::is_ascii_alphabetic))
}

pub(super) fn is_dot(cell: &str) -> bool {
    matches!(cell, "." | "" | "-1")
}

/// How many cells stand above an empty one.
pub(super) fn floating(board: Grid, is_empty: impl Fn(&str) -> bool) -> usize {
    let below = &board.cells[board.size.columns..];
    board.cells.iter().zip(below).filter(|(cell, below)| !is_empty(cell) && is_empty(below)).count()
}

/// What stands for an empty cell on a board that has no `.`. A mark that may be a colour must lie above all gems.
pub(super) fn other_empty<'a>(board: Grid<'a>) -> Option<&'a str> {
    if board.cells.iter().any(|cell| is_dot(cell)) {
        return None;
    }
    let mut marks = board.cells.iter().copied().filter(|&cell| may_be_empty(cell) && cell != "o").unique();
    let is_empty = |mark: &&str| matches!(*mark, "_" | "-") || floating(board, |cell| cell == *mark) == 0;
    marks.find(is_empty)
}

/// Refuses a full board whose commonest colour lies as only empty cells do.
fn check_full(board: Grid) -> Result<(), Error> {
    if board.cells.iter().any(|cell| is_dot(cell)) {
        return Ok(());
    }
    let counts = board.cells.iter().copied().counts();
    let is_air = |&(&mark, &count): &(&&str, &usize)| {
        counts.iter().all(|(&other, &fewer)| other == mark || fewer < count)
            && floating(board, |cell| cell == mark) == 0
    };
    match counts.iter().filter(|_| counts.len() > 2 && board.size.rows > 2).find(is_air) {
        Some((mark, _)) => {
            let cause = format!(
                "{mark} lies above all other gems, so it could be a colour or empty: write empty cells as ."
            );
            Err(Error::new(ErrorKind::Ambiguous, cause))
        }
        None => Ok(()),
    }
}

/// Whether the board has Puzzle Quest's letters alone, and some that are more than a colour's initial.
fn is_quest(cells: &[char], columns: usize) -> bool {
    let has = |letters: &str| cells.iter().any(|&gem| letters.contains(gem));
    cells.iter().all(|&gem| ".rgbyxmshc*23456789".contains(gem))
        && has("rgbyxms")
        && (has("*23456789") || (columns == 8 && has("xms")))
}

pub(super) fn gems(board: Grid) -> Result<Vec<char>, Error> {
    let read = |(at, cell): (usize, &&str)| match gem(cell) {
        Some(gem) if gem.is_control() => Err(board.error(at, format!("{} cannot be a gem", shown(cell)))),
        Some(gem) => Ok(gem),
        None => Err(board.error(at, format!("a gem is one character, not {}", shown(cell)))),
    };
    board.cells.iter().enumerate().map(read).collect()
}

fn gem(cell: &str) -> Option<char> {
    // An emoji may carry a mark that asks for its coloured form.
    let mut characters = cell.trim_end_matches('\u{fe0f}').chars();
    match (characters.next(), characters.next()) {
        (None, _) => Some(EMPTY),
        (only, None) => only,
        _ if cell == "-1" => Some(EMPTY),
        _ => char::from_digit(number(cell)?.try_into().ok()?, 10),
    }
}
