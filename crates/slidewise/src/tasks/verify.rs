//! Whether given moves solve a puzzle.

use itertools::Itertools;
use serde::Serialize;

use super::{
    reply::{Conclusion, Reply, Status},
    search::duration,
};
use crate::{
    engine::Engine,
    error::Error,
    game::Game,
    moves::Moves,
    read::{AsGame, Played, Script},
    rules::Rules,
    search::Code,
    settings::Kind,
    tiles::TileGame,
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
    /// When tiles are solved: the number of single steps, unless that is `length`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<usize>,
    /// When tiles are solved: the number of moves once those in one direction are joined, unless that is `length`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slides: Option<usize>,
}

/// The steps and the slides of tile moves.
fn recount(moves: &Moves) -> (usize, usize) {
    let tiles = || moves.iter().filter_map(|next| TileGame::own(&next).copied());
    (tiles().map(|next| usize::from(next.count)).sum(), tiles().map(|next| next.direction).dedup().count())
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
    /// When a puzzle is not valid or has no goal, or the moves cannot be read, or not within the limits.
    pub fn verify(
        &self,
        puzzle: &impl AsGame,
        moves: impl Into<Script>,
    ) -> Result<Reply<Verification>, Error> {
        Ok(self.verify_played(&*puzzle.as_game()?, &moves.into())?.0)
    }

    /// Reads moves against the game, in the engine's notation. They need not end at the goal.
    ///
    /// # Errors
    /// When one cannot be read, or is illegal.
    pub fn read_moves(&self, game: &Game, moves: impl Into<Script>) -> Result<Moves, Error> {
        Ok(moves.into().play(game, self.notation, &self.budget())?.legal()?.moves)
    }

    pub(super) fn verify_played(
        &self,
        game: &Game,
        script: &Script,
    ) -> Result<(Reply<Verification>, Played), Error> {
        game.require_certainty()?;
        game.require_goal()?;
        let budget = &self.budget().within(duration(game.time_limit)?);
        let Played { moves, end, illegal } = script
            .play(game, self.notation, budget)
            .map_err(|error| script.explain(error, game, self.notation, budget))?;
        let (length, illegal_move) = (moves.len(), illegal.is_some().then_some(moves.len() + 1));
        let mut found = Verification { length, illegal_move, steps: None, slides: None };
        let rejected = |code, reason| {
            Conclusion(
                Status::Rejected,
                Some(code),
                Some(script.with_alternative(reason, game, self.notation, budget)),
            )
        };
        let conclusion = match (illegal, length, end.max_moves) {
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
        if conclusion.0 == Status::Solved && game.kind() == Kind::Tiles {
            let (steps, slides) = recount(&moves);
            [found.steps, found.slides] = [steps, slides].map(|count| (count != length).then_some(count));
        }
        Ok((Reply::about(game, conclusion, found), Played { moves, end, illegal: None }))
    }
}
