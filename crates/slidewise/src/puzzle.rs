//! A puzzle as users write it down: the board's text and its settings, not yet checked.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{grid::Size, text::json::lenient};

/// A board and its settings. A setting left as `None` takes the default for that board.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Puzzle {
    /// Any value; the answer echoes it.
    #[serde(default, deserialize_with = "lenient::present", skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    /// Recognised from the board unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    /// The starting position, as any text that Slidewise reads.
    #[serde(deserialize_with = "lenient::board")]
    pub board: String,
    /// The size of a board that is written on one line.
    #[serde(default, deserialize_with = "lenient::size", skip_serializing_if = "Option::is_none")]
    pub size: Option<Size>,
    /// A board, or for tiles `standard`, `blank-first`, `snail` or `magic`.
    #[serde(default, deserialize_with = "lenient::goal", skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
    /// What counts as one move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metric: Option<Metric>,
    /// How blocks move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub movement: Option<Movement>,
    /// In place of `goal`: the label of the block that must reach `exit`.
    #[serde(default, deserialize_with = "lenient::label", skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// The side that `target` must touch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exit: Option<Side>,
    /// The labels of blocks that cannot move.
    #[serde(default, deserialize_with = "lenient::labels", skip_serializing_if = "Option::is_none")]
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
    #[serde(default, deserialize_with = "lenient::count", skip_serializing_if = "Option::is_none")]
    pub max_moves: Option<usize>,
    /// How to solve it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<Method>,
    /// In seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_limit: Option<f64>,
    /// Any value; the answer echoes it.
    #[serde(default, deserialize_with = "lenient::present", skip_serializing_if = "Option::is_none")]
    pub meta: Option<Value>,
}

impl Puzzle {
    /// A puzzle with default settings.
    pub fn new(board: impl Into<String>) -> Self {
        Self { board: board.into(), ..Self::default() }
    }

    /// Takes what is not set here from `defaults`, but for settings that this puzzle rules out: those of
    /// another kind, and a `goal` where it has a `target` or an `exit`, or the other way round.
    #[must_use]
    pub fn or(mut self, defaults: &Self) -> Self {
        fn fill<T: Clone>(setting: &mut Option<T>, default: &Option<T>, applies: bool) {
            if setting.is_none() && applies {
                setting.clone_from(default);
            }
        }
        let own_kind = self.kind;
        let may_be = |kind| own_kind.is_none_or(|own| own == kind);
        let (has_goal, has_exit) = (self.goal.is_some(), self.target.is_some() || self.exit.is_some());
        let is_gems = own_kind == Some(Kind::Gems);
        if self.board.is_empty() {
            self.board.clone_from(&defaults.board);
        }
        fill(&mut self.id, &defaults.id, true);
        fill(&mut self.kind, &defaults.kind, true);
        fill(&mut self.size, &defaults.size, true);
        fill(&mut self.goal, &defaults.goal, !has_exit && !is_gems);
        fill(&mut self.metric, &defaults.metric, !is_gems);
        fill(&mut self.movement, &defaults.movement, may_be(Kind::Blocks));
        fill(&mut self.target, &defaults.target, may_be(Kind::Blocks) && !has_goal);
        fill(&mut self.exit, &defaults.exit, may_be(Kind::Blocks) && !has_goal);
        fill(&mut self.fixed, &defaults.fixed, may_be(Kind::Blocks));
        fill(&mut self.axes, &defaults.axes, may_be(Kind::Blocks));
        fill(&mut self.matching, &defaults.matching, may_be(Kind::Blocks));
        fill(&mut self.rules, &defaults.rules, may_be(Kind::Gems));
        fill(&mut self.max_moves, &defaults.max_moves, true);
        fill(&mut self.method, &defaults.method, true);
        fill(&mut self.time_limit, &defaults.time_limit, true);
        fill(&mut self.meta, &defaults.meta, true);
        self
    }

    /// The settings that are given and belong to one kind alone.
    fn own_settings(&self) -> impl Iterator<Item = (&'static str, Kind)> {
        let settings = [
            (self.movement.is_some(), "movement", Kind::Blocks),
            (self.target.is_some(), "target", Kind::Blocks),
            (self.exit.is_some(), "exit", Kind::Blocks),
            (self.fixed.is_some(), "fixed", Kind::Blocks),
            (self.axes.is_some(), "axes", Kind::Blocks),
            (self.matching.is_some(), "match", Kind::Blocks),
            (self.metric == Some(Metric::Piece), "the metric piece", Kind::Blocks),
            (self.rules.is_some(), "rules", Kind::Gems),
            (self.metric == Some(Metric::Swap), "the metric swap", Kind::Gems),
        ];
        settings.into_iter().filter(|&(given, ..)| given).map(|(_, key, kind)| (key, kind))
    }

    pub(crate) fn implied_kind(&self) -> Option<Kind> {
        self.own_settings().next().map(|(_, kind)| kind)
    }

    pub(crate) fn setting_foreign_to(&self, kind: Kind) -> Option<&'static str> {
        let goal = (kind == Kind::Gems && self.goal.is_some()).then_some("goal");
        self.own_settings().find(|&(_, owner)| owner != kind).map(|(key, _)| key).or(goal)
    }
}

/// Defines a setting whose values are spelt alike in JSON, in flags and in messages.
macro_rules! named_enum {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $text:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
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
