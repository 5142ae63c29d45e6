//! A game as the JSON of UNBLOCK.

use serde_json::{Value, json};

use crate::{
    blocks::{BlockGame, BlockGoal, Ground},
    error::Error,
    game::{Family, Game},
    grid::Cell,
    settings::{Axis, Metric, Movement},
};

/// Each wall becomes a fixed piece.
pub(super) fn write(game: &Game) -> Result<String, Error> {
    let refusal = |why: &str| Error::unsupported(format!("UNBLOCK JSON cannot hold this puzzle: {why}"));
    let (family, has_limit) = (&game.family, game.max_moves.is_some());
    let Family::Blocks(game @ BlockGame { movement: Movement::Lanes, .. }) = family else {
        return Err(refusal("it has only blocks that move in lanes"));
    };
    let BlockGoal::Exit { target, side } = game.goal else {
        return Err(refusal("its goal is always a target and an exit"));
    };
    if game.ground.contains(&Ground::Gate) {
        return Err(refusal("it has no gates"));
    }
    if game.metric != Metric::Slide || has_limit {
        return Err(refusal("it counts slides, without a limit"));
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
        pieces.push(entry(dir, len, corner, piece.fixed));
    }
    let walls = game.size.cells().zip(&game.ground).filter(|(_, ground)| **ground == Ground::Wall);
    pieces.extend(walls.map(|(cell, _)| entry(Axis::Horizontal, 1, cell, true)));
    let exit = &side.to_string()[..1];
    Ok(json!({ "nrow": game.size.rows, "ncol": game.size.columns, "exit": exit, "pieces": pieces })
        .to_string())
}

fn entry(axis: Axis, length: usize, corner: Cell, is_fixed: bool) -> Value {
    let mut piece = json!({ "dir": axis, "len": length, "row": corner.row, "col": corner.column });
    if is_fixed {
        piece["fix"] = true.into();
    }
    piece
}
