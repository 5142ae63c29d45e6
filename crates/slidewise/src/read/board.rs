//! A board or a goal as it was given: text, or cells.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use super::{
    array::Array,
    label::{PADDED_ROWS, are_rows, graphemes},
    span::{self, Cursor},
};
use crate::{
    error::{Error, Span},
    grid::Size,
    labels::Labels,
};

/// A board or a goal: text in any format that is read, or cells that are taken exactly as they are.
///
/// ```
/// use slidewise::{Board, Size};
///
/// let text = Board::from("1 2/0 3");
/// let cells = Board::from([[1, 2], [0, 3]]);
/// assert_eq!(cells, Board::from_cells(Size::new(2, 2), [1, 2, 0, 3]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Array")]
pub struct Board(pub(super) Spelling);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    Text(String, Origin),
    Cells(Cells),
}

/// Where a board's text comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    /// A file, or an argument.
    Whole,
    /// A string in JSON, so a program wrote it.
    Key,
    /// The part of a longer text that begins here.
    Section(Span),
}

impl Origin {
    /// Moves an error in a section to where that stands in the whole.
    pub fn place(self, mut error: Error) -> Error {
        if let Self::Section(start) = self {
            error.span = Some(error.span.map_or(start, |inner| span::shifted(inner, start)));
        }
        error
    }
}

/// Labels in reading order, before they have a meaning. An empty label is an empty cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Cells {
    pub labels: Labels,
    /// `None` for a mere list, which does not say where its rows end.
    pub size: Option<Size>,
    /// Where each is written, if they were cut from a text.
    pub spans: Vec<Span>,
}

impl Board {
    /// The cells of a board of this size, in reading order.
    pub fn from_cells(size: Size, cells: impl IntoIterator<Item: fmt::Display>) -> Self {
        Cells { labels: Labels::shown(cells), size: Some(size), spans: Vec::new() }.into()
    }

    /// A part of a longer text, which its errors point into.
    pub(super) fn section(text: &mut Cursor, part: &str) -> Self {
        Self(Spelling::Text(part.into(), Origin::Section(text.span(part))))
    }

    /// The text, unless it was given as cells.
    pub fn as_text(&self) -> Option<&str> {
        match &self.0 {
            Spelling::Text(text, _) => Some(text),
            Spelling::Cells(_) => None,
        }
    }
}

impl Default for Board {
    fn default() -> Self {
        "".into()
    }
}

impl From<String> for Board {
    fn from(text: String) -> Self {
        Self(Spelling::Text(text, Origin::Whole))
    }
}

impl From<&String> for Board {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<&str> for Board {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl<T: fmt::Display, const ROWS: usize, const COLUMNS: usize> From<[[T; COLUMNS]; ROWS]> for Board {
    fn from(rows: [[T; COLUMNS]; ROWS]) -> Self {
        Self::from_cells(Size::new(ROWS, COLUMNS), rows.as_flattened())
    }
}

impl From<Cells> for Board {
    fn from(cells: Cells) -> Self {
        Self(Spelling::Cells(cells))
    }
}

impl TryFrom<Array> for Board {
    type Error = String;

    fn try_from(Array { items, depth, row_ends, strings, .. }: Array) -> Result<Self, String> {
        // Rows that a program took from a file may still have their line ends.
        let lines = || items.iter().map(|item| item.trim_end_matches(['\r', '\n']));
        let cells = match depth {
            Some(0) => return Ok(Self(Spelling::Text(items.as_str().to_owned(), Origin::Key))),
            Some(1) if strings == items.len() && are_rows(lines()) => split_rows(lines())?,
            None | Some(1) => Cells { labels: items, ..Cells::default() },
            Some(_) => Cells { labels: items, size: Some(rectangle(&row_ends)?), spans: Vec::new() },
        };
        Ok(cells.into())
    }
}

fn split_rows<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Result<Cells, String> {
    const SEPARATORS: [char; 3] = [' ', ',', '\t'];
    let is_spaced = rows.clone().all(|row| row.contains(SEPARATORS));
    if is_spaced && !rows.clone().any(|row| row.trim().contains(SEPARATORS)) {
        return Err(PADDED_ROWS.into());
    }
    let (mut labels, mut ends) = (Labels::default(), Vec::new());
    for row in rows {
        match is_spaced {
            true if row.contains(',') => row.split(',').for_each(|cell| labels.push(cell.trim())),
            true if row.contains('\t') => row.split('\t').for_each(|cell| labels.push(cell.trim())),
            true => row.split_whitespace().for_each(|cell| labels.push(cell)),
            false => graphemes(row).for_each(|cell| labels.push(cell)),
        }
        ends.push(labels.len());
    }
    Ok(Cells { labels, size: Some(rectangle(&ends)?), spans: Vec::new() })
}

fn rectangle(row_ends: &[usize]) -> Result<Size, String> {
    let columns = row_ends.first().copied().unwrap_or(0);
    match (2..).zip(row_ends.windows(2)).find(|(_, ends)| ends[1] - ends[0] != columns) {
        Some((row, ends)) => {
            Err(format!("row {row} has {} cells, but row 1 has {columns}", ends[1] - ends[0]))
        }
        None => Ok(Size::new(row_ends.len(), columns)),
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Spelling::Text(text, _) => serializer.serialize_str(text),
            Spelling::Cells(Cells { labels, size: None, .. }) => serializer.collect_seq(labels.iter()),
            Spelling::Cells(Cells { labels, size: Some(size), .. }) => {
                serializer.collect_seq(labels.iter().collect::<Vec<_>>().chunks(size.columns.max(1)))
            }
        }
    }
}
