//! The plain rules of sliding blocks.

use std::fmt;

use super::{Goal, Ground, MAX_SIDE, Piece, Shape};
use crate::{
    grid::{Cell, Direction, Size},
    puzzle::{Axis, Match, Metric, Movement, Side},
    rules::{Event, EventLog, Rules},
};

/// The top left corner of each piece.
pub(crate) type Position = Vec<Cell>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BlockMove {
    pub piece: usize,
    /// Cell by cell.
    pub path: Vec<Direction>,
}

impl BlockMove {
    pub(super) fn straight(piece: usize, from: Cell, to: Cell) -> Self {
        let direction = match (from.row == to.row, to < from) {
            (true, true) => Direction::Left,
            (true, false) => Direction::Right,
            (false, true) => Direction::Up,
            (false, false) => Direction::Down,
        };
        Self { piece, path: vec![direction; from.distance(to)] }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BlockGame {
    pub size: Size,
    /// In reading order.
    pub ground: Vec<Ground>,
    pub pieces: Vec<Piece>,
    pub start: Position,
    pub goal: Goal,
    pub movement: Movement,
    pub metric: Metric,
}

/// What keeps a piece from taking a step.
enum Obstacle {
    Edge,
    Ground(Cell),
    Piece(usize, Cell),
}

/// A corner on a piece's way, and how it got there.
struct Stage {
    corner: Cell,
    before: usize,
    direction: Option<Direction>,
}

impl Stage {
    fn path(&self, stages: &[Self]) -> Vec<Direction> {
        let back = std::iter::successors(Some(self), |stage| stages.get(stage.before));
        let mut path: Vec<_> = back.map_while(|stage| stage.direction).collect();
        path.reverse();
        path
    }
}

impl BlockGame {
    pub fn piece_named(&self, label: &str) -> Option<usize> {
        self.pieces.iter().position(|piece| piece.label == label)
    }

    /// The way the piece's lane runs; `None` if it has no lane.
    pub fn axis_of(&self, piece: usize) -> Option<Axis> {
        self.pieces.get(piece)?.axis
    }

    pub fn has_goal(&self) -> bool {
        self.goal != Goal::Nothing
    }

    /// The piece on each cell, in reading order.
    pub fn occupants(&self, position: &Position) -> Vec<Option<usize>> {
        let mut occupants = vec![None; self.size.area()];
        for (index, (piece, &corner)) in self.pieces.iter().zip(position).enumerate() {
            piece.shape.at(corner).for_each(|cell| occupants[self.size.index(cell)] = Some(index));
        }
        occupants
    }

    /// Whether the piece may change places with others of its shape without changing the position.
    pub(super) fn is_anonymous(&self, piece: usize) -> bool {
        let by_shape = matches!(self.goal, Goal::Places { matching: Match::Shape, .. });
        self.movement == Movement::Free
            && !self.pieces[piece].fixed
            && (by_shape || !self.pieces[piece].named)
    }

    pub(super) fn touches(&self, shape: &Shape, corner: Cell, side: Side) -> bool {
        match side {
            Side::Left => corner.column == 0,
            Side::Top => corner.row == 0,
            Side::Right => corner.column + shape.size.columns == self.size.columns,
            Side::Bottom => corner.row + shape.size.rows == self.size.rows,
        }
    }

    fn step(
        &self,
        occupants: &[Option<usize>],
        index: usize,
        from: Cell,
        direction: Direction,
    ) -> Result<Cell, Obstacle> {
        let piece = &self.pieces[index];
        let to = self.size.step(from, direction).ok_or(Obstacle::Edge)?;
        for cell in piece.shape.at(to) {
            if !self.size.contains(cell) {
                return Err(Obstacle::Edge);
            }
            if !piece.may_stand_on(self.ground[self.size.index(cell)]) {
                return Err(Obstacle::Ground(cell));
            }
            if let Some(other) = occupants[self.size.index(cell)].filter(|&other| other != index) {
                return Err(Obstacle::Piece(other, cell));
            }
        }
        Ok(to)
    }

    fn describe(&self, obstacle: Obstacle) -> String {
        match obstacle {
            Obstacle::Edge => "it would leave the board".into(),
            Obstacle::Ground(cell) if self.ground[self.size.index(cell)] == Ground::Gate => {
                format!("only pieces of the goal may cross the gate at {cell}")
            }
            Obstacle::Ground(cell) => format!("a wall is in the way at {cell}"),
            Obstacle::Piece(other, cell) => {
                format!("piece {} is in the way at {cell}", self.pieces[other].label)
            }
        }
    }

    fn may_follow(&self, path: &[Direction], next: Direction) -> bool {
        match self.metric {
            Metric::Piece => true,
            Metric::Slide => path.last().is_none_or(|&last| last == next),
            _ => path.is_empty(),
        }
    }

    /// Every corner that the piece can reach in one move, nearest first, or those as far as `wanted`.
    fn stages(
        &self,
        occupants: &[Option<usize>],
        piece: usize,
        from: Cell,
        wanted: Option<Cell>,
    ) -> Vec<Stage> {
        let mut stages = vec![Stage { corner: from, before: 0, direction: None }];
        let mut seen = [0u32; MAX_SIDE];
        seen[from.row] = 1 << from.column;
        let mut before = 0;
        while let Some(&Stage { corner, direction: last, .. }) = stages.get(before) {
            for direction in Direction::ALL {
                if self.pieces[piece].may_go(direction)
                    && self.may_follow(last.as_slice(), direction)
                    && let Ok(to) = self.step(occupants, piece, corner, direction)
                    && seen[to.row] & 1 << to.column == 0
                {
                    seen[to.row] |= 1 << to.column;
                    stages.push(Stage { corner: to, before, direction: Some(direction) });
                    if wanted == Some(to) {
                        return stages;
                    }
                }
            }
            before += 1;
        }
        stages
    }

    /// The one move that takes the piece to this corner, if there is one.
    pub(super) fn move_to(&self, position: &Position, piece: usize, to: Cell) -> Option<BlockMove> {
        let stages = self.stages(&self.occupants(position), piece, position[piece], Some(to));
        stages
            .last()
            .filter(|last| last.corner == to)
            .map(|last| BlockMove { piece, path: last.path(&stages) })
    }

    /// Where the move ends, or why it is illegal.
    fn destination(&self, position: &Position, next: &BlockMove) -> Result<Cell, String> {
        let piece = self.pieces.get(next.piece).ok_or("there is no such piece")?;
        let label = &piece.label;
        if piece.fixed {
            return Err(format!("piece {label} is fixed"));
        }
        if next.path.is_empty() {
            return Err(format!("piece {label} goes nowhere"));
        }
        if !(0..next.path.len()).all(|done| self.may_follow(&next.path[..done], next.path[done])) {
            let one = if self.metric == Metric::Step { "one cell" } else { "one straight line" };
            return Err(format!("a move is {one} in the {} metric", self.metric));
        }
        let occupants = self.occupants(position);
        next.path.iter().try_fold(position[next.piece], |corner, &direction| {
            let refusal = |why: String| format!("piece {label} cannot go {}: {why}", direction.word());
            if !piece.may_go(direction) {
                return Err(refusal("it would leave its lane".into()));
            }
            self.step(&occupants, next.piece, corner, direction).map_err(|why| refusal(self.describe(why)))
        })
    }
}

impl Rules for BlockGame {
    type Position = Position;
    type Move = BlockMove;

    fn size(&self) -> Size {
        self.size
    }

    fn metric(&self) -> Metric {
        self.metric
    }

    fn start(&self) -> &Position {
        &self.start
    }

    fn restarted(&self, start: Position) -> Self {
        Self { start, ..self.clone() }
    }

    fn is_goal(&self, position: &Position) -> bool {
        match &self.goal {
            Goal::Nothing => false,
            &Goal::Exit { target, side } => self.touches(&self.pieces[target].shape, position[target], side),
            Goal::Places { places, matching } => places.iter().all(|place| {
                self.pieces.iter().zip(position).any(|(piece, &corner)| {
                    corner == place.corner
                        && piece.shape == place.shape
                        && (*matching == Match::Shape || piece.label == place.label)
                })
            }),
        }
    }

    fn legal_moves(&self, position: &Position) -> Vec<BlockMove> {
        let occupants = self.occupants(position);
        let moves_of = |(piece, &corner)| {
            let stages = self.stages(&occupants, piece, corner, None);
            (1..stages.len()).map(move |stage| BlockMove { piece, path: stages[stage].path(&stages) })
        };
        position.iter().enumerate().flat_map(moves_of).collect()
    }

    fn play(&self, position: &mut Position, next: &BlockMove, record: &mut EventLog) -> Result<(), String> {
        let to = self.destination(position, next)?;
        let from = std::mem::replace(&mut position[next.piece], to);
        let cells = self.pieces[next.piece].shape.at(from);
        record.add(|| Event::Slide { cells: cells.collect(), path: next.path.clone() });
        Ok(())
    }

    fn labels(&self, position: &Position) -> Vec<&str> {
        let label = |(occupant, ground): (Option<usize>, &Ground)| match (occupant, ground) {
            (Some(piece), _) => self.pieces[piece].label.as_str(),
            (None, Ground::Floor) => ".",
            (None, Ground::Wall) => "#",
            (None, Ground::Gate) => "-",
        };
        self.occupants(position).into_iter().zip(&self.ground).map(label).collect()
    }

    fn token(&self, next: &BlockMove) -> impl fmt::Display {
        fmt::from_fn(|f| {
            write!(f, "{}:", self.pieces[next.piece].label)?;
            next.path.chunk_by(PartialEq::eq).try_for_each(|run| match run.len() {
                1 => write!(f, "{}", run[0].letter()),
                count => write!(f, "{}{count}", run[0].letter()),
            })
        })
    }
}
