//! The textbook's heuristics. Each is admissible: it never says more moves than are needed.

use itertools::Itertools;

use crate::{
    blocks::{BlockGame, BlockGoal, Position},
    gems::GemGame,
    grid::{Cell, Direction},
    rules::Rules,
    settings::{Heuristic, Metric, Movement, Side},
    tiles::{BLANK, TileBoard, TileGame, TileGoal},
};

pub(super) type Estimate<'a, P> = Box<dyn Fn(&P) -> usize + 'a>;

/// What the textbook searches can know of a family besides its rules.
pub(super) trait Informed: Rules {
    /// `None` if the heuristic does not suit this puzzle.
    fn heuristic(&self, _name: Heuristic) -> Option<Estimate<'_, Self::Position>> {
        None
    }

    /// The one state that meets the goal, if moves can also be made back from it.
    fn only_goal(&self) -> Option<Self::Position> {
        None
    }
}

impl Informed for GemGame {}

impl Informed for TileGame {
    fn heuristic(&self, name: Heuristic) -> Option<Estimate<'_, TileBoard>> {
        let TileGoal::Pattern(pattern) = &self.goal else { return None };
        let steps: Estimate<TileBoard> = match name {
            Heuristic::Hamming => Box::new(|board| hamming(pattern, board)),
            Heuristic::Manhattan => {
                let homes = Homes::of(self, pattern)?;
                Box::new(move |board| homes.manhattan(board))
            }
            Heuristic::LinearConflict => {
                let homes = Homes::of(self, pattern)?;
                Box::new(move |board| homes.manhattan(board) + 2 * homes.conflicts(board))
            }
            _ => return None,
        };
        // A slide makes several steps at once.
        let longest = self.size.rows.max(self.size.columns).max(2) - 1;
        let steps_a_move = if self.metric == Metric::Slide { longest } else { 1 };
        Some(Box::new(move |board| steps(board).div_ceil(steps_a_move)))
    }

    fn only_goal(&self) -> Option<TileBoard> {
        let TileGoal::Pattern(pattern) = &self.goal else { return None };
        let tiles: Vec<_> = pattern.iter().copied().collect::<Option<_>>()?;
        Some(TileBoard { blank: self.size.cell(tiles.iter().position(|&tile| tile == BLANK)?), tiles })
    }
}

/// The cells that lack their tile. The blank is no tile.
fn hamming(pattern: &[Option<u32>], board: &TileBoard) -> usize {
    let lacks = |(wanted, tile): (&Option<u32>, &u32)| {
        wanted.is_some_and(|wanted| wanted != BLANK && wanted != *tile)
    };
    pattern.iter().zip(&board.tiles).filter(|&pair| lacks(pair)).count()
}

/// Where each tile belongs, if the goal says.
struct Homes {
    cells: Vec<Cell>,
    homes: Vec<Option<Cell>>,
    columns: usize,
}

impl Homes {
    /// `None` if the goal names a label that several tiles have.
    fn of(game: &TileGame, pattern: &[Option<u32>]) -> Option<Self> {
        let (supply, mut homes) = (game.start.tiles.iter().counts(), vec![None; game.labels.len()]);
        for (cell, tile) in game.size.cells().zip(pattern) {
            if let Some(tile) = tile.filter(|&tile| tile != BLANK) {
                homes[tile as usize] = Some((supply[&tile] == 1).then_some(cell)?);
            }
        }
        Some(Self { cells: game.size.cells().collect(), homes, columns: game.size.columns })
    }

    /// The rows and the columns between each tile and its home, added up.
    fn manhattan(&self, board: &TileBoard) -> usize {
        let distance =
            |(cell, &tile): (&Cell, &u32)| self.homes[tile as usize].map_or(0, |home| cell.distance(home));
        self.cells.iter().zip(&board.tiles).map(distance).sum()
    }

    /// The fewest tiles that must leave their own row or column to let others pass, which costs each two steps.
    fn conflicts(&self, board: &TileBoard) -> usize {
        let home = |tile: &u32| self.homes[*tile as usize];
        let in_row = |(row, tiles): (usize, &[u32])| {
            out_of_order(tiles.iter().filter_map(home).filter(|home| home.row == row).map(|home| home.column))
        };
        let in_column = |column: usize| {
            let homes = board.tiles[column..].iter().step_by(self.columns).filter_map(home);
            out_of_order(homes.filter(|home| home.column == column).map(|home| home.row))
        };
        board.tiles.chunks(self.columns).enumerate().map(in_row).chain((0..self.columns).map(in_column)).sum()
    }
}

/// How many numbers must be taken out for the rest to rise.
fn out_of_order(numbers: impl Iterator<Item = usize>) -> usize {
    // For each length of a rising subsequence, the least number that one ends in.
    let (mut ends, mut count) = (Vec::new(), 0);
    for number in numbers {
        match ends.iter_mut().find(|end| **end > number) {
            Some(end) => (*end, count) = (number, count + 1),
            None => ends.push(number),
        }
    }
    count
}

impl Informed for BlockGame {
    /// One move for the target, and one for each block between it and the exit.
    fn heuristic(&self, name: Heuristic) -> Option<Estimate<'_, Position>> {
        let (Heuristic::Blockers, Movement::Lanes, &BlockGoal::Exit { target, side }) =
            (name, self.movement, &self.goal)
        else {
            return None;
        };
        let way = match side {
            Side::Left => Direction::Left,
            Side::Right => Direction::Right,
            Side::Top => Direction::Up,
            Side::Bottom => Direction::Down,
        };
        Some(Box::new(move |position| {
            let occupants = self.occupants(position);
            let lane = std::iter::successors(Some(position[target]), |&cell| self.size.step(cell, way));
            let blockers =
                lane.filter_map(|cell| occupants[self.size.index(cell)]).filter(|&piece| piece != target);
            if self.is_goal(position) { 0 } else { 1 + blockers.dedup().count() }
        }))
    }
}
