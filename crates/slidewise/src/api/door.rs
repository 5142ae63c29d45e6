//! The one door for the server, the browser and Python: a [`Request`] in, a [`Response`] out.

use std::{ops::ControlFlow, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{
    Analysis, Answer, Check, Figure, Generated, Hints, Invalid, Picture, Position, Review, Status, Step,
    Verification, View,
    arguments::{Source, Written},
    export::TextFormat,
};
use crate::{
    engine::Engine,
    error::Error,
    limits,
    puzzle::Puzzle,
    search::{Code, Order},
    text::Notation,
    tiles::DecisionTree,
};

/// A replay that is sent whole may hold this many labels, over all its boards.
const REPLAY_CELLS: usize = 1 << 20;
/// Puzzles that are sent together may hold this many cells, each counting for at least `PUZZLE_CELLS`.
const ORDER_CELLS: usize = 10_000_000;
const PUZZLE_CELLS: usize = 100;

/// A task for an [`Engine`], read from JSON: `task` names the method, and the other keys are its arguments.
///
/// ```
/// use slidewise::{Engine, Request, Status};
///
/// let request: Request = r#"{"task": "verify", "puzzle": "1 2/0 3", "moves": ["L"]}"#.parse()?;
/// assert_eq!(Engine::default().respond(&request).status(), Some(Status::Solved));
/// # Ok::<(), slidewise::Error>(())
/// ```
#[derive(Clone, Debug, Deserialize)]
pub struct Request(Task);

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "task", rename_all = "kebab-case", deny_unknown_fields)]
enum Task {
    Read { puzzle: Source },
    Solve { puzzle: Source, after: Option<Written>, notation: Option<Notation> },
    Position { puzzle: Source, moves: Option<Written> },
    Export { puzzle: Source, format: TextFormat },
    Decode { bytes: Vec<u8> },
    Check { puzzle: Source },
    HumanRules {},
    Verify { puzzle: Source, moves: Written, notation: Option<Notation> },
    Replay { puzzle: Source, moves: Written, notation: Option<Notation> },
    Hints { puzzle: Source, moves: Option<Written>, notation: Option<Notation> },
    Review { puzzle: Source, moves: Written, notation: Option<Notation> },
    Analyze { puzzle: Source, notation: Option<Notation> },
    Generate { order: Order },
    Render { puzzle: Source, moves: Option<Written>, figure: Option<Figure> },
}

/// What a task answers. Its JSON is that of the value inside.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Response {
    /// To `read`.
    View(Box<View>),
    /// To `solve`.
    Answer(Answer),
    /// To `position`.
    Position(Box<Position>),
    /// To `export` and `decode`.
    #[non_exhaustive]
    Text {
        /// What the file holds.
        text: String,
    },
    /// To `check`.
    Check(Check),
    /// To `human-rules`.
    HumanRules(DecisionTree),
    /// To `verify`.
    Verification(Verification),
    /// To `replay`.
    #[non_exhaustive]
    Replay {
        /// The puzzle before the first move.
        start: Box<View>,
        /// Each move.
        steps: Vec<Step>,
    },
    /// To `hints`.
    Hints(Hints),
    /// To `review`.
    Review(Review),
    /// To `analyze`.
    Analysis(Box<Analysis>),
    /// To `generate`.
    #[non_exhaustive]
    Generated {
        /// How the order ended. In JSON its keys stand beside `puzzles`.
        #[serde(flatten)]
        ending: Generated,
        /// What was made.
        puzzles: Vec<Puzzle>,
    },
    /// To `render`.
    #[non_exhaustive]
    Picture {
        /// The text of an SVG file.
        svg: String,
    },
    /// To any task whose input cannot be used.
    Invalid(Invalid),
}

