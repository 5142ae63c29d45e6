//! Whether given moves solve a puzzle.

use serde::Serialize;
use serde_json::Value;

use super::{Status, solve::require_goal};
use crate::{
    engine::Engine,
    error::Error,
    game::with_rules,
    puzzle::{Kind, Metric, Puzzle, named_enum},
    rules::EventLog,
    text::{self, Notated, Notation, Reading},
};

named_enum! {
    /// Why moves are no solution.
    Fault {
        /// A move breaks the rules.
        Illegal = "illegal",
        /// The moves are legal, but do not end at the goal.
        Incomplete = "incomplete",
        /// The moves reach the goal, but are more than `max_moves`.
        MaxMoves = "max-moves",
    }
}

/// The verdict on a list of moves.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Verification {
    /// The puzzle's `id`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    /// The puzzle's family.
    pub kind: Kind,
    /// `solved` or `rejected`.
    pub status: Status,
    /// What counts as one move.
    pub metric: Metric,
    /// The number of moves that were played: all of them, or those before the first illegal one.
    pub length: usize,
    /// The number of the first illegal move, from 1; `move` in JSON.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub illegal_move: Option<usize>,
    /// When rejected: why, for programs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<Fault>,
    /// When rejected: why, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// What the puzzle was taken to be. It is not in the JSON.
    #[serde(skip)]
    pub description: String,
    /// The puzzle's `meta`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Option<Value>,
}

/// Written moves, played as far as they are legal.
pub(crate) struct Played<R: Notated> {
    pub moves: Vec<R::Move>,
    pub end: R::Position,
    /// Names the move after the last of `moves`, and what is wrong with it.
    pub illegal: Option<String>,
}

impl<R: Notated> Played<R> {
    pub fn new(rules: &R, written: &str, notation: Notation) -> Result<Self, Error> {
        let script = text::read_moves(rules, written, notation)?;
        let (mut moves, mut end) = (script.moves, rules.start().clone());
        let mut refused = script.impossible.map(|next| (next.token, next.cause));
        let mut plays = moves.iter().map(|next| rules.play(&mut end, next, &mut EventLog::off())).enumerate();
        if let Some((index, cause)) = plays.find_map(|(index, played)| Some((index, played.err()?))) {
            refused = Some((rules.token(&moves[index]).to_string(), cause));
            moves.truncate(index);
        }
        let illegal =
            refused.map(|(token, cause)| format!("move {} ({token}) is illegal: {cause}", moves.len() + 1));
        Ok(Self { moves, end, illegal })
    }

    /// For tasks that have no use for a game with an illegal move.
    pub fn legal(rules: &R, written: &str, notation: Notation) -> Result<Self, Error> {
        let mut played = Self::new(rules, written, notation)?;
        played.illegal.take().map_or(Ok(played), |cause| Err(Error::new(cause)))
    }

    fn fault(self, rules: &R, max_moves: Option<usize>) -> Option<(Fault, String)> {
        let length = self.moves.len();
        if let Some(reason) = self.illegal {
            Some((Fault::Illegal, reason))
        } else if !rules.is_goal(&self.end) {
            let reason = match length {
                0 => "there are no moves, and the start is not the goal".to_owned(),
                _ => format!("every move is legal, but the goal is not reached after move {length}"),
            };
            Some((Fault::Incomplete, reason))
        } else {
            let most = max_moves.filter(|&most| length > most)?;
            Some((Fault::MaxMoves, format!("the goal is reached at move {length}, past the limit of {most}")))
        }
    }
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
    /// When the puzzle or the moves cannot be read.
    pub fn verify(&self, puzzle: &Puzzle, moves: &str) -> Result<Verification, Error> {
        let Reading { game, puzzle, description } = text::read(puzzle)?;
        require_goal(&game)?;
        let (length, fault) = with_rules!(&game, rules => {
            let played = Played::new(rules, moves, self.notation)?;
            (played.moves.len(), played.fault(rules, puzzle.max_moves))
        });
        let (code, reason) = fault.unzip();
        Ok(Verification {
            id: puzzle.id,
            kind: game.kind(),
            status: if code.is_none() { Status::Solved } else { Status::Rejected },
            metric: game.metric(),
            length,
            illegal_move: (code == Some(Fault::Illegal)).then_some(length + 1),
            code,
            reason,
            description,
            meta: puzzle.meta,
        })
    }
}
