//! The JSON of Jean-Francois Bouzereau's UNBLOCK: a list of straight pieces, of which the first must get out.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, de};

use crate::{
    blocks::{MAX_PIECES, MAX_SIDE},
    error::{Error, Span, shown},
    grid::{Cell, Size},
    read::{
        board::Cells,
        found::{Clues, Found},
        json,
        puzzle::Puzzle,
        span, values,
    },
    settings::{Axis, Kind, Movement, Side},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with nrow, ncol, exit and pieces")]
struct Level {
    #[serde(deserialize_with = "values::whole")]
    nrow: usize,
    #[serde(deserialize_with = "values::whole")]
    ncol: usize,
    #[serde(deserialize_with = "exit")]
    exit: Side,
    pieces: Vec<Bar>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a piece with dir, len, row and col")]
struct Bar {
    dir: Axis,
    #[serde(deserialize_with = "values::whole")]
    len: usize,
    #[serde(deserialize_with = "values::whole")]
    row: usize,
    #[serde(deserialize_with = "values::whole")]
    col: usize,
    #[serde(default, deserialize_with = "values::flag")]
    fix: bool,
}

pub(super) fn detect(text: &str, _: Clues) -> bool {
    const KEYS: [&str; 3] = ["nrow", "ncol", "pieces"];
    let is_level = |keys: &BTreeMap<String, de::IgnoredAny>| {
        !keys.contains_key("board") && KEYS.iter().any(|&key| keys.contains_key(key))
    };
    json::is_object(text)
        && KEYS.iter().any(|key| text.contains(key))
        && json::parse_objects(text).is_ok_and(|objects| objects.first().is_some_and(is_level))
}

pub(super) fn read(text: &str, _: Clues) -> Result<Found, Error> {
    let levels: Vec<Level> = json::parse_objects(text)?;
    let sources = json::value_of(text, 0, "pieces").and_then(json::items).unwrap_or_default();
    // Only the first level's pieces are pointed at.
    let mut spans = span::of_each(text, sources);
    let puzzles = levels.iter().map(|level| level.puzzle(&std::mem::take(&mut spans)));
    puzzles.collect::<Result<Vec<_>, _>>().map(Found::from)
}

fn exit<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Side, D::Error> {
    let name = String::deserialize(deserializer)?;
    let is_named = |side: &Side| [&side.to_string()[..1], &side.to_string()].contains(&&*name.to_lowercase());
    let side = [Side::Top, Side::Bottom, Side::Left, Side::Right].into_iter().find(is_named);
    side.ok_or_else(|| de::Error::custom(format!("exit is {}, but must be t, b, l or r", shown(&name))))
}

impl Level {
    /// Each piece's label is its index. `spans` has where the pieces are written, or is empty.
    fn puzzle(&self, spans: &[Span]) -> Result<Puzzle, Error> {
        let sides = [("nrow", self.nrow), ("ncol", self.ncol)];
        if let Some((key, _)) = sides.iter().find(|(_, side)| !(1..=MAX_SIDE).contains(side)) {
            return Err(Error::limit(format!("{key} must be a number from 1 to {MAX_SIDE}")));
        }
        if !(1..=MAX_PIECES).contains(&self.pieces.len()) {
            let count = self.pieces.len();
            return Err(Error::limit(format!(
                "there are {count} pieces; a board has from 1 to {MAX_PIECES}"
            )));
        }
        let size = Size::new(self.nrow, self.ncol);
        let (mut owners, mut fixed, mut axes) = (vec![None; size.area()], Vec::new(), BTreeMap::new());
        for (index, piece) in self.pieces.iter().enumerate() {
            let drawn = piece.draw(index, size, &mut owners);
            drawn.map_err(|cause| Error::invalid(cause).at(spans.get(index).copied()))?;
            fixed.extend(piece.fix.then(|| index.to_string()));
            axes.extend((piece.len == 1).then(|| (index.to_string(), piece.dir)));
        }
        let board = Cells {
            labels: owners.iter().map(|owner| owner.map_or(".".into(), |index| index.to_string())).collect(),
            size: Some(size),
            spans: owners.iter().map_while(|owner| spans.get(owner.unwrap_or(0)).copied()).collect(),
        };
        Ok(Puzzle {
            kind: Some(Kind::Blocks),
            movement: Some(Movement::Lanes),
            target: Some("0".into()),
            exit: Some(self.exit),
            fixed: Some(fixed),
            axes: Some(axes),
            ..Puzzle::new(board)
        })
    }
}

impl Bar {
    fn draw(&self, index: usize, size: Size, owners: &mut [Option<usize>]) -> Result<(), String> {
        if self.len == 0 {
            return Err(format!("piece {index} has len 0"));
        }
        for along in 0..self.len {
            let cell = match self.dir {
                Axis::Horizontal => Cell::new(self.row, self.col + along),
                Axis::Vertical => Cell::new(self.row + along, self.col),
            };
            let place = || format!("row {}, col {} (counted from 0)", cell.row, cell.column);
            if !size.contains(cell) {
                return Err(format!("piece {index} leaves the {size} board at {}", place()));
            }
            if let Some(other) = owners[size.index(cell)].replace(index) {
                return Err(format!("piece {index} overlaps piece {other} at {}", place()));
            }
        }
        Ok(())
    }
}
