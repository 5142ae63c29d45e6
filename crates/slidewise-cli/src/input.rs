//! From an argument to text, and from text to a puzzle.

use std::{
    ffi::OsStr,
    fs::File,
    io::{self, Read},
    path::Path,
};

use slidewise::{Engine, Error, Invalid, Kind, Puzzle, limits};

use crate::failure::Failure;

const EXTENSIONS: [&str; 10] =
    ["txt", "text", "json", "jsonl", "csv", "tsv", "dat", "puz", "puzzle", "board"];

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
        const INLINE: &str = "the argument";
        let text = Text::from_argument(argument, INLINE)?;
        let puzzle = Puzzle::parse(&text.contents).map(|written| flags.clone().or(&written));
        if text.name == INLINE && is_mistyped_name(&text.contents, puzzle.as_ref().ok(), engine) {
            return Err(Failure::new(format!(
                "no such file: {} (if it is a board, give its --kind)",
                text.contents
            )));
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

    fn blame(&self, error: Error) -> Failure {
        let (name, text) = match &self.goal_flag {
            Some(goal) if error.is_in_goal() => ("--goal", goal),
            _ => (self.text.name.as_str(), &self.text.contents),
        };
        Failure::within(Invalid::from(error.located_in(text)).about(self.puzzle.clone()), name, text)
    }
}

/// Whether the argument is a path beyond doubt, though there may be no file there.
fn names_a_file(argument: &str) -> bool {
    let path = Path::new(argument);
    let has_extension =
        |known: &&str| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(known));
    // Dots are empty cells, so `..` and `./.` are boards before they are folders.
    let exists = argument.contains(char::is_alphanumeric) && path.symlink_metadata().is_ok();
    argument == "-" || exists || (EXTENSIONS.iter().any(has_extension) && !argument.contains(['{', '\n']))
}

/// Whether the argument reads like a name, and not like any board but one of gems, as nearly all text does.
fn is_mistyped_name(argument: &str, puzzle: Option<&Puzzle>, engine: &Engine) -> bool {
    let is_board = |puzzle: &Puzzle| {
        puzzle.kind.is_some()
            || engine.read(puzzle).is_ok_and(|view| view.kind != Kind::Gems || puzzle.rules.is_some())
    };
    reads_like_a_name(argument) && !puzzle.is_some_and(is_board)
}

fn reads_like_a_name(argument: &str) -> bool {
    if argument.contains(|c: char| c.is_whitespace() || "{[,;#|".contains(c)) {
        return false;
    }
    // Rush Hour boards spell empty cells and walls with these two letters.
    let is_wordy = |c: char| c.is_lowercase() && !"ox".contains(c);
    let in_a_folder = Path::new(argument)
        .parent()
        .is_some_and(|folder| folder.to_string_lossy().contains(char::is_alphabetic) && folder.is_dir());
    let has_word = argument
        .split(|c: char| !c.is_alphabetic())
        .any(|word| word.matches(is_wordy).count() >= 2 && word.contains(['a', 'e', 'i', 'o', 'u']));
    in_a_folder || has_word
}
