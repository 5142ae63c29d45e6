//! What a player's hand can do: push a piece one cell. The metric decides how that is counted.

use serde::Serialize;

use crate::{
    blocks, gems,
    grid::{Cell, Direction},
    moves::Moves,
    puzzle::Metric,
    rules::{EventLog, Rules},
    text::Notated,
    tiles,
};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct Push {
    /// The cell that is pushed, counted in reading order. For a block, its first cell.
    cell: usize,
    direction: Direction,
    moves: Moves,
    /// Where the push goes on with the last move: what the two come to, which may be nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    joined: Option<Moves>,
}

pub(super) trait Pushable: Notated {
    fn pushes(&self, position: &Self::Position, last: Option<&Self::Move>) -> Vec<Push>;

    fn push(&self, cell: Cell, direction: Direction, moves: &[Self::Move]) -> Push {
        Push { cell: self.size().index(cell), direction, moves: self.write_moves(moves), joined: None }
    }
}

/// Any tile in line with the blank, nearest first. It takes those before it along.
impl Pushable for tiles::TileGame {
    fn pushes(&self, board: &tiles::Board, last: Option<&tiles::TileMove>) -> Vec<Push> {
        let push = |direction, cell, count: u16| {
            if self.metric == Metric::Step {
                return self.push(cell, direction, &vec![tiles::TileMove::step(direction); count.into()]);
            }
            let joined = last.filter(|last| last.direction == direction);
            let joined = joined.map(|last| tiles::TileMove { direction, count: last.count + count });
            let alone = self.push(cell, direction, &[tiles::TileMove { direction, count }]);
            Push { joined: joined.map(|whole| self.write_moves(&[whole])), ..alone }
        };
        let line = |direction: Direction| {
            let behind = move |&cell: &Cell| self.size.step(cell, direction.opposite());
            let cells = std::iter::successors(behind(&board.blank), behind);
            cells.zip(1..).map(move |(cell, count)| push(direction, cell, count))
        };
        Direction::ALL.into_iter().flat_map(line).collect()
    }
}

impl Pushable for blocks::BlockGame {
    fn pushes(&self, position: &blocks::Position, last: Option<&blocks::BlockMove>) -> Vec<Push> {
        let push = |piece: usize, direction| {
            let step = blocks::BlockMove { piece, path: vec![direction] };
            self.play(&mut position.clone(), &step, &mut EventLog::off()).ok()?;
            let cell = self.pieces[piece].shape.at(position[piece]).next()?;
            let last = last.filter(|last| last.piece == piece);
            let joined = last.and_then(|last| join(last, direction, self.metric));
            let alone = self.push(cell, direction, &[step]);
            Some(Push { joined: joined.map(|whole| self.write_moves(&whole)), ..alone })
        };
        let pushes_of = |piece| Direction::ALL.into_iter().filter_map(move |way| push(piece, way));
        (0..self.pieces.len()).flat_map(pushes_of).collect()
    }
}

/// The move and one more step of its piece, where the metric counts them as at most one.
fn join(last: &blocks::BlockMove, direction: Direction, metric: Metric) -> Option<Vec<blocks::BlockMove>> {
    let (mut whole, &way) = (last.clone(), last.path.last()?);
    if way == direction.opposite() {
        whole.path.pop();
    } else if metric == Metric::Piece || (metric == Metric::Slide && way == direction) {
        whole.path.push(direction);
    } else {
        return None;
    }
    Some(if whole.path.is_empty() { Vec::new() } else { vec![whole] })
}

/// Each swap from both of its cells, under one name.
impl Pushable for gems::GemGame {
    fn pushes(&self, board: &gems::Board, _: Option<&gems::GemMove>) -> Vec<Push> {
        let both_ways = |swap: gems::GemMove| {
            let other = self.size.step(swap.cell, swap.direction)?;
            Some([
                self.push(swap.cell, swap.direction, &[swap]),
                self.push(other, swap.direction.opposite(), &[swap]),
            ])
        };
        self.legal_moves(board).into_iter().filter_map(both_ways).flatten().collect()
    }
}
