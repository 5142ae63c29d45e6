//! The kinds of board that look different.

use crate::{grid::Size, read::meaning::HUARONG_DAO, settings::Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read::picture) enum Look {
    Numbers,
    Picture,
    Lanes,
    Free,
    Gems,
}

impl Look {
    pub const ALL: [Self; 5] = [Self::Numbers, Self::Picture, Self::Lanes, Self::Free, Self::Gems];

    pub fn kind(self) -> Kind {
        match self {
            Self::Numbers | Self::Picture => Kind::Tiles,
            Self::Lanes | Self::Free => Kind::Blocks,
            Self::Gems => Kind::Gems,
        }
    }

    /// How usual a size is: the probability that a row of cells may lack, or have too much of, and still be taken
    /// in or left out to make that size.
    pub(super) fn favour(self, size: Size) -> f32 {
        match self {
            Self::Lanes if size == Size::new(6, 6) => 0.45,
            Self::Free if size == HUARONG_DAO => 0.45,
            Self::Numbers | Self::Picture | Self::Lanes if size.rows == size.columns => 0.3,
            _ => 0.0,
        }
    }
}
