#![doc = include_str!("../README.md")]

// Each group of modules uses only the groups above it.
mod grid;
mod labels;
pub mod limits;
mod settings;
mod text;

mod error;
mod moves;

mod rules;

mod search;

mod blocks;
mod gems;
mod image_file;
mod tiles;

mod engine;
mod game;

mod read;
mod render;

mod write;

mod tasks;

mod protocol;

pub mod batch;

pub use engine::{Config, Engine};
pub use error::{Error, ErrorKind, Input, Remedy, Span};
pub use game::{Frame, Game, State, Step};
pub use grid::{Cell, Direction, Size};
pub use moves::{BlockMove, GemMove, Move, Moves, Notation, TileMove};
pub use protocol::{Body, Invalid, Request, Response, Snapshot, StateMap, Task, View};
pub use read::{AsGame, Board, Crop, Format, Options, Puzzle, Scan, Script, column_keys, decode, read};
pub use rules::{Event, IllegalMove, Violation};
pub use search::{Code, Control, Interval, Order, Progress, Shard};
pub use settings::{Algorithm, Axis, Heuristic, Kind, Match, Method, Metric, Movement, Paper, RuleSet, Side};
#[cfg(feature = "pdf")]
pub use tasks::Book;
pub use tasks::{
    Analysis, Answer, Check, Comparison, Drawing, Edge, Effect, Figure, Generated, Grade, Hardest, Hints,
    ImageFormat, Lineup, Node, Pack, Picture, Rating, Reply, Review, Run, Solution, Split, Stage, StateGraph,
    Stats, Status, Verification, judge,
};
pub use text::printable;
#[cfg(feature = "cache")]
pub use tiles::TableFile;
#[cfg(feature = "train")]
#[doc(hidden)]
pub use tiles::train;
pub use tiles::{DecisionTree, Parity, Rule};
pub use write::{TextFormat, json_line, write_json};
