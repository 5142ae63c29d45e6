//! What an [`Engine`](crate::Engine) can do with a game: a file for each task.

// Each group of modules uses only the groups above it.
mod reply;
mod search;

mod analysis;
mod check;
mod generate;
pub mod judge;
mod solve;
#[cfg(feature = "cache")]
mod tables;
mod verify;

mod render;

pub use analysis::{Analysis, Edge, Effect, Hardest, Hints, Node, Rating, Review, StateGraph};
pub use check::Check;
pub use generate::Generated;
pub use render::{Drawing, Figure, ImageFormat, Picture};
pub(crate) use reply::Conclusion;
pub use reply::{Reply, Stats, Status};
pub(crate) use search::duration;
pub use solve::{Answer, Solution, Stage};
pub use verify::Verification;
