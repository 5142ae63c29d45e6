//! The formats of a puzzle, a file each, and the one table of them.

// What several formats share.
mod canvas;
mod glance;
mod records;

mod brick;
mod cars;
mod common_code;
mod count_index;
mod course;
mod fogleman;
mod framed;
mod gnome;
mod json;
mod latex;
mod mayan;
mod numbered;
mod panel;
mod rows;
mod scramble;
mod shapes;
mod tatham;
mod tray;
mod unblock;

// Several boards in one text.
mod boards;
mod pair;
mod side_by_side;
mod table;

use std::cell::LazyCell;

pub(super) use json::locate;
pub(super) use rows::cells as exact_cells;
use serde::Deserialize;
use strum::{Display, EnumString, IntoStaticStr, VariantArray, VariantNames};

use self::glance::Glance;
use super::{
    decode, foreign,
    found::{Clues, Found},
    pasted,
};
use crate::{
    error::{Error, ErrorKind},
    limits,
};

/// A form of text that is read. Unless one is named, the first that the text gives evidence for reads it.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
    VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// A screenshot or a photograph: its file, or its `data:` URL.
    Picture,
    /// The JSON of UNBLOCK.
    Unblock,
    /// JSON `blocks`, each with a `shape` and a `position`.
    Shapes,
    /// The JSON of Panel Attack.
    PanelJson,
    /// An entry of Reasoning Gym's Rush Hour.
    ReasoningGym,
    /// Slidewise's own JSON.
    Json,
    /// Slidewise's own text.
    Rows,
    /// Game ids or a saved game of Simon Tatham's Fifteen.
    Tatham,
    /// CSV with a column of boards.
    Table,
    /// Lines of Michael Fogleman's Rush Hour database.
    Fogleman,
    /// Lines of tiles after an index.
    Numbered,
    /// Tile moves, played from the goal.
    Scramble,
    /// A Panel Attack stack: digits, six to a row.
    PanelStack,
    /// Huarong Dao in hexadecimal digits.
    CommonCode,
    /// A list of Rush Hour cars.
    Cars,
    /// The Sliding Brick Puzzle.
    Brick,
    /// Tiles after their number and the blank's place in the goal.
    CountIndex,
    /// A tray's size, and a line for each block.
    Tray,
    /// Columns of gems, after a number of moves.
    Mayan,
    /// A matrix or a table of LaTeX.
    Latex,
    /// A level of GNOME Klotski.
    Gnome,
    /// A grid whose exit is a gap in its frame, or an arrow.
    Framed,
    /// Several boards, or a start and its goal.
    Boards,
    /// A start beside its goal.
    SideBySide,
    /// Rush Hour with `P` and `K`.
    Course,
    /// Any other grid.
    Pasted,
}

/// `None` if the text is not in the format.
type Reading = Option<Result<Found, Error>>;

impl Format {
    fn read(self, text: &str, clues: Clues) -> Reading {
        let read = match self {
            Self::Unblock => unblock::read,
            Self::Shapes => shapes::read,
            Self::PanelJson => panel::read_json,
            Self::ReasoningGym => fogleman::read_gym,
            Self::Json => json::read,
            Self::Rows => rows::read,
            Self::Tatham => tatham::read,
            Self::Table => table::read,
            Self::Fogleman => fogleman::read,
            Self::Numbered => numbered::read,
            Self::Scramble => scramble::read,
            Self::PanelStack => panel::read_stack,
            Self::CommonCode => common_code::read,
            Self::Cars => cars::read,
            Self::Brick => brick::read,
            Self::Tray => tray::read,
            Self::Mayan => mayan::read,
            Self::CountIndex => count_index::read,
            Self::Latex => latex::read,
            Self::Gnome => gnome::read,
            Self::Boards => boards::read,
            Self::SideBySide => side_by_side::read,
            Self::Course => course::read,
            Self::Framed => framed::read,
            Self::Picture => return None,
            Self::Pasted => return Some(pasted::read(text, clues)),
        };
        read(text, clues)
    }

    /// Whether it sees the text as it was given. For the others, look-alike characters are respelt.
    fn is_exact(self) -> bool {
        matches!(
            self,
            Self::Unblock | Self::Shapes | Self::PanelJson | Self::ReasoningGym | Self::Json | Self::Rows
        )
    }

    /// Whether a puzzle in it may be one line, so that a batch can judge each line by itself.
    pub(crate) fn fits_a_line(self) -> bool {
        use Format::*;
        matches!(self, Rows | Tatham | Fogleman | Numbered | Scramble | PanelStack | CommonCode | Pasted)
    }

    /// The error in words that suit a text of this format.
    pub(super) fn explain(self, error: Error, text: &str) -> Error {
        let error = decode::explain(error, text);
        match self {
            Self::Pasted => foreign::explain(error, text),
            Self::Json => foreign::explain_json(error, text),
            _ => error,
        }
    }
}

/// The format of the text, and its puzzles.
pub(super) fn find(text: &str, named: Option<Format>, clues: Clues) -> (Format, Result<Found, Error>) {
    let clues = Clues { is_named: named.is_some(), ..clues };
    let (tidied, glance) = (LazyCell::new(|| pasted::tidy(text)), LazyCell::new(|| Glance::at(text, clues)));
    let read = |&format: &Format| match format {
        _ if named.is_some_and(|named| named != format) => None,
        _ if format.is_exact() || format == Format::Pasted => Some((format, format.read(text, clues)?)),
        _ if text.len() > limits::PACK || (named.is_none() && glance.rules_out(format)) => None,
        _ => Some((format, format.read(&tidied, clues)?)),
    };
    let (format, found) = <Format as VariantArray>::VARIANTS.iter().find_map(read).unwrap_or_else(|| {
        let format = named.unwrap_or(Format::Pasted);
        (format, Err(Error::new(ErrorKind::Syntax, format!("this text is not in the format {format}"))))
    });
    (format, found.map_err(|error| format.explain(error, text)))
}
