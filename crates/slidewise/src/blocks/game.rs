//! The plain rules of sliding blocks.

use std::{collections::HashSet, fmt};

use crate::{
    grid::{Cell, Direction, Size},
    puzzle::{Axis, Match, Metric, Movement, Side},
    rules::{Event, Record, Rules},
};

/// What a cell is, whatever stands on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    Floor,
    Wall,
    Gate,
}

/// Cells in reading order, counted from the top left corner of the box around them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Shape {
    pub cells: Vec<Cell>,
    pub size: Size,
}

impl Shape {
    /// The corner and the shape of some cells, given in reading order.
    pub fn of(mut cells: Vec<Cell>) -> (Cell, Self) {
        let left = cells.iter().map(|cell| cell.column).min().unwrap_or(0);
        let corner = Cell::new(cells.first().map_or(0, |cell| cell.row), left);
        let mut size = Size::new(0, 0);
        for cell in &mut cells {
            *cell = Cell::new(cell.row - corner.row, cell.column - corner.column);
            size = Size::new(cell.row + 1, size.columns.max(cell.column + 1));
        }
        (corner, Self { cells, size })
    }

    pub fn at(&self, corner: Cell) -> impl Iterator<Item = Cell> + Clone {
        self.cells.iter().map(move |cell| Cell::new(corner.row + cell.row, corner.column + cell.column))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub label: String,
    pub shape: Shape,
    /// The way its lane runs, if it has one.
    pub axis: Option<Axis>,
    pub fixed: bool,
    /// The goal names it, so it may cross gates.
    pub named: bool,
}

impl Piece {
    pub fn may_go(&self, direction: Direction) -> bool {
        !self.fixed && self.axis.is_none_or(|axis| (axis == Axis::Vertical) == direction.is_vertical())
    }

    pub fn may_stand_on(&self, ground: Ground) -> bool {
        ground == Ground::Floor || (ground == Ground::Gate && self.named)
    }
}

/// A piece as the goal draws it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub label: String,
    pub shape: Shape,
    pub corner: Cell,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Nothing,
    Exit { target: usize, side: Side },
    Places { places: Vec<Place>, matching: Match },
}

/// The top left corner of each piece.
pub(crate) type Position = Vec<Cell>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Move {
    pub piece: usize,
    /// Cell by cell.
    pub path: Vec<Direction>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Game {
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

impl Game {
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

    /// A shortest path to each corner that the piece can reach in one move.
    fn paths(&self, occupants: &[Option<usize>], piece: usize, from: Cell) -> Vec<(Cell, Vec<Direction>)> {
        let (mut found, mut seen) = (vec![(from, Vec::new())], HashSet::from([from]));
        let mut next = 0;
        while let Some((corner, path)) = found.get(next).cloned() {
            for direction in Direction::ALL {
                if self.pieces[piece].may_go(direction)
                    && self.may_follow(&path, direction)
                    && let Ok(to) = self.step(occupants, piece, corner, direction)
                    && seen.insert(to)
                {
                    found.push((to, [&path[..], &[direction]].concat()));
                }
            }
            next += 1;
        }
        found.split_off(1)
    }

    /// Where the move ends, or why it is illegal.
    fn destination(&self, position: &Position, next: &Move) -> Result<Cell, String> {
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

impl Rules for Game {
    type Position = Position;
    type Move = Move;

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

    fn legal_moves(&self, position: &Position) -> Vec<Move> {
        let occupants = self.occupants(position);
        let moves_of = |(piece, &corner)| {
            self.paths(&occupants, piece, corner).into_iter().map(move |(_, path)| Move { piece, path })
        };
        position.iter().enumerate().flat_map(moves_of).collect()
    }

    fn play(&self, position: &mut Position, next: &Move, record: &mut Record) -> Result<(), String> {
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

    fn token(&self, next: &Move) -> impl fmt::Display {
        fmt::from_fn(|f| {
            write!(f, "{}:", self.pieces[next.piece].label)?;
            next.path.chunk_by(PartialEq::eq).try_for_each(|run| match run.len() {
                1 => write!(f, "{}", run[0].letter()),
                count => write!(f, "{}{count}", run[0].letter()),
            })
        })
    }
}
