//! The trained networks, and which of them suit a problem.

use super::{
    Problem,
    convolution::{self, Convolution},
    dense::{self, Dense},
};
use crate::settings::Metric;

/// For the `step` metric, by the size of the board, and for the `slide` metric.
pub(super) static SMALL: &convolution::Weights = include_bytes!("weights/small.bin");
static LARGE: &convolution::Weights = include_bytes!("weights/large.bin");
static SLIDE: &convolution::Weights = include_bytes!("weights/slide.bin");
/// It corrects `SMALL`.
static DENSE: &dense::Weights = include_bytes!("weights/dense.bin");

/// The rows and columns of a small board add up to this at most.
const SMALL_SIDES: usize = 16;

#[derive(Default)]
pub(super) struct Networks {
    pub convolution: Option<Convolution>,
    pub dense: Option<Dense>,
}

impl Networks {
    /// Transposing the board gives networks as good, which lead the beam another way.
    pub fn trained(problem: &Problem<'_>, is_transposed: bool) -> Self {
        let (scramble, size) = (problem.scramble, problem.scramble.size);
        let longest = size.rows.max(size.columns);
        let (weights, dense) = match problem.metric {
            // No network was trained on goals that leave tiles free.
            _ if problem.pattern.contains(&None) => return Self::default(),
            // On longer boards nearly all offsets are beyond a token's reach, and the beam gets trapped.
            Metric::Step if longest > 60 => return Self::default(),
            Metric::Slide if longest > 32 => return Self::default(),
            Metric::Slide => (SLIDE, None),
            _ if size.rows + size.columns > SMALL_SIDES => (LARGE, None),
            _ => (SMALL, Dense::new(DENSE, scramble, is_transposed)),
        };
        Self { convolution: Some(Convolution::new(weights, scramble, is_transposed)), dense }
    }
}
