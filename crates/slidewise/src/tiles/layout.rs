//! The goals that have names.

use super::board::{BLANK, Tile, TileGame, TileGoal};
use crate::grid::{Cell, Direction, Size};

/// An order for the tiles 1, 2, 3 and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Layout {
    /// Reading order, with the blank last.
    Standard,
    /// Reading order, with the blank first.
    BlankFirst,
    /// A clockwise spiral from the top left, with the blank at its end.
    Snail,
}

impl Layout {
    pub(crate) const ALL: [Self; 3] = [Self::Standard, Self::BlankFirst, Self::Snail];

    /// The layout that is this game's goal, if one is.
    pub(crate) fn of(game: &TileGame) -> Option<Self> {
        let TileGoal::Pattern(pattern) = &game.goal else { return None };
        let is_numbered = game.labels.iter().enumerate().all(|(tile, label)| label.parse() == Ok(tile));
        let matches =
            |layout: &Self| layout.tiles(game.size).into_iter().map(Some).eq(pattern.iter().copied());
        Self::ALL.into_iter().find(|layout| is_numbered && matches(layout))
    }

    /// The number in each cell, in reading order.
    pub(crate) fn tiles(self, size: Size) -> Vec<Tile> {
        let numbers = 1..size.area() as Tile;
        match self {
            Self::Standard => numbers.chain([BLANK]).collect(),
            Self::BlankFirst => [BLANK].into_iter().chain(numbers).collect(),
            Self::Snail => snail(size),
        }
    }
}

fn snail(size: Size) -> Vec<Tile> {
    const CLOCKWISE: [Direction; 4] = [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
    let mut tiles = vec![BLANK; size.area()];
    let (mut cell, mut turns) = (Cell::new(0, 0), 0);
    for number in 1..size.area() as Tile {
        tiles[size.index(cell)] = number;
        let free = |turns: usize| {
            let next = size.step(cell, CLOCKWISE[turns % 4])?;
            (tiles[size.index(next)] == BLANK).then_some((next, turns))
        };
        (cell, turns) = free(turns).or_else(|| free(turns + 1)).unwrap_or((cell, turns));
    }
    tiles
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_snail_winds_inwards_on_any_rectangle() {
        let snail = |rows, columns| Layout::Snail.tiles(Size::new(rows, columns));
        assert_eq!(snail(3, 3), [1, 2, 3, 8, 0, 4, 7, 6, 5]);
        assert_eq!(snail(3, 4), [1, 2, 3, 4, 10, 11, 0, 5, 9, 8, 7, 6]);
        assert_eq!(snail(3, 2), [1, 2, 0, 3, 5, 4]);
        assert_eq!(snail(3, 1), [1, 2, 0]);
        assert_eq!(snail(1, 1), [0]);
    }
}
