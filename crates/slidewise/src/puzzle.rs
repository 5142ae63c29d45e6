//! A puzzle as users write it down: the board's text and its settings, not yet checked.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::grid::Size;

/// A board and its settings. A setting left as `None` takes the default for that board.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Puzzle {
    /// Any value; the answer echoes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    /// Recognised from the board unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    /// The starting position, as any text that Slidewise reads.
    pub board: String,
    /// The size of a board that is written on one line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<Size>,
    /// A board, or for tiles `standard`, `blank-first`, `snail` or `magic`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
    /// What counts as one move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metric: Option<Metric>,
    /// How blocks move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub movement: Option<Movement>,
    /// In place of `goal`: the label of the block that must reach `exit`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// The side that `target` must touch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exit: Option<Side>,
    /// The labels of blocks that cannot move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fixed: Option<Vec<String>>,
    /// In lanes, the way that each one-cell block moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub axes: Option<BTreeMap<String, Axis>>,
    /// Which blocks may fill a place in the goal; `match` in JSON.
    #[serde(rename = "match", skip_serializing_if = "Option::is_none")]
    pub matching: Option<Match>,
    /// The rules of a gem puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<RuleSet>,
    /// A puzzle with no solution this short counts as unsolvable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_moves: Option<usize>,
    /// How to solve it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<Method>,
    /// In seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_limit: Option<f64>,
    /// Any value; the answer echoes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Option<Value>,
}

impl Puzzle {
    /// A puzzle with default settings.
    pub fn new(board: impl Into<String>) -> Self {
        Self { board: board.into(), ..Self::default() }
    }
}

/// Defines a setting whose values are spelt alike in JSON, in flags and in messages.
macro_rules! named_enum {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $text:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* #[serde(rename = $text)] $variant,)+
        }

        impl $name {
            /// The spelling of every value.
            pub const NAMES: &[&str] = &[$($text),+];
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { $(Self::$variant => $text,)+ })
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                match text {
                    $($text => Ok(Self::$variant),)+
                    _ => Err($crate::Error::new(format!("{text:?} is not one of {}", Self::NAMES.join(", ")))),
                }
            }
        }
    };
}
pub(crate) use named_enum;

named_enum! {
    /// A family of puzzles.
    Kind {
        /// The 15-puzzle and its relatives.
        Tiles = "tiles",
        /// Rush Hour, Klotski and other sliding blocks.
        Blocks = "blocks",
        /// Match-3 boards to be cleared.
        Gems = "gems",
    }
}

named_enum! {
    /// What counts as one move.
    Metric {
        /// One piece goes one cell.
        Step = "step",
        /// A block, or a line of tiles, goes straight.
        Slide = "slide",
        /// One block takes any path.
        Piece = "piece",
        /// Two cells of a gem board change places.
        Swap = "swap",
    }
}

named_enum! {
    /// How to solve a puzzle.
    Method {
        /// The optimum if it is proved in time, else the best solution found.
        Auto = "auto",
        /// The proved optimum, however long that takes.
        Optimal = "optimal",
        /// A short solution at once.
        Fast = "fast",
        /// Tiles row by row, as a person would.
        Human = "human",
    }
}

named_enum! {
    /// How blocks move.
    Movement {
        /// Each along its length, as in Rush Hour.
        Lanes = "lanes",
        /// In all four directions, as in Klotski.
        Free = "free",
    }
}

named_enum! {
    /// An edge of the board.
    Side {
        /// The first column.
        Left = "left",
        /// The last column.
        Right = "right",
        /// The first row.
        Top = "top",
        /// The last row.
        Bottom = "bottom",
    }
}

named_enum! {
    /// The way that a lane runs.
    Axis {
        /// Left and right.
        Horizontal = "h",
        /// Up and down.
        Vertical = "v",
    }
}

named_enum! {
    /// Which blocks may fill a place in the goal.
    Match {
        /// The one that is drawn there.
        Label = "label",
        /// Any of the same shape.
        Shape = "shape",
    }
}

named_enum! {
    /// The rules of a gem puzzle.
    RuleSet {
        /// Any swap; gems match, then fall.
        GemSquares = "gem-squares",
        /// Sideways swaps; gems fall, then match.
        Panel = "panel",
        /// Only swaps that match; `*` is a bomb.
        Quest = "quest",
    }
}
