//! When two scrambles are the same.

use xxhash_rust::xxh3::Xxh3;

use crate::{
    grid::{Cell, Size},
    rules::Rules,
    tiles::{BLANK, Scramble, TileBoard, TileGame, TileGoal},
};

/// Of the board alone.
pub(crate) fn fingerprint(game: &TileGame) -> u128 {
    let mut hasher = Xxh3::with_seed(game.size.columns as u64);
    for &tile in &game.start.tiles {
        hasher.update(if tile == BLANK { b"" } else { game.labels[tile as usize].as_bytes() });
        hasher.update(&[0xff]);
    }
    hasher.digest128()
}

/// The boards whose solutions are this one's, reflected. A reflection must leave the blank's home where it is.
pub(crate) fn mirror_images(game: &TileGame) -> impl Iterator<Item = TileGame> {
    let size @ Size { rows, columns } = game.size;
    let reflect = move |way: usize, Cell { row, column }| match way {
        0 => Cell::new(row, columns - 1 - column),
        1 => Cell::new(rows - 1 - row, column),
        2 => Cell::new(column, row),
        _ => Cell::new(columns - 1 - column, rows - 1 - row),
    };
    let image = move |way| {
        let (scramble, TileGoal::Pattern(goal)) = (Scramble::of(game)?, &game.goal) else { return None };
        let opposite = |index: usize| size.index(reflect(way, size.cell(index)));
        (opposite(scramble.blank_home()) == scramble.blank_home()).then_some(())?;
        let tiles = (0..size.area()).map(|index| goal[opposite(scramble.homes[opposite(index)] as usize)]);
        Some(game.restarted(TileBoard {
            tiles: tiles.collect::<Option<_>>()?,
            blank: reflect(way, game.start.blank),
        }))
    };
    (0..if rows == columns { 4 } else { 2 }).filter_map(image)
}
