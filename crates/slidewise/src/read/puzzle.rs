//! A puzzle as users write it down: the board and its settings, not yet validated.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{board::Board, script::Script, values};
use crate::{
    game::with_doubts_of,
    grid::Size,
    moves::Notation,
    settings::{Axis, Kind, Match, Method, Metric, Movement, RuleSet, Side},
};

/// A board and its settings. A setting left as `None` takes the default for that board.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Puzzle {
    /// Any value; the answer echoes it.
    #[serde(default, deserialize_with = "values::present", skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    /// Recognised from the board unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    /// The starting position: any text that Slidewise reads, or an array of cells.
    pub board: Board,
    /// The size of a board that is written on one line.
    #[serde(default, deserialize_with = "values::size", skip_serializing_if = "Option::is_none")]
    pub size: Option<Size>,
    /// A board, or for tiles `standard`, `blank-first`, `snail`, `magic`, or a part such as `first-row` or `fringe`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<Board>,
    /// What counts as one move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metric: Option<Metric>,
    /// How blocks move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub movement: Option<Movement>,
    /// In place of `goal`: the label of the block that must reach `exit`.
    #[serde(default, deserialize_with = "values::label", skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// The side that `target` must touch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exit: Option<Side>,
    /// The labels of blocks that cannot move.
    #[serde(default, deserialize_with = "values::labels", skip_serializing_if = "Option::is_none")]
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
    #[serde(default, deserialize_with = "values::count", skip_serializing_if = "Option::is_none")]
    pub max_moves: Option<usize>,
    /// How to solve it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<Method>,
    /// In seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_limit: Option<f64>,
    /// Any value; the answer echoes it.
    #[serde(default, deserialize_with = "values::present", skip_serializing_if = "Option::is_none")]
    pub meta: Option<Value>,
    /// Any value; it is ignored.
    #[serde(default, deserialize_with = "values::ignored", skip_serializing)]
    #[cfg_attr(test, schemars(with = "Value"))]
    pub(crate) expect: (),
    /// Only in a batch that verifies, reviews or gives hints.
    #[serde(skip_serializing)]
    pub(crate) moves: Option<Script>,
    /// Only in a batch that grades: any text. Null is none, and any other value stands for its JSON.
    #[serde(default, deserialize_with = "values::present", skip_serializing)]
    pub(crate) response: Option<Value>,
    /// Only in a batch: how the line's moves and those of its answer are written.
    #[serde(skip_serializing)]
    pub(crate) notation: Option<Notation>,
    #[serde(skip)]
    pub(crate) exactness: Exactness,
}

/// How far a board's cells are taken as they are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exactness {
    #[default]
    Loose,
    /// It is a value in JSON.
    Structured,
    /// The puzzle itself states its kind, and its movement or rules, as all that Slidewise writes does.
    Literal,
}

impl Puzzle {
    /// A puzzle with default settings.
    pub fn new(board: impl Into<Board>) -> Self {
        Self { board: board.into(), ..Self::default() }
    }

    /// These settings, without the board. What is not set comes from `defaults`, unless these rule it out: a
    /// setting of another kind, or a `goal` where there is a `target` or an `exit`, or the other way round.
    pub(crate) fn or(&self, defaults: &Self) -> Self {
        fn either<T: Clone>(own: &Option<T>, default: &Option<T>, applies: bool) -> Option<T> {
            own.as_ref().or(default.as_ref().filter(|_| applies)).cloned()
        }
        let may_be = |kind| self.kind.is_none_or(|own| own == kind);
        let (may_be_blocks, is_gems) = (may_be(Kind::Blocks), self.kind == Some(Kind::Gems));
        let (has_goal, has_exit) = (self.goal.is_some(), self.target.is_some() || self.exit.is_some());
        Self {
            id: either(&self.id, &defaults.id, true),
            kind: self.kind.or(defaults.kind),
            size: self.size.or(defaults.size),
            goal: either(&self.goal, &defaults.goal, !has_exit && !is_gems),
            metric: either(&self.metric, &defaults.metric, !is_gems),
            movement: either(&self.movement, &defaults.movement, may_be_blocks),
            target: either(&self.target, &defaults.target, may_be_blocks && !has_goal),
            exit: either(&self.exit, &defaults.exit, may_be_blocks && !has_goal),
            fixed: either(&self.fixed, &defaults.fixed, may_be_blocks),
            axes: either(&self.axes, &defaults.axes, may_be_blocks && self.movement != Some(Movement::Free)),
            matching: either(&self.matching, &defaults.matching, may_be_blocks),
            rules: either(&self.rules, &defaults.rules, may_be(Kind::Gems)),
            max_moves: self.max_moves.or(defaults.max_moves),
            method: self.method.or(defaults.method),
            time_limit: self.time_limit.or(defaults.time_limit),
            meta: self
                .meta
                .clone()
                .map(|meta| with_doubts_of(meta, defaults.meta.as_ref()))
                .or_else(|| defaults.meta.clone()),
            exactness: self.exactness.max(defaults.exactness),
            ..Self::default()
        }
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

    pub(super) fn implied_kind(&self) -> Option<Kind> {
        self.own_settings().next().map(|(_, kind)| kind)
    }

    pub(super) fn setting_foreign_to(&self, kind: Kind) -> Option<&'static str> {
        let goal = (kind == Kind::Gems && self.goal.is_some()).then_some("goal");
        self.own_settings().find(|&(_, owner)| owner != kind).map(|(key, _)| key).or(goal)
    }
}
