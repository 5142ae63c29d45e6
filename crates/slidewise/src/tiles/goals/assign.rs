//! Chooses a home for each tile where the goal leaves a choice.

use crate::{
    grid::Cell,
    search::Stop,
    tiles::{BLANK, Scramble, Tile, TileGame},
};

/// Why no arrangement that meets the goal was found within reach.
pub(in crate::tiles) enum Impasse {
    /// They all have the wrong parity, as this one has.
    Parity(Scramble),
    /// The board is one row or column, and its tiles are in another order.
    Order,
    /// The numbers add up to this, which the rows cannot share equally.
    Total(u64),
    /// The numbers make no magic square with this sum.
    NoSquare(u64),
    /// Only the search for a magic square is ever stopped.
    Stop(Stop),
}

/// Up to this many equal tiles, every exchange of two homes is tried.
const POLISHED: usize = 200;

/// Homes that meet the pattern. They are solvable if any are.
pub(super) fn homes(game: &TileGame, pattern: &[Option<Tile>]) -> Scramble {
    let (size, tiles) = (game.size, &game.start.tiles);
    let mut scramble =
        Scramble { size, homes: (0..size.area() as u32).collect(), blank: size.index(game.start.blank) };
    let mut strays = vec![Vec::new(); game.labels.len()];
    let mut vacancies = strays.clone();
    for (cell, (&tile, &wanted)) in size.cells().zip(tiles.iter().zip(pattern)) {
        if wanted != Some(tile) {
            strays[tile as usize].push(cell);
            wanted.into_iter().for_each(|wanted| vacancies[wanted as usize].push(cell));
        }
    }
    let is_open = |cell: &Cell| pattern[size.index(*cell)].is_none();
    let (mut evicted, mut freed) = (Vec::new(), Vec::new());
    for (mut strays, mut vacancies) in strays.into_iter().zip(vacancies) {
        let spare = split_off_farthest(&mut strays, &vacancies);
        evicted.extend(spare.into_iter().filter(|cell| !is_open(cell)));
        freed.extend(strays.iter().copied().filter(is_open));
        send(&mut scramble, &mut strays, &mut vacancies);
    }
    send(&mut scramble, &mut evicted, &mut freed);
    if !scramble.is_solvable() {
        flip_parity(&mut scramble, game, pattern);
    }
    scramble
}

/// Leaves as many strays as there are vacancies, and returns the others.
fn split_off_farthest(strays: &mut Vec<Cell>, vacancies: &[Cell]) -> Vec<Cell> {
    if strays.len() > vacancies.len() {
        let sample = || vacancies.iter().step_by(vacancies.len() / 16 + 1);
        strays.sort_by_cached_key(|&stray| sample().map(|&cell| cell.distance(stray)).min());
    }
    strays.split_off(vacancies.len())
}

/// Sends the tiles on `cells` to `homes`, each to one near it.
fn send(scramble: &mut Scramble, cells: &mut [Cell], homes: &mut [Cell]) {
    pair_by_halves(cells, homes, true);
    if cells.len() <= POLISHED {
        polish(cells, homes);
    }
    for (&cell, &home) in cells.iter().zip(&*homes) {
        scramble.homes[scramble.size.index(cell)] = scramble.size.index(home) as u32;
    }
}

/// Pairs the upper half of the cells with the upper half of the homes, then the left halves of each, and so on.
fn pair_by_halves(cells: &mut [Cell], homes: &mut [Cell], by_row: bool) {
    let half = cells.len() / 2;
    if half > 0 {
        let key = |cell: &Cell| if by_row { (cell.row, cell.column) } else { (cell.column, cell.row) };
        cells.select_nth_unstable_by_key(half, key);
        homes.select_nth_unstable_by_key(half, key);
        pair_by_halves(&mut cells[..half], &mut homes[..half], !by_row);
        pair_by_halves(&mut cells[half..], &mut homes[half..], !by_row);
    }
}

fn polish(cells: &[Cell], homes: &mut [Cell]) {
    let cost = |cell: Cell, home: Cell| (cell.distance(home) as u64).pow(2);
    for _ in 0..3 {
        for (a, b) in (0..cells.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let now = cost(cells[a], homes[a]) + cost(cells[b], homes[b]);
            if cost(cells[a], homes[b]) + cost(cells[b], homes[a]) < now {
                homes.swap(a, b);
            }
        }
    }
}

/// Exchanges two homes in a way that the goal cannot see and that changes the parity, if there is one.
fn flip_parity(scramble: &mut Scramble, game: &TileGame, pattern: &[Option<Tile>]) {
    let (size, blank) = (scramble.size, scramble.blank);
    let home = |cell: usize| size.cell(scramble.homes[cell] as usize);
    let is_free = |cell: usize| pattern[scramble.homes[cell] as usize].is_none();
    let (mut last_equal, mut last_free) = (vec![None; game.labels.len()], None);
    let mut pairs = Vec::new();
    for cell in (0..size.area()).filter(|&cell| cell != blank) {
        pairs.extend(last_equal[game.start.tiles[cell] as usize].replace(cell).map(|other| (other, cell)));
        if is_free(cell) {
            pairs.extend(last_free.replace(cell).map(|other| (other, cell)));
            // An exchange with the blank over an odd distance changes both parities, as a move does.
            if is_free(blank) && home(cell).distance(home(blank)) % 2 == 0 {
                pairs.push((blank, cell));
            }
        }
    }
    let way = |cell: usize, owner: usize| size.cell(cell).distance(home(owner)) as isize;
    let detour = |&(a, b): &(usize, usize)| way(a, b) + way(b, a) - way(a, a) - way(b, b);
    let cheapest = pairs.into_iter().min_by_key(|pair| (!(is_free(pair.0) && is_free(pair.1)), detour(pair)));
    if let Some((a, b)) = cheapest {
        scramble.homes.swap(a, b);
    }
}

/// In one row or column no tile can pass another, so this takes the nearest place for the blank that meets
/// the goal.
pub(super) fn in_corridor(game: &TileGame, pattern: &[Option<Tile>]) -> Result<Scramble, Impasse> {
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
