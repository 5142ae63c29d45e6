//! Moves the blank and the tile in hand. Cells and directions here are the frame's.

use super::{
    frame::WorkFrame,
    tree::{Question, Rule},
};
use crate::{
    grid::{
        Cell,
        Direction::{self, Down, Left, Right, Up},
        Size,
    },
    tiles::Scramble,
};

/// The blank's way at the end of a row. `A` is done, `T` is in hand, and the other tiles do not matter.
///
/// ```text
/// A .      A T
/// _ T  ->  . _
/// . .      . .
/// ```
const TURN_IN: [Direction; 13] = [Down, Right, Up, Up, Left, Down, Right, Down, Left, Up, Up, Right, Down];

/// The cells round a tile, clockwise from the one above it: each with the way to the next.
const RING: [((isize, isize), Direction); 8] = [
    ((-1, 0), Right),
    ((-1, 1), Down),
    ((0, 1), Down),
    ((1, 1), Left),
    ((1, 0), Left),
    ((1, -1), Up),
    ((0, -1), Up),
    ((-1, -1), Right),
];

pub(super) struct Hand {
    board: Scramble,
    /// The cell of the tile that has each home.
    places: Vec<u32>,
    frame: WorkFrame,
    /// How a step of the blank in each direction changes its index on the board.
    strides: [isize; 4],
    blank: Cell,
    tile: Cell,
    /// The tile's home is this column of the top row. The cells before it are done.
    column: usize,
    /// The ways that tiles have gone on the board, since these were last taken.
    pub steps: Vec<Direction>,
}

impl Hand {
    pub fn new(board: Scramble) -> Self {
        let (places, frame) = (board.places(), WorkFrame::whole(board.size));
        let (strides, blank, tile, column, steps) = Default::default();
        Self { board, places, frame, strides, blank, tile, column, steps }
    }

    pub fn look_at(&mut self, frame: WorkFrame) {
        let size = self.board.size;
        self.strides = Direction::ALL.map(|direction| size.stride(frame.direction_on_board(direction)));
        (self.frame, self.blank) = (frame, frame.locate(size.cell(self.board.blank)));
    }

    /// Takes up the tile that belongs in this column of the frame's top row, and returns its home on the board.
    pub fn take(&mut self, column: usize) -> Cell {
        let (size, home) = (self.board.size, self.frame.on_board(Cell::new(0, column)));
        self.tile = self.frame.locate(size.cell(self.places[size.index(home)] as usize));
        self.column = column;
        home
    }

    pub fn is_placed(&self) -> bool {
        self.tile == Cell::new(0, self.column)
    }

    pub fn is_solved(&self) -> bool {
        self.board.homes.is_sorted()
    }

    /// The way on the board that takes the tile to its home's column of the frame.
    pub fn sideways_on_board(&self) -> Direction {
        self.frame.direction_on_board(self.sideways())
    }

    #[inline]
    pub fn answer(&self, question: Question) -> bool {
        let home = Cell::new(0, self.column);
        match question {
            Question::Corridor => self.board.size.is_corridor(),
            Question::FinalSquare => self.frame.size == Size::new(2, 2),
            Question::LastTwoRows => self.frame.is_transposed(),
            // The last two rows lie on their side in the frame, so their questions are the same ones.
            Question::InHomeColumn | Question::InHomeRow => self.tile.column == home.column,
            Question::UnderRowEnd | Question::BesideColumnEnd => {
                home.column + 1 == self.frame.size.columns && self.tile.row == 1 && self.blank != home
            }
            Question::FarBelow => self.tile.row >= 2,
            Question::HomeToTheLeft => self.sideways() == Left,
        }
    }

    #[inline]
    pub fn apply(&mut self, rule: Rule) {
        match rule {
            Rule::BlankAbove | Rule::AlongRow => self.slide_tile(Up),
            Rule::BlankLeft => self.slide_tile(Left),
            Rule::BlankRight => self.slide_tile(Right),
            Rule::ChangeRow => self.slide_tile(self.sideways()),
            Rule::Staircase => self.slide_tile(self.next_stair()),
            Rule::EndOfRow | Rule::EndOfColumn => {
                self.bring_blank(Left);
                TURN_IN.into_iter().for_each(|direction| self.step(direction));
            }
            Rule::FinalSquare => self.turn_square(),
            Rule::Corridor => {
                let home = self.board.size.cell(self.board.blank_home());
                while self.blank != home {
                    self.step(self.towards(home));
                }
            }
        }
    }

