//! A block puzzle as it is drawn, and the checks that make a game of it.

use std::collections::BTreeMap;

use crate::{
    grid::Size,
    puzzle::{Axis, Match, Metric, Movement, Side},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Square {
    Empty,
    Wall,
    /// Only pieces that the goal names may cross it.
    Gate,
    Piece(String),
}

/// Squares in reading order.
pub(crate) type Drawing = Vec<Square>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Wish {
    /// The positions can be counted, but there is nothing to solve.
    Nothing,
    Exit {
        target: String,
        side: Side,
    },
    /// Only the pieces of the drawing matter.
    Drawn {
        drawing: Drawing,
        matching: Match,
    },
}

/// Every setting is explicit here: the readers apply the conventions and defaults.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setup {
    pub size: Size,
    pub board: Drawing,
    pub wish: Wish,
    pub movement: Movement,
    pub metric: Metric,
    pub fixed: Vec<String>,
    pub axes: BTreeMap<String, Axis>,
}
