//! What an [`Engine`](crate::Engine) can do with a game: a file for each task.

// Each group of modules uses only the groups above it.
mod reply;
mod search;

mod check;
mod compare;
pub mod judge;
mod solve;
#[cfg(feature = "cache")]
mod tables;
mod verify;

mod analysis;
mod grade;
mod render;

#[cfg(feature = "pdf")]
mod book;
mod generate;
mod pack;

pub use analysis::{Analysis, Edge, Effect, Hardest, Hints, Node, Rating, Review, Split, StateGraph};
#[cfg(feature = "pdf")]
pub use book::Book;
pub use check::Check;
pub use compare::{Comparison, Lineup, Run};
pub use generate::Generated;
pub use grade::Grade;
pub use pack::Pack;
pub use render::{Drawing, Figure, ImageFormat, Picture};
pub(crate) use reply::Conclusion;
pub use reply::{Reply, Stats, Status};
pub(crate) use search::duration;
pub use solve::{Answer, Solution, Stage};
pub use verify::Verification;
