//! The formats of a puzzle, a file each, and the one table of them.

mod course;
mod fogleman;
mod json;
mod rows;
mod tatham;
mod unblock;

pub(super) use json::locate;
pub(super) use rows::cells as exact_cells;

use super::{
    found::{Clues, Found},
    pasted,
};
use crate::error::Error;

/// Both functions see the text as it was given.
pub(super) struct Format {
    pub name: &'static str,
    detect: fn(&str, Clues) -> bool,
    pub read: fn(&str, Clues) -> Result<Found, Error>,
}

/// The first whose test passes reads the text.
const FORMATS: [Format; 7] = [
    Format { name: "unblock", detect: unblock::detect, read: unblock::read },
    Format { name: "json", detect: json::detect, read: json::read },
    Format { name: "rows", detect: rows::detect, read: rows::read },
    Format { name: "tatham", detect: tatham::detect, read: tatham::read },
    Format { name: "fogleman", detect: fogleman::detect, read: fogleman::read },
    Format { name: "course", detect: course::detect, read: course::read },
    Format { name: "pasted", detect: |_, _| true, read: pasted::read },
];

pub(super) fn detect(text: &str, clues: Clues) -> &'static Format {
    FORMATS.iter().find(|format| (format.detect)(text, clues)).expect("the last format takes any text")
}
