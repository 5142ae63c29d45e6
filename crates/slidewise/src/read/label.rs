//! Labels: a compact list of them, and what they spell.

use std::fmt::{self, Write};

use foldhash::HashSet;
use itertools::Either;
use unicode_segmentation::UnicodeSegmentation;

/// A list of strings in one buffer, since a large board has millions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Labels {
    text: String,
    ends: Vec<u32>,
}

impl Labels {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn push(&mut self, label: &str) {
        self.text.push_str(label);
        self.ends.push(self.text.len() as u32);
    }

    pub fn push_shown(&mut self, label: impl fmt::Display) {
        let _ = write!(self.text, "{label}");
        self.push("");
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.text[start as usize..end as usize])
    }

    /// All the labels, run together.
    pub fn as_str(&self) -> &str {
        &self.text
    }
}

impl<T: AsRef<str>> FromIterator<T> for Labels {
    fn from_iter<I: IntoIterator<Item = T>>(labels: I) -> Self {
        let labels = labels.into_iter();
        let (count, _) = labels.size_hint();
        let mut list = Self { text: String::with_capacity(count), ends: Vec::with_capacity(count) };
        labels.for_each(|label| list.push(label.as_ref()));
        list
    }
}

/// The characters as a reader sees them: an accent, or each part of an emoji, belongs to the one before.
pub(super) fn graphemes(text: &str) -> impl Iterator<Item = &str> {
    if text.is_ascii() {
        Either::Left((0..text.len()).map(|at| &text[at..=at]))
    } else {
        Either::Right(text.graphemes(true))
    }
}

/// A whole number, also as programs print one: `07`, `7.0`, `7.`, `7,00` or `7E+00`.
pub(super) fn number(label: &str) -> Option<i64> {
    if !label.strip_prefix('-').unwrap_or(label).starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    label.parse().ok().or_else(|| {
        let real: f64 =
            label.contains(['.', ',', '+']).then(|| label.replacen(',', ".", 1).parse().ok())??;
        (real.fract() == 0.0 && real.abs() < 1e15).then_some(real as i64)
    })
}

/// Whether the cells are different numbers, but for one that may be the blank.
pub(super) fn is_numbering<'a>(cells: impl IntoIterator<Item = &'a str>) -> bool {
    let (mut seen, mut others) = (HashSet::default(), 0);
    let differ = cells.into_iter().all(|cell| match number(cell) {
        Some(number) => seen.insert(number),
        None => {
            others += 1;
            others == 1
        }
    });
    differ && seen.len() > others
}

/// Why a list of rows is refused when each has spaces at an edge alone.
pub(super) const PADDED_ROWS: &str =
    "a space at a row's edge may be an empty cell or padding: write it as ., or remove it";

/// Whether a flat list can only be rows, as `["AAB", "..B"]` is: any list of cells has a short label for the
/// blank or an empty cell, or else is the tiles' numbers.
pub(super) fn are_rows<'a>(mut items: impl Iterator<Item = &'a str> + Clone) -> bool {
    let count = items.clone().count() as i64;
    let is_cell = |item: &str| {
        graphemes(item).nth(1).is_none()
            || item.trim_matches('_').is_empty()
            || matches!(number(item), Some(-1 | 0))
    };
    count > 1
        && !items.clone().any(is_cell)
        && !items.all(|item| number(item).is_some_and(|tile| tile <= count))
}
