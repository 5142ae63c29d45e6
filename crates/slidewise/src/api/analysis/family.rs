//! What analysis needs of each family beyond its rules.

use crate::{
    blocks,
    game::Game,
    gems,
    rules::{EventLog, Rules},
    search::{Budget, Census, Unfinished},
    text::{self, Notated},
    tiles,
};

pub(super) trait Family: Notated {
    fn into_game(self) -> Game;

    fn census(&self, budget: &Budget) -> Result<Census<Self::Position>, Unfinished>;

    /// Equal for positions that count as one state.
    fn state(&self, position: &Self::Position) -> Self::Position {
        position.clone()
    }

    /// Whether one move is known to lead back from `after` to `before`.
    fn can_undo(&self, _before: &Self::Position, _made: &Self::Move, _after: &Self::Position) -> bool {
        true
    }

    /// The position as a puzzle's `board`.
    fn board(&self, position: &Self::Position) -> String {
        text::write(&self.restarted(position.clone()).into_game()).board
    }

    /// About the bytes that a position owns.
    fn position_bytes(&self) -> usize {
        self.size().area() * size_of::<u64>()
    }
}

impl Family for tiles::TileGame {
    fn into_game(self) -> Game {
        Game::Tiles(self)
    }

    fn census(&self, budget: &Budget) -> Result<Census<Self::Position>, Unfinished> {
        tiles::census(self, budget)
    }
}

impl Family for blocks::BlockGame {
    fn into_game(self) -> Game {
        Game::Blocks(self)
    }

    fn census(&self, budget: &Budget) -> Result<Census<Self::Position>, Unfinished> {
        blocks::census(self, budget)
    }

    fn state(&self, position: &Self::Position) -> Self::Position {
        self.canonical(position)
    }
}

impl Family for gems::GemGame {
    fn into_game(self) -> Game {
        Game::Gems(self)
    }

    fn census(&self, budget: &Budget) -> Result<Census<Self::Position>, Unfinished> {
        gems::census(self, budget)
    }

    fn can_undo(&self, before: &gems::Board, made: &gems::GemMove, after: &gems::Board) -> bool {
        let mut board = after.clone();
        self.play(&mut board, made, &mut EventLog::off()).is_ok() && board == *before
    }
}
