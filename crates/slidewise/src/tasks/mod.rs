//! What an [`Engine`](crate::Engine) can do with a game: a file for each task.

// Each group of modules uses only the groups above it.
mod reply;
mod search;

mod check;
mod compare;
mod generate;
pub mod judge;
mod solve;
#[cfg(feature = "cache")]
mod tables;
mod verify;

mod analysis;
mod grade;
mod render;

pub use analysis::{Analysis, Edge, Effect, Hardest, Hints, Node, Rating, Review, Split, StateGraph};
pub use check::Check;
pub use compare::{Comparison, Lineup, Run};
pub use generate::Generated;
pub use grade::Grade;
pub use render::{Drawing, Figure, ImageFormat, Picture};
pub(crate) use reply::Conclusion;
pub use reply::{Reply, Stats, Status};
pub(crate) use search::duration;
pub use solve::{Answer, Solution, Stage};
pub use verify::Verification;
