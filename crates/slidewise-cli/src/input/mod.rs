//! From arguments to a game and its moves, with errors that point at what the user wrote.

mod names;
mod rerun;

use std::{
    collections::HashSet,
    ffi::{OsStr, OsString},
    fs::File,
    io::{self, Read},
    path::Path,
};

use slidewise::{
    Board, Engine, Error, ErrorKind, Game, Input, Options, Remedy, Response, Script, Task, limits,
};

use self::{
    names::{is_mistyped_name, may_be_meant_as_a_name, names_a_file},
    rerun::rerun,
};
use crate::{failure::Failure, overlap, signals, terminal::note};

const INLINE: &str = "the argument";
/// Longer moves are not kept a second time, just to be quoted in an error.
const QUOTABLE_BYTES: usize = 1 << 20;
const QUOTED_ERRORS: usize = 20;

/// The contents of a file or an argument, and what the user calls it.
pub struct Source {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Source {
    /// Reads a file, or standard input for `-`.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        Self::read_by(path, |file| {
            let mut bytes = Vec::new();
            // One byte past the limit is enough for it to be refused.
            let read = file.take(limits::BYTES as u64 + 1).read_to_end(&mut bytes);
            read.map(|_| bytes).map_err(|error| Failure::reading(path, &error))
        })
    }

    /// The same for puzzles, which must fit the engine's memory.
    fn take_in(path: &Path, engine: &Engine) -> Result<Self, Failure> {
        Self::read_by(path, |file| {
            engine.take_in(file).map_err(|error| match error.kind() {
                ErrorKind::Io => Failure::reading(path, &io::Error::other(error)),
                _ => error.into(),
            })
        })
    }

    fn read_by(
        path: &Path,
        read: impl FnOnce(Box<dyn Read + Send>) -> Result<Vec<u8>, Failure>,
    ) -> Result<Self, Failure> {
        signals::waiting(|| {
            signals::obey();
            Ok(Self { name: name(path).display().to_string(), bytes: read(open(path)?)? })
        })
    }

    /// Reads the file that the argument names, or else takes the argument itself.
    fn from_argument(
        argument: &OsStr,
        name: &str,
        read: impl FnOnce(&Path) -> Result<Self, Failure>,
    ) -> Result<Self, Failure> {
        match argument.to_str() {
            Some(text) if !names_a_file(text) => Ok(Self { name: name.to_owned(), bytes: text.into() }),
            _ => read(Path::new(argument)),
        }
    }

    pub fn text(&self, input: Input) -> Result<String, Failure> {
        slidewise::decode(&self.bytes).map(String::from).map_err(|error| self.blame(error.about(input)))
    }

    /// What was read from here, with any error pointing at what the user wrote.
    fn judge(&self, game: Result<Game, Error>, options: &Options) -> Result<Game, Failure> {
        let inline =
            Some(&self.bytes).filter(|_| self.name == INLINE).and_then(|bytes| str::from_utf8(bytes).ok());
        let inline = inline.unwrap_or_default();
        if is_mistyped_name(inline, game.as_ref().ok(), &options.settings) {
            let hint = if game.is_ok() { " (if it is a board, give its --kind)" } else { "" };
            return Err(Failure::io(format!("no such file: {inline}{hint}")));
        }
        game.map_err(|error| {
            let goal = options.settings.goal.as_ref().filter(|_| error.input() == Input::Goal);
            let echo = Response::refusing(&self.bytes, options, error.clone());
            let failure = Failure::from(error.clone()).echoing(echo.id, echo.meta);
            match goal.and_then(|goal| goal.as_text()) {
                Some(goal) => failure.quoting("--goal", goal.as_bytes()),
                None if may_be_meant_as_a_name(inline, &error, options) => failure
                    .quoting(INLINE, &self.bytes)
                    .noting("it was read as a board because there is no such file"),
                None => failure.quoting(&self.name, &self.bytes),
            }
        })
    }

    /// An error whose span is in this text.
    pub fn blame(&self, error: Error) -> Failure {
        Failure::from(error).quoting(&self.name, &self.bytes)
    }
}

