//! The plain rules of gems.

use std::{collections::BTreeMap, fmt};

use crate::{
    error::{Flaw, Spot},
    grid::{Cell, Direction, Size},
    puzzle::{Metric, RuleSet},
    rules::{Event, EventLog, Rules},
};

pub(crate) const EMPTY: char = '.';
/// It can be swapped and it falls, but it never matches and need not be cleared.
pub(crate) const STONE: char = '#';
/// Under the `quest` rules it matches [`SKULL`] and clears its 3x3. Under the others it is a colour.
pub(crate) const BOMB: char = '*';
pub(crate) const SKULL: char = 's';

/// The most rows, and the most columns.
pub(crate) const MAX_SIDE: usize = 16;

/// What stands on each cell, in reading order.
pub(crate) type Board = Vec<char>;

/// `cell` changes places with its neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GemMove {
    pub cell: Cell,
    pub direction: Direction,
}

impl fmt::Display for GemMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}:{}", self.cell.row + 1, self.cell.column + 1, self.direction.letter())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GemGame {
    pub size: Size,
    pub rules: RuleSet,
    pub start: Board,
    labels: BTreeMap<char, String>,
}

impl GemGame {
    /// Checks the size, and that nothing floats. Runs that already stand vanish with the first swap.
    pub fn new(size: Size, cells: &[char], rules: RuleSet) -> Result<Self, Flaw> {
        check_size(size)?;
        if cells.len() != size.area() {
            return Err(Flaw::new(Spot::Whole, format!("{} cells do not fill a {size} board", cells.len())));
        }
        let at = |cell| cells[size.index(cell)];
        let floats =
            |&cell: &Cell| at(cell) != EMPTY && size.step(cell, Direction::Down).map(at) == Some(EMPTY);
        if let Some(cell) = size.cells().find(floats) {
            let what = if at(cell) == STONE { "stone".into() } else { format!("gem {:?}", at(cell)) };
            return Err(Flaw::new(
                Spot::Board(cell),
                format!("the {what} floats: the cell below it is empty"),
            ));
        }
        let labels = cells.iter().chain([&EMPTY]).map(|&gem| (gem, gem.to_string())).collect();
        Ok(Self { size, rules, start: cells.to_vec(), labels })
    }

    /// What a cell matches, if anything.
    pub fn colour(&self, gem: char) -> Option<char> {
        match gem {
            EMPTY | STONE => None,
            _ if self.is_bomb(gem) => Some(SKULL),
            _ => Some(gem),
        }
    }

    pub fn is_bomb(&self, gem: char) -> bool {
        gem == BOMB && self.rules == RuleSet::Quest
    }

    pub(super) fn has_runs(&self, board: &Board) -> bool {
        !self.doomed(board).is_empty()
    }

    /// The swap of `cell` with its neighbour, named from the side that is not empty.
    fn swap_at(&self, board: &Board, cell: Cell, direction: Direction) -> GemMove {
        match self.size.step(cell, direction) {
            Some(other) if board[self.size.index(cell)] == EMPTY => {
                GemMove { cell: other, direction: direction.opposite() }
            }
            _ => GemMove { cell, direction },
        }
    }

    /// Every cell that is in a run of three or more, or in a bomb's blast.
    pub(super) fn doomed(&self, board: &Board) -> Vec<Cell> {
        let size = self.size;
        let colour = |cell| self.colour(board[size.index(cell)]);
        let run = |first: Cell, direction| {
            let second = size.step(first, direction).filter(|&cell| colour(cell) == colour(first))?;
            let third = size.step(second, direction).filter(|&cell| colour(cell) == colour(first))?;
            Some([first, second, third])
        };
        let gems = size.cells().filter(|&cell| colour(cell).is_some());
        let mut pending: Vec<Cell> = gems
            .flat_map(|cell| [run(cell, Direction::Right), run(cell, Direction::Down)])
            .flatten()
            .flatten()
            .collect();
        let mut doomed = Vec::new();
        while let Some(cell) = pending.pop() {
            if board[size.index(cell)] == EMPTY || doomed.contains(&cell) {
                continue;
            }
            doomed.push(cell);
            if self.is_bomb(board[size.index(cell)]) {
                let near = |other: &Cell| {
                    other.row.abs_diff(cell.row) <= 1 && other.column.abs_diff(cell.column) <= 1
                };
                pending.extend(size.cells().filter(near));
            }
        }
        doomed.sort();
        doomed
    }

