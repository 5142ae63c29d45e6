//! Numbers the boards of distinct tiles so that a move is a little arithmetic.
//!
//! A board is the blank's place and the rank of its tiles' order, read along the short side. A move along
//! that side keeps the order. A move across it carries one tile past `width - 1` others, which changes only
//! `width` neighbouring digits of the rank in the factorial number system, so a small table gives the change.

use crate::{
    grid::{Cell, Size},
    search::{factorial, rank},
    tiles::{BLANK, Tile},
};

pub(super) struct Numbering {
    pub width: usize,
    /// The board's index of each place.
    cells: Vec<usize>,
    /// Every tile but the blank, ascending.
    tiles: Vec<Tile>,
    /// For each place but those of the last line: the crossing between it and the place one line on.
    pub crossings: Vec<Crossing>,
}

pub(super) struct Crossing {
    /// The ranks in a row that share the digits that change.
    block: u64,
    /// What the rank gains, by those digits, as the blank goes on and as it comes back.
    changes: [Vec<i64>; 2],
}

impl Crossing {
    #[inline(always)]
    pub fn cross(&self, rank: u64, back: bool) -> u64 {
        let changes = &self.changes[usize::from(back)];
        rank.wrapping_add_signed(changes[(rank / self.block % changes.len() as u64) as usize])
    }
}

impl Numbering {
    pub fn new(size: Size, board: &[Tile]) -> Self {
        let width = size.rows.min(size.columns);
        let cell = |place| match width == size.columns {
            true => place,
            false => size.index(Cell::new(place % width, place / width)),
        };
        let mut tiles: Vec<Tile> = board.iter().copied().filter(|&tile| tile != BLANK).collect();
        tiles.sort_unstable();
        let crossings = (0..size.area() - width).map(|place| crossing(&tiles, place, width)).collect();
        Self { width, cells: (0..size.area()).map(cell).collect(), tiles, crossings }
    }

    pub fn places(&self) -> usize {
        self.cells.len()
    }

    pub fn ranks(&self) -> u64 {
        factorial(self.tiles.len())
    }

    /// The blank's place and the rank.
    pub fn number(&self, board: &[Tile]) -> (usize, u64) {
        let mut order: Vec<Tile> = self.cells.iter().map(|&cell| board[cell]).collect();
        let place = order.iter().position(|&tile| tile == BLANK).unwrap_or(0);
        order.remove(place);
        (place, rank(&order))
    }

    pub fn board(&self, place: usize, rank: u64) -> Vec<Tile> {
        let (mut order, mut board) = (unrank(&self.tiles, rank), vec![BLANK; self.places()]);
        order.insert(place, BLANK);
        self.cells.iter().zip(order).for_each(|(&cell, tile)| board[cell] = tile);
        board
    }

    /// No move changes this, and all boards that share it can reach each other.
    pub fn parity(&self, (place, mut rank): (usize, u64)) -> bool {
        let mut inversions = (place / self.width * (self.width - 1)) as u64;
        for radix in 2..=self.tiles.len() as u64 {
            inversions += rank % radix;
            rank /= radix;
        }
        inversions % 2 == 1
    }
}

fn crossing(tiles: &[Tile], place: usize, width: usize) -> Crossing {
    let block = factorial(tiles.len() - place - width);
    let changes = [<[Tile]>::rotate_right, <[Tile]>::rotate_left].map(|rotate| {
        let change = |before: u64| {
            let mut order = unrank(tiles, before);
            rotate(&mut order[place..place + width], 1);
            rank(&order) as i64 - before as i64
        };
        (0..factorial(tiles.len() - place) / block).map(|digits| change(digits * block)).collect()
    });
    Crossing { block, changes }
}

fn unrank(ascending: &[Tile], rank: u64) -> Vec<Tile> {
    let mut unused = ascending.to_vec();
    let digit = |left: usize| (rank / factorial(left - 1) % left as u64) as usize;
    (1..=ascending.len()).rev().map(|left| unused.remove(digit(left))).collect()
}
