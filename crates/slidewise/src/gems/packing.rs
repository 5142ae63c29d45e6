//! Between the plain board and the bitboards.

use super::{
    BOMB, Board, EMPTY, GemGame, GemMove, SKULL, STONE,
    bits::Bits,
    field::{Field, Planes, Swap},
};
use crate::{
    grid::{Cell, Direction, Size},
    puzzle::RuleSet,
};

/// How one game's boards are packed, whatever the width of the words.
pub(super) struct Packing {
    pub size: Size,
    pub height: usize,
    /// What each code stands for.
    gems: Vec<char>,
    pub rules: RuleSet,
    pub has_bombs: bool,
}

impl Packing {
    pub fn of(game: &GemGame) -> Self {
        let has_bombs = game.start.iter().any(|&gem| game.is_bomb(gem));
        let mut gems = if has_bombs { vec![EMPTY, STONE, SKULL, BOMB] } else { vec![EMPTY, STONE] };
        for gem in &game.start {
            if !gems.contains(gem) {
                gems.push(*gem);
            }
        }
        let first = game.start.iter().position(|&gem| gem != EMPTY);
        let tallest = first.map_or(1, |index| game.size.rows - game.size.cell(index).row);
        // Lifting a gem above every pile changes nothing, unless runs are waiting for the first swap.
        let needs_headroom = tallest < game.size.rows && game.has_runs(&game.start);
        Self {
            size: game.size,
            height: tallest + usize::from(needs_headroom),
            gems,
            rules: game.rules,
            has_bombs,
        }
    }

    pub fn cells(&self) -> usize {
        self.height * self.size.columns
    }

    pub fn codes(&self) -> usize {
        self.gems.len()
    }

    fn cell(&self, index: usize) -> Cell {
        Cell::new(self.size.rows - 1 - index % self.height, index / self.height)
    }
}

impl<B: Bits, const P: usize> Field<B, P> {
    pub fn pack(&self, board: &Board) -> Planes<B, P> {
        let mut planes = [B::NONE; P];
        for index in 0..self.packing.cells() {
            let gem = board[self.packing.size.index(self.packing.cell(index))];
            let code = self.packing.gems.iter().position(|&known| known == gem).unwrap_or(0);
            for (_, plane) in planes.iter_mut().enumerate().filter(|(p, _)| code >> p & 1 == 1) {
                *plane = *plane | B::bit(index as u32);
            }
        }
        planes
    }

    pub fn unpack(&self, board: &Planes<B, P>) -> Board {
        let mut plain = vec![EMPTY; self.packing.size.area()];
        for index in Self::filled(board).indices() {
            let cell = self.packing.cell(index as usize);
            plain[self.packing.size.index(cell)] = self.packing.gems[Self::code_at(board, index)];
        }
        plain
    }

    /// The swap as the plain rules name it: from a cell that is not empty.
    pub fn plain_move(&self, board: &Planes<B, P>, swap: Swap) -> GemMove {
        let (index, direction) =
            (swap.index.into(), if swap.sideways { Direction::Right } else { Direction::Up });
        match Self::code_at(board, index) {
            0 => GemMove {
                cell: self.packing.cell(self.partner(swap) as usize),
                direction: direction.opposite(),
            },
            _ => GemMove { cell: self.packing.cell(index as usize), direction },
        }
    }
}
