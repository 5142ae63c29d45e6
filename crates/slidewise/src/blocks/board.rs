//! The plain rules of sliding blocks.

use std::collections::BTreeMap;

use super::parts::{BlockGoal, Ground, MAX_SIDE, Piece, Place, Shape};
pub(crate) use crate::moves::BlockMove;
use crate::{
    grid::{Cell, Direction, Size},
    moves::{Move, MoveList, Moves, Notation},
    rules::{Event, EventLog, IllegalMove, Rules, Violation},
    settings::{Axis, Kind, Match, Metric, Movement, Side},
};

/// The top left corner of each piece.
pub(crate) type Position = Vec<Cell>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BlockGame {
    pub size: Size,
    /// In reading order.
    pub ground: Vec<Ground>,
    pub pieces: Vec<Piece>,
    pub start: Position,
    pub goal: BlockGoal,
    pub movement: Movement,
    pub metric: Metric,
}

/// A corner on a piece's way, and how it got there.
struct Waypoint {
    corner: Cell,
    before: usize,
    direction: Option<Direction>,
}

impl Waypoint {
    fn path(&self, waypoints: &[Self]) -> Vec<Direction> {
        let back = std::iter::successors(Some(self), |waypoint| waypoints.get(waypoint.before));
        let mut path: Vec<_> = back.map_while(|waypoint| waypoint.direction).collect();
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

    /// The place of Klotski's customary goal, if that is the whole goal.
    pub fn place_at_bottom_centre(&self) -> Option<&Place> {
        let BlockGoal::Places { places, .. } = &self.goal else { return None };
        let [only @ Place { corner, shape, .. }] = &places[..] else { return None };
        (corner.row + shape.size.rows == self.size.rows
            && 2 * corner.column + shape.size.columns == self.size.columns)
            .then_some(only)
    }

    pub fn has_goal(&self) -> bool {
        self.goal != BlockGoal::Nothing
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
        let by_shape = matches!(self.goal, BlockGoal::Places { matching: Match::Shape, .. });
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
    ) -> Result<Cell, Violation> {
        let piece = &self.pieces[index];
        if !piece.may_go(direction) {
            return Err(Violation::WrongAxis);
        }
        let to = self.size.step(from, direction).ok_or(Violation::Edge)?;
        for cell in piece.shape.at(to) {
            if !self.size.contains(cell) {
                return Err(Violation::Edge);
            }
            match self.ground[self.size.index(cell)] {
                ground if piece.may_stand_on(ground) => {}
                Ground::Gate => return Err(Violation::Gate(cell)),
                _ => return Err(Violation::Wall(cell)),
            }
            if occupants[self.size.index(cell)].is_some_and(|other| other != index) {
                return Err(Violation::Occupied(cell));
            }
        }
        Ok(to)
    }

    fn describe(&self, violation: Violation, position: &Position) -> String {
        match violation {
            Violation::WrongAxis => "it would leave its lane".into(),
            Violation::Gate(cell) => format!("only pieces of the goal may cross the gate at {cell}"),
            Violation::Wall(cell) => format!("a wall is in the way at {cell}"),
            Violation::Occupied(cell) => {
                format!("piece {} is in the way at {cell}", self.labels(position)[self.size.index(cell)])
            }
            _ => "it would leave the board".into(),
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
    fn waypoints(
        &self,
        occupants: &[Option<usize>],
        piece: usize,
        from: Cell,
        wanted: Option<Cell>,
    ) -> Vec<Waypoint> {
        let mut waypoints = vec![Waypoint { corner: from, before: 0, direction: None }];
        let mut seen = [0u32; MAX_SIDE];
        seen[from.row] = 1 << from.column;
        let mut before = 0;
        while let Some(&Waypoint { corner, direction: last, .. }) = waypoints.get(before) {
            for direction in Direction::ALL {
                if self.may_follow(last.as_slice(), direction)
                    && let Ok(to) = self.step(occupants, piece, corner, direction)
                    && seen[to.row] & 1 << to.column == 0
                {
                    seen[to.row] |= 1 << to.column;
                    waypoints.push(Waypoint { corner: to, before, direction: Some(direction) });
                    if wanted == Some(to) {
                        return waypoints;
                    }
                }
            }
            before += 1;
        }
        waypoints
    }

    /// The one move that takes the piece to this corner, if there is one.
    pub fn move_to(&self, position: &Position, piece: usize, to: Cell) -> Option<BlockMove> {
        let waypoints = self.waypoints(&self.occupants(position), piece, position[piece], Some(to));
        let last = waypoints.last().filter(|last| last.corner == to)?;
        Some(BlockMove { piece, path: last.path(&waypoints) })
    }

    /// Where the move ends, or why it is illegal.
    fn destination(&self, position: &Position, next: &BlockMove) -> Result<Cell, IllegalMove> {
        let missing = || Violation::NoSuchPiece.because("there is no such piece");
        let piece = self.pieces.get(next.piece).ok_or_else(missing)?;
        let label = &piece.label;
        if piece.fixed {
            return Err(Violation::Fixed.because(format!("piece {label} is fixed")));
        }
        if next.path.is_empty() {
            return Err(Violation::NotOneMove.because(format!("piece {label} goes nowhere")));
        }
        if !(0..next.path.len()).all(|done| self.may_follow(&next.path[..done], next.path[done])) {
            let one = if self.metric == Metric::Step { "one cell" } else { "one straight line" };
            let cause = format!("a move is {one} in the {} metric", self.metric);
            return Err(Violation::NotOneMove.because(cause));
        }
        let occupants = self.occupants(position);
        next.path.iter().try_fold(position[next.piece], |corner, &direction| {
            self.step(&occupants, next.piece, corner, direction).map_err(|violation| {
                let why = self.describe(violation, position);
                violation.because(format!("piece {label} cannot go {}: {why}", direction.word()))
            })
        })
    }
}

impl Rules for BlockGame {
    const KIND: Kind = Kind::Blocks;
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

    fn start_mut(&mut self) -> &mut Position {
        &mut self.start
    }

    fn is_goal(&self, position: &Position) -> bool {
        match &self.goal {
            BlockGoal::Nothing => false,
            &BlockGoal::Exit { target, side } => {
                self.touches(&self.pieces[target].shape, position[target], side)
            }
            BlockGoal::Places { places, matching } => places.iter().all(|place| {
                self.pieces.iter().zip(position).any(|(piece, &corner)| {
                    corner == place.corner
                        && piece.shape == place.shape
                        && (*matching == Match::Shape || piece.label == place.label)
                })
            }),
        }
    }

    fn legal_moves(&self, position: &Position) -> impl Iterator<Item = BlockMove> {
        let occupants = self.occupants(position);
        let moves_of = move |(piece, &corner)| {
            let waypoints = self.waypoints(&occupants, piece, corner, None);
            (1..waypoints.len())
                .map(move |waypoint| BlockMove { piece, path: waypoints[waypoint].path(&waypoints) })
        };
        position.iter().enumerate().flat_map(moves_of)
    }

    fn play(&self, position: &mut Position, next: &BlockMove, log: &mut EventLog) -> Result<(), IllegalMove> {
        let to = self.destination(position, next)?;
        let from = std::mem::replace(&mut position[next.piece], to);
        let cells = self.pieces[next.piece].shape.at(from);
        log.add(|| Event::Slide { cells: cells.collect(), path: next.path.clone() });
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

    fn own(next: &Move) -> Option<&BlockMove> {
        if let Move::Block(next) = next { Some(next) } else { None }
    }

    fn notate(&self, moves: Vec<BlockMove>, notation: Notation) -> Moves {
        let is_straight = |next: &BlockMove| next.path.iter().all(|&step| step == next.path[0]);
        let signed =
            notation == Notation::Signed && self.movement == Movement::Lanes && moves.iter().all(is_straight);
        // Hints write each of many moves by itself, so only the labels that are needed are copied.
        let mut labels = BTreeMap::new();
        for &BlockMove { piece, .. } in moves.iter().filter(|next| next.piece < self.pieces.len()) {
            labels.entry(piece).or_insert_with(|| self.pieces[piece].label.clone());
        }
        MoveList::Blocks { moves, labels, signed }.into()
    }

    /// Interchangeable pieces are put in reading order.
    fn normalised(&self, mut position: Position) -> Position {
        let has_gates = self.ground.contains(&Ground::Gate);
        let kind = |piece: usize| (&self.pieces[piece].shape, has_gates && self.pieces[piece].named);
        let mut pieces: Vec<_> = (0..self.pieces.len()).filter(|&piece| self.is_anonymous(piece)).collect();
        pieces.sort_by_key(|&piece| kind(piece));
        let mut corners: Vec<_> = pieces.iter().map(|&piece| (kind(piece), position[piece])).collect();
        corners.sort();
        pieces.iter().zip(corners).for_each(|(&piece, (_, corner))| position[piece] = corner);
        position
    }
}

impl BlockGame {
    /// Whether the shortest solution still has this length without the piece. `shortest` gives a game's
    /// length if it is within a number of moves.
    pub(super) fn is_idle<E>(
        &self,
        piece: usize,
        length: usize,
        shortest: impl FnOnce(&Self, usize) -> Result<Option<usize>, E>,
    ) -> Result<bool, E> {
        let rest =
            || self.with_only(&(0..self.pieces.len()).filter(|&other| other != piece).collect::<Vec<_>>());
        match &self.goal {
            // Without it the solution could be longer as well as shorter.
            BlockGoal::Places { places, matching: Match::Shape }
                if places.iter().any(|place| place.shape == self.pieces[piece].shape) =>
            {
                Ok(shortest(&rest(), length)? == Some(length))
            }
            BlockGoal::Places { matching: Match::Label, .. } | BlockGoal::Exit { .. }
                if self.pieces[piece].named =>
            {
                Ok(false)
            }
            _ => Ok(length == 0 || shortest(&rest(), length - 1)?.is_none()),
        }
    }

    /// The game with only these pieces, which include the target.
    pub(super) fn with_only(&self, kept: &[usize]) -> Self {
        let mut game = self.clone();
        game.pieces = kept.iter().map(|&piece| self.pieces[piece].clone()).collect();
        game.start = kept.iter().map(|&piece| self.start[piece]).collect();
        if let BlockGoal::Exit { target, .. } = &mut game.goal {
            *target = kept.partition_point(|piece| piece < target);
        }
        game
    }
}
