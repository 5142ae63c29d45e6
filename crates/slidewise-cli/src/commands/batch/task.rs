//! From one line to its response.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{
        PoisonError, RwLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use slidewise::{Code, Engine, Error, Invalid, Puzzle, Response};

use super::lines::Line;
use crate::failure::ENGINE_FAILED;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Task {
    /// Find a solution
    Solve,
    /// Say whether there is one
    Check,
    /// Replay the line's `moves`
    Verify,
    /// Rate each legal move, after the line's `moves` if it has any
    Hints,
}

pub struct Work {
    all_threads: Engine,
    one_thread: Engine,
    task: Task,
    defaults: Puzzle,
    /// Shared by lines that run side by side; held whole by one that needs all the memory.
    floor: RwLock<()>,
    begun: AtomicUsize,
    ended: AtomicUsize,
}

impl Work {
    pub fn new(engine: Engine, task: Task, defaults: Puzzle) -> Self {
        Self {
            one_thread: engine.with_threads(1),
            all_threads: engine,
            task,
            defaults,
            floor: RwLock::default(),
            begun: AtomicUsize::new(0),
            ended: AtomicUsize::new(0),
        }
    }

    pub fn threads(&self) -> usize {
        self.all_threads.threads()
    }

    pub fn respond(&self, line: &Line) -> Response {
        let shared = self.floor.read().unwrap_or_else(PoisonError::into_inner);
        let ended_before = self.ended.load(Relaxed);
        self.begun.fetch_add(1, Relaxed);
        let response =
            self.attempt(line, if line.is_last_at_hand { &self.all_threads } else { &self.one_thread });
        let was_alone = self.begun.load(Relaxed) == ended_before + 1;
        self.ended.fetch_add(1, Relaxed);
        drop(shared);
        if was_alone || response.code() != Some(Code::Memory) {
            return response;
        }
        // An answer must not depend on which other lines happened to hold memory.
        let _alone = self.floor.write().unwrap_or_else(PoisonError::into_inner);
        self.attempt(line, &self.all_threads)
    }

    fn attempt(&self, line: &Line, engine: &Engine) -> Response {
        let mut response = slidewise::decode(&line.bytes).map_or_else(Response::from, |text| {
            // The other workers would wait for ever for the answer of one that died.
            let invalid = match panic::catch_unwind(AssertUnwindSafe(|| self.ask(engine, &text))) {
                Ok(Ok(response)) => return response,
                Ok(Err(error)) => error.located_in(&text).into(),
                Err(_) => Invalid::new(ENGINE_FAILED),
            };
            Response::Invalid(invalid.about(Puzzle::identity(&text).or(&self.defaults)))
        });
        if let Response::Invalid(invalid) = &mut response {
            invalid.line = Some(line.number);
        }
        response
    }

    fn ask(&self, engine: &Engine, text: &str) -> Result<Response, Error> {
        let puzzle = || Ok::<_, Error>(Puzzle::parse(text)?.or(&self.defaults));
        Ok(match self.task {
            Task::Solve => Response::Answer(engine.solve(&puzzle()?)?),
            Task::Check => Response::Check(engine.check(&puzzle()?)?),
            Task::Hints => {
                let (puzzle, moves) = Puzzle::parse_with_moves(text)?;
                Response::Hints(engine.hints(&puzzle.or(&self.defaults), &moves.unwrap_or_default())?)
            }
            Task::Verify => match Puzzle::parse_with_moves(text)? {
                (puzzle, Some(moves)) => {
                    Response::Verification(engine.verify(&puzzle.or(&self.defaults), &moves)?)
                }
                (puzzle, None) => Response::Invalid(
                    Invalid::new("the line has no \"moves\"").about(puzzle.or(&self.defaults)),
                ),
            },
        })
    }
}
