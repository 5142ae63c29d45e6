//! The human method's rules, and the questions that choose among them.

use serde::{Serialize, Serializer};
use serde_json::json;

/// One of the human method's manoeuvres.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, strum::Display, strum::VariantArray,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Rule {
    /// The tile goes up its home's column.
    BlankAbove,
    /// The tile goes left, to its home's column.
    BlankLeft,
    /// The tile goes right, to its home's column.
    BlankRight,
    /// The tile goes up and sideways by turns.
    Staircase,
    /// A row's last tile turns in with its neighbour.
    EndOfRow,
    /// In the last two rows, the tile crosses to the other one.
    ChangeRow,
    /// In the last two rows, the tile goes along its home's row.
    AlongRow,
    /// In the last two rows, a column's second tile turns in with the first.
    EndOfColumn,
    /// The last three tiles turn until they are home.
    FinalSquare,
    /// On a board of one row or column, the blank goes to its place.
    Corridor,
}

impl Rule {
    /// Its name, as a heading.
    pub fn title(self) -> &'static str {
        match self {
            Self::BlankAbove => "Blank above",
            Self::BlankLeft => "Blank to the left",
            Self::BlankRight => "Blank to the right",
            Self::Staircase => "Staircase",
            Self::EndOfRow => "End of a row",
            Self::ChangeRow => "Change rows",
            Self::AlongRow => "Along the row",
            Self::EndOfColumn => "End of a column",
            Self::FinalSquare => "Final square",
            Self::Corridor => "Corridor",
        }
    }

    /// What to do, in one sentence.
    pub fn advice(self) -> &'static str {
        match self {
            Self::BlankAbove => "Bring the blank above the tile, and slide the tile up.",
            Self::BlankLeft | Self::AlongRow => {
                "Bring the blank to the tile's left, and slide the tile left."
            }
            Self::BlankRight => "Bring the blank to the tile's right, and slide the tile right.",
            Self::Staircase => "Bring the blank above the tile and beside it by turns.",
            Self::EndOfRow => "Take its neighbour out of the row, and turn the two in together.",
            Self::ChangeRow => "Bring the blank above or below the tile, and slide the tile across.",
            Self::EndOfColumn => "Take the tile above its home out, and turn the two in together.",
            Self::FinalSquare => "Turn the last three tiles round until they are home.",
            Self::Corridor => "Slide the tiles along until the blank is in its place.",
        }
    }
}

/// What the solver asks about the board and the tile in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Corridor,
    FinalSquare,
    LastTwoRows,
    InHomeColumn,
    UnderRowEnd,
    FarBelow,
    HomeToTheLeft,
    InHomeRow,
    BesideColumnEnd,
}

impl Question {
    pub fn text(self) -> &'static str {
        match self {
            Self::Corridor => "Is the board a single row or column?",
            Self::FinalSquare => "Is only a 2x2 square left?",
            Self::LastTwoRows => "Are only two rows left?",
            Self::InHomeColumn => "Is the next tile in its home's column?",
            Self::UnderRowEnd => "Is it the row's last, just under a home that another tile holds?",
            Self::FarBelow => "Is it two or more rows below its home?",
            Self::HomeToTheLeft => "Is its home to the left?",
            Self::InHomeRow => "Is the next tile in its home's row?",
            Self::BesideColumnEnd => "Is it the column's second, just beside a home that another tile holds?",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Decision {
    Ask { question: Question, yes: &'static Decision, no: &'static Decision },
    Apply(Rule),
}

use Decision::{Apply, Ask};

/// The solver walks this tree before each manoeuvre.
pub(crate) const DECISION_TREE: Decision = Ask {
    question: Question::Corridor,
    yes: &Apply(Rule::Corridor),
    no: &Ask {
        question: Question::FinalSquare,
        yes: &Apply(Rule::FinalSquare),
        no: &Ask { question: Question::LastTwoRows, yes: &BY_COLUMNS, no: &BY_ROWS },
    },
};

const BY_ROWS: Decision = Ask {
    question: Question::InHomeColumn,
    yes: &Ask { question: Question::UnderRowEnd, yes: &Apply(Rule::EndOfRow), no: &Apply(Rule::BlankAbove) },
    no: &Ask {
        question: Question::FarBelow,
        yes: &Apply(Rule::Staircase),
        no: &Ask {
            question: Question::HomeToTheLeft,
            yes: &Apply(Rule::BlankLeft),
            no: &Apply(Rule::BlankRight),
        },
    },
};

const BY_COLUMNS: Decision = Ask {
    question: Question::InHomeRow,
    yes: &Ask {
        question: Question::BesideColumnEnd,
        yes: &Apply(Rule::EndOfColumn),
        no: &Apply(Rule::AlongRow),
    },
    no: &Apply(Rule::ChangeRow),
};

impl Decision {
    #[inline]
    pub(super) fn decide(mut self, holds: impl Fn(Question) -> bool) -> Rule {
        loop {
            match self {
                Ask { question, yes, no } => self = if holds(question) { *yes } else { *no },
                Apply(rule) => return rule,
            }
        }
    }
}

/// The human method's rules as a tree. In JSON a node is `{question, yes, no}` or `{rule, title, advice}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DecisionTree(Decision);

impl Default for DecisionTree {
    fn default() -> Self {
        Self(DECISION_TREE)
    }
}

impl Serialize for DecisionTree {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let node = match self.0 {
            Ask { question, yes, no } => {
                json!({ "question": question.text(), "yes": Self(*yes), "no": Self(*no) })
            }
            Apply(rule) => json!({ "rule": rule, "title": rule.title(), "advice": rule.advice() }),
        };
        node.serialize(serializer)
    }
}
