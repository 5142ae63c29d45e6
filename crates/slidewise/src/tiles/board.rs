//! The plain rules of sliding tiles.

use std::{cmp::Ordering, fmt};

use crate::{
    error::{Flaw, Spot},
    grid::{Cell, Direction, Size},
    puzzle::Metric,
    rules::{Event, EventLog, Rules},
};

/// An index into the game's labels. Tiles with equal labels have equal indices.
pub(crate) type Tile = u32;

pub(crate) const BLANK: Tile = 0;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    /// In reading order.
    pub tiles: Vec<Tile>,
    pub blank: Cell,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The tile for each cell; `None` takes any tile, or the blank.
    Pattern(Vec<Option<Tile>>),
    /// All rows, columns and both diagonals have one sum. Holds the number on each label.
    Magic(Vec<u64>),
}

/// `count` tiles in a line slide one cell towards the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TileMove {
    pub direction: Direction,
    pub count: u16,
}

impl TileMove {
    pub const fn step(direction: Direction) -> Self {
        Self { direction, count: 1 }
    }

    /// The move that takes the blank to another cell of its row or column.
    pub fn taking_blank(from: Cell, to: Cell) -> Self {
        let direction = match (to.row.cmp(&from.row), to.column.cmp(&from.column)) {
            (Ordering::Greater, _) => Direction::Up,
            (Ordering::Less, _) => Direction::Down,
            (_, Ordering::Greater) => Direction::Left,
            _ => Direction::Right,
        };
        Self { direction, count: from.distance(to) as u16 }
    }
}

