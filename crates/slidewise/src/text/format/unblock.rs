//! The JSON of Jean-Francois Bouzereau's UNBLOCK: a list of straight pieces, of which the first must get out.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{
    blocks::{self, Goal, Ground, MAX_PIECES, MAX_SIDE},
    error::Error,
    game::Game,
    grid::{Cell, Size},
    puzzle::{Axis, Kind, Movement, Puzzle, Side},
    text::{
        fault::{Fault, shown},
        json::{from_part, lenient},
    },
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with nrow, ncol, exit and pieces")]
struct File<'a> {
    #[serde(borrow)]
    nrow: &'a RawValue,
    ncol: &'a RawValue,
    exit: &'a RawValue,
    pieces: &'a RawValue,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a piece with dir, len, row and col")]
struct Piece {
    dir: Axis,
    #[serde(deserialize_with = "lenient::whole")]
    len: usize,
    #[serde(deserialize_with = "lenient::whole")]
    row: usize,
    #[serde(deserialize_with = "lenient::whole")]
    col: usize,
    #[serde(default, deserialize_with = "lenient::flag", skip_serializing_if = "std::ops::Not::not")]
    fix: bool,
}

const EXITS: [(&str, Side); 4] =
    [("t", Side::Top), ("b", Side::Bottom), ("l", Side::Left), ("r", Side::Right)];

/// The keys that tell this format from a puzzle object.
pub(in crate::text) const KEYS: [&str; 3] = ["nrow", "ncol", "pieces"];

/// The pieces drawn on a grid.
pub(in crate::text) struct Drawn<'a> {
    pub size: Size,
    /// Each piece's label is its index.
    pub labels: Vec<String>,
    /// For each cell, the JSON of the piece on it.
    pub sources: Vec<Option<&'a str>>,
    pub settings: Puzzle,
}

pub(in crate::text) fn read(text: &str) -> Result<Drawn<'_>, Fault> {
    let file: File = from_part(text)?;
    let size = Size::new(side(file.nrow, "nrow")?, side(file.ncol, "ncol")?);
    let exit = exit(file.exit)?;
    let sources: Vec<&RawValue> = from_part(file.pieces.get())?;
    if !(1..=MAX_PIECES).contains(&sources.len()) {
        let cause = format!("there are {} pieces; a board has from 1 to {MAX_PIECES}", sources.len());
        return Err(Fault::new(file.pieces.get(), cause));
    }
    let (mut owners, mut fixed, mut axes) = (vec![None; size.area()], Vec::new(), BTreeMap::new());
    for (index, source) in sources.iter().enumerate() {
        let piece: Piece = from_part(source.get())?;
        piece.draw(index, size, &mut owners).map_err(|cause| Fault::new(source.get(), cause))?;
        fixed.extend(piece.fix.then(|| index.to_string()));
        axes.extend((piece.len == 1).then(|| (index.to_string(), piece.dir)));
    }
    let settings = Puzzle {
        kind: Some(Kind::Blocks),
        movement: Some(Movement::Lanes),
        target: Some("0".into()),
        exit: Some(exit),
        fixed: Some(fixed),
        axes: Some(axes),
        ..Puzzle::default()
    };
    let labels = owners.iter().map(|owner| owner.map_or(".".into(), |index| index.to_string())).collect();
    let sources = owners.iter().map(|owner| owner.map(|index| sources[index].get())).collect();
    Ok(Drawn { size, labels, sources, settings })
}

fn side(value: &RawValue, key: &str) -> Result<usize, Fault> {
    let side = lenient::whole(value).ok().filter(|side| (1..=MAX_SIDE).contains(side));
    side.ok_or_else(|| Fault::new(value.get(), format!("{key} must be a number from 1 to {MAX_SIDE}")))
}

fn exit(value: &RawValue) -> Result<Side, Fault> {
    let name = value.get().trim_matches('"');
    let short = EXITS.iter().find(|(letter, _)| letter.eq_ignore_ascii_case(name)).map(|&(_, side)| side);
    (short.or_else(|| name.parse().ok()))
        .ok_or_else(|| Fault::new(value.get(), format!("exit is {}, but must be t, b, l or r", shown(name))))
}

impl Piece {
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

    fn wall(cell: Cell) -> Self {
        Self { dir: Axis::Horizontal, len: 1, row: cell.row, col: cell.column, fix: true }
    }
}

/// Writes the game as UNBLOCK JSON, with each wall as a fixed piece.
pub(crate) fn write(game: &Game) -> Result<String, Error> {
    let refusal = |why: &str| Error::new(format!("UNBLOCK JSON cannot hold this puzzle: {why}"));
    let Game::Blocks(game @ blocks::BlockGame { movement: Movement::Lanes, .. }) = game else {
        return Err(refusal("it has only blocks that move in lanes"));
    };
    let Goal::Exit { target, side } = game.goal else {
        return Err(refusal("its goal is always a target and an exit"));
    };
    if game.ground.contains(&Ground::Gate) {
        return Err(refusal("it has no gates"));
    }
    let mut order: Vec<usize> = (0..game.pieces.len()).collect();
    order.sort_by_key(|&at| (at != target, game.pieces[at].label.len(), &game.pieces[at].label));
    let mut pieces = Vec::new();
    for (piece, corner) in order.into_iter().map(|at| (&game.pieces[at], game.start[at])) {
        let len = piece.shape.cells.len();
        let is_straight =
            len == piece.shape.size.rows.max(piece.shape.size.columns) && len == piece.shape.size.area();
        if !is_straight {
            return Err(refusal("its pieces are straight and in one part"));
        }
        let dir = piece.axis.unwrap_or(Axis::Horizontal);
        pieces.push(Piece { dir, len, row: corner.row, col: corner.column, fix: piece.fixed });
    }
    let walls = game.size.cells().zip(&game.ground).filter(|(_, ground)| **ground == Ground::Wall);
    pieces.extend(walls.map(|(cell, _)| Piece::wall(cell)));
    let exit = EXITS.iter().find(|&&(_, exit)| exit == side).map(|&(letter, _)| letter);
    Ok(serde_json::json!({ "nrow": game.size.rows, "ncol": game.size.columns, "exit": exit, "pieces": pieces }).to_string())
}
