//! A free text's answer to a puzzle, judged against the optimum.

use serde::Serialize;

use super::{
    reply::{Conclusion, Reply, Status},
    search::{AUTO_TIME, aim, duration},
};
use crate::{
    engine::Engine,
    error::Error,
    game::Game,
    read::{FinalAnswer, Script, final_answer},
    search::{Aim, Budget, Code, Stop},
    settings::Method,
};

/// How good a response is. The status is `solved` or `unsolvable` where it is right, `rejected` where it is
/// not, and `gave-up` for a claim that could not be settled.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// Whether its moves solve the puzzle, in any number, or it is right that nothing does.
    pub correct: Option<bool>,
    /// The fewest moves, if there is a solution and they are proved.
    pub optimum: Option<usize>,
    /// The moves that were played: all of them, or those before the first illegal one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    /// For a solution: its moves beyond the optimum.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub excess: Option<usize>,
    /// The fewest moves to the goal from where the legal ones end, if there is a way and they are proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remaining: Option<usize>,
    /// What the text was taken to say: its moves, or `no solution`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<String>,
}

impl Engine {
    /// Finds the final answer in any text, and replays it strictly. The time limit is as for [`solve`](Self::solve).
    ///
    /// ```
    /// use slidewise::{Engine, Puzzle};
    ///
    /// let game = Puzzle::new("1 2 3/4 0 6/7 5 8").game()?;
    /// let grade = Engine::default().grade(&game, "Slide the 5 up, then the 8 left.")?;
    /// assert_eq!((grade.correct, grade.excess), (Some(true), Some(0)));
    /// # Ok::<(), slidewise::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the game has no goal. No text is an error.
    pub fn grade(&self, game: &Game, response: &str) -> Result<Reply<Grade>, Error> {
        game.require_certainty()?;
        game.require_goal()?;
        let limit = duration(game.time_limit)?.or((aim(game).method != Method::Optimal).then_some(AUTO_TIME));
        let budget = &self.budget().within(limit);
        let rejected = |code, reason: &str| Conclusion(Status::Rejected, Some(code), Some(reason.into()));
        let mut grade = Grade { correct: Some(false), ..Grade::default() };
        // The replay comes first, so that a search that takes all the time cannot leave it undone.
        let (claim, end) = match final_answer(response, game) {
            FinalAnswer::Moves(script) => match self.replay(game, &script, &mut grade) {
                Ok((conclusion, end)) => (Some(conclusion), Some(end)),
                Err(error) if error.gave_up() => return Err(error),
                Err(error) => (
                    Some(rejected(Code::NoAnswer, &format!("the answer cannot be read: {}", error.cause))),
                    None,
                ),
            },
            FinalAnswer::Unclear(why) => (Some(rejected(Code::NoAnswer, why)), None),
            FinalAnswer::NoSolution => (None, None),
        };
        let optimum = self.distance(
            game,
            aim(game).max_moves,
            &budget.within(budget.time_left().map(|left| left * 3 / 4)),
        )?;
        grade.optimum = optimum.ok().flatten();
        if let Some(end) = end {
            let is_known = end.played == game.played && game.max_moves.is_none();
            grade.remaining = if is_known {
                grade.optimum
            } else {
                self.distance(&end, usize::MAX, budget)?.ok().flatten()
            };
        }
        let conclusion = match claim {
            Some(conclusion) => conclusion,
            None => {
                grade.answer = Some("no solution".into());
                let (status, code, reason) = match optimum {
                    Ok(Some(_)) => (Status::Solvable, None, None),
                    // A solution of any length refutes it.
                    _ => self.check(game).map(|check| (check.status, check.code, check.reason))?,
                };
                match status {
                    Status::Solvable => {
                        rejected(Code::FalseClaim, "it says that there is no solution, but there is one")
                    }
                    _ => Conclusion(status, code, reason),
                }
            }
        };
        grade.correct = (conclusion.0 != Status::GaveUp).then_some(conclusion.0 != Status::Rejected);
        if conclusion.0 == Status::Solved {
            grade.excess = grade.length.zip(grade.optimum).map(|(length, optimum)| length - optimum);
        }
        Ok(Reply::about(game, conclusion, grade))
    }

    /// The verdict on the moves, and the game after those that are legal.
    fn replay(&self, game: &Game, script: &Script, grade: &mut Grade) -> Result<(Conclusion, Game), Error> {
        let (verdict, played) = self.verify_played(game, script)?;
        grade.length = Some(verdict.length);
        grade.answer = Some(script.as_words().unwrap_or_else(|| played.moves.to_string()));
        Ok((Conclusion(verdict.status, verdict.code, verdict.reason), played.end))
    }

    /// The fewest moves, `None` if there is no solution within `max_moves`, or why that is not known.
    fn distance(
        &self,
        game: &Game,
        max_moves: usize,
        budget: &Budget,
    ) -> Result<Result<Option<usize>, Stop>, Error> {
        if game.is_solved() {
            return Ok(Ok(Some(0)));
        }
        Ok(self.search(&game.family, Aim { max_moves, ..Aim::OPTIMAL }, None, budget)?.distance())
    }
}
