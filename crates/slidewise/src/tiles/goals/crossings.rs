//! An admissible heuristic: what must cross each line between two rows, or two columns.
//!
//! The goal says how many tiles of each label must end up before the line: at least those that it draws
//! there, and at most all but those that it draws after. A magic goal says what the numbers there add up to.

use crate::{
    grid::Cell,
    rules::Rules,
    search::{Memory, Pages, Stop},
    settings::Metric,
    tiles::{BLANK, Scramble, Tile, TileGame, TileGoal},
};

pub(super) struct CrossingBound {
    rows: usize,
    /// For each label: the commodity that it counts in, and for how much.
    loads: Vec<(usize, i64)>,
    heaviest: u64,
    /// For each commodity: how much more than the least may stand before a line.
    spare: Vec<i64>,
    /// By commodity and line: how much more than the least stands before it now.
    excess: Pages<i64>,
    /// For the line after each row, and then after each column: the tiles that must cross it.
    crossings: Vec<usize>,
}

impl CrossingBound {
    pub fn new(game: &TileGame, memory: &Memory) -> Result<Self, Stop> {
        let (size, supply) = (game.size, game.supply());
        let (loads, mut spare): (Vec<_>, Vec<_>) = match &game.goal {
            TileGoal::Pattern(_) => (
                (0..supply.len()).map(|tile| (tile, i64::from(tile != BLANK as usize))).collect(),
                supply.iter().map(|&count| i64::from(count)).collect(),
            ),
            TileGoal::Magic(numbers) => (numbers.iter().map(|&number| (0, number as i64)).collect(), vec![0]),
        };
        let lines = size.rows + size.columns;
        let mut excess = Pages::<i64>::zeroed(spare.len().saturating_mul(lines), memory)?;
        let mut put = |(commodity, load): (usize, i64), cell: Cell| {
            excess[commodity * lines + cell.row] += load;
            excess[commodity * lines + size.rows + cell.column] += load;
        };
        size.cells().zip(&game.start.tiles).for_each(|(cell, &tile)| put(loads[tile as usize], cell));
        match &game.goal {
            TileGoal::Pattern(pattern) => {
                for (cell, tile) in
                    size.cells().zip(pattern).filter_map(|(cell, tile)| Some((cell, (*tile)?)))
                {
                    let (commodity, load) = loads[tile as usize];
                    put((commodity, -load), cell);
                    spare[commodity] -= 1;
                }
            }
            TileGoal::Magic(numbers) => {
                let sum = (total(game, numbers) / size.rows as u64) as i64;
                (0..size.rows).for_each(|line| put((0, -sum), Cell::new(line, line)));
            }
        }
        let heaviest = loads.iter().map(|&(_, load)| load as u64).fold(1, u64::max);
        let mut crossings =
            Self { rows: size.rows, loads, heaviest, spare, excess, crossings: vec![0; lines] };
        for commodity in 0..crossings.spare.len() {
            for line in 0..lines {
                if line != 0 && line != size.rows {
                    crossings.excess[commodity * lines + line] +=
                        crossings.excess[commodity * lines + line - 1];
                }
                crossings.crossings[line] += crossings.need(commodity, line);
            }
        }
        Ok(crossings)
    }

    fn need(&self, commodity: usize, line: usize) -> usize {
        let excess = self.excess[commodity * self.crossings.len() + line];
        let load = (-excess).max(excess - self.spare[commodity]).max(0) as u64;
        (if load == 0 || self.heaviest == 1 { load } else { load.div_ceil(self.heaviest) }) as usize
    }

    pub fn moved(&mut self, tile: Tile, from: Cell, to: Cell) {
        let line =
            if from.row == to.row { self.rows + from.column.min(to.column) } else { from.row.min(to.row) };
        let (commodity, load) = self.loads[tile as usize];
        self.crossings[line] -= self.need(commodity, line);
        self.excess[commodity * self.crossings.len() + line] += if to < from { load } else { -load };
        self.crossings[line] += self.need(commodity, line);
    }

    pub fn value(&self, metric: Metric) -> usize {
        let (vertical, horizontal) = self.crossings.split_at(self.rows);
        moves_to_cross(vertical, horizontal, metric)
    }
}

pub(super) fn total(game: &TileGame, numbers: &[u64]) -> u64 {
    game.start.tiles.iter().map(|&tile| numbers[tile as usize]).sum()
}

/// A lower bound for any goal, without a search. `target` is what [`target`](super::target) gave.
pub(in crate::tiles) fn lower_bound(game: &TileGame, target: &Scramble) -> usize {
    let least = usize::from(!game.is_goal(&game.start));
    let TileGoal::Pattern(pattern) = &game.goal else { return least };
    let (size, tiles) = (game.size, &game.start.tiles);
    if size.is_corridor() {
        return if game.metric == Metric::Step { target.distance() } else { least };
    }
    // Labels with tiles to spare are left out: any of those might stay where it is.
    let mut spare = game.supply();
    pattern.iter().flatten().for_each(|&tile| spare[tile as usize] -= 1);
    let counts = |cell: &usize| tiles[*cell] != BLANK && spare[tiles[*cell] as usize] == 0;
    let has_equals = game.labels.len() < size.area();
    let [vertical, horizontal] = [true, false].map(|is_vertical| {
        let line = |cell: usize| if is_vertical { cell / size.columns } else { cell % size.columns } as u32;
        let lines = |place: &dyn Fn(usize) -> usize| {
            let mut lines: Vec<_> =
                (0..size.area()).filter(counts).map(|cell| (tiles[cell], line(place(cell)))).collect();
            // Along one axis, equal tiles do best to keep their order.
            if has_equals {
                lines.sort_unstable();
            }
            lines
        };
        let mut changes = vec![0isize; if is_vertical { size.rows } else { size.columns }];
        for ((_, from), (_, to)) in
            lines(&|cell| cell).into_iter().zip(lines(&|cell| target.homes[cell] as usize))
        {
            changes[from.min(to) as usize] += 1;
            changes[from.max(to) as usize] -= 1;
        }
        let running = |open: &mut isize, change: isize| {
            *open += change;
            Some(*open as usize)
        };
        changes.into_iter().scan(0, running).collect::<Vec<_>>()
    });
    least.max(moves_to_cross(&vertical, &horizontal, game.metric))
}

/// The fewest moves that take this many tiles over each line between two rows, and between two columns.
fn moves_to_cross(vertical: &[usize], horizontal: &[usize], metric: Metric) -> usize {
    if metric == Metric::Step {
        return vertical.iter().chain(horizontal).fold(0, |sum, &count| sum.saturating_add(count));
    }
    // A slide takes one tile over a line at most, and a shortest solution changes axis with every slide.
    let [down, across] = [vertical, horizontal].map(|counts| counts.iter().copied().max().unwrap_or(0));
    (down + across).max((2 * down.max(across)).saturating_sub(1))
}
