//! From one line to its response.

use std::sync::{PoisonError, RwLock};

use slidewise::{Code, Engine, Error, Invalid, Puzzle, Response};

use super::lines::Line;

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
}

impl Work {
    pub fn new(engine: Engine, task: Task, defaults: Puzzle) -> Self {
        Self {
            one_thread: engine.with_threads(1),
            all_threads: engine,
            task,
            defaults,
            floor: RwLock::default(),
        }
    }

    pub fn threads(&self) -> usize {
        self.all_threads.threads()
    }

    pub fn respond(&self, line: &Line) -> Response {
        let shared = self.floor.read().unwrap_or_else(PoisonError::into_inner);
        let response =
            self.attempt(line, if line.is_last_at_hand { &self.all_threads } else { &self.one_thread });
        drop(shared);
        if self.threads() == 1 || response.code() != Some(Code::Memory) {
            return response;
        }
        // An answer must not depend on which other lines happened to hold memory.
        let _alone = self.floor.write().unwrap_or_else(PoisonError::into_inner);
        self.attempt(line, &self.all_threads)
    }

    fn attempt(&self, line: &Line, engine: &Engine) -> Response {
        let mut response = slidewise::decode(&line.bytes).map_or_else(Response::from, |text| {
            self.ask(engine, &text).unwrap_or_else(|error| {
                let puzzle = Puzzle::identity(&text).or(&self.defaults);
                Response::Invalid(Invalid::from(error.located_in(&text)).about(puzzle))
            })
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
