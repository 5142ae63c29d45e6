//! An admissible heuristic: what must cross each line between two rows, or two columns.
//!
//! The goal says how many tiles of each label must end up before the line: at least those that it draws
//! there, and at most all but those that it draws after. A magic goal says what the numbers there add up to.

use super::bound::moves_to_cross;
use crate::{
    grid::Cell,
    search::{Memory, Pages, Stop},
    settings::Metric,
    tiles::{BLANK, Goal, Tile, TileGame},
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
            Goal::Pattern(_) => (
                (0..supply.len()).map(|tile| (tile, i64::from(tile != BLANK as usize))).collect(),
                supply.iter().map(|&count| i64::from(count)).collect(),
            ),
            Goal::Magic(numbers) => (numbers.iter().map(|&number| (0, number as i64)).collect(), vec![0]),
        };
        let lines = size.rows + size.columns;
        let mut excess = Pages::<i64>::zeroed(spare.len().saturating_mul(lines), memory)?;
        let mut put = |(commodity, load): (usize, i64), cell: Cell| {
            excess[commodity * lines + cell.row] += load;
            excess[commodity * lines + size.rows + cell.column] += load;
        };
        size.cells().zip(&game.start.tiles).for_each(|(cell, &tile)| put(loads[tile as usize], cell));
        match &game.goal {
            Goal::Pattern(pattern) => {
                for (cell, tile) in
                    size.cells().zip(pattern).filter_map(|(cell, tile)| Some((cell, (*tile)?)))
                {
                    let (commodity, load) = loads[tile as usize];
                    put((commodity, -load), cell);
                    spare[commodity] -= 1;
                }
            }
            Goal::Magic(numbers) => {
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
