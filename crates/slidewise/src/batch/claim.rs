//! What a written answer claims, and whether that can be so. Keys that the first release left out may be missing.

use std::collections::BTreeSet;

use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;

use super::outline::is_proved;
use crate::{
    game::Game,
    moves::Notation,
    read::Script,
    search::Budget,
    settings::{Kind, Method, Metric},
    tasks::Status,
};

/// Why an answer is not to this line under these flags. It reads on from "line 1 of FILE".
pub(super) type Objection = &'static str;

/// The keys are those of the answer's JSON.
#[derive(Deserialize)]
pub(super) struct Claim {
    pub id: Option<Value>,
    pub meta: Option<Value>,
    pub status: Status,
    kind: Option<Kind>,
    metric: Option<Metric>,
    notation: Option<Notation>,
    length: Option<usize>,
    optimal: Option<bool>,
    lower_bound: Option<usize>,
    moves: Option<Vec<String>>,
    stages: Option<IgnoredAny>,
    stats: Option<IgnoredAny>,
    distance: Option<usize>,
    hints: Option<BTreeSet<Hint>>,
    code: Option<String>,
    reason: Option<String>,
    error: Option<String>,
    fault: Option<IgnoredAny>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize)]
struct Hint {
    r#move: String,
    effect: String,
}

pub(super) fn require(holds: bool, objection: Objection) -> Result<(), Objection> {
    if holds { Ok(()) } else { Err(objection) }
}

/// Whether the two are equal, if both are known.
fn agree<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
    one.zip(other).is_none_or(|(one, other)| one == other)
}

impl Claim {
    /// Those whose answers it can judge.
    pub const TASKS: [&str; 4] = ["solve", "check", "verify", "hints"];

    pub fn is_proved(&self) -> bool {
        is_proved(self.status, self.optimal)
    }

    /// Holds it against its task and its puzzle, with no search.
    pub fn fit(&self, task: &str, game: &Game, notation: Notation, budget: &Budget) -> Result<(), Objection> {
        require(agree(self.task(), Some(task)), "answers another task")?;
        require(agree(self.kind, Some(game.kind())), "answers a puzzle of another kind")?;
        require(agree(self.metric, Some(game.metric())), "counts in another metric")?;
        require(agree(self.notation, Some(game.notation_for(notation))), "is in another notation")?;
        require(
            self.replays(game, notation, budget),
            "has moves that do not solve this puzzle in this notation",
        )?;
        require(self.fits_max_moves(game), "was answered under another max_moves")?;
        require(task != "solve" || self.fits_method(game), "was answered by another method or time limit")
    }

    fn task(&self) -> Option<&'static str> {
        match self {
            Self { hints: Some(_), .. } => Some("hints"),
            Self { stats: Some(_), .. } => Some("solve"),
            Self { length: Some(_), .. } => Some("verify"),
            _ => (self.status != Status::Solved).then_some("check"),
        }
    }

    fn replays(&self, game: &Game, notation: Notation, budget: &Budget) -> bool {
        let Some(tokens) = &self.moves else { return true };
        Script::from_tokens(tokens).play(game, notation, budget).is_ok_and(|played| {
            // Tile numbers and `A+2` are read in any notation, so the spelling is compared too.
            let is_spelt_so = played.moves.tokens().map(|token| token.to_string()).eq(tokens.iter().cloned());
            is_spelt_so && played.end.is_solved() && self.length == Some(tokens.len())
        })
    }

    fn fits_max_moves(&self, game: &Game) -> bool {
        match game.max_moves {
            Some(most) => self.moves.as_ref().is_none_or(|moves| moves.len() <= most),
            None => !self.has_code("max-moves"),
        }
    }

    fn fits_method(&self, game: &Game) -> bool {
        let is_lesson = self.stages.is_some();
        match game.method {
            // Past `max_moves`, another method answers in its place.
            Some(Method::Human) => is_lesson || self.moves.is_none() || game.max_moves.is_some(),
            Some(Method::Optimal) if game.time_limit.is_none() && self.has_code("time") => false,
            Some(Method::Optimal) => !is_lesson && self.optimal != Some(false),
            _ => !is_lesson,
        }
    }

    fn has_code(&self, code: &str) -> bool {
        self.code.as_deref() == Some(code)
    }

    /// Holds it against a new answer to the same line. True if that confirms it, and false if either proves too little.
    pub fn compare(&self, new: &Self) -> Result<bool, Objection> {
        let is_refusal = |claim: &Self| claim.status == Status::Invalid;
        require(is_refusal(new) || !is_refusal(self), "refuses a line that can be read")?;
        require(is_refusal(self) || !is_refusal(new), "answers a line that cannot be read")?;
        require(self.fault.is_none() || self.has_error_of(new), "refuses another line")?;
        let is_decided = self.status != Status::GaveUp && new.status != Status::GaveUp;
        require(!is_decided || self.has_verdict_of(new), "has another verdict than this puzzle")?;
        require(self.allows(new) && new.allows(self), "has another length than this puzzle")?;
        Ok(self.is_proved() && new.is_proved())
    }

    /// With more lines, an input may become a pack, whose errors begin with the puzzle's number.
    fn has_error_of(&self, new: &Self) -> bool {
        self.error.as_ref().zip(new.error.as_ref()).is_some_and(|(old, new)| new.ends_with(old))
    }

    fn has_verdict_of(&self, new: &Self) -> bool {
        // These reasons count what is so of the puzzle, where others count what one search saw.
        let counts_agree = ["parity", "max-moves"]
            .into_iter()
            .all(|code| !(self.has_code(code) && new.has_code(code)) || self.counts().eq(new.counts()));
        self.status == new.status
            && counts_agree
            && agree(self.hints.as_ref(), new.hints.as_ref())
            && agree(self.distance, new.distance)
            && (self.task() != Some("verify") || (self.length, &self.code) == (new.length, &new.code))
    }

    /// The numbers in its reason, whose words may change.
    fn counts(&self) -> impl Iterator<Item = &str> {
        let reason = self.reason.as_deref().unwrap_or_default();
        reason.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty())
    }

    /// Whether its lower bound leaves room for the other's solution.
    fn allows(&self, other: &Self) -> bool {
        self.lower_bound.zip(other.length).is_none_or(|(bound, length)| bound <= length)
    }
}
