//! Which moves could lead from one board to the next.

use crate::{
    blocks::{BlockGame, Shape},
    gems::GemGame,
    grid::Cell,
    moves::{BlockMove, GemMove, TileMove},
    read::moves::join::Join,
    rules::Rules,
    settings::Metric,
    tiles::{BLANK, TileGame},
};

pub(in crate::read::moves) trait Step: Rules<Move: Join> {
    /// The moves that are worth trying, the likeliest first. `changed` has the cells that must change.
    fn candidates(&self, position: &Self::Position, wanted: &[&str], changed: &[usize]) -> Vec<Self::Move>;
}

impl Step for TileGame {
    fn candidates(&self, board: &Self::Position, wanted: &[&str], changed: &[usize]) -> Vec<TileMove> {
        let blank = changed.iter().find(|&&at| *wanted[at] == self.labels[BLANK as usize]);
        let is_in_line = |to: &Cell| to.row == board.blank.row || to.column == board.blank.column;
        let to = blank.map(|&at| self.size.cell(at)).filter(is_in_line);
        Vec::from_iter(to.map(|to| TileMove::taking_blank(board.blank, to)))
    }
}

impl Step for BlockGame {
    fn candidates(&self, position: &Self::Position, wanted: &[&str], changed: &[usize]) -> Vec<BlockMove> {
        let moved = || {
            let piece = changed.iter().find_map(|&at| self.piece_named(wanted[at]))?;
            let is_covered = |&cell: &Cell| wanted[self.size.index(cell)] == self.pieces[piece].label;
            let (corner, _) = Shape::of(self.size.cells().filter(is_covered).collect());
            // If the way is too long for the metric, playing it says so.
            let roaming = || Self { metric: Metric::Piece, ..self.clone() }.move_to(position, piece, corner);
            self.move_to(position, piece, corner).or_else(roaming)
        };
        Vec::from_iter(moved())
    }
}

impl Step for GemGame {
    fn candidates(&self, board: &Self::Position, _: &[&str], changed: &[usize]) -> Vec<GemMove> {
        let mut moves: Vec<_> = self.legal_moves(board).collect();
        moves.sort_by_key(|next| changed.binary_search(&self.size.index(next.cell)).is_err());
        moves
    }
}
