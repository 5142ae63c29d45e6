//! The settings that have named values, which are spelt alike in JSON, in flags and in messages.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

/// The value of this name, or else a message that lists the names.
pub(crate) fn named<T: FromStr + VariantNames>(name: &str) -> Result<T, String> {
    name.parse().map_err(|_| format!("{name:?} is not one of {}", T::VARIANTS.join(", ")))
}

/// Gives each enum what it needs to be read and written by name.
macro_rules! with_names {
    ($($setting:item)+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize, Display, EnumString, VariantNames)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(rename_all = "kebab-case")]
        #[strum(serialize_all = "kebab-case")]
        #[non_exhaustive]
        $setting
    )+};
}

with_names! {
    /// A search to compare.
    #[derive(strum::VariantArray)]
    pub enum Algorithm {
        /// Breadth-first search.
        Bfs,
        /// Depth-first search that expands no state twice.
        Dfs,
        /// Iterative deepening.
        Iddfs,
        /// Greedy best-first search.
        Greedy,
        /// A*.
        #[serde(rename = "astar")]
        #[strum(serialize = "astar")]
        AStar,
        /// Iterative-deepening A*.
        #[serde(rename = "idastar")]
        #[strum(serialize = "idastar")]
        IdaStar,
        /// Breadth-first search from both ends.
        Bidirectional,
        /// The `optimal` method.
        Slidewise,
    }

    /// An estimate of the moves that remain.
    #[derive(strum::VariantArray)]
    pub enum Heuristic {
        /// Always 0.
        None,
        /// Tiles: those that are out of place.
        Hamming,
        /// Tiles: their distances from their places, added up.
        Manhattan,
        /// Tiles: that, and two for each that must leave its line to let others pass.
        LinearConflict,
        /// Blocks in lanes: the target, and those between it and the exit.
        Blockers,
    }

    /// A family of puzzles.
    pub enum Kind {
        /// The 15-puzzle and its relatives.
        Tiles,
        /// Rush Hour, Klotski and other sliding blocks.
        Blocks,
        /// Match-3 boards to be cleared.
        Gems,
    }

    /// What counts as one move.
    pub enum Metric {
        /// One piece goes one cell.
        Step,
        /// A block, or a line of tiles, goes straight.
        Slide,
        /// One block takes any path.
        Piece,
        /// Two cells of a gem board change places.
        Swap,
    }

    /// How to solve a puzzle.
    pub enum Method {
        /// The optimum if it is proved in time, else the best solution found.
        Auto,
        /// The proved optimum, however long that takes.
        Optimal,
        /// A short solution at once.
        Fast,
        /// Tiles row by row, as a person would.
        Human,
    }

    /// How blocks move.
    pub enum Movement {
        /// Each along its length, as in Rush Hour.
        Lanes,
        /// In all four directions, as in Klotski.
        Free,
    }

    /// An edge of the board.
    pub enum Side {
        /// The first column.
        Left,
        /// The last column.
        Right,
        /// The first row.
        Top,
        /// The last row.
        Bottom,
    }

    /// The way that a lane runs.
    pub enum Axis {
        /// Left and right.
        #[serde(rename = "h")]
        #[strum(serialize = "h")]
        Horizontal,
        /// Up and down.
        #[serde(rename = "v")]
        #[strum(serialize = "v")]
        Vertical,
    }

    /// Which blocks may fill a place in the goal.
    pub enum Match {
        /// The one that is drawn there.
        Label,
        /// Any of the same shape.
        Shape,
    }

    /// The size of pages to print.
    pub enum Paper {
        /// 210 by 297 mm.
        A4,
        /// 8.5 by 11 inches.
        Letter,
    }

    /// The rules of a gem puzzle.
    pub enum RuleSet {
        /// Any swap; gems match, then fall.
        GemSquares,
        /// Sideways swaps; gems fall, then match.
        Panel,
        /// Only swaps that match; `*` is a bomb.
        Quest,
    }
}
