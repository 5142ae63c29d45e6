//! A position as the convolution reads it: two grids of tokens, each with a wall around it.
//!
//! A tile's token is its offset from home. One grid has it on the tile's cell, and shows the traffic there.
//! The other has it on the tile's home, and shows whether the goal's neighbours travel together.

use crate::{
    grid::{Cell, Size},
    tiles::Scramble,
};

pub(super) type Token = u8;

/// Longer offsets are cut to this, in each axis.
const REACH: usize = 7;
/// The tokens of the offsets come first, as a square with this side.
pub(super) const SPAN: usize = 2 * REACH + 1;
const WALL: Token = (SPAN * SPAN) as Token;
pub(super) const BLANK: Token = WALL + 1;
pub(super) const TOKENS: usize = BLANK as usize + 1;

/// Lays out the grids of one board. They are flipped to put the blank's home towards the last corner.
pub(super) struct Tokenizer {
    /// Of one grid, with its wall.
    pub walled: Size,
    sites: Vec<Site>,
    /// By the difference of two spots.
    offsets: Vec<Token>,
    no_offset: u32,
}

#[derive(Clone, Copy)]
struct Site {
    /// The cell's index in a grid.
    place: u32,
    /// The difference of a cell's and a home's `spot` numbers the offset between them.
    spot: u32,
}

/// The places that a step changes, and the tile's new token.
#[derive(Clone, Copy)]
pub(super) struct Edit {
    pub from: usize,
    pub to: usize,
    pub home: usize,
    pub token: Token,
}

impl Tokenizer {
    pub fn new(scramble: &Scramble, is_transposed: bool) -> Self {
        let (size, home) = (scramble.size, scramble.size.cell(scramble.blank_home()));
        let flip = |at: usize, home: usize, side: usize| if home < side / 2 { side - 1 - at } else { at };
        let turn = |a, b| if is_transposed { (b, a) } else { (a, b) };
        let (rows, columns) = turn(size.rows, size.columns);
        let (walled, spots) = (Size::new(rows + 2, columns + 2), Size::new(2 * rows, 2 * columns));
        let site = |cell: Cell| {
            let (row, column) =
                turn(flip(cell.row, home.row, size.rows), flip(cell.column, home.column, size.columns));
            let place = walled.index(Cell::new(row + 1, column + 1)) as u32;
            Site { place, spot: spots.index(Cell::new(row, column)) as u32 }
        };
        let cut = |spot: usize, side: usize| (spot + REACH).saturating_sub(side).min(SPAN - 1);
        let token = |spot: Cell| (cut(spot.row, rows) * SPAN + cut(spot.column, columns)) as Token;
        Self {
            walled,
            sites: size.cells().map(site).collect(),
            offsets: spots.cells().map(token).collect(),
            no_offset: spots.index(Cell::new(rows, columns)) as u32,
        }
    }

    /// The tokens in a position.
    pub fn len(size: Size) -> usize {
        2 * (size.rows + 2) * (size.columns + 2)
    }

    pub fn write(&self, scramble: &Scramble, tokens: &mut [Token]) {
        tokens.fill(WALL);
        for (cell, &tile) in scramble.homes.iter().enumerate() {
            let Edit { to, home, token, .. } = self.edit(tile as usize, cell, cell);
            [tokens[to], tokens[home]] = [if cell == scramble.blank { BLANK } else { token }; 2];
        }
    }

    #[inline(always)]
    pub fn edit(&self, tile: usize, from: usize, to: usize) -> Edit {
        let (home, from, to) = (self.sites[tile], self.sites[from], self.sites[to]);
        Edit {
            from: from.place as usize,
            to: to.place as usize,
            home: self.walled.area() + home.place as usize,
            token: self.offsets[(self.no_offset + to.spot - home.spot) as usize],
        }
    }
}

impl Edit {
    #[inline(always)]
    pub fn apply(self, tokens: &mut [Token]) {
        (tokens[self.from], tokens[self.to], tokens[self.home]) = (BLANK, self.token, self.token);
    }
}
