//! The heuristic's coefficients, tuned for each metric at a few sizes, with a network and without.

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::{grid::Size, settings::Metric};

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub(super) struct Coefficients {
    /// A tile at distance d costs d to this power, so that stragglers are brought along.
    pub convexity: f32,
    /// The norm that measures d: 1 is Manhattan distance and 2 a straight line.
    pub norm: f32,
    /// What a tile pays for being away from home at all.
    pub absence: f32,
    /// The logarithm of how much more the tiles weigh whose homes are farthest from the blank's.
    pub slope: f32,
    /// From 0, where that farness adds rows and columns, to 1, where it takes the greater.
    pub squareness: f32,
    /// The cost of two tiles that are in their home line in the wrong order.
    pub conflict: f32,
    /// The cost of two of the goal's neighbours that are one step out of formation.
    pub bond: f32,
    /// The cost of each step between the blank and the heaviest tile that is not home.
    pub pull: f32,
    /// How much of the costs' drift is cancelled.
    pub balance: f32,
    /// How quickly that fades with distance.
    pub damping: f32,
    /// How quickly it follows the best position: below 1 it lags, and above 1 it overshoots.
    pub haste: f32,
    /// How the pull grows while the beam makes no progress.
    pub impatience: f32,
    /// How it grows as the mean distance of a tile falls from 1 to 0.
    pub closing: f32,
    /// What a tile pays for each step of Manhattan distance, besides.
    pub plain: f32,
    /// What it pays for reaching its home row or column while far from home, where only one way helps it.
    pub lane: f32,
    /// What it pays for the square of its distance beyond `knee`. A straggler costs several moves a step
    /// once the rest are home, which is further ahead than a network learns to see.
    pub tail: f32,
    pub knee: f32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Tuned {
    pub metric: Metric,
    pub side: usize,
    pub has_network: bool,
    #[serde(rename = "style")]
    pub coefficients: Coefficients,
}

pub(super) static TUNED: LazyLock<Vec<Tuned>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("weights/styles.json")).expect("the trainer wrote it")
});

impl Tuned {
    /// What was tuned on the most similar boards.
    pub fn nearest(size: Size, metric: Metric, has_network: bool) -> Self {
        let side = (size.rows + size.columns) as f32 / 2.0;
        let unlikeness = |tuned: &Tuned| (tuned.side as f32 / side).ln().abs();
        let candidates =
            TUNED.iter().filter(|tuned| (tuned.metric, tuned.has_network) == (metric, has_network));
        let nearest = candidates.min_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b)));
        let mut tuned = *nearest.expect("each kind is tuned");
        // Along a strip the drift builds up over a longer way than on any square of its class.
        let (short, long) = (size.rows.min(size.columns), size.rows.max(size.columns));
        if has_network && metric == Metric::Step && long >= 5 * short.max(5) {
            (tuned.coefficients.damping, tuned.coefficients.balance) = (0.001, 1.5);
        }
        tuned
    }
}

impl Coefficients {
    /// Others about as good, which lead the beam another way. Variant 0 changes nothing.
    pub fn varied(self, variant: usize) -> Self {
        // A few per cent either way. The two pitches differ, so that the variants do not repeat.
        let wave = |pitch: f32| 1.0 + 0.04 * (pitch * variant as f32).sin();
        Self { slope: self.slope * wave(1.0), conflict: self.conflict * wave(2.4), ..self }
    }
}
