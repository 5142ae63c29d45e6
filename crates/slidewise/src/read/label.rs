//! What labels spell.

use foldhash::HashSet;
use itertools::Either;
use unicode_segmentation::UnicodeSegmentation;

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
