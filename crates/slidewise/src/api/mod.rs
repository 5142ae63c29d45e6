//! What an [`Engine`](crate::Engine) can be asked: a typed method for each task, and one serde door to them all.

mod analysis;
mod answer;
mod arguments;
mod check;
mod door;
mod export;
mod generate;
pub mod judge;
mod lesson;
mod picture;
mod position;
mod replay;
#[cfg(test)]
mod schemas;
mod solve;
#[cfg(feature = "cache")]
mod tables;
mod verify;
mod view;

pub use analysis::{Analysis, Edge, Effect, Hardest, Hints, Node, Rating, Review, StateGraph};
pub use answer::{Answer, Invalid, Stats, Status};
pub use check::Check;
pub use door::{Request, Response};
pub use export::TextFormat;
pub use generate::Generated;
pub use lesson::Stage;
pub use picture::{Figure, ImageFormat, Picture};
pub use position::Position;
pub use replay::{Frame, Replay, Step};
pub use verify::{Fault, Verification};
pub use view::View;
