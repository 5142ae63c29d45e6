//! From a text to its puzzles, and from each to a game. A puzzle's board may be text again, in any format.

use itertools::Itertools;
use serde_json::Value;

use super::{
    board::{Cells, Origin, Spelling},
    decode::check_length,
    extent,
    formats::{self, Format},
    found::{Clues, Found},
    goal,
    meaning::NamedGoal,
    options::Options,
    picture::{Crop, Scan, Scanner, address, goal_address},
    puzzle::{Exactness, Puzzle},
    script::Script,
};
use crate::{
    engine::Engine,
    error::{Error, ErrorKind, Input, Remedy},
    game::Game,
    limits,
    moves::Notation,
    text::{shown, value_text},
};

/// A board may be the text of a puzzle object, whose board is text again; but not for ever.
const DEEPEST: usize = 4;
/// To find where a puzzle stands in JSON, all of that is parsed again.
const MOST_LOCATED: usize = 20;

/// A game, and what only a line of a batch may have with it.
pub(crate) struct Entry {
    pub game: Game,
    pub moves: Option<Script>,
    pub notation: Option<Notation>,
    pub response: Option<String>,
}

impl Entry {
    pub(super) fn alone(self) -> Result<Game, Error> {
        if self.notation.is_some() {
            return Err(Error::new(
                ErrorKind::Syntax,
                "unknown key `notation`: only a line of a batch has it",
            ));
        }
        match (self.moves, self.response) {
            (None, None) => Ok(self.game),
            (Some(_), _) => Err(misplaced("moves")),
            (_, Some(_)) => Err(misplaced("response")),
        }
    }
}

pub(crate) fn misplaced(key: &str) -> Error {
    Error::new(ErrorKind::Syntax, format!("unknown key `{key}`: this task takes none with the puzzle"))
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    settings: &'a Puzzle,
    defaults: &'a Puzzle,
    from: Option<Format>,
    pick: Option<&'a str>,
    crop: Option<Crop>,
    engine: Option<&'a Engine>,
    depth: usize,
    /// The text is a part of other JSON, so a place in it means nothing to the user.
    pub is_embedded: bool,
    pub wants_many: bool,
}

/// The puzzles of one text, each to be validated by itself.
pub(super) struct Pack<'a> {
    reader: Reader<'a>,
    text: &'a str,
    format: Format,
    found: Found,
}

impl<'a> Reader<'a> {
    pub fn new(Options { settings, defaults, from, pick, crop, limits }: &'a Options) -> Self {
        let (from, pick, crop, engine) = (*from, pick.as_deref(), *crop, limits.0.as_ref());
        Self {
            settings,
            defaults,
            from,
            pick,
            crop,
            engine,
            depth: 0,
            is_embedded: false,
            wants_many: pick.is_some(),
        }
    }

    fn clues(self) -> Clues<'a> {
        let (own, defaults) = (self.settings, self.defaults);
        let goal = own.goal.as_ref().or(defaults.goal.as_ref());
        Clues {
            kind: own.kind.or(defaults.kind),
            size: own.size.or(defaults.size),
            rules: own.rules.or(defaults.rules),
            goal,
            drawn_goal: goal.is_some_and(|goal| goal.as_text().and_then(NamedGoal::of).is_none()),
            has_target: own.target.is_some(),
            wants_many: self.wants_many,
            ..Clues::default()
        }
    }

    /// The format, even of a text that cannot be read in it.
    pub fn find(self, text: &'a str) -> (Format, Result<Pack<'a>, Error>) {
        if address::is_address(text) && self.from.is_none_or(|from| from == Format::Picture) {
            let pack = |scan: Scan| Pack { reader: self, text, format: Format::Picture, found: scan.into() };
            return (Format::Picture, self.scan(text, None).map(pack));
        }
        let screened = || if text.len() > limits::PACK { extent::screen(text).map(drop) } else { Ok(()) };
        if self.crop.is_some() && !address::is_in(text) {
            return (Format::Pasted, Err(Error::invalid("crop applies only to a picture")));
        }
        if let Err(error) = check_length(text.len()).and_then(|()| screened()) {
            return (Format::Pasted, Err(error));
        }
        // DOS ends a file with Ctrl-Z, and text that was decoded elsewhere may still have its byte-order mark.
        let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
        let (format, found) = formats::find(text, self.from, self.clues());
        let pack = found.map_err(|error| self.unplaced(error)).and_then(|found| match found.puzzles.len() {
            0 => Err(Error::new(ErrorKind::Syntax, "there is no board")),
            count if count > limits::PUZZLES => {
                let cause = format!("the input is past the limit of {} puzzles", limits::PUZZLES);
                Err(Error::limit(cause).with_remedy(Remedy::Batch))
            }
            _ => Ok(Pack { reader: self, text, format, found }),
        });
        (format, pack)
    }

    pub fn scan(self, address: &str, corners: Option<[[i32; 2]; 4]>) -> Result<Scan, Error> {
        Scanner::new(self.engine).scan(address, &self.settings.or(self.defaults), self.crop, corners)
    }

    fn unplaced(self, error: Error) -> Error {
        if self.is_embedded { error.at(None) } else { error }
    }

    /// The one puzzle of the text, or the one that is picked.
    pub fn sole(self, text: &str) -> Result<Entry, Error> {
        let pack = self.find(text).1?;
        match pack.picked()?[..] {
            [only] => pack.entry(only),
            ref several => {
                let names = pack.found.puzzles.iter().filter_map(|puzzle| puzzle.id.as_ref()).take(3);
                let names = names.map(|id| shown(&value_text(id))).join(", ");
                let such_as = if names.is_empty() { names } else { format!(" (such as {names})") };
                let cause = format!("there are {} puzzles here{such_as}, where one is wanted", several.len());
                let is_pair = several.len() == 2 && pack.format == Format::Boards;
                let cause = if is_pair {
                    cause + " (if one is the other's goal, write \"Goal:\" above it)"
                } else {
                    cause
                };
                Err(Error::new(ErrorKind::Ambiguous, cause).with_remedy(Remedy::Pick))
            }
        }
    }

    pub fn entry(self, puzzle: &Puzzle) -> Result<Entry, Error> {
        let mut settings = self.settings.or(puzzle);
        if puzzle.kind.is_some() && (puzzle.movement.is_some() || puzzle.rules.is_some()) {
            settings.exactness = Exactness::Literal;
        }
        let reader = self.inner(&settings);
        let game = match &puzzle.board.0 {
            Spelling::Cells(cells) => reader.game(cells)?,
            Spelling::Text(..) if self.depth == DEEPEST => {
                return Err(Error::limit("boards nest too deeply"));
            }
            Spelling::Text(text, origin) => match reader.as_written(text, *origin) {
                Some(game) => game,
                None => reader.sole(text).and_then(Entry::alone).map_err(|error| {
                    let is_apart = error.input == Input::Goal && settings.goal.is_some();
                    if is_apart { error } else { origin.place(error) }
                })?,
            },
        };
        let response = puzzle
            .response
            .as_ref()
            .map(|value| if value.is_null() { String::new() } else { value_text(value) });
        Ok(Entry { game, moves: puzzle.moves.clone(), notation: puzzle.notation, response })
    }

    /// A reader for a board's own text.
    fn inner(self, settings: &'a Puzzle) -> Self {
        Self {
            settings,
            from: None,
            pick: None,
            depth: self.depth + 1,
            is_embedded: false,
            wants_many: false,
            ..self
        }
    }

    fn game(self, cells: &Cells) -> Result<Game, Error> {
        let settings = self.settings.or(self.defaults);
        let Some(address) = goal_address(&settings) else { return goal::game(cells, &settings) };
        let solved =
            Scanner::new(self.engine).goal(address, &Puzzle { size: cells.size, ..settings.clone() })?;
        goal::game(cells, &solved.or(&settings))
    }

    /// If the spaced rows of a JSON string are a puzzle as they stand, it is that, whatever their labels.
    fn as_written(self, text: &str, origin: Origin) -> Option<Game> {
        let cells = (origin == Origin::Key && text.contains('\n') && text.contains(' '))
            .then(|| formats::exact_cells(text, self.clues()))??;
        self.game(&cells).ok().filter(|game| game.require_goal().is_ok())
    }
}

