//! Sliding tiles: one blank, and tiles that slide into it.

mod census;
mod game;
mod generate;
mod layout;
mod optimal;
mod scramble;
mod solve;
mod tables;

pub(crate) use census::{census, ensure_room};
pub(crate) use game::{BLANK, Board, Game, Goal, Move, Tile};
pub(crate) use generate::generate;
pub(crate) use layout::Layout;
pub(crate) use scramble::Scramble;
pub(crate) use solve::solve;
pub(crate) use tables::Tables;
