//! The plain rules of gems.

use std::{collections::BTreeMap, iter::successors, ops::RangeInclusive};

pub(crate) use crate::moves::GemMove;
use crate::{
    error::Error,
    grid::{Cell, Direction, Size},
    moves::{Move, MoveList, Moves, Notation},
    rules::{Event, EventLog, IllegalMove, Rules, Violation},
    settings::{Kind, Metric, RuleSet},
};

pub(crate) const EMPTY: char = '.';
/// It can be swapped and it falls, but it never matches and need not be cleared.
pub(crate) const STONE: char = '#';
/// Under the `quest` rules it matches [`SKULL`] and clears its 3x3. Under the others it is a colour.
pub(crate) const BOMB: char = '*';
pub(crate) const SKULL: char = 's';
/// The colours that a wildcard stands for.
pub(super) const MANA: [char; 4] = ['r', 'g', 'b', 'y'];
const WILDCARDS: RangeInclusive<char> = '2'..='9';

/// The most rows, and the most columns.
pub(crate) const MAX_SIDE: usize = 16;

/// What stands on each cell, in reading order.
pub(crate) type GemBoard = Vec<char>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GemGame {
    pub size: Size,
    pub rules: RuleSet,
    pub start: GemBoard,
    labels: BTreeMap<char, String>,
    has_wildcards: bool,
}

impl GemGame {
    /// Checks the size, and that nothing floats. Runs that stand vanish with the first swap, unless it is settled.
    pub fn new(size: Size, cells: &[char], rules: RuleSet) -> Result<Self, Error> {
        check_size(size)?;
        if cells.len() != size.area() {
            return Err(Error::invalid(format!("{} cells do not fill a {size} board", cells.len())));
        }
        let at = |cell| cells[size.index(cell)];
        let floats =
            |&cell: &Cell| at(cell) != EMPTY && size.step(cell, Direction::Down).map(at) == Some(EMPTY);
        if let Some(cell) = size.cells().find(floats) {
            let what = if at(cell) == STONE { "stone".into() } else { format!("gem {:?}", at(cell)) };
            let cause = format!("the {what} floats: the cell below it is empty");
            return Err(Error::invalid(cause).in_cell(cell));
        }
        let labels = cells.iter().chain([&EMPTY]).map(|&gem| (gem, gem.to_string())).collect();
        // Puzzle Quest has no 0 or 1. With those, or with nothing to stand for, digits number the colours.
        let has_wildcards = rules == RuleSet::Quest
            && cells.iter().any(|gem| WILDCARDS.contains(gem))
            && cells.iter().any(|gem| MANA.contains(gem))
            && !cells.iter().any(|gem| matches!(gem, '0' | '1'));
        Ok(Self { size, rules, start: cells.to_vec(), labels, has_wildcards })
    }

    /// Under `panel`, lets the runs that stand at the start vanish, and says whether there were any.
    pub fn settle(&mut self) -> bool {
        let settles = self.rules == RuleSet::Panel && self.has_runs(&self.start);
        if settles {
            let mut board = self.start.clone();
            self.cascade(&mut board, &mut EventLog::off());
            self.start = board;
        }
        settles
    }

    /// The colour of a cell that must be cleared. A wildcard has one of its own, which makes no run.
    pub fn colour(&self, gem: char) -> Option<char> {
        match gem {
            EMPTY | STONE => None,
            _ if self.is_bomb(gem) => Some(SKULL),
            _ => Some(gem),
        }
    }

    /// The gems that the puzzle began with, in order.
    pub fn signs(&self) -> impl Iterator<Item = char> {
        self.labels.keys().copied().filter(|&sign| sign != EMPTY && sign != STONE)
    }

    pub fn is_bomb(&self, gem: char) -> bool {
        gem == BOMB && self.rules == RuleSet::Quest
    }

    pub fn is_wildcard(&self, gem: char) -> bool {
        self.has_wildcards && WILDCARDS.contains(&gem)
    }

    /// Whether the gem is just a colour, which any other could stand in for.
    pub fn is_plain(&self, gem: char) -> bool {
        self.colour(gem) == Some(gem) && !self.is_wildcard(gem)
    }

    /// Whether the gem can be part of a run of this colour.
    pub(super) fn matches(&self, gem: char, colour: char) -> bool {
        if self.is_wildcard(gem) { MANA.contains(&colour) } else { self.colour(gem) == Some(colour) }
    }

    pub(super) fn has_runs(&self, board: &GemBoard) -> bool {
        !self.doomed(board).is_empty()
    }

    /// The swap of `cell` with its neighbour, named from the side that is not empty.
    fn swap_at(&self, board: &GemBoard, cell: Cell, direction: Direction) -> GemMove {
        match self.size.step(cell, direction) {
            Some(other) if board[self.size.index(cell)] == EMPTY => {
                GemMove { cell: other, direction: direction.opposite() }
            }
            _ => GemMove { cell, direction },
        }
    }

