//! Moves by number, for agents that choose among a fixed set of actions.

use super::{Family, Game, family::advance, with_rules};
use crate::{
    blocks::BlockGame,
    gems::GemGame,
    grid::{Cell, Direction},
    moves::{BlockMove, GemMove, TileMove},
    rules::{EventLog, Rules},
    settings::Metric,
    tiles::TileGame,
};

impl Game {
    /// How many numbers stand for moves. It depends only on the kind, the size and the metric. With cells counted
    /// in reading order, an action is
    ///
    /// - for tiles, 0 to 3 for `U`, `D`, `L` and `R`, and 4 more for each further tile of a slide;
    /// - for blocks, `from * cells + to`, which says where the block's first cell goes;
    /// - for gems, `2 * cell` for the swap with the cell to its right, and one more for that with the cell below.
    pub fn action_count(&self) -> usize {
        with_rules!(&self.family, rules => rules.action_count())
    }

    /// The action of each of the [`legal_moves`](Self::legal_moves), in their order.
    pub fn legal_actions(&self) -> Vec<usize> {
        with_rules!(&self.family, rules => rules.legal_moves(rules.start()).map(|next| rules.action(&next)).collect())
    }

    /// Makes the action's move if it is legal, and says whether it was.
    pub fn act(&mut self, action: usize) -> bool {
        let is_legal = action < self.action_count()
            && with_rules!(&mut self.family, rules => {
                rules.to_move(action).is_some_and(|next| advance(rules, &next.into(), &mut EventLog::off()).is_ok())
            });
        self.played += usize::from(is_legal);
        is_legal
    }
}

trait Actions: Rules + Into<Family> {
    fn action_count(&self) -> usize;

    /// The number of a legal move from the start.
    fn action(&self, next: &Self::Move) -> usize;

    /// The move of a number below the count. It may be illegal.
    fn to_move(&self, action: usize) -> Option<Self::Move>;
}

impl Actions for TileGame {
    fn action_count(&self) -> usize {
        let longest = self.size.rows.max(self.size.columns).max(2) - 1;
        4 * if self.metric == Metric::Step { 1 } else { longest }
    }

    fn action(&self, next: &TileMove) -> usize {
        4 * usize::from(next.count - 1) + next.direction as usize
    }

    fn to_move(&self, action: usize) -> Option<TileMove> {
        Some(TileMove { direction: Direction::ALL[action % 4], count: (action / 4 + 1).try_into().ok()? })
    }
}

impl Actions for BlockGame {
    fn action_count(&self) -> usize {
        self.size.area().pow(2)
    }

    fn action(&self, BlockMove { piece, path }: &BlockMove) -> usize {
        let from = self.pieces[*piece].shape.at(self.start[*piece]).next().expect("a block has a cell");
        let to = path.iter().try_fold(from, |cell, &way| self.size.step(cell, way)).expect("it is legal");
        self.size.index(from) * self.size.area() + self.size.index(to)
    }

    fn to_move(&self, action: usize) -> Option<BlockMove> {
        let [from, to] =
            [action / self.size.area(), action % self.size.area()].map(|index| self.size.cell(index));
        let begins_there =
            |&piece: &usize| self.pieces[piece].shape.at(self.start[piece]).next() == Some(from);
        let piece = (0..self.pieces.len()).find(begins_there)?;
        let corner = Cell::new(to.row, to.column.checked_sub(from.column - self.start[piece].column)?);
        self.move_to(&self.start, piece, corner)
    }
}

impl Actions for GemGame {
    fn action_count(&self) -> usize {
        2 * self.size.area()
    }

    fn action(&self, &GemMove { cell, direction }: &GemMove) -> usize {
        let first = cell.min(self.size.step(cell, direction).expect("it is legal"));
        2 * self.size.index(first) + usize::from(direction.is_vertical())
    }

    fn to_move(&self, action: usize) -> Option<GemMove> {
        let direction = [Direction::Right, Direction::Down][action % 2];
        Some(GemMove { cell: self.size.cell(action / 2), direction })
    }
}
