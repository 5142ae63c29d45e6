//! As much of a written answer as a batch needs to count it.

use serde::{Deserialize, de::IgnoredAny};

use crate::tasks::{Stats, Status};

/// The keys are those of the answer's JSON.
#[derive(Deserialize)]
pub(super) struct Outline {
    pub status: Status,
    pub line: Option<usize>,
    /// The first release gave none.
    pub fault: Option<IgnoredAny>,
    optimal: Option<bool>,
    stats: Option<Stats>,
}

impl Outline {
    /// Its [`effort`], as far as it tells.
    pub fn effort(&self) -> f64 {
        let untold = if self.status == Status::Invalid { 0.0 } else { f64::INFINITY };
        effort(self.status, self.optimal, self.stats.map_or(untold, |stats| stats.seconds))
    }
}

/// Whether any run on the same line must come to the same verdict and length.
pub(super) fn is_proved(status: Status, optimal: Option<bool>) -> bool {
    status != Status::GaveUp && optimal != Some(false)
}

/// The seconds in which answering again would confirm an answer that took so many.
pub(super) fn effort(status: Status, optimal: Option<bool>, seconds: f64) -> f64 {
    if is_proved(status, optimal) { seconds } else { f64::INFINITY }
}