    /// Every cell that is in a run of three or more, or in a bomb's blast.
    pub(super) fn doomed(&self, board: &GemBoard) -> Vec<Cell> {
        let size = self.size;
        let mut pending = Vec::new();
        for (cell, &gem) in size.cells().zip(board).filter(|&(_, &gem)| !self.is_wildcard(gem)) {
            let Some(colour) = self.colour(gem) else { continue };
            let beyond = |way| {
                successors(size.step(cell, way), move |&next| size.step(next, way))
                    .take_while(move |&next| self.matches(board[size.index(next)], colour))
            };
            for way in [Direction::Right, Direction::Down] {
                let others = beyond(way).chain(beyond(way.opposite()));
                if others.clone().nth(1).is_some() {
                    pending.extend(others.chain([cell]));
                }
            }
        }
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
    fn vanish(&self, board: &mut GemBoard, log: &mut EventLog) -> bool {
        let cells = self.doomed(board);
        if cells.is_empty() {
            return false;
        }
        cells.iter().for_each(|&cell| board[self.size.index(cell)] = EMPTY);
        log.add(|| Event::Vanish { cells });
        true
    }

    fn cascade(&self, board: &mut GemBoard, log: &mut EventLog) {
        while self.vanish(board, log) {
            fall(self.size, board, log);
        }
    }

    /// The cell that the move's own cell changes places with, if the swap is legal.
    fn partner(&self, board: &GemBoard, &GemMove { cell, direction }: &GemMove) -> Result<Cell, IllegalMove> {
        if !self.size.contains(cell) {
            return Err(Violation::Edge.because(format!("the cell is off the {} board", self.size)));
        }
        let other = self.size.step(cell, direction).ok_or_else(|| {
            Violation::Edge.because(format!("{cell} cannot go {}: that is off the board", direction.word()))
        })?;
        if self.rules == RuleSet::Panel && direction.is_vertical() {
            return Err(Violation::WrongAxis.because("the panel rules allow only sideways swaps"));
        }
        let (here, there) = (self.size.index(cell), self.size.index(other));
        if board[here] == board[there] {
            let alike = if board[here] == EMPTY { "both empty" } else { "alike" };
            let cause = format!("{cell} and {other} are {alike}, so the swap changes nothing");
            return Err(Violation::NoChange.because(cause));
        }
        if self.rules == RuleSet::Quest {
            let mut swapped = board.clone();
            swapped.swap(here, there);
            if !self.has_runs(&swapped) {
                let cause = "the swap matches nothing, which the quest rules forbid";
                return Err(Violation::NoMatch.because(cause));
            }
        }
        Ok(other)
    }
}

/// Logs the drops of each column from the bottom up, so that they can be replayed in order.
pub(crate) fn fall(size: Size, board: &mut GemBoard, log: &mut EventLog) {
    let mut drops = Vec::new();
    for column in 0..size.columns {
        let mut floor = size.rows;
        for row in (0..size.rows).rev() {
            let from = Cell::new(row, column);
            if board[size.index(from)] == EMPTY {
                continue;
            }
            floor -= 1;
            if floor != row {
                let to = Cell::new(floor, column);
                board.swap(size.index(from), size.index(to));
                drops.push([from, to]);
            }
        }
    }
    if !drops.is_empty() {
        log.add(|| Event::Fall { drops });
    }
}

pub(super) fn check_size(size: Size) -> Result<(), Error> {
    if size.area() == 0 || size.rows.max(size.columns) > MAX_SIDE {
        let cause = format!("a gem board has 1 to {MAX_SIDE} rows and columns, but this one is {size}");
        return Err(Error::limit(cause));
    }
    Ok(())
}

impl Rules for GemGame {
    const KIND: Kind = Kind::Gems;
    type Position = GemBoard;
    type Move = GemMove;

    fn size(&self) -> Size {
        self.size
    }

    fn metric(&self) -> Metric {
        Metric::Swap
    }

    fn start(&self) -> &GemBoard {
        &self.start
    }

    fn start_mut(&mut self) -> &mut GemBoard {
        &mut self.start
    }

    fn is_goal(&self, board: &GemBoard) -> bool {
        board.iter().all(|&gem| self.colour(gem).is_none())
    }

    /// Each legal swap once. Two of them may lead to the same position.
    fn legal_moves(&self, board: &GemBoard) -> impl Iterator<Item = GemMove> {
        let swaps = move |cell| [Direction::Right, Direction::Down].map(|way| self.swap_at(board, cell, way));
        let differs = move |next: &GemMove| {
            let at = |cell| board[self.size.index(cell)];
            self.size.step(next.cell, next.direction).is_some_and(|other| at(other) != at(next.cell))
        };
        let candidates = self.size.cells().flat_map(swaps).filter(differs);
        candidates.filter(move |next| self.partner(board, next).is_ok())
    }

    fn play(&self, board: &mut GemBoard, next: &GemMove, log: &mut EventLog) -> Result<(), IllegalMove> {
        let other = self.partner(board, next)?;
        board.swap(self.size.index(next.cell), self.size.index(other));
        log.add(|| Event::Swap { cells: [next.cell, other] });
        if self.rules != RuleSet::Panel {
            self.vanish(board, log);
        }
        fall(self.size, board, log);
        self.cascade(board, log);
        Ok(())
    }

    fn labels(&self, board: &GemBoard) -> Vec<&str> {
        board.iter().map(|gem| self.labels[gem].as_str()).collect()
    }

    fn own(next: &Move) -> Option<&GemMove> {
        if let Move::Gem(next) = next { Some(next) } else { None }
    }

    fn notate(&self, moves: Vec<GemMove>, _: Notation) -> Moves {
        MoveList::Gems(moves).into()
    }

    fn can_undo(&self, before: &GemBoard, made: &GemMove) -> bool {
        let mut board = self.child(before, made);
        self.play(&mut board, made, &mut EventLog::off()).is_ok() && board == *before
    }
}
