#![doc = include_str!("../README.md")]

// Each group of modules uses only the groups above it.
mod error;
mod grid;
mod moves;
mod puzzle;

mod rules;

mod search;

mod blocks;
mod gems;
mod tiles;

mod game;

mod render;
mod text;

mod engine;

mod api;

pub use api::{
    Analysis, Answer, Check, Edge, Effect, Fault, Figure, Frame, Generated, Hardest, Hints, ImageFormat,
    Invalid, Node, Picture, Position, Rating, Replay, Request, Response, Review, Stage, StateGraph, Stats,
    Status, Step, TextFormat, Verification, View, judge,
};
pub use engine::{Config, Engine};
pub use error::Error;
pub use grid::{Cell, Direction, Size};
pub use moves::Moves;
pub use puzzle::{Axis, Kind, Match, Method, Metric, Movement, Puzzle, RuleSet, Side};
pub use rules::Event;
pub use search::{Code, Control, Order, Progress, Span};
pub use text::{Notation, decode, limits};
#[cfg(feature = "cache")]
pub use tiles::TableFile;
#[cfg(feature = "train")]
#[doc(hidden)]
pub use tiles::train;
pub use tiles::{DecisionTree, Parity, Rule};