    /// Whether anything vanished.
    fn vanish(&self, board: &mut Board, record: &mut EventLog) -> bool {
        let cells = self.doomed(board);
        if cells.is_empty() {
            return false;
        }
        cells.iter().for_each(|&cell| board[self.size.index(cell)] = EMPTY);
        record.add(|| Event::Vanish { cells });
        true
    }

    /// Records the drops of each column from the bottom up, so that they can be replayed in order.
    fn fall(&self, board: &mut Board, record: &mut EventLog) {
        let mut drops = Vec::new();
        for column in 0..self.size.columns {
            let mut floor = self.size.rows;
            for row in (0..self.size.rows).rev() {
                let from = Cell::new(row, column);
                if board[self.size.index(from)] == EMPTY {
                    continue;
                }
                floor -= 1;
                if floor != row {
                    let to = Cell::new(floor, column);
                    board.swap(self.size.index(from), self.size.index(to));
                    drops.push([from, to]);
                }
            }
        }
        if !drops.is_empty() {
            record.add(|| Event::Fall { drops });
        }
    }

    /// The cell that the move's own cell changes places with, if the swap is legal.
    fn partner(&self, board: &Board, &GemMove { cell, direction }: &GemMove) -> Result<Cell, String> {
        if !self.size.contains(cell) {
            return Err(format!("{cell} is off the {} board", self.size));
        }
        let other = self
            .size
            .step(cell, direction)
            .ok_or_else(|| format!("{cell} cannot go {}: that is off the board", direction.word()))?;
        if self.rules == RuleSet::Panel && direction.is_vertical() {
            return Err("the panel rules allow only sideways swaps".into());
        }
        let (here, there) = (self.size.index(cell), self.size.index(other));
        if board[here] == board[there] {
            let alike = if board[here] == EMPTY { "both empty" } else { "alike" };
            return Err(format!("{cell} and {other} are {alike}, so the swap changes nothing"));
        }
        if self.rules == RuleSet::Quest {
            let mut swapped = board.clone();
            swapped.swap(here, there);
            if !self.has_runs(&swapped) {
                return Err("the swap matches nothing, which the quest rules forbid".into());
            }
        }
        Ok(other)
    }
}

pub(super) fn check_size(size: Size) -> Result<(), Flaw> {
    if size.area() == 0 || size.rows.max(size.columns) > MAX_SIDE {
        let cause = format!("a gem board has 1 to {MAX_SIDE} rows and columns, but this one is {size}");
        return Err(Flaw::new(Spot::Whole, cause));
    }
    Ok(())
}

impl Rules for GemGame {
    type Position = Board;
    type Move = GemMove;

    fn size(&self) -> Size {
        self.size
    }

    fn metric(&self) -> Metric {
        Metric::Swap
    }

    fn start(&self) -> &Board {
        &self.start
    }

    fn restarted(&self, start: Board) -> Self {
        Self { start, ..self.clone() }
    }

    fn is_goal(&self, board: &Board) -> bool {
        board.iter().all(|&gem| self.colour(gem).is_none())
    }

    /// Each legal swap once. Two of them may lead to the same position.
    fn legal_moves(&self, board: &Board) -> Vec<GemMove> {
        let swaps = |cell| [Direction::Right, Direction::Down].map(|way| self.swap_at(board, cell, way));
        let differs = |next: &GemMove| {
            let at = |cell| board[self.size.index(cell)];
            self.size.step(next.cell, next.direction).is_some_and(|other| at(other) != at(next.cell))
        };
        self.size
            .cells()
            .flat_map(swaps)
            .filter(differs)
            .filter(|next| self.partner(board, next).is_ok())
            .collect()
    }

    fn play(&self, board: &mut Board, next: &GemMove, record: &mut EventLog) -> Result<(), String> {
        let other = self.partner(board, next)?;
        board.swap(self.size.index(next.cell), self.size.index(other));
        record.add(|| Event::Swap { cells: [next.cell, other] });
        if self.rules != RuleSet::Panel {
            self.vanish(board, record);
        }
        self.fall(board, record);
        while self.vanish(board, record) {
            self.fall(board, record);
        }
        Ok(())
    }

    fn labels(&self, board: &Board) -> Vec<&str> {
        board.iter().map(|gem| self.labels[gem].as_str()).collect()
    }

    fn token(&self, next: &GemMove) -> impl fmt::Display {
        *next
    }
}
