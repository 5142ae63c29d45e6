//! Whether answers that have no record are to these lines, under these flags.

use std::time::{Duration, Instant};

use serde_json::{Map, Value};

use super::{
    claim::{Claim, Objection, require},
    lines::Line,
    pack::Packed,
    work::Batch,
};
use crate::{
    game::Game,
    protocol::Task,
    read::{self, Entry},
    tasks::Status,
    write::json_line,
};

/// Lines are answered again for this long in all, and none for more than a third of it.
const PATIENCE: Duration = Duration::from_secs(3);

/// Answers that took no more seconds than this need no record: an audit has time to confirm them all.
pub(super) const AUDITABLE_EFFORT: f64 = 0.5;

pub(super) struct Audit<'a> {
    batch: &'a Batch,
    time_left: Duration,
}

impl<'a> Audit<'a> {
    pub fn new(batch: &'a Batch) -> Self {
        Self { batch, time_left: PATIENCE }
    }

    /// True if answering the line again confirms the answer, and false if there is merely nothing against it.
    pub fn judge(&mut self, json: &[u8], line: &Line) -> Result<bool, Objection> {
        if !Claim::TASKS.contains(&&*self.batch.task_name()) {
            return self.repeat(json, line);
        }
        let claim: Claim = serde_json::from_slice(json).map_err(|_| "is not an answer")?;
        let entry = self.read(line);
        self.check_echoes(&claim, line, entry.as_ref().map(|entry| &entry.game))?;
        if let Some(Entry { game, notation, .. }) = entry.filter(|_| claim.status != Status::Invalid) {
            let notation = notation.unwrap_or(self.batch.all_threads.notation);
            claim.fit(&self.batch.task_name(), &game, notation, &self.batch.all_threads.budget())?;
            let needs_search = !matches!(self.batch.task, Task::Verify { .. });
            if needs_search && self.time_left.is_zero() {
                return Ok(false);
            }
        }
        claim.compare(&serde_json::from_slice(&self.answer_again(line)).map_err(|_| "cannot be checked")?)
    }

    /// The other tasks have but one answer to a line, apart from its cost and the solution that was found first.
    fn repeat(&mut self, json: &[u8], line: &Line) -> Result<bool, Objection> {
        let essence = |json: &[u8]| {
            let mut keys: Map<String, Value> =
                serde_json::from_slice(json).map_err(|_| "is not an answer")?;
            if keys.remove("stats").is_some() {
                keys.remove("moves");
            }
            Ok::<_, Objection>(keys)
        };
        let (old, new) = (essence(json)?, essence(&self.answer_again(line))?);
        let is_decided =
            [&old, &new].iter().all(|keys| keys.get("status").is_none_or(|status| status != "gave-up"));
        require(!is_decided || old == new, "differs from the answer to this line").map(|()| is_decided)
    }

    fn read(&self, line: &Line) -> Option<Entry> {
        match Packed::of(&line.bytes) {
            Some(packed) => Some(Entry { game: packed.game()?, moves: None, notation: None, response: None }),
            None => read::read_line(&line.bytes, &self.batch.options).ok(),
        }
    }

    fn check_echoes(&self, claim: &Claim, line: &Line, game: Option<&Game>) -> Result<(), Objection> {
        if game.is_some_and(|game| echoes(&claim.id, &game.id) && echoes(&claim.meta, &game.meta)) {
            return Ok(());
        }
        // A refusal has only what its JSON states, and the first release read no other names.
        let (id, meta) = Packed::of(&line.bytes)
            .map_or_else(|| read::identity(&line.bytes, &self.batch.options), |packed| (packed.id(), None));
        require(echoes(&claim.id, &id), "answers a puzzle with another id")?;
        require(echoes(&claim.meta, &meta), "answers a puzzle with another meta")
    }

    fn answer_again(&mut self, line: &Line) -> Vec<u8> {
        let engine = self.batch.all_threads.with_time_cap(self.time_left.min(PATIENCE / 3));
        let started = Instant::now();
        let json = json_line(&self.batch.attempt(line, &engine));
        self.time_left = self.time_left.saturating_sub(started.elapsed());
        json
    }
}

fn echoes(echo: &Option<Value>, own: &Option<Value>) -> bool {
    let own = own.clone().filter(|own| !own.is_null());
    *echo == own || *echo == own.map(rounded)
}

/// The value as format 1 may have it, with 64 bits for each number.
fn rounded(value: Value) -> Value {
    match value {
        Value::Number(number) if !number.is_u64() && !number.is_i64() => number.as_f64().into(),
        Value::Array(items) => items.into_iter().map(rounded).collect(),
        Value::Object(keys) => keys.into_iter().map(|(key, value)| (key, rounded(value))).collect(),
        other => other,
    }
}
