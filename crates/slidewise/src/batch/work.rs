//! From one line to its response.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{
        PoisonError, RwLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use serde_json::{Value, json};

use super::{lines::Line, pack::Packed, record::Flags};
use crate::{
    engine::Engine,
    error::{Error, ErrorKind, Input},
    protocol::{Body, Response, Task},
    read::{self, Entry, Options, Script},
    search::Code,
};

/// One task, to be done for many lines.
pub struct Batch {
    pub(super) all_threads: Engine,
    one_thread: Engine,
    pub(super) task: Task,
    pub(super) options: Options,
    /// Shared by lines that run side by side; held whole by one that needs all the memory.
    memory: RwLock<()>,
    begun: AtomicUsize,
    ended: AtomicUsize,
}

impl Batch {
    /// A task that verifies, reviews or gives hints takes each line's own `moves`, and one that grades its `response`, in
    /// place of any that it has.
    pub fn new(mut engine: Engine, task: Task, options: Options) -> Self {
        engine.spill.iter_mut().for_each(|spill| spill.is_shared = true);
        let (options, (memory, begun, ended)) = (options.limited_by(&engine), Default::default());
        Self { one_thread: engine.with_threads(1), all_threads: engine, task, options, memory, begun, ended }
    }

    pub(super) fn task_name(&self) -> String {
        match &self.task {
            Task::Solve { after: None, all: false, .. } => "solve".into(),
            Task::Solve { max_solutions: most, .. } => {
                format!("solve all{}", most.map_or(String::new(), |most| format!(", {most} listed")))
            }
            Task::Grade { .. } => "grade".into(),
            Task::Analyze {} => "analyze".into(),
            Task::Review { splits: None, .. } => "review".into(),
            Task::Review { splits: Some(stages), .. } => format!("review with splits {}", stages.join(",")),
            Task::Check {} => "check".into(),
            Task::Verify { .. } => "verify".into(),
            Task::Hints { .. } => "hints".into(),
            other => format!("{other:?}"),
        }
    }

    /// What a record holds of this batch. Threads, memory and tables decide only how soon an answer comes.
    pub(super) fn flags(&self) -> Flags {
        let Options { settings, defaults, from, pick, crop, limits: _ } = &self.options;
        let (from, crop) = (from.map(|format| format.to_string()), crop.map(|crop| format!("{crop:?}")));
        let own = json!({ "task": self.task_name(), "notation": self.all_threads.notation, "from": from, "pick": pick, "crop": crop });
        let mut flags = Flags::new();
        for (prefix, keys) in [("", own), ("", json!(defaults)), ("overriding ", json!(settings))] {
            let Value::Object(keys) = keys else { continue };
            let set = keys.into_iter().filter(|(key, value)| key != "board" && !value.is_null());
            flags.extend(set.map(|(key, value)| (format!("{prefix}{key}"), value)));
        }
        flags
    }

    pub(super) fn respond(&self, line: &Line) -> Response {
        let shared = self.memory.read().unwrap_or_else(PoisonError::into_inner);
        let ended_before = self.ended.load(Relaxed);
        self.begun.fetch_add(1, Relaxed);
        let response =
            self.attempt(line, if line.is_last_at_hand { &self.all_threads } else { &self.one_thread });
        let was_alone = self.begun.load(Relaxed) == ended_before + 1;
        self.ended.fetch_add(1, Relaxed);
        drop(shared);
        if was_alone || response.code != Some(Code::Memory) {
            return response;
        }
        // An answer must not depend on which other lines happened to hold memory.
        let _alone = self.memory.write().unwrap_or_else(PoisonError::into_inner);
        self.attempt(line, &self.all_threads)
    }

    pub(super) fn attempt(&self, line: &Line, engine: &Engine) -> Response {
        let answer = || {
            if let Some(packed) = Packed::of(&line.bytes) {
                return Ok(packed.respond(|game| engine.run(self.task_with(None, None)?, Some(game))));
            }
            let read = |_room| read::read_line(&line.bytes, &self.options);
            let Entry { game, moves, notation, response } =
                engine.room_to_read(&line.bytes).and_then(read)?;
            let own = notation.map(|notation| engine.with_notation(notation));
            own.as_ref().unwrap_or(engine).run(self.task_with(moves, response)?, Some(&game))
        };
        // The other workers would wait for ever for the answer of one that died.
        let answer = panic::catch_unwind(AssertUnwindSafe(answer));
        let answer = answer
            .unwrap_or_else(|_| Err(Error::new(ErrorKind::Internal, "the engine failed: this is a bug")));
        let mut response =
            answer.unwrap_or_else(|error| Response::refusing(&line.bytes, &self.options, error));
        if let Body::Invalid(invalid) = &mut response.found {
            invalid.line = line.number.or(invalid.line);
        }
        response
    }

    fn task_with(&self, moves: Option<Script>, response: Option<String>) -> Result<Task, Error> {
        let missing = |key: &str| {
            Error::new(ErrorKind::Syntax, format!("the line has no \"{key}\"")).about(Input::Moves)
        };
        match (&self.task, moves, response) {
            (Task::Grade { .. }, None, response) => {
                Ok(Task::Grade { response: response.ok_or_else(|| missing("response"))? })
            }
            (_, _, Some(_)) if !matches!(self.task, Task::Grade { .. }) => Err(read::misplaced("response")),
            (Task::Verify { .. }, Some(moves), _) => Ok(Task::Verify { moves }),
            (Task::Review { splits, .. }, Some(moves), _) => {
                Ok(Task::Review { moves, splits: splits.clone() })
            }
            (Task::Verify { .. } | Task::Review { .. }, None, _) => Err(missing("moves")),
            (Task::Hints { .. }, moves, _) => Ok(Task::Hints { moves }),
            (_, Some(_), _) => Err(read::misplaced("moves")),
            (task, None, _) => Ok(task.clone()),
        }
    }
}
