//! A game under way, with all that a front end needs to draw it and to turn a gesture into a move.

mod pushes;

use std::collections::BTreeMap;

use serde::Serialize;

use self::pushes::{Push, pushes};
use super::view::View;
use crate::{
    blocks::{self, Ground},
    error::Error,
    game::{Family, Game},
    moves::{Moves, Notation},
    read::Played,
    rules::Event,
    search::Budget,
    settings::Axis,
    tiles,
};

/// A position lists every push, which grows with the square of a side.
const MAX_SIDE: usize = 100;
const MOVES_PER_CHECK: usize = 1 << 13;

/// The position after some moves. It is meant to be read as JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Snapshot {
    /// The puzzle that begins here.
    #[serde(flatten)]
    view: View,
    /// Whether that puzzle stands for this one: no drawing shows a gate under a piece.
    faithful: bool,
    rows: usize,
    columns: usize,
    #[serde(flatten)]
    scenery: Scenery,
    solved: bool,
    /// Under the magic goal: what each row, each column and the two diagonals add up to.
    #[serde(skip_serializing_if = "Option::is_none")]
    sums: Option<Vec<u128>>,
    /// What the last move did.
    events: Vec<Event>,
    pushes: Vec<Push>,
    #[serde(flatten)]
    lists: Option<MoveLists>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct MoveLists {
    played: Moves,
    legal_moves: Option<Moves>,
}

/// What no move changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
struct Scenery {
    /// The label of an empty cell.
    blank: String,
    /// Where the goal is a drawing: the label that it wants on each cell, if any.
    goal: Option<Vec<Option<String>>>,
    gates: Vec<usize>,
    lanes: BTreeMap<String, Axis>,
    /// Whether the gems `2` to `9` are wildcards.
    wildcards: bool,
}

impl Snapshot {
    pub(super) fn after(
        start: &Game,
        Played { moves, end, .. }: Played,
        list_moves: bool,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let size = start.size();
        if size.rows.max(size.columns) > MAX_SIDE {
            return Err(Error::limit(format!(
                "a board to play is at most {MAX_SIDE}x{MAX_SIDE}, not {size}"
            )));
        }
        let (mut game, mut events) = (start.clone(), Vec::new());
        for (played, next) in moves.iter().enumerate() {
            budget.check_every(MOVES_PER_CHECK, played).map_err(|stop| stop.during("playing the moves"))?;
            events = game.play(&next).unwrap_or_default();
        }
        Ok(Self {
            view: View::of(&end),
            faithful: end.is_drawable(),
            rows: size.rows,
            columns: size.columns,
            scenery: Scenery::of(&end.family),
            solved: end.is_solved(),
            sums: if let Family::Tiles(game) = &end.family { game.magic_sums() } else { None },
            events,
            pushes: pushes(&end.family, moves.iter().next_back().as_ref()),
            lists: list_moves.then(|| MoveLists {
                legal_moves: end.notate(&end.legal_moves(), Notation::Standard),
                played: moves.clone(),
            }),
        })
    }
}

impl Scenery {
    fn of(family: &Family) -> Self {
        match family {
            Family::Tiles(game) => Self::of_tiles(game),
            Family::Blocks(game) => Self::of_blocks(game),
            Family::Gems(game) => {
                Self { blank: crate::gems::EMPTY.into(), wildcards: game.is_wildcard('2'), ..Self::default() }
            }
        }
    }

    fn of_tiles(game: &tiles::TileGame) -> Self {
        let label = |tile: tiles::Tile| game.labels[tile as usize].to_owned();
        let goal = match &game.goal {
            tiles::TileGoal::Pattern(pattern) => Some(pattern.iter().map(|tile| tile.map(label)).collect()),
            tiles::TileGoal::Magic(_) => None,
        };
        Self { blank: label(tiles::BLANK), goal, ..Self::default() }
    }

    fn of_blocks(game: &blocks::BlockGame) -> Self {
        let label = |square| match square {
            blocks::Square::Piece(label) => Some(label),
            _ => None,
        };
        let goal = match game.setup().goal_spec {
            blocks::GoalSpec::Drawn { drawing, .. } => Some(drawing.into_iter().map(label).collect()),
            _ => None,
        };
        let gates = (0..game.ground.len()).filter(|&at| game.ground[at] == Ground::Gate).collect();
        let lanes = game.pieces.iter().filter_map(|piece| Some((piece.label.clone(), piece.axis?))).collect();
        Self { blank: ".".into(), goal, gates, lanes, wildcards: false }
    }
}
