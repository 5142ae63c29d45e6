//! A part of a list, for one of several machines.

use std::{ops::Range, str::FromStr};

use serde::{Deserialize, Serialize};

/// One of `N` parts of about equal work, written `I/N`. `I` may count from 1 or from 0, for `0/N` is `N/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    /// From 1.
    number: u32,
    count: u32,
}

impl Shard {
    /// Its share of the numbers below `total`.
    pub(crate) fn of(self, total: u64) -> Range<u64> {
        let end = |number: u32| (u128::from(total) * u128::from(number) / u128::from(self.count)) as u64;
        end(self.number - 1)..end(self.number)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('/').map(|(number, count)| (number.trim().parse(), count.trim().parse())) {
            Some((Ok(0), Ok(count @ 1..))) => Ok(Self { number: count, count }),
            Some((Ok(number @ 1..), Ok(count))) if number <= count => Ok(Self { number, count }),
            _ => Err(format!("{text:?} is not one of several parts, such as 2/8 for the second of eight")),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        format!("{}/{}", shard.number, shard.count)
    }
}
