//! Magic squares of a board's own numbers.

use std::{ops::ControlFlow, time::Duration};

use super::{Impasse, assign, crossings::total, ida};
use crate::{
    grid::{Cell, Size},
    rules::{EventLog, Rules},
    search::{Budget, Stop, Verdict},
    tiles::{Scramble, Tile, TileGame},
};

/// Up to this side, all squares can be listed: the usual 4x4 has 7,040.
pub(super) const LISTED: usize = 4;

/// How long to look for a square among the positions near the start.
const GLANCE: Duration = Duration::from_millis(50);

/// The nearest square within reach, among all of a small board's or a few of a large one's.
pub(super) fn target(game: &TileGame, numbers: &[u64], budget: &Budget) -> Result<Scramble, Impasse> {
    let side = game.size.rows;
    let total = total(game, numbers);
    if !total.is_multiple_of(side as u64) {
        return Err(Impasse::Total(total));
    }
    if let Some(square) = (side > LISTED).then(|| few_moves_away(game, budget)).flatten() {
        return Ok(assign::homes(game, &square));
    }
    let mut best: Option<((bool, usize), Scramble)> = None;
    let mut consider = |square: &[Option<Tile>]| {
        let scramble = assign::homes(game, square);
        let (is_solvable, distance) = (scramble.is_solvable(), scramble.distance());
        if best.as_ref().is_none_or(|(rank, _)| (!is_solvable, distance) < *rank) {
            best = Some(((!is_solvable, distance), scramble));
        }
        if is_solvable && side > LISTED { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let mut searched = Ok(());
    match evenly_spaced(game, numbers).filter(|_| side > LISTED) {
        Some(tiles) => {
            for square in constructed(side) {
                let _ = consider(&square.iter().map(|&rank| Some(tiles[rank])).collect::<Vec<_>>());
            }
        }
        None => searched = each_square(game, numbers, budget, consider),
    }
    match (best, searched) {
        (Some(((false, _), scramble)), _) => Ok(scramble),
        (_, Err(stop)) => Err(Impasse::Stop(stop)),
        (Some((_, scramble)), _) => Err(Impasse::Parity(scramble)),
        (None, _) => Err(Impasse::NoSquare(total / side as u64)),
    }
}

/// A large board may be nearly magic already, while no square that could be constructed is near it.
fn few_moves_away(game: &TileGame, budget: &Budget) -> Option<Vec<Option<Tile>>> {
    let Verdict::Solved { solution, .. } = ida::solve(game, usize::MAX, &budget.within(GLANCE)) else {
        return None;
    };
    let mut board = game.start.clone();
    solution.iter().try_for_each(|next| game.play(&mut board, next, &mut EventLog::off())).ok()?;
    Some(board.tiles.into_iter().map(Some).collect())
}

/// The tiles in order, if their numbers are 0, d, 2d and so on.
fn evenly_spaced(game: &TileGame, numbers: &[u64]) -> Option<Vec<Tile>> {
    let mut tiles = game.start.tiles.clone();
    tiles.sort_unstable_by_key(|&tile| numbers[tile as usize]);
    let spacing = numbers[*tiles.get(1)? as usize];
    (0..).zip(&tiles).all(|(rank, &tile)| numbers[tile as usize] == rank * spacing).then_some(tiles)
}

/// Two squares of the numbers from 0, of opposite parity: one or the other is within reach.
fn constructed(side: usize) -> [Vec<usize>; 2] {
    let cells = || Size::new(side, side).cells();
    if side % 2 == 1 {
        // Exchanging two low digits swaps an odd number of pairs, and leaves the blank.
        let exchanged = |number: usize| match number % side {
            1 => number + side - 2,
            digit if digit == side - 1 => number + 2 - side,
            _ => number,
        };
        let square = || cells().map(|cell| odd_square(side, cell));
        [square().collect(), square().map(exchanged).collect()]
    } else {
        // A mirror swaps an even number of pairs, and takes the blank an odd distance.
        let mirrored = |cell: Cell| Cell::new(cell.row, side - 1 - cell.column);
        let number = |cell| even_square(side, cell);
        [cells().map(number).collect(), cells().map(mirrored).map(number).collect()]
    }
}

/// Two digits in base `side`. Each runs through all values along every line, but for one diagonal where it
/// keeps the middle value.
fn odd_square(side: usize, Cell { row, column }: Cell) -> usize {
    (row + column + side / 2 + 1) % side * side + (row + side - column + side / 2) % side
}

fn even_square(side: usize, Cell { row, column }: Cell) -> usize {
    if side.is_multiple_of(4) {
        // Reading order, reversed on the diagonals of each 4x4 block.
        let (number, is_outer) = (row * side + column, |at: usize| matches!(at % 4, 0 | 3));
        return if is_outer(row) == is_outer(column) { side * side - 1 - number } else { number };
    }
    // Conway's method: each cell of an odd square becomes four, ordered like one of three letters.
    const L: [usize; 4] = [3, 0, 1, 2];
    const U: [usize; 4] = [0, 3, 1, 2];
    const X: [usize; 4] = [0, 3, 2, 1];
    let (block, middle) = (Cell::new(row / 2, column / 2), side / 4);
    let letter = match block.row.checked_sub(middle) {
        Some(below @ (0 | 1)) if (below == 0) == (block.column == middle) => U,
        None | Some(0 | 1) => L,
        Some(_) => X,
    };
    4 * odd_square(side / 2, block) + letter[row % 2 * 2 + column % 2]
}

/// Visits every magic square once, as a pattern, by backtracking.
pub(super) fn each_square(
    game: &TileGame,
    numbers: &[u64],
    budget: &Budget,
    mut visit: impl FnMut(&[Option<Tile>]) -> ControlFlow<()>,
) -> Result<(), Stop> {
    let mut partial = PartialSquare::new(game, numbers);
    // The lines that are filled first force the most cells later.
    let mut order: Vec<Cell> = game.size.cells().collect();
    order.sort_by_key(|cell| (cell.row > 0, cell.column > 0, cell.row + cell.column + 1 != partial.side));
    let mut untried = vec![partial.choices(order[0])];
    let mut tries = 0u32;
    while let Some(depth) = untried.len().checked_sub(1) {
        tries = tries.wrapping_add(1);
        if tries.is_multiple_of(1 << 14) {
            budget.check()?;
        }
        partial.clear(order[depth]);
        let Some(choice) = untried[depth].find(|&choice| partial.supply[partial.ranked[choice] as usize] > 0)
        else {
            untried.pop();
            continue;
        };
        partial.fill(order[depth], partial.ranked[choice]);
        match order.get(depth + 1) {
            Some(&next) => untried.push(partial.choices(next)),
            None if visit(&partial.square).is_break() => break,
            None => {}
        }
    }
    Ok(())
}

/// A square that is partly filled.
struct PartialSquare<'a> {
    side: usize,
    numbers: &'a [u64],
    /// The labels by rising number.
    ranked: Vec<Tile>,
    /// How many of each label are left.
    supply: Vec<u32>,
    square: Vec<Option<Tile>>,
    /// For each row, column and diagonal: the sum that it lacks, and its empty cells.
    lines: Vec<(u64, u64)>,
}

impl<'a> PartialSquare<'a> {
    fn new(game: &TileGame, numbers: &'a [u64]) -> Self {
        let side = game.size.rows;
        let mut ranked: Vec<Tile> = (0..numbers.len() as Tile).collect();
        ranked.sort_by_key(|&tile| numbers[tile as usize]);
        let lines = vec![(total(game, numbers) / side as u64, side as u64); 2 * side + 2];
        Self { side, numbers, ranked, supply: game.supply(), square: vec![None; side * side], lines }
    }

    fn lines_through(&self, Cell { row, column }: Cell) -> impl Iterator<Item = usize> + use<> {
        let side = self.side;
        let diagonal = (row == column).then_some(2 * side);
        let other_diagonal = (row + column + 1 == side).then_some(2 * side + 1);
        [Some(row), Some(side + column), diagonal, other_diagonal].into_iter().flatten()
    }

    /// The part of `ranked` with which every line through the cell could still get its sum.
    fn choices(&self, cell: Cell) -> std::ops::Range<usize> {
        let largest = self.numbers[self.ranked[self.ranked.len() - 1] as usize];
        let (mut least, mut most) = (0, largest);
        for (lack, empty) in self.lines_through(cell).map(|line| self.lines[line]) {
            (least, most) = (least.max(lack.saturating_sub((empty - 1) * largest)), most.min(lack));
        }
        let below = |limit: u64| self.ranked.partition_point(|&tile| self.numbers[tile as usize] < limit);
        below(least)..below(most + 1)
    }

    fn fill(&mut self, cell: Cell, tile: Tile) {
        self.square[cell.row * self.side + cell.column] = Some(tile);
        self.supply[tile as usize] -= 1;
        for line in self.lines_through(cell) {
            let (lack, empty) = self.lines[line];
            self.lines[line] = (lack - self.numbers[tile as usize], empty - 1);
        }
    }

    fn clear(&mut self, cell: Cell) {
        let Some(tile) = self.square[cell.row * self.side + cell.column].take() else { return };
        self.supply[tile as usize] += 1;
        for line in self.lines_through(cell) {
            let (lack, empty) = self.lines[line];
            self.lines[line] = (lack + self.numbers[tile as usize], empty + 1);
        }
    }
}
