//! The JSON of Jean-Francois Bouzereau's UNBLOCK: a list of straight pieces, of which the first must get out.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, de};

use super::{Reading, canvas::Canvas};
use crate::{
    blocks::{MAX_PIECES, MAX_SIDE},
    error::{Error, Span},
    grid::{Cell, Size},
    read::{
        board::Cells,
        found::{Clues, Found},
        json,
        puzzle::Puzzle,
        span, values,
    },
    settings::{Axis, Kind, Movement, Side},
    text::shown,
};

#[derive(Deserialize)]
#[serde(expecting = "an object with nrow, ncol, exit and pieces")]
struct Level {
    #[serde(deserialize_with = "values::whole")]
    nrow: usize,
    #[serde(deserialize_with = "values::whole")]
    ncol: usize,
    #[serde(deserialize_with = "exit")]
    exit: Side,
    pieces: Vec<Bar>,
    #[serde(flatten)]
    others: BTreeMap<String, de::IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(expecting = "a piece with dir, len, row and col")]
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
    #[serde(flatten)]
    others: BTreeMap<String, de::IgnoredAny>,
}

pub(super) fn read(text: &str, _: Clues) -> Reading {
    const KEYS: [&str; 2] = ["nrow", "ncol"];
    json::foreign_objects(KEYS.iter().any(|key| text.contains(key)).then_some(text)?, &KEYS)?;
    Some(levels(text))
}

fn levels(text: &str) -> Result<Found, Error> {
    let levels: Vec<Level> = json::parse_objects(text)?;
    let sources = json::value_of(text, 0, "pieces").and_then(json::items).unwrap_or_default();
    // Only the first level's pieces are pointed at.
    let mut spans = span::of_each(text, sources);
    let puzzles = levels.iter().map(|level| level.puzzle(&std::mem::take(&mut spans)));
    let bars = levels.iter().flat_map(|level| &level.pieces).map(|piece| &piece.others);
    let others = levels.iter().map(|level| &level.others).chain(bars).flat_map(BTreeMap::keys);
    Ok(Found::from(puzzles.collect::<Result<Vec<_>, _>>()?).noting(json::skipped_keys(others)))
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
        let mut canvas = Canvas::new(Size::new(self.nrow, self.ncol)).map_err(Error::limit)?;
        let (mut fixed, mut axes) = (Vec::new(), BTreeMap::new());
        for (index, piece) in self.pieces.iter().enumerate() {
            let drawn = piece.draw(&index.to_string(), &mut canvas);
            drawn.map_err(|cause| Error::invalid(cause).at(spans.get(index).copied()))?;
            fixed.extend(piece.fix.then(|| index.to_string()));
            axes.extend((piece.len == 1).then(|| (index.to_string(), piece.dir)));
        }
        let spans =
            canvas.labels.iter().map_while(|label| spans.get(label.parse().unwrap_or(0)).copied()).collect();
        Ok(Puzzle {
            kind: Some(Kind::Blocks),
            movement: Some(Movement::Lanes),
            target: Some("0".into()),
            exit: Some(self.exit),
            fixed: Some(fixed),
            axes: Some(axes),
            ..Puzzle::new(Cells { spans, ..canvas.into() })
        })
    }
}

impl Bar {
    fn draw(&self, label: &str, canvas: &mut Canvas) -> Result<(), String> {
        if self.len == 0 {
            return Err(format!("piece {label} has len 0"));
        }
        // UNBLOCK would skip it, but whoever wrote it meant a piece that cannot move.
        if self.others.contains_key("fixed") {
            return Err("unknown key `fixed`: write `fix`, or remove it".into());
        }
        let shape =
            if self.dir == Axis::Horizontal { Size::new(1, self.len) } else { Size::new(self.len, 1) };
        canvas.draw(label, Cell::new(self.row, self.col), shape)
    }
}
