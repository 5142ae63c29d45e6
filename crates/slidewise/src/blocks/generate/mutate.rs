//! Draws boards and changes them at random. Unless they are from one box, the target is piece 0.

use std::iter::repeat_n;

use itertools::iproduct;
use rand::Rng;
use rand_chacha::ChaCha8Rng;
use xxhash_rust::xxh3::xxh3_64;

use super::spec::Spec;
use crate::{
    blocks::{BlockGame, BlockGoal, Ground, Piece, Place, Shape},
    grid::{Cell, Size},
    rules::{EventLog, Rules},
    search::Interval,
    settings::{Axis, Match, Movement, Side},
};

const TARGET: &str = "A";

/// Rows and columns; each is listed as often as it should be drawn.
const CARS: [(usize, usize); 8] = [(1, 2), (1, 2), (1, 2), (2, 1), (2, 1), (2, 1), (1, 3), (3, 1)];
const KLOTSKI: [(usize, usize); 8] = [(1, 2), (1, 2), (1, 2), (2, 1), (2, 1), (2, 1), (2, 1), (1, 1)];

pub(super) struct Mutator<'a> {
    pub spec: &'a Spec,
    pub rng: ChaCha8Rng,
}

impl Mutator<'_> {
    /// Draws 32 bits whatever the width of `usize`, so that all platforms agree.
    pub fn below(&mut self, bound: usize) -> usize {
        self.rng.random_range(0..bound as u32) as usize
    }

    pub fn within(&mut self, span: Interval) -> usize {
        span.least + self.below((span.most - span.least).min(1 << 30) + 1)
    }

    fn piece(&self, (rows, columns): (usize, usize)) -> Piece {
        let size = Size::new(rows, columns);
        let axis = if rows == 1 { Axis::Horizontal } else { Axis::Vertical };
        let axis = (self.spec.movement == Movement::Lanes).then_some(axis);
        let shape = Shape { cells: size.cells().collect(), size };
        Piece { label: String::new(), shape, axis, fixed: false, named: false }
    }

    /// A solved board, so that every position that it leads to can be solved.
    pub fn first(&mut self) -> BlockGame {
        if let Some(tray) = &self.spec.tray {
            return self.arranged(tray);
        }
        let mut game = self.bare();
        self.add_pieces(&mut game, if self.spec.is_small() { self.spec.size.area() / 4 } else { 0 }, &[]);
        game
    }

    /// Klotski's pieces in some numbers, yet to be laid. The streams of a seed go round all that leave two to four
    /// cells empty.
    pub fn next_box(&mut self) -> BlockGame {
        let mut game = self.bare();
        let room = empty_cells(&game).len();
        let counts = iproduct!(2..=4, 0..=room / 2, 0..=room / 2).filter_map(|(empty, lying, upright)| {
            Some([lying, upright, room.checked_sub(empty + 2 * (lying + upright))?])
        });
        let mut boxes = Vec::from_iter(counts);
        boxes.sort_by_cached_key(|counts| {
            xxh3_64(&[&self.rng.get_seed()[..], &counts.map(|count| count as u8)].concat())
        });
        let counts = boxes[(self.rng.get_stream() % boxes.len() as u64) as usize];
        for (shape, count) in [(1, 2), (2, 1), (1, 1)].into_iter().zip(counts) {
            game.pieces.extend(repeat_n(self.piece(shape), count));
        }
        game.start.resize(game.pieces.len(), Cell::new(0, 0));
        game
    }

    /// The target at its goal, and the walls.
    fn bare(&mut self) -> BlockGame {
        let Spec { size, movement, metric, .. } = *self.spec;
        let in_lanes = movement == Movement::Lanes;
        let target =
            Piece { label: TARGET.into(), named: true, ..self.piece((if in_lanes { 1 } else { 2 }, 2)) };
        let (corner, goal) = if in_lanes {
            let corner = Cell::new((size.rows - 1) / 2, size.columns - 2);
            (corner, BlockGoal::Exit { target: 0, side: Side::Right })
        } else {
            let corner = Cell::new(size.rows - 2, (size.columns - 2) / 2);
            let place = Place { label: TARGET.into(), shape: target.shape.clone(), corner };
            (corner, BlockGoal::Places { places: vec![place], matching: Match::Label })
        };
        let ground = vec![Ground::Floor; size.area()];
        let mut game =
            BlockGame { size, ground, pieces: vec![target], start: vec![corner], goal, movement, metric };
        (0..self.within(self.spec.walls)).for_each(|_| self.add_wall(&mut game));
        game
    }

    /// A few pieces fewer or more, a wall elsewhere, or some moves made. New pieces go on `way` if there is one.
    pub fn mutated(&mut self, mut game: BlockGame, way: &[Cell]) -> BlockGame {
        let walls: Vec<_> =
            (0..game.ground.len()).filter(|&cell| game.ground[cell] == Ground::Wall).collect();
        if self.spec.tray.is_none()
            && !walls.is_empty()
            && self.below(5) == 0
            && !empty_cells(&game).is_empty()
        {
            self.add_wall(&mut game);
            game.ground[walls[self.below(walls.len())]] = Ground::Floor;
            return game;
        }
        if self.below(2) == 0 && !way.is_empty() {
            self.random_walk(&mut game);
            return game;
        }
        if let Some(tray) = &self.spec.tray {
            return self.rearranged(tray, game);
        }
        let removed = self.below(3) + usize::from(game.movement == Movement::Free);
        for _ in 0..removed.min(game.pieces.len() - 1) {
            let piece = 1 + self.below(game.pieces.len() - 1);
            game.pieces.remove(piece);
            game.start.remove(piece);
        }
        let added = 1 + self.below(2);
        self.add_pieces(&mut game, added, way);
        game
    }

    pub fn random_walk(&mut self, game: &mut BlockGame) {
        let mut position = game.start.clone();
        for _ in 0..1 << self.below(6) {
            let moves: Vec<_> = game.legal_moves(&position).collect();
            if let Some(next) = moves.get(self.below(moves.len().max(1))) {
                let _ = game.play(&mut position, next, &mut EventLog::off());
            }
        }
        game.start = position;
    }

    fn add_wall(&mut self, game: &mut BlockGame) {
        let empty = empty_cells(game);
        game.ground[game.size.index(empty[self.below(empty.len())])] = Ground::Wall;
    }

    /// Klotski is tight by nature, so it is filled whatever the count.
    fn add_pieces(&mut self, game: &mut BlockGame, count: usize, way: &[Cell]) {
        let (shapes, count, spare) = match game.movement {
            Movement::Lanes => (CARS, count, 1),
            Movement::Free => (KLOTSKI, game.size.area(), 2),
        };
        let (mut empty, most) = (empty_cells(game), self.spec.pieces.most.min(game.pieces.len() + count));
        // Most random places are taken, so each piece gets a dozen tries.
        for _ in 0..count * 12 {
            if game.pieces.len() >= most || empty.len() <= spare {
                return;
            }
            let (rows, columns) = shapes[self.below(shapes.len())];
            let pool = if way.is_empty() || game.movement == Movement::Free { &empty } else { way };
            let (cell, up, left) = (pool[self.below(pool.len())], self.below(rows), self.below(columns));
            let corner = Cell::new(cell.row.saturating_sub(up), cell.column.saturating_sub(left));
            let piece = self.piece((rows, columns));
            let is_under = |&cell: &Cell| piece.shape.covers(corner, cell);
            let shares_lane =
                game.movement == Movement::Lanes && rows == 1 && corner.row == game.start[0].row;
            let area = rows * columns;
            if !shares_lane
                && empty.len() >= spare + area
                && empty.iter().filter(|cell| is_under(cell)).count() == area
            {
                empty.retain(|cell| !is_under(cell));
                game.pieces.push(piece);
                game.start.push(corner);
            }
        }
    }
}

fn empty_cells(game: &BlockGame) -> Vec<Cell> {
    let occupants = game.occupants(&game.start);
    let empty =
        (0..occupants.len()).filter(|&cell| occupants[cell].is_none() && game.ground[cell] == Ground::Floor);
    empty.map(|cell| game.size.cell(cell)).collect()
}

/// Names the pieces in reading order, the target aside, and lists them as a board that was read would.
pub(super) fn labelled(mut game: BlockGame) -> BlockGame {
    let mut others: Vec<_> = (1..game.pieces.len()).collect();
    others.sort_by_key(|&piece| game.start[piece]);
    others.into_iter().zip(other_labels()).for_each(|(piece, label)| game.pieces[piece].label = label);
    BlockGame::new(game.setup()).expect("a designed board is valid")
}

/// For the pieces besides the target.
pub(super) fn other_labels() -> impl Iterator<Item = String> {
    // In lanes, `o` would be read as empty and `x` as a wall.
    let letters = ('B'..='Z').chain('a'..='z').filter(|letter| !"ox".contains(*letter)).map(String::from);
    letters.chain((1..).map(|number: u32| number.to_string()))
}
