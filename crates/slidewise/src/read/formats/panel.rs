//! Panel Attack: a stack is digits, six to a row, with the last at the bottom right. 0 is empty, and 9 a stone.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::Reading;
use crate::{
    error::{Error, ErrorKind, Remedy},
    gems,
    grid::Size,
    read::{
        board::Board,
        found::{Clues, Found},
        json,
        pasted::{self, TextError, labelled, tokens},
        puzzle::Puzzle,
        values,
    },
    settings::{Kind, RuleSet},
    text::shown,
};

const COLUMNS: usize = 6;
const STACK: &str = "Stack";

pub(super) fn read_stack(text: &str, clues: Clues) -> Reading {
    let says_panel =
        |line| labelled(line).is_some_and(|(name, value)| name == "rules" && value.trim() == "panel");
    let is_panel =
        clues.rules == Some(RuleSet::Panel) || clues.is_named || text.lines().take(4).any(says_panel);
    let stack = move |line: &str| {
        let digits = tokens(line).exactly_one().ok()?;
        // Without a zero, the digits may be one row or a square.
        let is_other =
            !digits.contains('0') && (digits.len() <= gems::MAX_SIDE || Size::square(digits.len()).is_some());
        let could_be_tiles = || 4 * digits.bytes().unique().count() >= 3 * digits.len() || digits.len() == 9;
        let is_stack =
            !is_other && digits.len() > 2 && (is_panel || (digits.len() > COLUMNS && !could_be_tiles()));
        cells(digits).ok().filter(|cells| clues.is_named || (is_stack && (is_panel || is_settled(cells))))
    };
    // Several such lines are the rows of a board, unless their lengths differ.
    let lengths = || text.lines().filter(|line| stack(line).is_some()).map(|line| line.trim().len());
    let others = || {
        text.lines().filter(|line| {
            stack(line).is_none() && tokens(line).exactly_one().is_ok_and(|row| !pasted::has_word(row))
        })
    };
    if !clues.may_be(Kind::Gems)
        || clues.size.is_some()
        || !pasted::begins_with(text, |line| stack(line).is_some())
    {
        return None;
    }
    if !clues.is_named && (others().next().is_some() || (lengths().count() > 1 && lengths().all_equal())) {
        return None;
    }
    if !is_panel {
        let cause = "these digits could be a Panel Attack stack, six to a row, or another board on one line";
        let error = Error::new(ErrorKind::Ambiguous, cause).with_remedy(Remedy::Rules);
        return clues.rules.is_none().then_some(Err(error));
    }
    let found =
        pasted::read_one_a_line(text, clues, |line| Some(Ok::<_, TextError>(puzzle(&stack(line)?).into())));
    Some(found.map(|found| found.noting(["read as a Panel Attack stack, six to a row"])))
}

fn cells(stack: &str) -> Result<Vec<char>, Error> {
    let gem = |digit| match digit {
        '0' => Ok('.'),
        '9' => Ok('#'),
        '1'..='8' => Ok(digit),
        _ => Err(Error::unsupported(format!(
            "the stack has {digit:?}: only panels are played here, and no garbage"
        ))),
    };
    let gems: Vec<char> = stack.chars().filter(|digit| !digit.is_whitespace()).map(gem).try_collect()?;
    Ok(std::iter::repeat_n('.', gems.len().next_multiple_of(COLUMNS) - gems.len()).chain(gems).collect())
}

fn is_settled(cells: &[char]) -> bool {
    cells.iter().zip(&cells[COLUMNS.min(cells.len())..]).all(|(&gem, &below)| gem == '.' || below != '.')
}

fn puzzle(cells: &[char]) -> Puzzle {
    let board = Board::from_cells(Size::new(cells.len() / COLUMNS, COLUMNS), cells);
    Puzzle { kind: Some(Kind::Gems), rules: Some(RuleSet::Panel), ..Puzzle::new(board) }
}

pub(super) fn read_json(text: &str, _: Clues) -> Reading {
    let objects =
        json::foreign_objects(text.contains(STACK).then_some(text)?, &["Puzzle Sets", "Puzzles", STACK])?;
    if let [only] = &objects[..]
        && only.contains_key(STACK)
    {
        return Some(level(only));
    }
    let mut puzzles = Vec::new();
    gather(&objects.into_iter().map(Value::Object).collect(), None, &mut puzzles);
    Some(Ok(puzzles.into()))
}

/// Each puzzle of the nested sets, as a text of its own, so that one of another type leaves the others readable.
fn gather(value: &Value, set: Option<&str>, puzzles: &mut Vec<Puzzle>) {
    for (number, item) in (1..).zip(value.as_array().into_iter().flatten()) {
        if item.get(STACK).is_some() {
            let id = set.map(|set| json!(format!("{set} {number}")));
            puzzles.push(Puzzle { id, ..Puzzle::new(item.to_string()) });
        }
        for key in ["Puzzles", "Puzzle Sets"] {
            gather(&item[key], item["Set Name"].as_str().or(set), puzzles);
        }
    }
}

fn level(keys: &Map<String, Value>) -> Result<Found, Error> {
    const KNOWN: [&str; 4] = [STACK, "Moves", "Puzzle Type", "Do Countdown"];
    let value = |key: &str| keys.get(key).unwrap_or(&Value::Null);
    if let Some(other) =
        value("Puzzle Type").as_str().filter(|name| !name.trim().eq_ignore_ascii_case("moves"))
    {
        return Err(Error::unsupported(format!(
            "a puzzle of the type {} has another goal than to clear the board",
            shown(other)
        )));
    }
    let (Some(stack), Ok(moves)) = (value(STACK).as_str(), values::count(value("Moves"))) else {
        return Err(Error::new(ErrorKind::Syntax, "Stack must be a string, and Moves a whole number"));
    };
    let max_moves = moves.filter(|&moves| moves > 0);
    let found =
        Found::from(Puzzle { max_moves, ..puzzle(&cells(stack)?) }).noting(["read as a Panel Attack puzzle"]);
    Ok(found.noting(json::skipped_keys(keys.keys().filter(|key| !KNOWN.contains(&key.as_str())))))
}
