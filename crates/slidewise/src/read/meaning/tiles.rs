//! Cells as tiles: which one is the blank, and where each belongs.

use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
};

use itertools::Itertools;

use super::grid::{Grid, NamedGoal, Wanted};
use crate::{
    error::{Error, Input, Remedy},
    labels::Labels,
    read::label::number,
    settings::Metric,
    text::shown,
    tiles::{BLANK, Layout, Tile, TileGame, TileGoal},
};

/// A way to write the blank. Of those on a board, the first in this order is the blank.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    /// `-1`, which leaves `0` for a tile.
    Negative,
    /// `0`, underscores or an empty cell.
    Usual,
    Dot,
    /// A blank only among numbers.
    Other,
}

impl Mark {
    pub fn of(cell: &str) -> Option<Self> {
        const OTHERS: [&str; 14] =
            ["x", "b", "*", "-", "--", "..", "xx", "□", "none", "null", "nan", "nil", "blank", "empty"];
        match number(cell) {
            Some(-1) => Some(Self::Negative),
            Some(0) => Some(Self::Usual),
            Some(_) => None,
            None if cell.bytes().all(|byte| byte == b'_') => Some(Self::Usual),
            None if cell == "." => Some(Self::Dot),
            None => OTHERS.iter().any(|mark| mark.eq_ignore_ascii_case(cell)).then_some(Self::Other),
        }
    }
}

/// The board, with its blank found.
struct TileCells<'a> {
    grid: Grid<'a>,
    blank: usize,
    /// The number of the first tile: 0 beside `-1`, else 1.
    first: i64,
    /// Tiles past 9 are letters, as in `123456789ABCDEF0`.
    lettered: bool,
}

/// Adds what was assumed to `notes`.
pub(super) fn read(
    board: Grid,
    wanted: Wanted<Grid>,
    metric: Option<Metric>,
    notes: &mut Vec<String>,
) -> Result<TileGame, Error> {
    let cells = TileCells::of(board, matches!(wanted, Wanted::Drawn(_)))?;
    let (labels, tiles, is_numbered) = match (cells.numbered(), wanted) {
        (Ok(tiles), _) => (cells.number_labels(&tiles), tiles, true),
        (Err(_), Wanted::Drawn(_) | Wanted::Named(NamedGoal::Magic)) => {
            let (labels, tiles) = cells.interned()?;
            (labels, tiles, false)
        }
        (Err(error), _) => return Err(error),
    };
    let pattern =
        |layout: Layout| TileGoal::Pattern(layout.tiles(board.size).into_iter().map(Some).collect());
    let goal = match wanted {
        Wanted::Unstated => pattern(Layout::Standard),
        Wanted::Named(NamedGoal::Layout(layout)) => pattern(layout),
        Wanted::Named(NamedGoal::Part(part)) => {
            let whole = Layout::Standard.tiles(board.size).into_iter().map(Some);
            let lacking =
                || Error::invalid(format!("a {} board is too small for the goal {part}", board.size));
            TileGoal::Pattern(part.of(board.size, whole).ok_or_else(lacking)?)
        }
        Wanted::Named(NamedGoal::Magic) => TileGoal::Magic(cells.values(&labels, &tiles)?),
        Wanted::Drawn(goal) => TileGoal::Pattern(
            cells.pattern(goal, &labels, is_numbered).map_err(|error| error.about(Input::Goal))?,
        ),
    };
    let game = TileGame::new(board.size, labels, tiles, goal, metric.unwrap_or(Metric::Step))?;
    let blank = Some(board.cells[cells.blank]).filter(|blank| Mark::of(blank) != Some(Mark::Usual));
    notes.extend(blank.map(|blank| format!("took {blank} for the blank")));
    Ok(game)
}