impl Engine {
    /// Does the task. Bad input, too, has a response.
    pub fn respond(&self, request: &Request) -> Response {
        let using = |notation: &Option<Notation>| self.with_notation(notation.unwrap_or(self.notation));
        match &request.0 {
            Task::Read { puzzle } => puzzle.ask(|puzzle| Ok(Response::View(self.read(puzzle)?.into()))),
            Task::Solve { puzzle, after, notation } => puzzle.ask(|puzzle| {
                using(notation).solve_after(puzzle, Written::or_none(after)).map(Response::Answer)
            }),
            Task::Position { puzzle, moves } => puzzle
                .ask(|puzzle| Ok(Response::Position(self.position(puzzle, Written::or_none(moves))?.into()))),
            Task::Export { puzzle, format } => {
                puzzle.ask(|puzzle| Ok(Response::Text { text: self.export(puzzle, *format)? }))
            }
            Task::Decode { bytes } => {
                crate::decode(bytes).map_or_else(Response::from, |text| Response::Text { text })
            }
            Task::Check { puzzle } => puzzle.ask(|puzzle| self.check(puzzle).map(Response::Check)),
            Task::HumanRules {} => Response::HumanRules(DecisionTree::default()),
            Task::Verify { puzzle, moves, notation } => {
                puzzle.ask(|puzzle| using(notation).verify(puzzle, &moves.0).map(Response::Verification))
            }
            Task::Replay { puzzle, moves, notation } => {
                puzzle.ask(|puzzle| using(notation).replay_whole(puzzle, &moves.0))
            }
            Task::Hints { puzzle, moves, notation } => puzzle
                .ask(|puzzle| using(notation).hints(puzzle, Written::or_none(moves)).map(Response::Hints)),
            Task::Review { puzzle, moves, notation } => {
                puzzle.ask(|puzzle| using(notation).review(puzzle, &moves.0).map(Response::Review))
            }
            Task::Analyze { puzzle, notation } => {
                puzzle.ask(|puzzle| Ok(Response::Analysis(using(notation).analyze(puzzle)?.into())))
            }
            Task::Render { puzzle, moves, figure } => puzzle.ask(|puzzle| {
                let moves = moves.clone().map(|moves| moves.0);
                let svg = self.render(puzzle, &Picture { figure: *figure, moves, ..Picture::default() })?;
                Ok(Response::Picture { svg: String::from_utf8_lossy(&svg).into_owned() })
            }),
            Task::Generate { order } => self.generate_whole(order).unwrap_or_else(Response::from),
        }
    }

    fn generate_whole(&self, order: &Order) -> Result<Response, Error> {
        let area = order.size.map_or(0, |size| size.rows.saturating_mul(size.columns));
        if order.count.saturating_mul(area.max(PUZZLE_CELLS)) > ORDER_CELLS {
            let most = ORDER_CELLS / area.max(PUZZLE_CELLS);
            return Err(Error::new(format!("one request can generate at most {most} puzzles of this size")));
        }
        let mut puzzles = Vec::new();
        let ending = self.generate(order, |puzzle| {
            puzzles.push(puzzle);
            ControlFlow::Continue(())
        })?;
        Ok(Response::Generated { ending, puzzles })
    }

    fn replay_whole(&self, puzzle: &Puzzle, moves: &str) -> Result<Response, Error> {
        let replay = self.replay(puzzle, moves)?;
        let start = Box::new(replay.start().clone());
        let mut room = REPLAY_CELLS;
        let steps = replay.map(|step| {
            room = room.checked_sub(step.frames.len() * start.cells.len()).ok_or_else(|| {
                Error::new(format!(
                    "the boards of a replay may hold {REPLAY_CELLS} cells in all: send fewer moves"
                ))
            })?;
            Ok(step)
        });
        Ok(Response::Replay { steps: steps.collect::<Result<_, Error>>()?, start })
    }
}

impl Request {
    /// Whether the task may search, and so take long. The others cost about what reading them does.
    pub fn may_search(&self) -> bool {
        !matches!(
            self.0,
            Task::Read { .. }
                | Task::HumanRules {}
                | Task::Verify { .. }
                | Task::Replay { .. }
                | Task::Position { .. }
                | Task::Export { .. }
                | Task::Decode { .. }
        )
    }
}

impl FromStr for Request {
    type Err = Error;

    fn from_str(json: &str) -> Result<Self, Error> {
        if json.len() > limits::BYTES {
            return Err(Error::new(format!("a request may have at most {} bytes", limits::BYTES)));
        }
        serde_json::from_str(json).map_err(|error| Error::new(format!("the request cannot be read: {error}")))
    }
}

impl Response {
    /// The `status` of the responses that have one.
    pub fn status(&self) -> Option<Status> {
        match self {
            Self::Answer(answer) => Some(answer.status),
            Self::Check(check) => Some(check.status),
            Self::Verification(verification) => Some(verification.status),
            Self::Hints(hints) => Some(hints.status),
            Self::Review(review) => Some(review.status),
            Self::Analysis(analysis) => Some(analysis.status),
            Self::Generated { ending, .. } => Some(ending.status),
            Self::Invalid(invalid) => Some(invalid.status),
            _ => None,
        }
    }

    /// The `code` of a response that is `unsolvable` or `gave-up`.
    pub fn code(&self) -> Option<Code> {
        match self {
            Self::Answer(answer) => answer.code,
            Self::Check(check) => check.code,
            Self::Hints(hints) => hints.code,
            Self::Review(review) => review.code,
            Self::Analysis(analysis) => analysis.code,
            Self::Generated { ending, .. } => ending.code,
            _ => None,
        }
    }
}

impl From<Error> for Response {
    fn from(error: Error) -> Self {
        Self::Invalid(error.into())
    }
}
