//! Whether given moves solve a puzzle.

use serde::Serialize;

use super::reply::{Conclusion, Reply, Status};
use crate::{
    engine::Engine,
    error::Error,
    read::{AsGame, Played, Script},
    search::Code,
};

/// How far moves that are `solved` or `rejected` went.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Verification {
    /// The number of moves that were played: all of them, or those before the first illegal one.
    pub length: usize,
    /// The number of the first illegal move, from 1; `move` in JSON.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub illegal_move: Option<usize>,
}

impl Engine {
    /// Replays the moves strictly: each must be one legal move in the puzzle's metric, and the last must
    /// end at the goal.
    ///
    /// ```
    /// use slidewise::{Engine, Puzzle, Status};
    ///
    /// let (engine, puzzle) = (Engine::default(), Puzzle::new("1 2 3/4 5 6/0 7 8"));
    /// assert_eq!(engine.verify(&puzzle, "L L")?.status, Status::Solved);
    /// assert_eq!(engine.verify(&puzzle, "L U")?.illegal_move, Some(2));
    /// # Ok::<(), slidewise::Error>(())
    /// ```
    ///
    /// # Errors
    /// When a puzzle is not valid or has no goal, or the moves cannot be read.
    pub fn verify(
        &self,
        puzzle: &impl AsGame,
        moves: impl Into<Script>,
    ) -> Result<Reply<Verification>, Error> {
        let game = &*puzzle.as_game()?;
        game.require_goal()?;
        let Played { moves, end, illegal } = moves.into().play(game, self.notation)?;
        let found =
            Verification { length: moves.len(), illegal_move: illegal.is_some().then_some(moves.len() + 1) };
        let rejected = |code, reason: String| Conclusion(Status::Rejected, Some(code), Some(reason));
        let conclusion = match (illegal, moves.len(), end.max_moves) {
            (Some(illegal), ..) => rejected(Code::Illegal, illegal.cause),
            (_, 0, _) if !end.is_solved() => {
                rejected(Code::Incomplete, "there are no moves, and the start is not the goal".into())
            }
            (_, length, _) if !end.is_solved() => {
                let reason = format!("every move is legal, but the goal is not reached after move {length}");
                rejected(Code::Incomplete, reason)
            }
            (.., Some(most)) if end.played > most => {
                let reason = format!("the goal is reached at move {}, past the limit of {most}", end.played);
                rejected(Code::MaxMoves, reason)
            }
            _ => Status::Solved.into(),
        };
        Ok(Reply::about(game, conclusion, found))
    }
}
