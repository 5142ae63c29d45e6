//! From an argument to text, and from text to a puzzle.

mod names;

use std::{
    ffi::OsStr,
    fs::File,
    io::{self, Read},
    path::Path,
};

use slidewise::{Engine, Error, Invalid, Puzzle, limits};

use self::names::{could_be_a_name, is_mistyped_name, names_a_file};
use crate::failure::Failure;

const INLINE: &str = "the argument";

/// Decoded text, and what the user calls it.
pub struct Text {
    pub name: String,
    pub contents: String,
}

impl Text {
    /// Reads a file, or standard input for `-`.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let name = if path == "-" { "standard input".to_owned() } else { path.display().to_string() };
        let mut bytes = Vec::new();
        // One byte past the limit is enough for the decoder to refuse it.
        let read = open(path)?.take(limits::BYTES as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|error| Failure::reading(path, &error))?;
        match slidewise::decode(&bytes) {
            Ok(contents) => Ok(Self { name, contents }),
            Err(error) => Err(Failure::within(error.into(), &name, &String::from_utf8_lossy(&bytes))),
        }
    }

    /// Reads the file that the argument names, or else takes the argument itself.
    pub fn from_argument(argument: &OsStr, name: &str) -> Result<Self, Failure> {
        match argument.to_str() {
            Some(text) if !names_a_file(text) => {
                Ok(Self { name: name.to_owned(), contents: text.to_owned() })
            }
            _ => Self::read(Path::new(argument)),
        }
    }

    /// Reads the moves that go with the argument `puzzle`.
    pub fn moves(argument: &OsStr, puzzle: &OsStr) -> Result<Self, Failure> {
        if puzzle == "-" && argument == "-" {
            return Err(Failure::new("the puzzle and the moves cannot both come from standard input"));
        }
        Self::from_argument(argument, "the moves")
    }

    /// An error whose place is in this text.
    pub fn blame(&self, error: Error) -> Failure {
        Failure::within(error.into(), &self.name, &self.contents)
    }
}

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>, Failure> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| Failure::reading(path, &error))?))
}

/// A puzzle, and the text that it came from.
pub struct Input {
    pub puzzle: Puzzle,
    text: Text,
    goal_flag: Option<String>,
}

impl Input {
    pub fn load(argument: &OsStr, flags: &Puzzle, engine: &Engine) -> Result<Self, Failure> {
        let text = Text::from_argument(argument, INLINE)?;
        let puzzle = Puzzle::parse(&text.contents).map(|written| flags.clone().or(&written));
        if text.name == INLINE && is_mistyped_name(&text.contents, puzzle.as_ref().ok(), engine) {
            let is_readable = puzzle.is_ok_and(|puzzle| engine.read(&puzzle).is_ok());
            let hint = if is_readable { " (if it is a board, give its --kind)" } else { "" };
            return Err(Failure::new(format!("no such file: {}{hint}", text.contents)));
        }
        match puzzle {
            Ok(puzzle) => Ok(Self { puzzle, text, goal_flag: flags.goal.clone() }),
            Err(error) => {
                Err(Self { puzzle: Puzzle::identity(&text.contents), text, goal_flag: None }.blame(error))
            }
        }
    }

    /// Asks the engine about the puzzle, pointing any error at the text.
    pub fn ask<T>(&self, task: impl FnOnce(&Puzzle) -> Result<T, Error>) -> Result<T, Failure> {
        task(&self.puzzle).map_err(|error| self.blame(error))
    }

    /// Asks about the puzzle and some moves, pointing any error at the text that is at fault.
    pub fn ask_with<T>(
        &self,
        moves: &Text,
        engine: &Engine,
        task: impl FnOnce(&Puzzle, &str) -> Result<T, Error>,
    ) -> Result<T, Failure> {
        task(&self.puzzle, &moves.contents).map_err(|error| {
            // The fault is in the moves unless it stays when they go.
            self.ask(|puzzle| engine.verify(puzzle, "")).err().unwrap_or_else(|| moves.blame(error))
        })
    }

    fn blame(&self, error: Error) -> Failure {
        let (name, text) = match &self.goal_flag {
            Some(goal) if error.is_in_goal() => ("--goal", goal),
            _ => (self.text.name.as_str(), &self.text.contents),
        };
        let mut invalid = Invalid::from(error.located_in(text)).about(self.puzzle.clone());
        if name == INLINE && could_be_a_name(text) {
            invalid.error.push_str("; it was read as a board because there is no such file");
        }
        Failure::within(invalid, name, text)
    }
}