impl Pack<'_> {
    /// The indices of all the puzzles, or of those that are picked.
    pub fn picked(&self) -> Result<Vec<usize>, Error> {
        let puzzles = &self.found.puzzles;
        let Some(pick) = self.reader.pick else { return Ok((0..puzzles.len()).collect()) };
        let named =
            puzzles.iter().positions(|puzzle| puzzle.id.as_ref().is_some_and(|id| value_text(id) == pick));
        let numbered =
            || Some(vec![pick.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < puzzles.len())?]);
        Some(named.collect_vec()).filter(|named| !named.is_empty()).or_else(numbered).ok_or_else(|| {
            Error::invalid(format!(
                "{} is no puzzle's id, nor a number from 1 to {}",
                shown(pick),
                puzzles.len()
            ))
        })
    }

    pub fn id(&self, index: usize) -> Option<&Value> {
        self.found.puzzles[index].id.as_ref()
    }

    /// The line where the puzzle is written, if that is known.
    pub fn line(&self, index: usize) -> Option<usize> {
        let span = match &self.found.puzzles[index].board.0 {
            Spelling::Text(_, Origin::Section(span)) => Some(span),
            Spelling::Text(..) => None,
            Spelling::Cells(cells) => cells.spans.first(),
        };
        span.map(|span| span.line as usize)
    }

    pub fn entry(&self, index: usize) -> Result<Entry, Error> {
        let (puzzle, format) = (&self.found.puzzles[index], self.format);
        let own = self.found.took_goal.then(|| Puzzle { goal: None, ..self.reader.settings.clone() });
        let reader = Reader { settings: own.as_ref().unwrap_or(self.reader.settings), ..self.reader };
        let mut entry = reader.entry(puzzle).map_err(|error| {
            let is_apart =
                reader.settings.goal.is_some() || (puzzle.goal.is_none() && reader.defaults.goal.is_some());
            let mut error = match (format, &puzzle.board.0) {
                _ if error.input == Input::Goal && is_apart => return error,
                (Format::Json, _) if index >= MOST_LOCATED => error.at(None),
                (Format::Json, _) if !reader.is_embedded => formats::locate(error, self.text, index),
                (Format::Json | Format::SideBySide, _) => error,
                (Format::Pasted, _) => format.explain(error, self.text),
                // That text was put together, and stands nowhere.
                (_, Spelling::Text(_, Origin::Whole)) => error.at(None),
                _ => reader.unplaced(error),
            };
            if self.found.puzzles.len() > 1 {
                error.cause.insert_str(0, &format!("in puzzle {}, ", index + 1));
            }
            error
        })?;
        entry.game.format = Some(format.into());
        entry.game.doubt(&self.found.doubts);
        entry.game.notes.extend_from_slice(&self.found.notes);
        Ok(entry)
    }
}
