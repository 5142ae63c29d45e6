//! The plain rules of sliding tiles.

use std::sync::Arc;

use itertools::Itertools;

pub(crate) use crate::moves::TileMove;
use crate::{
    error::{Error, Input},
    grid::{Cell, Direction, Size},
    labels::Labels,
    moves::{Move, MoveList, Moves, Notation},
    rules::{Event, EventLog, IllegalMove, Rules, Violation},
    settings::{Kind, Metric},
};

/// An index into the game's labels. Tiles with equal labels have equal indices.
pub(crate) type Tile = u32;

pub(crate) const BLANK: Tile = 0;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TileBoard {
    /// In reading order.
    pub tiles: Vec<Tile>,
    pub blank: Cell,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TileGoal {
    /// The tile for each cell; `None` takes any tile, or the blank.
    Pattern(Vec<Option<Tile>>),
    /// All rows, columns and both diagonals have one sum. Holds the number on each label.
    Magic(Vec<u64>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TileGame {
    pub size: Size,
    /// The text of each `Tile`; the blank's comes first.
    pub labels: Arc<Labels>,
    pub start: TileBoard,
    pub goal: TileGoal,
    pub metric: Metric,
}

impl TileGame {
    /// Checks that there is one blank and that the board has the tiles that the goal asks for.
    pub fn new(
        size: Size,
        labels: Labels,
        tiles: Vec<Tile>,
        goal: TileGoal,
        metric: Metric,
    ) -> Result<Self, Error> {
        if !matches!(metric, Metric::Step | Metric::Slide) {
            return Err(Error::invalid(format!("tiles count in step or slide, not in {metric}")));
        }
        let mut blanks = size.cells().zip(&tiles).filter(|&(_, &tile)| tile == BLANK).map(|(cell, _)| cell);
        let blank =
            blanks.next().ok_or_else(|| Error::invalid("the board has no blank: write it as 0 or _"))?;
        if let Some(second) = blanks.next() {
            return Err(Error::invalid(format!("a second blank; the first is at {blank}")).in_cell(second));
        }
        match &goal {
            TileGoal::Pattern(pattern) => check_supply(size, &labels, &tiles, pattern)?,
            TileGoal::Magic(_) if size.rows != size.columns => {
                return Err(Error::invalid(format!("a magic goal needs a square board, not {size}")));
            }
            TileGoal::Magic(_) => {}
        }
        Ok(Self { size, labels: labels.into(), start: TileBoard { tiles, blank }, goal, metric })
    }

    /// A game whose tiles are labelled with their own numbers, each occurring once.
    pub fn numbered(size: Size, tiles: Vec<Tile>, goal: &[Tile], metric: Metric) -> Result<Self, Error> {
        let labels = Labels::shown(0..size.area());
        Self::new(size, labels, tiles, TileGoal::Pattern(goal.iter().copied().map(Some).collect()), metric)
    }

    /// Whether just one arrangement meets the goal: the tiles all differ, and each has a cell.
    pub fn has_one_goal(&self) -> bool {
        let is_whole = matches!(&self.goal, TileGoal::Pattern(pattern) if !pattern.contains(&None));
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
    pub fn line(&self, blank: Cell, direction: Direction) -> impl Iterator<Item = Cell> + Clone {
        let size = self.size;
        std::iter::successors(Some(blank), move |&cell| size.step(cell, direction.opposite())).skip(1)
    }

    /// Whether each label is one tile's, and can stand in a list of moves.
    pub fn labels_name_tiles(&self) -> bool {
        self.labels.len() == self.size.area()
            && self.labels.iter().skip(1).all(|label| label.chars().all(char::is_alphanumeric))
    }

    /// The farthest tile that each move pushes, unless a move is illegal.
    fn pushed_tiles(&self, moves: &[TileMove]) -> Option<Vec<Tile>> {
        let mut board = self.start.clone();
        let pushed = |next: &TileMove| {
            self.play(&mut board, next, &mut EventLog::off()).ok()?;
            Some(board.tiles[self.size.index(self.size.step(board.blank, next.direction)?)])
        };
        moves.iter().map(pushed).collect()
    }

    /// Under the magic goal, the start's [`line_sums`](Self::line_sums).
    pub fn magic_sums(&self) -> Option<Vec<u128>> {
        let TileGoal::Magic(numbers) = &self.goal else { return None };
        Some(self.line_sums(&self.start, numbers).collect())
    }

    /// The sum of each row, each column, and the diagonals from the top left and the top right.
    fn line_sums(&self, board: &TileBoard, numbers: &[u64]) -> impl Iterator<Item = u128> {
        let side = self.size.rows;
        let (rows, columns) = ((0..side).map(move |i| (i * side, 1)), (0..side).map(move |i| (i, side)));
        rows.chain(columns).chain([(0, side + 1), (side - 1, side - 1)]).map(move |(first, stride)| {
            (0..side).map(|i| u128::from(numbers[board.tiles[first + i * stride] as usize])).sum()
        })
    }
}

fn supply(labels: &Labels, tiles: &[Tile]) -> Vec<u32> {
    let mut supply = vec![0; labels.len()];
    tiles.iter().for_each(|&tile| supply[tile as usize] += 1);
    supply
}

fn check_supply(size: Size, labels: &Labels, tiles: &[Tile], pattern: &[Option<Tile>]) -> Result<(), Error> {
    let mut supply = supply(labels, tiles);
    for (cell, tile) in size.cells().zip(pattern).filter_map(|(cell, tile)| Some((cell, (*tile)?))) {
        supply[tile as usize] = supply[tile as usize].checked_sub(1).ok_or_else(|| {
            let label = &labels[tile as usize];
            let cause = if tiles.contains(&tile) {
                format!("the goal has {label} more often than the board has")
            } else {
                format!("the goal has {label}, but the board has no such tile")
            };
            Error::invalid(cause).about(Input::Goal).in_cell(cell)
        })?;
    }
    Ok(())
}

impl Rules for TileGame {
    const KIND: Kind = Kind::Tiles;
    type Position = TileBoard;
    type Move = TileMove;

    fn size(&self) -> Size {
        self.size
    }

    fn metric(&self) -> Metric {
        self.metric
    }

    fn start(&self) -> &TileBoard {
        &self.start
    }

    fn start_mut(&mut self) -> &mut TileBoard {
        &mut self.start
    }

    fn is_goal(&self, board: &TileBoard) -> bool {
        match &self.goal {
            TileGoal::Pattern(pattern) => pattern
                .iter()
                .zip(&board.tiles)
                .all(|(wanted, tile)| wanted.is_none_or(|wanted| wanted == *tile)),
            TileGoal::Magic(numbers) => self.line_sums(board, numbers).all_equal(),
        }
    }

    fn legal_moves(&self, board: &TileBoard) -> impl Iterator<Item = TileMove> {
        let longest = if self.metric == Metric::Step { 1 } else { u16::MAX };
        let slides = move |direction| {
            self.line(board.blank, direction)
                .zip(1..=longest)
                .map(move |(_, count)| TileMove { direction, count })
        };
        Direction::ALL.into_iter().flat_map(slides)
    }

    fn play(
        &self,
        board: &mut TileBoard,
        &TileMove { direction, count }: &TileMove,
        log: &mut EventLog,
    ) -> Result<(), IllegalMove> {
        let (count, way) = (usize::from(count), direction.word());
        if count == 0 || (count > 1 && self.metric == Metric::Step) {
            let cause = format!("{count} tiles are not one move in the {} metric", self.metric);
            return Err(Violation::NotOneMove.because(cause));
        }
        let line = self.line(board.blank, direction).take(count);
        let there = line.clone().count();
        if there < count {
            return Err(Violation::Edge.because(match there {
                0 => format!("no tile can slide {way}: the blank is at the edge, at {}", board.blank),
                _ => format!("{count} tiles cannot slide {way}: that line has only {there}"),
            }));
        }
        log.add(|| Event::Slide { cells: line.clone().collect(), path: vec![direction] });
        for cell in line {
            board.tiles.swap(self.size.index(board.blank), self.size.index(cell));
            board.blank = cell;
        }
        Ok(())
    }

    fn labels(&self, board: &TileBoard) -> Vec<&str> {
        board.tiles.iter().map(|&tile| &self.labels[tile as usize]).collect()
    }

    fn own(next: &Move) -> Option<&TileMove> {
        if let Move::Tile(next) = next { Some(next) } else { None }
    }

    fn notate(&self, moves: Vec<TileMove>, notation: Notation) -> Moves {
        let by_label = notation == Notation::Numbers && self.labels_name_tiles();
        Moves::from(match by_label.then(|| self.pushed_tiles(&moves)).flatten() {
            Some(pushed) => MoveList::Numbers { moves, pushed, labels: Arc::clone(&self.labels) },
            None if notation == Notation::Blank => MoveList::Blank(moves),
            None if notation == Notation::Keys => MoveList::Keys(moves),
            None => MoveList::Tiles(moves),
        })
    }
}
