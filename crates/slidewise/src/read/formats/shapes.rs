//! JSON `blocks`, each with a `shape` and a `position`, rows first. The first must reach the `escapePoint`.

use std::collections::BTreeMap;

use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;

use super::{Reading, canvas::Canvas};
use crate::{
    error::Error,
    grid::{Cell, Size},
    labels::letter,
    read::{
        found::{Clues, Found},
        json,
        meaning::HUARONG_DAO,
        puzzle::Puzzle,
    },
    settings::Movement,
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Level {
    name: Option<Value>,
    blocks: Vec<Block>,
    board_size: Option<[usize; 2]>,
    escape_point: Option<[usize; 2]>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a block with shape and position")]
struct Block {
    shape: [usize; 2],
    position: [usize; 2],
}

pub(super) fn read(text: &str, clues: Clues) -> Reading {
    let objects = json::foreign_objects(text.contains("position").then_some(text)?, &["blocks"])?;
    if objects.len() == 1 {
        return Some(
            json::parse_objects(text).and_then(|mut levels: Vec<Level>| levels.remove(0).found(clues)),
        );
    }
    // Each is a text of its own, so that a faulty one leaves the others readable.
    let puzzle = |level: serde_json::Map<_, _>| Puzzle {
        id: level.get("name").cloned(),
        ..Puzzle::new(Value::Object(level).to_string())
    };
    Some(Ok(objects.into_iter().map(puzzle).collect::<Vec<_>>().into()))
}

impl Level {
    fn found(self, clues: Clues) -> Result<Found, Error> {
        let size = self
            .board_size
            .map(|[rows, columns]| Size::new(rows, columns))
            .or(clues.size)
            .unwrap_or(HUARONG_DAO);
        let mut board = Canvas::new(size).map_err(Error::limit)?;
        let mut goal = board.clone();
        for (index, &Block { shape: [rows, columns], position: [row, column] }) in
            self.blocks.iter().enumerate()
        {
            let (label, shape) = (letter(index), Size::new(rows, columns));
            board.draw(&label, Cell::new(row, column), shape).map_err(Error::invalid)?;
            if index == 0 {
                let classic = (size == HUARONG_DAO && shape == Size::new(2, 2)).then_some([3, 1]);
                let [row, column] = self.escape_point.or(classic).ok_or_else(|| {
                    Error::invalid(
                        "only a 2x2 on a 5x4 board has a customary goal: give the first block's escapePoint",
                    )
                })?;
                goal.draw(&label, Cell::new(row, column), shape).map_err(Error::invalid)?;
            }
        }
        let found =
            Found::from(Puzzle { id: self.name, goal: Some(goal.into()), ..board.puzzle(Movement::Free) });
        Ok(found
            .noting(["read as shapes and positions, and took the first block for the target"])
            .noting(json::skipped_keys(self.others.keys())))
    }
}
