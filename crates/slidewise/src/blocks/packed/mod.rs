//! Positions packed into the narrowest key that holds them, and the fast move generators.

mod bits;
mod free;
mod lanes;
mod layout;
mod space;

pub(super) use bits::Key;
use bits::Wide;

use free::{Free, Tight};
use lanes::{Lanes, Tracks};
use layout::Layout;
pub(super) use space::{Batch, Detail, Node, Space};

use super::model::Model;
use crate::{
    puzzle::Movement,
    search::{Bits, Memory, Stop},
};

pub(super) enum Packed {
    One(Box<dyn Space<u64>>),
    Two(Box<dyn Space<u128>>),
    Four(Box<dyn Space<Wide<4>>>),
    /// Enough for 255 pieces of 10 bits.
    Many(Box<dyn Space<Wide<40>>>),
}

/// Evaluates one expression for whichever key a [`Packed`] has.
macro_rules! with_space {
    ($packed:expr, $space:ident => $body:expr) => {{
        use $crate::blocks::packed::Packed;
        match $packed {
            Packed::One(space) => with_space!(@ space, $space, $body),
            Packed::Two(space) => with_space!(@ space, $space, $body),
            Packed::Four(space) => with_space!(@ space, $space, $body),
            Packed::Many(space) => with_space!(@ space, $space, $body),
        }
    }};
    (@ $boxed:ident, $space:ident, $body:expr) => {{
        let $space = &**$boxed;
        $body
    }};
}
pub(super) use with_space;

impl Packed {
    pub fn new(model: &Model, detail: Detail, memory: &Memory) -> Result<Self, Stop> {
        let lanes = (model.game.movement == Movement::Lanes).then(|| Self::lanes(model, detail)).flatten();
        lanes.map_or_else(|| Self::free(model, detail, memory), Ok)
    }

    /// `None` for the largest boards, which the general space serves.
    fn lanes(model: &Model, detail: Detail) -> Option<Self> {
        fn narrowest<S: Bits>(tracks: Tracks<S>) -> Packed {
            match tracks.key_bits() {
                0..64 => Packed::One(Box::new(Lanes::new(tracks))),
                _ => Packed::Two(Box::new(Lanes::new(tracks))),
            }
        }
        // A key takes fewer bits than there are slots.
        match model.stands.len() {
            0..=64 => Some(Self::One(Box::new(Lanes::new(Tracks::<u64>::new(model, detail))))),
            65..=128 => Some(narrowest(Tracks::<u128>::new(model, detail))),
            129..=384 => {
                let tracks = Tracks::<Wide<6>>::new(model, detail);
                Some(if tracks.key_bits() < 128 {
                    narrowest(tracks)
                } else {
                    Self::Four(Box::new(Lanes::new(tracks)))
                })
            }
            _ => None,
        }
    }

    fn free(model: &Model, detail: Detail, memory: &Memory) -> Result<Self, Stop> {
        fn on<B: Bits, K: Key>(
            model: &Model,
            layout: Layout,
            memory: &Memory,
        ) -> Result<Box<dyn Space<K>>, Stop> {
            Ok(Box::new(Free::<B, K>::new(model, layout, memory)?))
        }
        let layout = Layout::new(model, detail);
        if let Some(floor) = Tight::floor(model) {
            let free = Free::new(model, Layout { mapped: model.classes.len(), ..layout }, memory)?;
            return Ok(Self::One(Box::new(Tight::new(model, free, floor))));
        }
        Ok(match (model.game.size.area(), layout.bits) {
            (..=64, ..64) => Self::One(on::<u64, _>(model, layout, memory)?),
            (..=128, ..64) => Self::One(on::<u128, _>(model, layout, memory)?),
            (_, ..64) => Self::One(on::<Wide<16>, _>(model, layout, memory)?),
            (..=64, ..128) => Self::Two(on::<u64, _>(model, layout, memory)?),
            (..=128, ..128) => Self::Two(on::<u128, _>(model, layout, memory)?),
            (..=128, ..256) => Self::Four(on::<u128, _>(model, layout, memory)?),
            (_, ..256) => Self::Four(on::<Wide<16>, _>(model, layout, memory)?),
            _ => Self::Many(on::<Wide<16>, _>(model, layout, memory)?),
        })
    }
}