/// What the user calls the input at this path.
pub fn name(path: &Path) -> &Path {
    if path == "-" { Path::new("standard input") } else { path }
}

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>, Failure> {
    overlap::check_input(path)?;
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| Failure::reading(path, &error))?))
}

/// A game from the command line.
pub struct Loaded {
    pub game: Game,
    is_from_standard_input: bool,
    moves: Option<Source>,
}

/// The goal in the file that the argument names, or else the argument itself.
pub fn goal(argument: &str, engine: &Engine) -> Result<Board, Failure> {
    // A folder may happen to have a goal's name, and `-` is no board.
    let is_name = ["standard", "blank-first", "snail", "magic", "fringe", "-"].contains(&argument);
    if is_name || !names_a_file(argument) {
        return Ok(argument.into());
    }
    let source = Source::take_in(Path::new(argument), engine)?;
    Board::from_file(&source.bytes).map_err(|error| source.blame(error.about(Input::Goal)))
}

/// Every puzzle of the input, or why it is not valid.
pub fn games(
    argument: &OsStr,
    options: &Options,
    engine: &Engine,
) -> Result<Vec<Result<Game, Failure>>, Failure> {
    let source = Source::from_argument(argument, INLINE, |path| Source::take_in(path, engine))?;
    let games = slidewise::read(&source.bytes, options).unwrap_or_else(|error| vec![Err(error)]);
    // Each quotation goes through the whole text again.
    let mut errors = 0;
    let judge = |game: Result<Game, Error>| {
        errors += usize::from(game.is_err());
        if errors > QUOTED_ERRORS { game.map_err(Failure::from) } else { source.judge(game, options) }
    };
    Ok(games.into_iter().map(judge).collect())
}

/// The games, unless one is not valid. What was assumed goes to standard error.
pub fn all_valid(games: Vec<Result<Game, Failure>>) -> Result<Vec<Game>, Failure> {
    let (games, mut told) = (games.into_iter().collect::<Result<Vec<_>, _>>()?, HashSet::new());
    games.iter().flat_map(Game::notes).filter(|&line| told.insert(line)).for_each(|line| note(line));
    Ok(games)
}

impl Loaded {
    pub fn new(argument: &OsStr, options: &Options, engine: &Engine) -> Result<Self, Failure> {
        let source = Source::from_argument(argument, INLINE, |path| Source::take_in(path, engine))?;
        let game = source.judge(Game::read(&source.bytes, options), options)?;
        Ok(Self { game, is_from_standard_input: argument == "-", moves: None })
    }

    /// Reads the moves that go with the game: from a file, standard input or the arguments themselves.
    pub fn moves(&mut self, arguments: &[OsString]) -> Result<Script, Failure> {
        let [argument] = arguments else {
            // The shell has dropped any comment, so a word that looks like one is meant as a move.
            let words = arguments.join(OsStr::new(" ")).to_string_lossy().into_owned();
            let has_mark = words.split_whitespace().any(|word| word.starts_with('#') || word == "//");
            return Ok(if has_mark { Script::from_tokens(words.split_whitespace()) } else { words.into() });
        };
        if self.is_from_standard_input && argument == "-" {
            return Err(Failure::usage("the puzzle and the moves cannot both come from standard input"));
        }
        let source = Source::from_argument(argument, "the moves", Source::read)?;
        let script = source.text(Input::Moves)?.into();
        self.moves = Some(source).filter(|source| source.bytes.len() <= QUOTABLE_BYTES);
        Ok(script)
    }

    pub fn run(&self, engine: &Engine, task: Task) -> Result<Response, Failure> {
        engine.run(task, Some(&self.game)).map_err(|error| self.blame(error))
    }

    /// An error of a task on this game.
    pub fn blame(&self, error: Error) -> Failure {
        let failure = match self.moves.as_ref().filter(|_| error.input() == Input::Moves) {
            Some(moves) => moves.blame(error),
            None => match (error.remedy() == Some(Remedy::Confirm)).then(|| rerun(&self.game)).flatten() {
                Some(arguments) => Failure::from(error).noting(arguments),
                None => error.into(),
            },
        };
        failure.echoing(self.game.id.clone(), self.game.meta.clone())
    }
}
