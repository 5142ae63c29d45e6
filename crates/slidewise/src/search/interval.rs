//! A number or a range, as an order has them.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::text::value_text;

/// A number or a range of numbers, written `N` or `A..B`, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "serde_json::Value", into = "String")]
pub struct Interval {
    pub(crate) least: usize,
    pub(crate) most: usize,
}

impl Interval {
    /// The numbers between these two, in either order.
    pub fn new(from: usize, to: usize) -> Self {
        Self { least: from.min(to), most: from.max(to) }
    }

    pub(crate) fn contains(self, number: usize) -> bool {
        (self.least..=self.most).contains(&number)
    }

    /// Shares a count evenly among its multiples of `step` above 0. Too small a count still reaches both ends.
    pub(crate) fn shares(
        self,
        count: usize,
        step: usize,
    ) -> impl DoubleEndedIterator<Item = (usize, usize)> + Clone {
        let first = self.least.max(1).div_ceil(step);
        let numbers = (self.most / step + 1).saturating_sub(first);
        let served = numbers.min(count);
        let scaled = |index: usize, by: usize, over: usize| {
            (index as u128 * by as u128 / over.max(1) as u128) as usize
        };
        (0..served).map(move |index| {
            let share = scaled(index + 1, count, served) - scaled(index, count, served);
            ((first + scaled(index, numbers - 1, served - 1)) * step, share)
        })
    }
}

impl From<usize> for Interval {
    fn from(number: usize) -> Self {
        Self::new(number, number)
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.least == self.most { self.least.fmt(f) } else { write!(f, "{}..{}", self.least, self.most) }
    }
}

impl FromStr for Interval {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (least, most) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
        match (least.trim().parse::<u32>(), most.trim().parse::<u32>()) {
            (Ok(least), Ok(most)) if least <= most => Ok(Self::new(least as usize, most as usize)),
            _ => Err(format!("{text:?} is neither a number nor a rising range such as 20..25")),
        }
    }
}

impl TryFrom<serde_json::Value> for Interval {
    type Error = String;

    fn try_from(value: serde_json::Value) -> Result<Self, String> {
        value_text(&value).parse()
    }
}

impl From<Interval> for String {
    fn from(span: Interval) -> Self {
        span.to_string()
    }
}

#[test]
fn a_count_is_shared_evenly_and_reaches_both_ends() {
    let shares = |least, most, count, step| Vec::from_iter(Interval::new(least, most).shares(count, step));
    assert_eq!(shares(0, 3, 7, 1), [(1, 2), (2, 2), (3, 3)]);
    assert_eq!(shares(5, 34, 3, 1), [(5, 1), (19, 1), (34, 1)]);
    assert_eq!(shares(3, 7, 4, 2), [(4, 2), (6, 2)]);
}
