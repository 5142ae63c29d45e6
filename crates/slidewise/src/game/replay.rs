//! Moves as frames, for step-by-step text, pictures and animation.

use serde::Serialize;

use super::Game;
use crate::{
    gems,
    grid::{Cell, Size},
    moves::Moves,
    rules::Event,
};

/// One move and all that it does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The move as it is written; `move` in JSON.
    #[serde(rename = "move")]
    pub token: String,
    /// One frame for tiles and blocks. For gems: the swap, then each vanishing and each fall.
    pub frames: Vec<Frame>,
    /// Whether the move ends at the goal.
    pub solved: bool,
}

/// One thing that happens, and the board after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Frame {
    /// What happens.
    pub event: Event,
    /// The label on each cell afterwards, in reading order.
    pub cells: Vec<String>,
}

impl Game {
    /// The steps of these moves, as far as they are legal. Each is made when it is asked for.
    pub fn replay(&self, moves: &Moves) -> impl Iterator<Item = Step> {
        let mut game = self.clone();
        moves.iter().zip(moves.tokens()).map_while(move |(next, token)| {
            let mut board = game.owned_cells();
            let events = game.play(&next).ok()?;
            let frame = |event| {
                match &event {
                    Event::Slide { .. } => board = game.owned_cells(),
                    cascade => apply(cascade, &mut board, game.size()),
                }
                Frame { event, cells: board.clone() }
            };
            let frames = events.into_iter().map(frame).collect();
            Some(Step { token: token.to_string(), frames, solved: game.is_solved() })
        })
    }

    pub(crate) fn owned_cells(&self) -> Vec<String> {
        self.cells().into_iter().map(str::to_owned).collect()
    }
}

/// The boards inside a cascade are no positions of the game, so they come from the events.
fn apply(event: &Event, board: &mut [String], size: Size) {
    let take = |board: &mut [String], cell: Cell| {
        std::mem::replace(&mut board[size.index(cell)], gems::EMPTY.into())
    };
    match event {
        Event::Slide { .. } => {}
        Event::Swap { cells: [first, second] } => board.swap(size.index(*first), size.index(*second)),
        Event::Vanish { cells } => cells.iter().for_each(|&cell| drop(take(board, cell))),
        Event::Fall { drops } => {
            let falling: Vec<_> = drops.iter().map(|&[from, to]| (take(board, from), to)).collect();
            falling.into_iter().for_each(|(label, to)| board[size.index(to)] = label);
        }
    }
}
