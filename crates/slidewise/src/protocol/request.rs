//! A task and its puzzle, as JSON.

use std::str::FromStr;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    response::{Body, Response},
    task::Task,
};
use crate::{
    engine::Engine,
    error::{Error, ErrorKind, Input},
    game::Game,
    limits,
    moves::Notation,
    read::{self, Options, Scan, Script},
    tasks::Status,
};

/// A [`Task`] in the JSON that the server takes, with its `puzzle`.
///
/// ```
/// use slidewise::{Engine, Request, Status};
///
/// let request: Request = r#"{"task": "verify", "puzzle": "1 2/0 3", "moves": ["L"]}"#.parse()?;
/// assert_eq!(Engine::default().respond(&request).status, Status::Solved);
/// # Ok::<(), slidewise::Error>(())
/// ```
#[derive(Clone, Debug, Deserialize)]
pub struct Request {
    /// A string of any text that is read, or a value in one of the JSON formats.
    puzzle: Option<Box<RawValue>>,
    /// They win over the puzzle's own.
    settings: Option<Box<RawValue>>,
    notation: Option<Notation>,
    #[serde(flatten)]
    task: Task,
}

impl Request {
    /// Whether the task may search, and so take long. The others cost about what reading them does.
    pub fn may_search(&self) -> bool {
        self.task.may_search()
    }
}

impl FromStr for Request {
    type Err = Error;

    fn from_str(json: &str) -> Result<Self, Error> {
        if json.len() > limits::BYTES {
            let cause = format!("a request may have at most {} bytes", limits::BYTES);
            return Err(Error::limit(cause).about(Input::Request));
        }
        serde_json::from_str(json).map_err(|error| unreadable(&error.to_string()))
    }
}

fn scanned(scan: Scan) -> Response {
    Response { notes: scan.notes.clone(), ..Response::new(Status::Done, Body::Scan(scan.into())) }
}

fn unreadable(why: &str) -> Error {
    Error::new(ErrorKind::Syntax, format!("the request cannot be read: {why}")).about(Input::Request)
}

impl Engine {
    /// Reads the request's puzzle, and does its task. Bad input, too, has a response.
    pub fn respond(&self, request: &Request) -> Response {
        let (engine, mut task) =
            (self.with_notation(request.notation.unwrap_or(self.notation)), request.task.clone());
        task.scripts().iter_mut().for_each(Script::keep_in_proportion);
        let Some(puzzle) = &request.puzzle else {
            return engine.run(task, None).unwrap_or_else(Response::from);
        };
        let options =
            match request.settings.as_ref().map(|settings| Options::parse(settings.get())).transpose() {
                _ if !task.takes_puzzle() => return unreadable("this task takes no puzzle").into(),
                Ok(options) => options.unwrap_or_default().limited_by(&engine),
                Err(error) => return error.into(),
            };
        let text = serde_json::from_str::<String>(puzzle.get()).ok();
        let written = text.as_deref().unwrap_or(puzzle.get());
        match task {
            _ if task.takes_all() => {
                return engine.respond_for_all(task, written, &options).unwrap_or_else(Response::from);
            }
            Task::Scan { corners } => {
                return read::scan(written, &options, corners).map_or_else(Response::from, scanned);
            }
            _ => {}
        }
        let game = engine.room_to_read(written.as_bytes()).and_then(|_room| match &text {
            Some(text) => Game::read(text.as_bytes(), &options),
            None => read::read_object(written, &options),
        });
        let refuse = |error| Response::refusing(written.as_bytes(), &options, error);
        game.and_then(|game| engine.run(task, Some(&game))).unwrap_or_else(refuse)
    }

    fn respond_for_all(&self, task: Task, text: &str, options: &Options) -> Result<Response, Error> {
        let (engine, _room) = (self.starting(None), self.room_to_read(text.as_bytes())?);
        engine.run_on_all(task, &mut read::read_each(&read::decode(text.as_bytes())?, options)?)
    }
}
