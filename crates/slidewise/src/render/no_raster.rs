//! Stands for `raster` in a build without that feature, and refuses everything.

use super::{BoardArt, Scene};
use crate::{error::Error, game::Step, grid::Size, search::Budget};

pub(crate) enum Photo {}

impl Photo {
    pub fn new(_file: &[u8], _board: Size, _scale: f32, _budget: &Budget) -> Result<Self, Error> {
        Err(refusal())
    }

    pub fn data_url(&self, _budget: &Budget) -> Result<String, Error> {
        match *self {}
    }
}

pub(crate) fn png(
    _scene: &Scene,
    _scale: f32,
    _photo: Option<&Photo>,
    _budget: &Budget,
) -> Result<Vec<u8>, Error> {
    Err(refusal())
}

pub(crate) fn animation(
    _art: &BoardArt,
    _steps: &[Step],
    _is_solved: bool,
    _look: (f32, Option<&Photo>),
    _budget: &Budget,
) -> Result<Vec<u8>, Error> {
    Err(refusal())
}

fn refusal() -> Error {
    Error::unsupported("PNG, GIF and images need the Cargo feature raster, which this build lacks")
}
