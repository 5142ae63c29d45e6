//! Where each piece might ever stand, found without searching.
//!
//! A piece pins the cells that it covers wherever it has been found to reach, and no other piece may
//! enter those. Every piece starts with all its cells pinned; each step that is found possible frees
//! some, until nothing changes. What is still out of reach then is out of reach for good:
//!
//! ```text
//! . . B .     B reaches both ends of its lane, but always covers the middle row,
//! A A B .     so that cell stays pinned and A never gets past it.
//! . . . .
//! ```

use crate::{
    blocks::BlockGame,
    grid::{Cell, Direction},
    settings::Axis,
};

/// A step that `blocker` never allows `piece` to take.
#[derive(Clone, Copy)]
pub(super) struct Blockage {
    pub piece: usize,
    pub corner: Cell,
    pub blocker: usize,
}

struct Extent {
    /// The first and the last corner reached, in reading order.
    ends: [Cell; 2],
    /// The pieces before and after this one in its lane, which it can never pass.
    neighbours: [Option<usize>; 2],
    pinned: usize,
}

pub(super) struct Reach<'a> {
    game: &'a BlockGame,
    reached: Vec<bool>,
    pins: Vec<Option<usize>>,
    extents: Vec<Extent>,
    pub blockages: Vec<Blockage>,
}

impl<'a> Reach<'a> {
    pub fn new(game: &'a BlockGame) -> Self {
        let pins = game.occupants(&game.start);
        let extent = |(piece, &corner): (usize, &Cell)| Extent {
            ends: [corner; 2],
            neighbours: lane_neighbours(game, &pins, piece),
            pinned: game.pieces[piece].shape.cells.len(),
        };
        let extents = game.start.iter().enumerate().map(extent).collect();
        let reached = vec![false; game.pieces.len() * game.size.area()];
        let mut reach = Self { game, reached, pins, extents, blockages: Vec::new() };
        let mut open = Vec::with_capacity(game.size.area());
        open.extend(game.start.iter().copied().enumerate());
        while reach.propagate(&mut open) {
            open.extend(reach.blockages.drain(..).map(|blockage| (blockage.piece, blockage.corner)));
        }
        reach
    }

    /// For each cell, whether the piece's corner might get there.
    pub fn of(&self, piece: usize) -> &[bool] {
        let area = self.game.size.area();
        &self.reached[piece * area..][..area]
    }

    pub fn is_frozen(&self, piece: usize) -> bool {
        let [first, last] = self.extents[piece].ends;
        first == last
    }

    /// Tries the open corners and all that they lead to. Says whether any was reached.
    fn propagate(&mut self, open: &mut Vec<(usize, Cell)>) -> bool {
        let (game, size) = (self.game, self.game.size);
        let mut grew = false;
        while let Some((piece, corner)) = open.pop() {
            let index = piece * size.area() + size.index(corner);
            let is_floor =
                |cell| size.contains(cell) && game.pieces[piece].may_stand_on(game.ground[size.index(cell)]);
            if self.reached[index] || !game.pieces[piece].shape.at(corner).all(is_floor) {
                continue;
            }
            if let Some(blocker) = self.blocker(piece, corner) {
                self.blockages.push(Blockage { piece, corner, blocker });
                continue;
            }
            (self.reached[index], grew) = (true, true);
            self.widen(piece, corner);
            for direction in Direction::ALL.into_iter().filter(|&way| game.pieces[piece].may_go(way)) {
                open.extend(size.step(corner, direction).map(|next| (piece, next)));
            }
        }
        grew
    }

    fn blocker(&self, piece: usize, corner: Cell) -> Option<usize> {
        let pieces = &self.game.pieces;
        // Within one lane, this orders corners as the lane does.
        let along = |cell: Cell| cell.row + cell.column;
        let end = |piece: usize, corner| along(corner) + pieces[piece].shape.cells.len();
        let [before, after] = self.extents[piece].neighbours;
        let mut pins =
            pieces[piece].shape.at(corner).filter_map(|cell| self.pins[self.game.size.index(cell)]);
        pins.find(|&other| other != piece)
            .or(before.filter(|&other| end(other, self.extents[other].ends[0]) > along(corner)))
            .or(after.filter(|&other| end(piece, corner) > along(self.extents[other].ends[1])))
    }

    fn widen(&mut self, piece: usize, corner: Cell) {
        let (extent, shape) = (&mut self.extents[piece], &self.game.pieces[piece].shape);
        extent.ends = [extent.ends[0].min(corner), extent.ends[1].max(corner)];
        if extent.pinned == 0 {
            return;
        }
        for cell in shape.at(self.game.start[piece]) {
            let pin = &mut self.pins[self.game.size.index(cell)];
            if *pin == Some(piece) && !shape.covers(corner, cell) {
                *pin = None;
                extent.pinned -= 1;
            }
        }
    }
}

fn lane_neighbours(game: &BlockGame, occupants: &[Option<usize>], piece: usize) -> [Option<usize>; 2] {
    let lane = |index: usize| {
        let piece = &game.pieces[index];
        piece.axis.filter(|_| piece.shape.cells.len() == piece.shape.size.area())
    };
    let directions = match lane(piece) {
        Some(Axis::Horizontal) => [Direction::Left, Direction::Right],
        Some(Axis::Vertical) => [Direction::Up, Direction::Down],
        None => return [None; 2],
    };
    directions.map(|direction| {
        std::iter::successors(Some(game.start[piece]), |&cell| game.size.step(cell, direction))
            .filter_map(|cell| occupants[game.size.index(cell)])
            .find(|&other| other != piece && lane(other) == lane(piece))
    })
}
