//! Moves as frames, for step-by-step text, pictures and animation.

use std::fmt;

use serde::Serialize;

use super::{View, verify::Played, view::cells};
use crate::{
    engine::Engine,
    error::Error,
    game::with_rules,
    gems,
    grid::{Cell, Size},
    puzzle::Puzzle,
    rules::{Event, EventLog},
    text::{self, Notated, Notation},
};

/// An iterator over the [`Step`]s of a game. It makes each when asked, so a long game takes little memory.
pub struct Replay {
    start: View,
    steps: Steps,
}

type Steps = Box<dyn ExactSizeIterator<Item = Step> + Send>;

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

impl Engine {
    /// Plays legal moves, which need not reach the goal.
    ///
    /// ```
    /// use slidewise::{Engine, Puzzle};
    ///
    /// let mut replay = Engine::default().replay(&Puzzle::new("1 2/0 3"), "L")?;
    /// assert_eq!(replay.start().cells, ["1", "2", "0", "3"]);
    /// assert_eq!(replay.next().unwrap().frames[0].cells, ["1", "2", "3", "0"]);
    /// # Ok::<(), slidewise::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the puzzle or the moves cannot be read, or a move is illegal.
    pub fn replay(&self, puzzle: &Puzzle, moves: &str) -> Result<Replay, Error> {
        let reading = text::read(puzzle)?;
        let start = View::of(&reading);
        Ok(Replay { start, steps: with_rules!(reading.game, rules => steps(rules, moves, self.notation)?) })
    }
}

fn steps<R: Notated + Send + 'static>(rules: R, written: &str, notation: Notation) -> Result<Steps, Error> {
    let moves = Played::legal(&rules, written, notation)?.moves;
    let tokens = text::write_moves(&rules, &moves, notation)?.into_tokens();
    let mut position = rules.start().clone();
    Ok(Box::new(moves.into_iter().zip(tokens).map(move |(next, token)| {
        let (mut board, mut record) = (cells(&rules, &position), EventLog::on());
        rules.play(&mut position, &next, &mut record).expect("these moves have been played before");
        let mut frame = |event| {
            match &event {
                Event::Slide { .. } => board = cells(&rules, &position),
                cascade => apply(cascade, &mut board, rules.size()),
            }
            Frame { event, cells: board.clone() }
        };
        let frames = record.into_events().into_iter().map(&mut frame).collect();
        Step { token, frames, solved: rules.is_goal(&position) }
    })))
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

impl Replay {
    /// The puzzle before the first move.
    pub fn start(&self) -> &View {
        &self.start
    }
}

impl Iterator for Replay {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        self.steps.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.steps.size_hint()
    }
}

impl ExactSizeIterator for Replay {}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay").field("start", &self.start).finish_non_exhaustive()
    }
}