    fn sideways(&self) -> Direction {
        if self.tile.column > self.column { Left } else { Right }
    }

    /// Up or sideways, whichever the blank can lead sooner.
    fn next_stair(&self) -> Direction {
        let (blank, tile) = (self.blank, self.tile);
        let is_on_that_side =
            if self.sideways() == Left { blank.column <= tile.column } else { blank.column >= tile.column };
        if blank.row >= tile.row && is_on_that_side { self.sideways() } else { Up }
    }

    fn slide_tile(&mut self, direction: Direction) {
        self.bring_blank(direction);
        self.step(direction.opposite());
    }

    /// Brings the blank to this side of the tile, without moving the tile or what is done.
    fn bring_blank(&mut self, side: Direction) {
        let target = self.frame.size.step(self.tile, side).expect("the tile's home lies that way");
        while self.blank.row.abs_diff(self.tile.row).max(self.blank.column.abs_diff(self.tile.column)) > 1 {
            self.step(self.towards(target));
        }
        let (mut from, to) = (self.ring_place(self.blank), self.ring_place(target));
        let ahead = (to + 8 - from) % 8;
        let is_open = |first: usize, steps: usize| (1..steps).all(|step| self.is_free((first + step) % 8));
        let clockwise = if ahead <= 4 { is_open(from, ahead) } else { !is_open(to, 8 - ahead) };
        while from != to {
            let next = (from + if clockwise { 1 } else { 7 }) % 8;
            self.step(if clockwise { RING[from].1 } else { RING[next].1.opposite() });
            from = next;
        }
    }

    /// Down first and up last, which keeps the blank off the done part of the top row.
    fn towards(&self, target: Cell) -> Direction {
        match self.blank {
            Cell { row, .. } if row < target.row => Down,
            Cell { column, .. } if column < target.column => Right,
            Cell { column, .. } if column > target.column => Left,
            _ => Up,
        }
    }

    fn ring_place(&self, cell: Cell) -> usize {
        [[7, 0, 1], [6, 8, 2], [5, 4, 3]][cell.row + 1 - self.tile.row][cell.column + 1 - self.tile.column]
    }

    fn is_free(&self, ring_place: usize) -> bool {
        let cell = self.tile.shifted(RING[ring_place].0);
        self.frame.size.contains(cell) && (cell.row > 0 || cell.column >= self.column)
    }

    /// The twelve positions of a 2x2 square form one cycle: this goes round it the shorter way.
    fn turn_square(&mut self) {
        const CLOCKWISE: [[Direction; 2]; 2] = [[Right, Down], [Up, Left]];
        const ANTICLOCKWISE: [[Direction; 2]; 2] = [[Down, Left], [Right, Up]];
        let square = self.frame.size.cells().map(|cell| self.board.size.index(self.frame.on_board(cell)));
        let square: Vec<usize> = square.collect();
        for way in [CLOCKWISE, ANTICLOCKWISE] {
            let mut turns = 0;
            while turns < 12 && square.iter().any(|&cell| self.board.homes[cell] as usize != cell) {
                self.step(way[self.blank.row][self.blank.column]);
                turns += 1;
            }
            if turns <= 6 {
                return;
            }
            // Back to the start, by finishing the cycle.
            (turns..12).for_each(|_| self.step(way[self.blank.row][self.blank.column]));
            self.steps.truncate(self.steps.len() - 12);
        }
    }

    /// Moves the blank one cell.
    #[inline]
    fn step(&mut self, direction: Direction) {
        let next = self.blank.shifted(direction.delta());
        if next == self.tile {
            self.tile = self.blank;
        }
        let (from, to) =
            (self.board.blank.wrapping_add_signed(self.strides[direction as usize]), self.board.blank);
        self.places[self.board.homes[from] as usize] = to as u32;
        self.board.homes.swap(from, to);
        (self.blank, self.board.blank) = (next, from);
        self.steps.push(self.frame.direction_on_board(direction).opposite());
    }
}