impl<'a> TileCells<'a> {
    fn of(grid: Grid<'a>, any_labels: bool) -> Result<Self, Error> {
        let marks = || grid.cells.iter().enumerate().filter_map(|(at, cell)| Some((Mark::of(cell)?, at)));
        let among_numbers =
            || grid.cells.iter().all(|cell| number(cell).is_some() || Mark::of(cell).is_some());
        let (mark, blank) = match marks().min() {
            Some((mark, at)) if mark != Mark::Other || among_numbers() => (Some(mark), at),
            _ => (None, highest(grid)?),
        };
        if let Some((_, second)) = marks().find(|&(other, at)| Some(other) == mark && at != blank) {
            if let Some(start) = second_board(grid) {
                return Err(grid.second_board(start));
            }
            let cause =
                format!("a second blank, but tiles have one; the first is at {}", grid.size.cell(blank));
            return Err(grid.error(second, cause));
        }
        let has_zero = || grid.cells.iter().any(|cell| number(cell) == Some(0));
        let first = i64::from(!(mark == Some(Mark::Negative) && has_zero()));
        let lettered =
            !any_labels && grid.cells.iter().all(|cell| cell.len() <= 1) && grid.cells.contains(&"9");
        Ok(Self { grid, blank, first, lettered })
    }

    fn number(&self, cell: &str) -> Option<i64> {
        number(cell).or_else(|| cell.chars().next().filter(|_| self.lettered)?.to_digit(36).map(i64::from))
    }

    /// The tile that has this number, on a board that has each once.
    fn tile(&self, number: i64) -> Option<Tile> {
        Tile::try_from(number.checked_sub(self.first - 1)?)
            .ok()
            .filter(|&tile| tile > 0 && (tile as usize) < self.grid.cells.len())
    }

    /// The tiles, if they are numbered in sequence.
    fn numbered(&self) -> Result<Vec<Tile>, Error> {
        let Grid { size, cells } = self.grid;
        let (mut tiles, mut seen) = (vec![BLANK; cells.len()], vec![false; cells.len()]);
        for (at, cell) in cells.iter().enumerate().filter(|&(at, _)| at != self.blank) {
            let Some(number) = self.number(cell) else {
                let cause = format!(
                    "{} is not a number: tiles with other labels need a board as their goal",
                    shown(cell)
                );
                return Err(self.grid.error(at, cause).with_remedy(Remedy::Goal));
            };
            let Some(tile) = self.tile(number) else {
                let (first, last) = (self.first, self.first + cells.len() as i64 - 2);
                return Err(self.grid.error(
                    at,
                    format!("the tiles of a {size} board run from {first} to {last}, so {cell} has no place"),
                ));
            };
            if std::mem::replace(&mut seen[tile as usize], true) {
                let cause = self.repeat(cell, tiles.iter().position(|&other| other == tile));
                return Err(self.grid.error(at, cause).with_remedy(Remedy::Goal));
            }
            tiles[at] = tile;
        }
        Ok(tiles)
    }

    fn repeat(&self, cell: &str, first: Option<usize>) -> String {
        let mut present = vec![false; self.grid.cells.len()];
        let tiles = self.grid.cells.iter().filter_map(|cell| self.tile(self.number(cell)?));
        tiles.for_each(|tile| present[tile as usize] = true);
        let missing = (1..present.len()).find(|&tile| !present[tile]).unwrap_or(1) as i64 + self.first - 1;
        let first = self.grid.size.cell(first.unwrap_or(0));
        format!(
            "{cell} is repeated (it is also at {first}) and {missing} is missing; equal tiles need a board as their goal"
        )
    }

    fn number_labels(&self, tiles: &[Tile]) -> Labels {
        if !self.lettered {
            return Labels::shown((self.first - 1..).take(tiles.len()));
        }
        let by_tile = tiles.iter().zip(self.grid.cells).sorted();
        Labels::shown(by_tile.map(|(&tile, &cell)| match tile {
            10.. => cell.to_owned(),
            _ => (i64::from(tile) + self.first - 1).to_string(),
        }))
    }

