//! The 3x3 board alone, for the contest that is scored by the time of the whole process.
//!
//! It is IDA* on Manhattan distance with linear conflicts, like the general search without tables, but
//! the cost of every possible row and column is worked out at compile time.

use super::{Scramble, TileMove};
use crate::grid::{Direction, Size};

/// The moves that a line's tiles still need across it, and two for each that must leave it to let another
/// pass. Rows come first, then columns; a line is three nibbles.
static LINE_COSTS: [[u8; 1 << 12]; 6] = {
    let (mut costs, mut index) = ([[0; 1 << 12]; 6], 0);
    while index < 6000 {
        let (line, tiles) = (index / 1000, [index % 10, index / 10 % 10, index / 100 % 10]);
        costs[line][tiles[0] | tiles[1] << 4 | tiles[2] << 8] = line_cost(line, tiles);
        index += 1;
    }
    costs
};

const fn line_cost(line: usize, tiles: [usize; 3]) -> u8 {
    let (mut cost, mut at_home, mut count, mut place) = (0, [0; 3], 0, 0);
    while place < 3 {
        if let Some(home) = tiles[place].checked_sub(1) {
            let away = line.abs_diff(if line < 3 { home / 3 } else { 3 + home % 3 });
            at_home[count] = home;
            (cost, count) = (cost + away, count + (away == 0) as usize);
        }
        place += 1;
    }
    let falls =
        (count > 1 && at_home[0] > at_home[1]) as usize + (count > 2 && at_home[1] > at_home[2]) as usize;
    (cost + 2 * falls) as u8
}

/// A nibble for each cell: 0 for the blank, else one more than the tile's home.
#[derive(Clone, Copy)]
struct NibbleBoard {
    by_rows: u64,
    by_columns: u64,
}

impl NibbleBoard {
    /// Puts the tile on an empty cell, or takes it off its own.
    fn toggle(self, cell: usize, tile: u64) -> Self {
        const MIRRORED: [usize; 9] = [0, 3, 6, 1, 4, 7, 2, 5, 8];
        Self {
            by_rows: self.by_rows ^ tile << (4 * cell),
            by_columns: self.by_columns ^ tile << (4 * MIRRORED[cell]),
        }
    }

    fn lower_bound(self) -> u8 {
        let cost = |line: usize, cells: u64| LINE_COSTS[line][(cells >> (12 * (line % 3))) as usize & 0xfff];
        let (rows, columns) = (self.by_rows, self.by_columns);
        cost(0, rows) + cost(1, rows) + cost(2, rows) + cost(3, columns) + cost(4, columns) + cost(5, columns)
    }
}

/// A shortest solution in the `step` metric. `None` unless the board is 3x3 and solvable.
pub(crate) fn solve_eight(scramble: &Scramble) -> Option<Vec<TileMove>> {
    if scramble.size != Size::new(3, 3) || !scramble.is_solvable() {
        return None;
    }
    let tiles = scramble.homes.iter().enumerate().filter(|&(cell, _)| cell != scramble.blank);
    let empty = NibbleBoard { by_rows: 0, by_columns: 0 };
    let start = tiles.fold(empty, |board, (cell, &home)| board.toggle(cell, u64::from(home) + 1));
    let mut moves = Vec::new();
    // Each step changes the bound by an odd number, so only every other length can be a solution's.
    (start.lower_bound()..)
        .step_by(2)
        .find(|&left| left == 0 || descend(start, scramble.blank, usize::MAX, left, &mut moves));
    moves.reverse();
    Some(moves)
}

/// Whether `left` moves can solve the board. If so, they are added to `moves`, the last one first.
fn descend(board: NibbleBoard, blank: usize, came_from: usize, left: u8, moves: &mut Vec<TileMove>) -> bool {
    use Direction::{Down as D, Left as L, Right as R, Up as U};
    /// For each place of the blank: the cells next to it, and the way that their tiles slide.
    const NEIGHBOURS: [&[(usize, Direction)]; 9] = [
        &[(1, L), (3, U)],
        &[(0, R), (2, L), (4, U)],
        &[(1, R), (5, U)],
        &[(0, D), (4, L), (6, U)],
        &[(1, D), (3, R), (5, L), (7, U)],
        &[(2, D), (4, R), (8, U)],
        &[(3, D), (7, L)],
        &[(4, D), (6, R), (8, L)],
        &[(5, D), (7, R)],
    ];
    for &(cell, direction) in NEIGHBOURS[blank] {
        let tile = board.by_rows >> (4 * cell) & 0xf;
        let next = board.toggle(cell, tile).toggle(blank, tile);
        if cell != came_from
            && next.lower_bound() < left
            && (left == 1 || descend(next, cell, blank, left - 1, moves))
        {
            moves.push(TileMove::step(direction));
            return true;
        }
    }
    false
}

#[test]
fn it_equals_breadth_first_search_on_the_hardest_boards_and_a_share_of_the_others() {
    use super::{Layout, TileGame};
    use crate::{rules::Rules, search::oracle, settings::Metric};

    for layout in Layout::ALL {
        let (size, goal) = (Size::new(3, 3), layout.tiles(Size::new(3, 3)));
        let solved = TileGame::numbered(size, goal.clone(), &goal, Metric::Step).unwrap();
        let boards = oracle::distances_from_start(&solved).into_iter();
        let is_sampled = |tiles: &[u32]| tiles.iter().fold(0, |number, tile| number * 9 + tile) % 97 == 0;
        for (board, distance) in
            boards.filter(|(board, distance)| !(3..30).contains(distance) || is_sampled(&board.tiles))
        {
            let game = solved.restarted(board);
            let moves = solve_eight(&Scramble::of(&game).unwrap()).unwrap();
            assert!(moves.len() == distance && game.is_solved_by(&moves), "{game:?}");
        }
    }
}
