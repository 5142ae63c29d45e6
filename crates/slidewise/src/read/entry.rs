//! The one way in: bytes and options to valid games.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::Value;

use super::{
    board::Board,
    decode::{decode, decode_board},
    formats::Format,
    found::Clues,
    goal, json, meaning,
    options::Options,
    picture::{Scan, address},
    puzzle::Puzzle,
    reader::{Entry, Reader},
    values,
};
use crate::{error::Error, game::Game, grid::Size, settings::Kind};

/// Every puzzle of a file, in any format or in a picture. One that is not valid leaves the others as they are.
///
/// ```
/// use slidewise::{Options, read};
///
/// let games = read(b"3x2:4,1,2,5,0,3\n2x2:1,2,0,3\n", &Options::default())?;
/// assert_eq!(games[1].clone()?.cells(), ["1", "2", "0", "3"]);
/// # Ok::<(), slidewise::Error>(())
/// ```
///
/// # Errors
/// When the bytes are in no format that is read.
pub fn read(bytes: &[u8], options: &Options) -> Result<Vec<Result<Game, Error>>, Error> {
    Ok(read_each(&decode_board(bytes)?, options)?.collect())
}

/// As [`read`], but each game is made when it is asked for.
pub(crate) fn read_each<'a>(
    text: &'a str,
    options: &'a Options,
) -> Result<impl ExactSizeIterator<Item = Result<Game, Error>>, Error> {
    let pack = Reader::new(options).find(text).1?;
    Ok(pack.picked()?.into_iter().map(move |index| pack.entry(index)?.alone()))
}

impl Game {
    /// As [`read`], for a file that must hold just one puzzle, unless one is picked.
    ///
    /// # Errors
    /// When it holds none or several, or the one is not valid.
    pub fn read(bytes: &[u8], options: &Options) -> Result<Self, Error> {
        Reader::new(options).sole(&decode_board(bytes)?)?.alone()
    }
}

impl Board {
    /// A file's text, or its picture as a `data:` URL.
    ///
    /// # Errors
    /// When it is neither.
    pub fn from_file(bytes: &[u8]) -> Result<Self, Error> {
        Ok(decode_board(bytes)?.into_owned().into())
    }
}

impl Puzzle {
    /// Reads the board and validates the puzzle.
    ///
    /// # Errors
    /// When the board or the goal cannot be read, or they and the settings make no puzzle.
    pub fn game(&self) -> Result<Game, Error> {
        Reader::new(&Options::default()).entry(self)?.alone()
    }
}

/// A [`Game`], or a [`Puzzle`] that is read on the way.
pub trait AsGame {
    /// The game.
    ///
    /// # Errors
    /// When a puzzle is not valid.
    fn as_game(&self) -> Result<Cow<'_, Game>, Error>;
}

impl AsGame for Game {
    fn as_game(&self) -> Result<Cow<'_, Game>, Error> {
        Ok(Cow::Borrowed(self))
    }
}

impl AsGame for Puzzle {
    fn as_game(&self) -> Result<Cow<'_, Game>, Error> {
        self.game().map(Cow::Owned)
    }
}

impl<T: AsGame> AsGame for &T {
    fn as_game(&self) -> Result<Cow<'_, Game>, Error> {
        T::as_game(self)
    }
}

/// A line of a batch: one puzzle, which may carry moves and a notation.
pub(crate) fn read_line(bytes: &[u8], options: &Options) -> Result<Entry, Error> {
    Reader::new(options).sole(&decode(bytes)?)
}

/// A puzzle that is a value inside other JSON. Spans are in its board's own text, if anywhere.
pub(crate) fn read_object(json: &str, options: &Options) -> Result<Game, Error> {
    let mut reader = Reader::new(options);
    reader.is_embedded = true;
    // Its line breaks part no rows.
    reader.sole(&json.replace(['\r', '\n'], " "))?.alone()
}

/// What a picture seems to show, even if that is no valid puzzle.
pub(crate) fn scan(text: &str, options: &Options, corners: Option<[[i32; 2]; 4]>) -> Result<Scan, Error> {
    if !address::is_address(text) {
        return Err(not_a_picture());
    }
    Reader::new(options).scan(text, corners)
}

pub(crate) fn not_a_picture() -> Error {
    Error::invalid("scan takes a picture, as a data: URL")
}

/// One of the puzzles of a batch's file.
pub(crate) struct Member {
    pub id: Option<Value>,
    pub line: Option<usize>,
    pub game: Result<Game, Error>,
}

/// The format of a batch's whole file, and its puzzles.
pub(crate) fn read_pack(text: &str, options: &Options) -> (Format, Result<Vec<Member>, Error>) {
    let mut reader = Reader::new(options);
    reader.wants_many = true;
    let (format, pack) = reader.find(text);
    let members = pack.and_then(|pack| {
        let game = |index| pack.entry(index)?.alone();
        let member =
            |index| Member { id: pack.id(index).cloned(), line: pack.line(index), game: game(index) };
        Ok(pack.picked()?.into_iter().map(member).collect())
    });
    (format, members)
}

/// The `id` and the `meta` of a puzzle, even of one that cannot be read.
pub(crate) fn identity(bytes: &[u8], options: &Options) -> (Option<Value>, Option<Value>) {
    #[derive(Deserialize)]
    struct Identity {
        #[serde(default, deserialize_with = "values::present")]
        id: Option<Value>,
        #[serde(default, deserialize_with = "values::present")]
        meta: Option<Value>,
    }
    let text = decode(bytes).ok().filter(|text| json::is_object(text));
    let objects = text.and_then(|text| json::parse_objects(&text).ok()).unwrap_or_default();
    let own = <[Identity; 1]>::try_from(objects).map(|[Identity { id, meta }]| Puzzle {
        id,
        meta,
        ..Puzzle::default()
    });
    let Puzzle { id, meta, .. } = options.settings.or(&own.unwrap_or_default()).or(&options.defaults);
    (id, meta)
}

/// The gems of a board that need not be a puzzle yet.
pub(crate) fn gem_cells(board: &Board) -> Result<(Size, Vec<char>), Error> {
    let clues = Clues { kind: Some(Kind::Gems), is_grid: true, ..Clues::default() };
    meaning::gem_cells(&goal::cells_of(board, clues)?.0)
}
