//! The parts of a board that speed-solvers finish first.

use std::{fmt, str::FromStr};

use super::Tile;
use crate::grid::Size;

/// Some first rows and first columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SubGoal {
    pub rows: usize,
    pub columns: usize,
}

const NUMBERS: [&str; 8] = ["two", "three", "four", "five", "six", "seven", "eight", "nine"];

impl SubGoal {
    pub const NAMES: &str = "first-row, first-two-rows, first-column, fringe, first-two-fringes and so on";

    /// A goal with every other cell left open. `None` if the board has too few rows or columns.
    pub fn of(self, size: Size, goal: impl IntoIterator<Item = Option<Tile>>) -> Option<Vec<Option<Tile>>> {
        let cells = size.cells().zip(goal);
        let part =
            cells.map(|(cell, tile)| tile.filter(|_| cell.row < self.rows || cell.column < self.columns));
        (self.rows <= size.rows && self.columns <= size.columns).then(|| part.collect())
    }

    /// All that leave a part of the board open.
    pub fn all(size: Size) -> impl Iterator<Item = Self> {
        let shapes =
            |count| [(count, 0), (0, count), (count, count)].map(|(rows, columns)| Self { rows, columns });
        let is_part = move |part: &Self| part.rows < size.rows && part.columns < size.columns;
        (1..size.rows.max(size.columns).min(NUMBERS.len() + 2)).flat_map(shapes).filter(is_part)
    }
}

impl FromStr for SubGoal {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        let rest = if name == "fringe" { name } else { name.strip_prefix("first-").ok_or(())? };
        let (count, part) = match rest.split_once('-') {
            None => (1, rest),
            Some((count, parts)) => {
                let spelt = NUMBERS.iter().position(|&number| number == count).map(|index| index + 2);
                (
                    spelt.or_else(|| count.parse().ok()).filter(|&count| count > 0).ok_or(())?,
                    parts.strip_suffix('s').ok_or(())?,
                )
            }
        };
        match part {
            "row" => Ok(Self { rows: count, columns: 0 }),
            "column" => Ok(Self { rows: 0, columns: count }),
            "fringe" => Ok(Self { rows: count, columns: count }),
            _ => Err(()),
        }
    }
}

impl fmt::Display for SubGoal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = match (self.rows, self.columns) {
            (1, 1) => return f.write_str("fringe"),
            (_, 0) => "row",
            (0, _) => "column",
            _ => "fringe",
        };
        match self.rows.max(self.columns) {
            1 => write!(f, "first-{part}"),
            count if count - 2 < NUMBERS.len() => write!(f, "first-{}-{part}s", NUMBERS[count - 2]),
            count => write!(f, "first-{count}-{part}s"),
        }
    }
}

#[test]
fn each_name_is_read_as_it_is_written() {
    assert!(SubGoal::all(Size::new(12, 12)).all(|part| part.to_string().parse() == Ok(part)));
    assert_eq!("first-2-rows".parse(), Ok(SubGoal { rows: 2, columns: 0 }));
    assert!(
        ["first-0-rows", "first-two-row", "row", "first-"]
            .iter()
            .all(|name| name.parse::<SubGoal>().is_err())
    );
}
