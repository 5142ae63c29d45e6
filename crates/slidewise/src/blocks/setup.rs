//! A block puzzle as it is drawn, and the checks that make a game of it.

use std::collections::BTreeMap;

use super::{
    board::BlockGame,
    parts::{BlockGoal, Ground, MAX_PIECES, MAX_SIDE, Piece, Place, Shape},
};
use crate::{
    error::{Error, Input},
    grid::{Cell, Size},
    settings::{Axis, Match, Metric, Movement, Side},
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
pub(crate) enum GoalSpec {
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
    pub goal_spec: GoalSpec,
    pub movement: Movement,
    pub metric: Metric,
    pub fixed: Vec<String>,
    pub axes: BTreeMap<String, Axis>,
}

/// The pieces of a drawing, in the order of their first cells.
fn places_in(size: Size, drawing: &Drawing) -> Vec<Place> {
    let mut found: Vec<(&String, Vec<Cell>)> = Vec::with_capacity(16);
    for (cell, square) in size.cells().zip(drawing) {
        let Square::Piece(label) = square else { continue };
        let piece = found.iter().rposition(|(known, _)| *known == label).unwrap_or_else(|| {
            found.push((label, Vec::new()));
            found.len() - 1
        });
        found[piece].1.push(cell);
    }
    let place = |(label, cells): (&String, _)| {
        let (corner, shape) = Shape::of(cells);
        Place { label: label.clone(), shape, corner }
    };
    found.into_iter().map(place).collect()
}

impl Place {
    fn first_cell(&self) -> Cell {
        self.shape.at(self.corner).next().unwrap_or(self.corner)
    }
}

impl Setup {
    fn check_settings(&self, drawn: &[Place]) -> Result<(), Error> {
        if self.metric == Metric::Swap {
            return Err(Error::invalid("blocks count in step, slide or piece, not in swap"));
        }
        if drawn.is_empty() {
            return Err(Error::invalid("the board has no pieces"));
        }
        if let Some(extra) = drawn.get(MAX_PIECES) {
            let cause = format!("the board has {} pieces; the most is {MAX_PIECES}", drawn.len());
            return Err(Error::limit(cause).in_cell(extra.first_cell()));
        }
        if self.movement == Movement::Free && !self.axes.is_empty() {
            return Err(Error::invalid("axes apply only where the movement is lanes"));
        }
        let fixed = self.fixed.iter().map(|label| ("fixed", label));
        for (setting, label) in fixed.chain(self.axes.keys().map(|label| ("axes", label))) {
            if !drawn.iter().any(|place| place.label == *label) {
                let cause = format!("{setting} names {label}, but the board has no such piece");
                return Err(Error::invalid(cause));
            }
        }
        Ok(())
    }

    fn lane_of(&self, place: &Place, fixed: bool) -> Result<Option<Axis>, Error> {
        let (label, given) = (&place.label, self.axes.get(&place.label).copied());
        let flaw = |cause: String| Err(Error::invalid(cause).in_cell(place.first_cell()));
        let axis = match (place.shape.size.rows, place.shape.size.columns) {
            _ if self.movement == Movement::Free => return Ok(None),
            (1, 1) if given.is_some() || fixed => return Ok(given),
            (1, 1) => {
                return flaw(format!(
                    "piece {label} has one cell, so its lane is unknown: give it h or v in axes, or list it in fixed"
                ));
            }
            (1, _) => Axis::Horizontal,
            (_, 1) => Axis::Vertical,
            _ if fixed => return Ok(None),
            _ => return flaw(format!("piece {label} is not straight, so it has no lane: use free movement")),
        };
        if given.is_some_and(|given| given != axis) {
            return flaw(format!("axes has piece {label} move across its length, which lanes do not allow"));
        }
        Ok(Some(axis))
    }

    fn piece(&self, place: Place) -> Result<Piece, Error> {
        let fixed = self.fixed.contains(&place.label);
        let axis = self.lane_of(&place, fixed)?;
        Ok(Piece { label: place.label, shape: place.shape, axis, fixed, named: false })
    }
}

impl BlockGame {
    /// Checks the pieces, the settings that name them, and that the board has what the goal draws.
    pub fn new(setup: Setup) -> Result<Self, Error> {
        let Setup { size, movement, metric, .. } = setup;
        if size.rows.max(size.columns) > MAX_SIDE {
            return Err(Error::limit(format!("a block board is at most {MAX_SIDE}x{MAX_SIDE}, not {size}")));
        }
        if setup.board.len() != size.area() {
            return Err(Error::invalid(format!("{} cells do not make a {size} board", setup.board.len())));
        }
        let drawn = places_in(size, &setup.board);
        setup.check_settings(&drawn)?;
        let start = drawn.iter().map(|place| place.corner).collect();
        let pieces = drawn.into_iter().map(|place| setup.piece(place)).collect::<Result<_, _>>()?;
        let ground = setup.board.iter().map(|square| match square {
            Square::Wall => Ground::Wall,
            Square::Gate => Ground::Gate,
            _ => Ground::Floor,
        });
        let (ground, goal) = (ground.collect(), BlockGoal::Nothing);
        let mut game = Self { size, ground, pieces, start, goal, movement, metric };
        game.set_goal(setup.goal_spec)?;
        Ok(game)
    }

    fn set_goal(&mut self, goal_spec: GoalSpec) -> Result<(), Error> {
        match goal_spec {
            GoalSpec::Nothing => {}
            GoalSpec::Exit { target, side } => {
                let missing =
                    || Error::invalid(format!("the target is {target}, but the board has no such piece"));
                let target = self.piece_named(&target).ok_or_else(missing)?;
                self.pieces[target].named = true;
                self.goal = BlockGoal::Exit { target, side };
            }
            GoalSpec::Drawn { drawing, matching } => {
                if drawing.len() != self.size.area() {
                    return Err(Error::invalid(format!("the goal must be {}, as the board is", self.size)));
                }
                let places = places_in(self.size, &drawing);
                if places.is_empty() {
                    return Err(Error::invalid("the goal draws no piece").about(Input::Goal));
                }
                for (index, place) in places.iter().enumerate() {
                    self.check_place(place, &places[..index], matching)?;
                }
                for piece in &mut self.pieces {
                    piece.named = places.iter().any(|place| place.label == piece.label);
                }
                self.goal = BlockGoal::Places { places, matching };
            }
        }
        Ok(())
    }

    fn check_place(&self, place: &Place, earlier: &[Place], matching: Match) -> Result<(), Error> {
        let label = &place.label;
        let is_wall = |&cell: &Cell| self.ground[self.size.index(cell)] == Ground::Wall;
        if let Some(cell) = place.shape.at(place.corner).find(is_wall) {
            let cause = format!("the goal puts piece {label} on a wall");
            return Err(Error::invalid(cause).about(Input::Goal).in_cell(cell));
        }
        let supply = self.pieces.iter().filter(|piece| piece.shape == place.shape).count();
        let taken = earlier.iter().filter(|other| other.shape == place.shape).count();
        let cause = match (matching, self.piece_named(label)) {
            (Match::Shape, _) if taken < supply => return Ok(()),
            (Match::Shape, _) => format!("the goal has more pieces shaped like {label} than the board has"),
            (_, Some(piece)) if self.pieces[piece].shape == place.shape => return Ok(()),
            (_, Some(_)) => format!("piece {label} has another shape in the goal than on the board"),
            (_, None) => format!("the goal has {label}, but the board has no such piece"),
        };
        Err(Error::invalid(cause).about(Input::Goal).in_cell(place.first_cell()))
    }

    /// The drawing of the start. It cannot show a gate that a piece stands on.
    pub fn setup(&self) -> Setup {
        let bare = |ground: &Ground| match ground {
            Ground::Floor => Square::Empty,
            Ground::Wall => Square::Wall,
            Ground::Gate => Square::Gate,
        };
        let draw = |drawing: &mut Drawing, label: &str, shape: &Shape, corner: Cell| {
            shape.at(corner).for_each(|cell| drawing[self.size.index(cell)] = Square::Piece(label.into()));
        };
        let mut board = self.ground.iter().map(bare).collect();
        for (piece, &corner) in self.pieces.iter().zip(&self.start) {
            draw(&mut board, &piece.label, &piece.shape, corner);
        }
        let goal_spec = match self.goal {
            BlockGoal::Nothing => GoalSpec::Nothing,
            BlockGoal::Exit { target, side } => {
                GoalSpec::Exit { target: self.pieces[target].label.clone(), side }
            }
            BlockGoal::Places { ref places, matching } => {
                let mut drawing = vec![Square::Empty; self.size.area()];
                places.iter().for_each(|place| draw(&mut drawing, &place.label, &place.shape, place.corner));
                GoalSpec::Drawn { drawing, matching }
            }
        };
        let fixed = self.pieces.iter().filter(|piece| piece.fixed).map(|piece| piece.label.clone()).collect();
        let small = self.pieces.iter().filter(|piece| piece.shape.cells.len() == 1);
        let axes = small.filter_map(|piece| Some((piece.label.clone(), piece.axis?))).collect();
        Setup { size: self.size, board, goal_spec, movement: self.movement, metric: self.metric, fixed, axes }
    }
}