impl fmt::Display for TileMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Write::write_char(f, self.direction.letter())?;
        if self.count == 1 { Ok(()) } else { self.count.fmt(f) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TileGame {
    pub size: Size,
    /// The text of each `Tile`; the blank's comes first.
    pub labels: Vec<String>,
    pub start: Board,
    pub goal: Goal,
    pub metric: Metric,
}

impl TileGame {
    /// Checks that there is one blank and that the board has the tiles that the goal asks for.
    pub fn new(
        size: Size,
        labels: Vec<String>,
        tiles: Vec<Tile>,
        goal: Goal,
        metric: Metric,
    ) -> Result<Self, Flaw> {
        if !matches!(metric, Metric::Step | Metric::Slide) {
            return Err(Flaw::new(Spot::Whole, format!("tiles count in step or slide, not in {metric}")));
        }
        let mut blanks = size.cells().zip(&tiles).filter(|&(_, &tile)| tile == BLANK).map(|(cell, _)| cell);
        let blank = blanks
            .next()
            .ok_or_else(|| Flaw::new(Spot::Whole, "the board has no blank: write it as 0 or _"))?;
        if let Some(second) = blanks.next() {
            return Err(Flaw::new(Spot::Board(second), format!("a second blank; the first is at {blank}")));
        }
        match &goal {
            Goal::Pattern(pattern) => check_supply(size, &labels, &tiles, pattern)?,
            Goal::Magic(_) if size.rows != size.columns => {
                return Err(Flaw::new(Spot::Whole, format!("a magic goal needs a square board, not {size}")));
            }
            Goal::Magic(_) => {}
        }
        Ok(Self { size, labels, start: Board { tiles, blank }, goal, metric })
    }

    /// A game whose tiles are labelled with their own numbers, each occurring once.
    pub fn numbered(size: Size, tiles: Vec<Tile>, goal: &[Tile], metric: Metric) -> Result<Self, Flaw> {
        let labels = (0..size.area()).map(|number| number.to_string()).collect();
        Self::new(size, labels, tiles, Goal::Pattern(goal.iter().copied().map(Some).collect()), metric)
    }

    /// Whether just one arrangement meets the goal: the tiles all differ, and each has a cell.
    pub(super) fn has_one_goal(&self) -> bool {
        let is_whole = matches!(&self.goal, Goal::Pattern(pattern) if !pattern.contains(&None));
        is_whole && self.labels.len() == self.size.area()
    }

    /// The label that starts on this cell.
    pub(super) fn label_at(&self, cell: usize) -> &str {
        &self.labels[self.start.tiles[cell] as usize]
    }

    /// How many tiles have each label.
    pub(super) fn supply(&self) -> Vec<u32> {
        supply(&self.labels, &self.start.tiles)
    }

    /// The cells of the tiles that could slide in this direction, nearest to the blank first.
    pub(super) fn line(&self, blank: Cell, direction: Direction) -> impl Iterator<Item = Cell> + Clone {
        let size = self.size;
        std::iter::successors(Some(blank), move |&cell| size.step(cell, direction.opposite())).skip(1)
    }

    fn is_magic(&self, board: &Board, numbers: &[u64]) -> bool {
        let side = self.size.rows;
        let sum = |first: usize, stride: usize| -> u128 {
            (0..side).map(|i| u128::from(numbers[board.tiles[first + i * stride] as usize])).sum()
        };
        let wanted = sum(0, side + 1);
        sum(side - 1, side - 1) == wanted
            && (0..side).all(|i| sum(i * side, 1) == wanted && sum(i, side) == wanted)
    }
}

fn supply(labels: &[String], tiles: &[Tile]) -> Vec<u32> {
    let mut supply = vec![0; labels.len()];
    tiles.iter().for_each(|&tile| supply[tile as usize] += 1);
    supply
}

fn check_supply(size: Size, labels: &[String], tiles: &[Tile], pattern: &[Option<Tile>]) -> Result<(), Flaw> {
    let mut supply = supply(labels, tiles);
    for (cell, tile) in size.cells().zip(pattern).filter_map(|(cell, tile)| Some((cell, (*tile)?))) {
        supply[tile as usize] = supply[tile as usize].checked_sub(1).ok_or_else(|| {
            let label = &labels[tile as usize];
            let cause = if tiles.contains(&tile) {
                format!("the goal has {label} more often than the board has")
            } else {
                format!("the goal has {label}, but the board has no such tile")
            };
            Flaw::new(Spot::Goal(cell), cause)
        })?;
    }
    Ok(())
}

impl Rules for TileGame {
    type Position = Board;
    type Move = TileMove;

    fn size(&self) -> Size {
        self.size
    }

    fn metric(&self) -> Metric {
        self.metric
    }

    fn start(&self) -> &Board {
        &self.start
    }

    fn restarted(&self, start: Board) -> Self {
        Self { start, ..self.clone() }
    }

    fn is_goal(&self, board: &Board) -> bool {
        match &self.goal {
            Goal::Pattern(pattern) => pattern
                .iter()
                .zip(&board.tiles)
                .all(|(wanted, tile)| wanted.is_none_or(|wanted| wanted == *tile)),
            Goal::Magic(numbers) => self.is_magic(board, numbers),
        }
    }

    fn legal_moves(&self, board: &Board) -> Vec<TileMove> {
        let longest = if self.metric == Metric::Step { 1 } else { u16::MAX };
        let slides = |direction| {
            self.line(board.blank, direction)
                .zip(1..=longest)
                .map(move |(_, count)| TileMove { direction, count })
        };
        Direction::ALL.into_iter().flat_map(slides).collect()
    }

    fn play(
        &self,
        board: &mut Board,
        &TileMove { direction, count }: &TileMove,
        record: &mut EventLog,
    ) -> Result<(), String> {
        let (count, way) = (usize::from(count), direction.word());
        if count == 0 || (count > 1 && self.metric == Metric::Step) {
            return Err(format!("{count} tiles are not one move in the {} metric", self.metric));
        }
        let line = self.line(board.blank, direction).take(count);
        match line.clone().count() {
            0 => {
                return Err(format!("no tile can slide {way}: the blank is at the edge, at {}", board.blank));
            }
            there if there < count => {
                return Err(format!("{count} tiles cannot slide {way}: that line has only {there}"));
            }
            _ => record.add(|| Event::Slide { cells: line.clone().collect(), path: vec![direction] }),
        }
        for cell in line {
            board.tiles.swap(self.size.index(board.blank), self.size.index(cell));
            board.blank = cell;
        }
        Ok(())
    }

    fn labels(&self, board: &Board) -> Vec<&str> {
        board.tiles.iter().map(|&tile| self.labels[tile as usize].as_str()).collect()
    }

    fn token(&self, next: &TileMove) -> impl fmt::Display {
        *next
    }
}
