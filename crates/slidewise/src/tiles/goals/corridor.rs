//! A board of one row or one column. No tile can pass another, so the blank's place is the whole position.

use super::Impasse;
use crate::tiles::{BLANK, Scramble, Tile, TileGame};

/// The nearest place for the blank that meets the goal.
pub(super) fn target(game: &TileGame, pattern: &[Option<Tile>]) -> Result<Scramble, Impasse> {
    let blank = game.size.index(game.start.blank);
    let tiles = || game.start.tiles.iter().filter(|&&tile| tile != BLANK);
    let fits = |&(wanted, tile): &(&Option<Tile>, &Tile)| wanted.is_none_or(|wanted| wanted == *tile);
    // Tiles before the blank line up with the start of the goal, and those after it with its end.
    let latest = pattern.iter().zip(tiles()).take_while(fits).count();
    let earliest = pattern.len() - 1 - pattern.iter().rev().zip(tiles().rev()).take_while(fits).count();
    let places = (earliest..=latest).filter(|&place| fits(&(&pattern[place], &BLANK)));
    let home = places.min_by_key(|place| place.abs_diff(blank)).ok_or(Impasse::Order)? as u32;
    let mut homes: Vec<u32> = (0..pattern.len() as u32).filter(|&cell| cell != home).collect();
    homes.insert(blank, home);
    Ok(Scramble { size: game.size, homes, blank })
}
