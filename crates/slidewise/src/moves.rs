//! Moves as values, and the notations that write them.

use std::{collections::BTreeMap, fmt, ops::Range, sync::Arc};

use serde::{Serialize, Serializer};

use crate::{
    grid::{Cell, Direction},
    labels::Labels,
};

/// One counted move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// In a game of tiles.
    Tile(TileMove),
    /// In a game of blocks.
    Block(BlockMove),
    /// In a game of gems.
    Gem(GemMove),
}

/// Tiles in a line slide one cell towards the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileMove {
    /// The way that the tiles go.
    pub direction: Direction,
    /// How many; more than one only in the `slide` metric.
    pub count: u16,
}

/// A block goes along a path.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BlockMove {
    /// Its number, as [`Game::piece_at`](crate::Game::piece_at) gives it.
    pub piece: usize,
    /// Cell by cell.
    pub path: Vec<Direction>,
}

/// A cell changes places with its neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GemMove {
    /// Either of the two cells.
    pub cell: Cell,
    /// Where the other lies.
    pub direction: Direction,
}

impl TileMove {
    /// One tile slides.
    pub const fn step(direction: Direction) -> Self {
        Self { direction, count: 1 }
    }

    /// The move that takes the blank to another cell of its row or column.
    pub(crate) fn taking_blank(from: Cell, to: Cell) -> Self {
        Self { direction: to.direction_to(from), count: from.distance(to) as u16 }
    }
}

impl BlockMove {
    pub(crate) fn straight(piece: usize, from: Cell, to: Cell) -> Self {
        Self { piece, path: vec![from.direction_to(to); from.distance(to)] }
    }
}

impl From<TileMove> for Move {
    fn from(next: TileMove) -> Self {
        Self::Tile(next)
    }
}

impl From<BlockMove> for Move {
    fn from(next: BlockMove) -> Self {
        Self::Block(next)
    }
}

impl From<GemMove> for Move {
    fn from(next: GemMove) -> Self {
        Self::Gem(next)
    }
}

impl fmt::Display for TileMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_run(f, self.direction, self.count.into())
    }
}

impl fmt::Display for GemMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}:{}", self.cell.row + 1, self.cell.column + 1, self.direction.letter())
    }
}

fn write_run(f: &mut fmt::Formatter<'_>, direction: Direction, count: usize) -> fmt::Result {
    fmt::Write::write_char(f, direction.letter())?;
    if count == 1 { Ok(()) } else { write!(f, "{count}") }
}

/// A way to write moves. Where one does not suit a puzzle, the standard one stands in.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, serde::Deserialize, strum::EnumString, strum::VariantNames,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Notation {
    /// The way that the piece goes: `R`, `A:R2`, `r4c3:D`.
    Standard,
    /// For tiles, the way that the blank goes.
    Blank,
    /// For tiles that all differ, the label of the tile that is pushed.
    Numbers,
    /// For blocks in lanes: `A+2` goes right or down, and `A-2` left or up.
    Signed,
    /// Single key presses. Steps that continue a move are read as part of it, so that in the `slide` metric
    /// `R R R` is one move, which is written `RRR`.
    Keys,
}

/// A list of moves that can write itself: with spaces between, or in JSON as an array of strings.
///
/// No text is made until then, and clones share the list: a large board's solution has millions of moves.
#[derive(Clone)]
pub struct Moves {
    list: Arc<MoveList>,
    range: Range<usize>,
}

/// One family's moves, and what their notation needs.
pub(crate) enum MoveList {
    Tiles(Vec<TileMove>),
    Blank(Vec<TileMove>),
    Keys(Vec<TileMove>),
    /// `pushed` has an index into `labels` for each move.
    Numbers {
        moves: Vec<TileMove>,
        pushed: Vec<u32>,
        labels: Arc<Labels>,
    },
    Blocks {
        moves: Vec<BlockMove>,
        labels: BTreeMap<usize, String>,
        signed: bool,
    },
    Gems(Vec<GemMove>),
}

impl MoveList {
    fn len(&self) -> usize {
        match self {
            Self::Tiles(moves) | Self::Blank(moves) | Self::Keys(moves) | Self::Numbers { moves, .. } => {
                moves.len()
            }
            Self::Blocks { moves, .. } => moves.len(),
            Self::Gems(moves) => moves.len(),
        }
    }

    fn get(&self, index: usize) -> Move {
        match self {
            Self::Tiles(moves) | Self::Blank(moves) | Self::Keys(moves) | Self::Numbers { moves, .. } => {
                moves[index].into()
            }
            Self::Blocks { moves, .. } => moves[index].clone().into(),
            Self::Gems(moves) => moves[index].into(),
        }
    }

    fn write(&self, index: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tiles(moves) => fmt::Display::fmt(&moves[index], f),
            Self::Blank(moves) => write_run(f, moves[index].direction.opposite(), moves[index].count.into()),
            Self::Keys(moves) => {
                (0..moves[index].count).try_for_each(|_| write_run(f, moves[index].direction, 1))
            }
            Self::Numbers { pushed, labels, .. } => f.write_str(&labels[pushed[index] as usize]),
            Self::Gems(moves) => fmt::Display::fmt(&moves[index], f),
            Self::Blocks { moves, labels, signed } => {
                let BlockMove { piece, path } = &moves[index];
                f.write_str(labels.get(piece).map_or("?", String::as_str))?;
                match path.first().filter(|_| *signed) {
                    Some(Direction::Right | Direction::Down) => write!(f, "+{}", path.len()),
                    Some(Direction::Left | Direction::Up) => write!(f, "-{}", path.len()),
                    None => {
                        f.write_str(":")?;
                        path.chunk_by(PartialEq::eq).try_for_each(|run| write_run(f, run[0], run.len()))
                    }
                }
            }
        }
    }
}

impl From<MoveList> for Moves {
    fn from(list: MoveList) -> Self {
        Self { range: 0..list.len(), list: Arc::new(list) }
    }
}

impl Moves {
    /// The number of moves.
    pub fn len(&self) -> usize {
        self.range.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.range.is_empty()
    }

    /// Each move, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Move> + DoubleEndedIterator {
        self.range.clone().map(|index| self.list.get(index))
    }

    /// Each move as it is written, such as `U`, `A:R2` or `r4c3:D`.
    pub fn tokens(&self) -> impl ExactSizeIterator<Item = impl fmt::Display> {
        self.range.clone().map(move |index| fmt::from_fn(move |f| self.list.write(index, f)))
    }

    /// The one that they are written in.
    pub(crate) fn notation(&self) -> Notation {
        match *self.list {
            MoveList::Blank(_) => Notation::Blank,
            MoveList::Keys(_) => Notation::Keys,
            MoveList::Numbers { .. } => Notation::Numbers,
            MoveList::Blocks { signed: true, .. } => Notation::Signed,
            _ => Notation::Standard,
        }
    }

    /// Takes the first `count` moves away, and gives them.
    pub(crate) fn split_off_first(&mut self, count: usize) -> Self {
        let first = self.range.start..self.range.end.min(self.range.start + count);
        self.range.start = first.end;
        Self { list: Arc::clone(&self.list), range: first }
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gaps = std::iter::once("").chain(std::iter::repeat(" "));
        gaps.zip(self.tokens()).try_for_each(|(gap, token)| write!(f, "{gap}{token}"))
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Moves({self})")
    }
}

impl PartialEq for Moves {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Written<T>(T);
        impl<T: fmt::Display> Serialize for Written<T> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(&self.0)
            }
        }
        serializer.collect_seq(self.tokens().map(Written))
    }
}