    /// The labels in the order that they first occur, and the tiles.
    fn interned(&self) -> Result<(Labels, Vec<Tile>), Error> {
        let is_zero = self.grid.cells[self.blank] == "0";
        let blank = if self.first == 0 {
            "-1"
        } else if is_zero {
            "0"
        } else {
            "_"
        };
        let (mut labels, mut known) = (Labels::from_iter([blank]), HashMap::new());
        let mut tiles = vec![BLANK; self.grid.cells.len()];
        let mut spellings = HashMap::new();
        // `7.0` is the tile 7, unless that would make one label of two.
        let is_spelt_once =
            self.grid.cells.iter().all(|cell| *spellings.entry(spelling(cell)).or_insert(cell) == cell);
        for (at, &cell) in self.grid.cells.iter().enumerate().filter(|&(at, _)| at != self.blank) {
            if cell == "?" || cell.is_empty() {
                return Err(self.grid.error(at, format!("{} cannot be a tile of the board", shown(cell))));
            }
            tiles[at] = *known
                .entry(if is_spelt_once { spelling(cell) } else { cell.into() })
                .or_insert_with_key(|label| {
                    labels.push(label);
                    labels.len() as Tile - 1
                });
        }
        Ok((labels, tiles))
    }

    /// The number on each label.
    fn values(&self, labels: &Labels, tiles: &[Tile]) -> Result<Vec<u64>, Error> {
        let value = |(tile, label): (usize, &str)| {
            let value =
                if tile == 0 { Some(0) } else { self.number(label).and_then(|n| u32::try_from(n).ok()) };
            value.map(u64::from).ok_or_else(|| {
                let at = tiles.iter().position(|&other| other as usize == tile).unwrap_or(0);
                self.grid.error(
                    at,
                    format!("a magic goal adds numbers from 0 to {}, and {} is none", u32::MAX, shown(label)),
                )
            })
        };
        labels.iter().enumerate().map(value).collect()
    }

    fn pattern(&self, goal: Grid, labels: &Labels, is_numbered: bool) -> Result<Vec<Option<Tile>>, Error> {
        let named = labels.iter().zip(0..).skip(1);
        let known: HashMap<&str, Tile> = if is_numbered { HashMap::new() } else { named.collect() };
        let is_unmarked = goal.cells.iter().all(|cell| Mark::of(cell).is_none());
        let tile = |(at, &cell): (usize, &&str)| {
            let tile = if is_numbered {
                number(cell).and_then(|n| self.tile(n))
            } else {
                known.get(cell).or_else(|| known.get(&*spelling(cell))).copied()
            };
            let is_blank = || match Mark::of(cell) {
                Some(mark) => mark != Mark::Other || is_numbered || cell == self.grid.cells[self.blank],
                None => is_numbered && number(cell) == Some(goal.cells.len() as i64) && is_unmarked,
            };
            match tile {
                Some(tile) => Ok(Some(tile)),
                None if cell == "?" => Ok(None),
                None if is_blank() => Ok(Some(BLANK)),
                None => {
                    let cause = format!("the goal has {}, but the board has no such tile", shown(cell));
                    Err(goal.error(at, cause))
                }
            }
        };
        let pattern: Vec<_> = goal.cells.iter().enumerate().map(tile).collect::<Result<_, _>>()?;
        match (0..pattern.len()).filter(|&at| pattern[at] == Some(BLANK)).nth(1) {
            Some(at) => Err(goal.error(at, "the goal has a second blank: write ? where any tile will do")),
            None => Ok(pattern),
        }
    }
}

/// Where another board begins, if the first cells are a whole one and the next rows have the same tiles.
fn second_board(grid: Grid) -> Option<usize> {
    let mut seen = HashSet::new();
    let end = grid.cells.iter().position(|cell| !seen.insert(cell))?;
    let repeats = grid.cells.get(end..2 * end)?.iter().all(|cell| seen.remove(cell));
    (repeats && end >= 4).then_some(end)
}

/// Without any mark, the blank is the number of cells: the 9 of a 3x3 board.
fn highest(grid: Grid) -> Result<usize, Error> {
    let count = grid.cells.len() as i64;
    let found = grid.cells.iter().position(|cell| number(cell) == Some(count));
    (found.filter(|_| grid.cells.iter().all(|cell| number(cell).is_some())))
        .ok_or_else(|| Error::invalid("the board has no blank: write it as 0 or _"))
}

/// The label, with a number spelt in the one plain way.
fn spelling(cell: &str) -> Cow<'_, str> {
    number(cell).map_or(Cow::Borrowed(cell), |number| Cow::Owned(number.to_string()))
}
