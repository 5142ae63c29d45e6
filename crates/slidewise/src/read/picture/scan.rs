//! From a picture, and perhaps one of its goal, to a puzzle.

use serde::Serialize;

use super::{
    address, board::LONGEST, crop::Crop, geometry::Grid, kinds::Draft, pyramid::Pyramid,
    recognise::Recogniser,
};
use crate::{
    engine::Engine,
    error::{Error, ErrorKind, Input, Remedy},
    grid::{Cell, Size},
    read::{board::Board, found::Found, puzzle::Puzzle},
    search::Budget,
    settings::{Kind, Match},
};

/// What was seen in a picture, for a front end to show over it. It is meant to be read as JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scan {
    size: Size,
    /// Of the board, clockwise from its top left, in pixels of the upright picture.
    corners: [[i32; 2]; 4],
    doubts: Vec<Cell>,
    /// Its board is an array of rows. It may not be valid.
    puzzle: Puzzle,
    #[serde(skip)]
    pub(crate) notes: Vec<String>,
}

impl From<Draft> for Scan {
    fn from(Draft { grid, labels, doubts, settings, notes, .. }: Draft) -> Self {
        Self {
            size: grid.size,
            corners: grid.corners().map(|corner| corner.map(|at| at.round() as i32)),
            doubts: doubts.into_iter().collect(),
            puzzle: Puzzle { board: Board::from_cells(grid.size, labels), ..settings },
            notes,
        }
    }
}

impl From<Scan> for Found {
    fn from(Scan { doubts, puzzle, notes, .. }: Scan) -> Self {
        Self { took_goal: puzzle.goal.is_some(), doubts, ..Self::from(puzzle).noting(notes) }
    }
}

/// Reads pictures, which are given as `data:` URLs.
pub(in crate::read) struct Scanner {
    budget: Budget,
}

impl Scanner {
    pub fn new(engine: Option<&Engine>) -> Self {
        Self { budget: engine.map_or_else(|| Engine::default().budget(), Engine::budget) }
    }

    /// With `corners`, the grid is there, and has the size of the `hints`.
    pub fn scan(
        &self,
        address: &str,
        hints: &Puzzle,
        crop: Option<Crop>,
        corners: Option<[[i32; 2]; 4]>,
    ) -> Result<Scan, Error> {
        if let Some(size) =
            hints.size.filter(|size| size.is_corridor() || size.rows.max(size.columns) > LONGEST)
        {
            return Err(Error::limit(format!(
                "a board in a picture is 2x2 to {LONGEST}x{LONGEST}, not {size}"
            )));
        }
        let grid = corners.map(|corners| laid(corners, hints.size)).transpose()?;
        let mut picture = self.open(address).map_err(|error| error.about(Input::Picture))?;
        picture.bounds = crop.map_or(Ok(picture.bounds), |crop| crop.within(picture.extent()))?;
        let recogniser = Recogniser::new(&picture, hints, grid, &self.budget)?;
        let Some(goal) = goal_address(hints) else { return recogniser.read().map(Scan::from) };

        let goal = self.open(goal).map_err(in_goal)?;
        let mut draft = match recogniser.read() {
            Ok(draft) if draft.settings.kind == Some(Kind::Blocks) || draft.doubts.is_empty() => draft,
            _ => return recogniser.match_with(&goal).map(Scan::from),
        };
        // Picture tiles may pass for blocks, but not clearly.
        let is_plain = draft.settings.kind == Some(Kind::Blocks) && draft.doubts.len() < draft.labels.len();
        let like = Puzzle { size: Some(draft.grid.size), ..draft.settings.clone() };
        match self.read_goal(&goal, &like) {
            Ok(solved) => draft.settings = solved.or(&draft.settings),
            Err(error) if is_plain => return Err(error),
            Err(error) => return recogniser.match_with(&goal).map(Scan::from).map_err(|_| error),
        }
        Ok(draft.into())
    }

    /// The settings that stand for a picture as the goal of a board that was written.
    pub fn goal(&self, address: &str, hints: &Puzzle) -> Result<Puzzle, Error> {
        self.read_goal(&self.open(address).map_err(in_goal)?, hints)
    }

    fn read_goal(&self, picture: &Pyramid, hints: &Puzzle) -> Result<Puzzle, Error> {
        let draft = Recogniser::new(picture, hints, None, &self.budget)?.read().map_err(in_goal)?;
        // Blocks are named in the order in which they are seen, so a name does not follow its block.
        let matching = (draft.settings.kind == Some(Kind::Blocks)).then_some(Match::Shape);
        if !draft.doubts.is_empty() {
            let rows: Vec<String> =
                draft.labels.chunks(draft.grid.size.columns).map(|row| row.join(" ")).collect();
            let how = if matching.is_some() { ", matched by shape" } else { "" };
            let cause =
                format!("the picture may have been misread: check {}, and give that{how}", rows.join("/"));
            return Err(in_goal(Error::new(ErrorKind::Ambiguous, cause)));
        }
        Ok(Puzzle {
            goal: Some(Board::from_cells(draft.grid.size, draft.labels)),
            matching,
            ..Puzzle::default()
        })
    }

    fn open(&self, address: &str) -> Result<Pyramid, Error> {
        Pyramid::new(&address::file(address)?, &self.budget)
    }
}

pub(in crate::read) fn goal_address(settings: &Puzzle) -> Option<&str> {
    settings.goal.as_ref()?.as_text().filter(|goal| address::is_address(goal))
}

fn in_goal(error: Error) -> Error {
    Error { cause: format!("in the goal, {}", error.cause), remedy: None, ..error.about(Input::Goal) }
}

fn laid(corners: [[i32; 2]; 4], size: Option<Size>) -> Result<Grid, Error> {
    let size = size.ok_or_else(|| Error::invalid("corners need a size").with_remedy(Remedy::Size))?;
    Grid::between(corners.map(|corner| corner.map(f64::from)), size)
        .ok_or_else(|| Error::invalid("the corners must go clockwise round the board, from its top left"))
}
