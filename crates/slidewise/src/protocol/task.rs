//! Every task, with its arguments.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::{Deserialize, Deserializer, de};

use crate::{
    read::{Board, Script},
    search::Order,
    settings::{Algorithm, Heuristic, Paper},
    tasks::Figure,
    write::TextFormat,
};

/// What an engine is asked to do. In JSON, `task` has the name, and the other keys are the arguments.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "task", rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Task {
    /// Says what the puzzle was taken to be.
    Read {},
    /// Solves the position that the moves `after` lead to. With `all`, it counts the shortest solutions and lists
    /// `max_solutions` of them, or 1,000.
    Solve {
        after: Option<Script>,
        #[serde(default)]
        all: bool,
        max_solutions: Option<usize>,
    },
    /// Runs these searches, or all, with these heuristics, or all.
    Compare {
        #[serde(default)]
        algorithms: Vec<Algorithm>,
        #[serde(default)]
        heuristics: Vec<Heuristic>,
    },
    /// Finds the answer in a free text, and judges it.
    Grade { response: String },
    /// Says whether there is a solution.
    Check {},
    /// Says whether the moves are one.
    Verify { moves: Script },
    /// Gives the frames of each move.
    Replay { moves: Script },
    /// Gives all that a front end needs to show and play the position after the moves. With `list_moves`, it
    /// also lists those that were played and those that are legal.
    Position {
        moves: Option<Script>,
        #[serde(default)]
        list_moves: bool,
    },
    /// Rates each legal move of the position after the moves.
    Hints { moves: Option<Script> },
    /// Rates each move of a game. With `splits`, it also measures those stages, or if there are none, the rows.
    Review { moves: Script, splits: Option<Vec<String>> },
    /// Counts the positions.
    Analyze {},
    /// Lists the positions, or those within `depth` moves.
    Graph { depth: Option<usize> },
    /// Lays the state graph out for drawing; or if it is large, the part of it near these lines of play.
    Explore {
        #[serde(default)]
        lines: Vec<Script>,
    },
    /// Gives the fingerprint of each state along the moves, by which it is found in what `explore` gives.
    Trace { moves: Script },
    /// Draws the puzzle, or the moves, as SVG. With `paper` or `per_page`, it lays out every puzzle of the input as a PDF.
    Render { moves: Option<Script>, figure: Option<Figure>, paper: Option<Paper>, per_page: Option<usize> },
    /// Gives every puzzle of the input an id, a solution, figures of difficulty and a thumbnail.
    Pack {},
    /// Writes the puzzle in a format.
    Export { format: TextFormat },
    /// Gives every puzzle of the input with its settings spelt out, or as text in the format `to`. With
    /// `skip_invalid`, a puzzle that is not valid gets a note in place of an error.
    Convert {
        to: Option<TextFormat>,
        #[serde(default)]
        skip_invalid: bool,
    },
    /// Says where the board lies in a picture and what it seems to hold. With `corners` and a `size`, it lies there.
    Scan { corners: Option<[[i32; 2]; 4]> },
    /// Makes the puzzles of an order. It takes no puzzle.
    Generate { order: Box<Order> },
    /// Turns a file's bytes into text. It takes no puzzle. In JSON they are in base64, or a list.
    Decode {
        #[serde(deserialize_with = "bytes")]
        bytes: Vec<u8>,
    },
    /// Lets the gems of a draft fall. It takes no puzzle.
    Settle { board: Board },
    /// Gives the human method's decision tree. It takes no puzzle.
    HumanRules {},
}

fn bytes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "bytes are in base64, or a list of numbers up to 255")]
    enum Written {
        Base64(String),
        List(Vec<u8>),
    }
    match Written::deserialize(deserializer)? {
        Written::Base64(text) => BASE64_STANDARD.decode(text).map_err(de::Error::custom),
        Written::List(bytes) => Ok(bytes),
    }
}

impl Task {
    /// Solves the puzzle as it stands.
    pub const SOLVE: Self = Self::Solve { after: None, all: false, max_solutions: None };

    /// Whether it may search, or take as long.
    pub(super) fn may_search(&self) -> bool {
        use Task::*;
        matches!(
            self,
            Solve { .. }
                | Check {}
                | Compare { .. }
                | Grade { .. }
                | Hints { .. }
                | Review { .. }
                | Analyze {}
                | Graph { .. }
                | Explore { .. }
                | Render { .. }
                | Pack {}
                | Scan { .. }
                | Generate { .. }
        )
    }

    /// Whether its response spells out each cell.
    pub(super) fn writes_cells(&self) -> bool {
        use Task::*;
        matches!(self, Read {} | Replay { .. } | Position { .. } | Export { .. } | Convert { .. })
    }

    /// Whether it works on every puzzle of its input together.
    pub(super) fn takes_all(&self) -> bool {
        use Task::*;
        matches!(
            self,
            Convert { .. } | Pack {} | Render { paper: Some(_), .. } | Render { per_page: Some(_), .. }
        )
    }

    pub(super) fn takes_puzzle(&self) -> bool {
        !matches!(
            self,
            Self::Generate { .. } | Self::Decode { .. } | Self::Settle { .. } | Self::HumanRules {}
        )
    }

    pub(super) fn scripts(&mut self) -> &mut [Script] {
        use Task::*;
        match self {
            Verify { moves } | Replay { moves } | Review { moves, .. } | Trace { moves } => {
                std::slice::from_mut(moves)
            }
            Solve { after: moves, .. } | Position { moves, .. } | Hints { moves } | Render { moves, .. } => {
                moves.as_mut_slice()
            }
            Explore { lines } => lines,
            _ => &mut [],
        }
    }
}
