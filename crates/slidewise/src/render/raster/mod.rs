//! Scenes as pixels.

mod animation;
mod lettering;
mod painter;
mod photo;
#[cfg(test)]
mod tests;

use std::io::Write;

pub(crate) use animation::animation;
#[cfg(feature = "pdf")]
pub(super) use lettering::Lettering;
pub(crate) use photo::Photo;
use tiny_skia::Pixmap;

use self::painter::Painter;
use super::{
    file::{PictureFile, stopped, unwritable},
    scene::Scene,
};
use crate::{error::Error, search::Budget};

/// A PNG is painted in bands of so many pixels, so that its size does not decide the memory.
const BAND_PIXELS: u32 = 1 << 20;

pub(crate) fn png(
    scene: &Scene,
    scale: f32,
    photo: Option<&Photo>,
    budget: &Budget,
) -> Result<Vec<u8>, Error> {
    let mut painter = Painter::new(scene.size, scale, photo, budget)?;
    let (width, height) = (painter.width, painter.height);
    let rows = height.min(BAND_PIXELS / width);
    let _room = budget.memory.reserve(4 * (rows * width) as usize).map_err(stopped)?;
    let bands = (0..height).step_by(rows as usize).enumerate().map(|(index, top)| {
        budget
            .check_every(1, index)
            .and_then(|()| painter.paint(scene, top, rows.min(height - top)))
            .map_err(stopped)
    });
    encode_png(width, height, bands, budget)
}

/// The bands are opaque, so their premultiplied colours are the true ones.
fn encode_png(
    width: u32,
    height: u32,
    bands: impl Iterator<Item = Result<impl std::borrow::Borrow<Pixmap>, Error>>,
    budget: &Budget,
) -> Result<Vec<u8>, Error> {
    PictureFile::made_by(budget, |file| {
        let mut encoder = png::Encoder::new(file, width, height);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header().map_err(unwritable)?;
        let mut stream = writer.stream_writer_with_size(1 << 16).map_err(unwritable)?;
        for band in bands {
            stream.write_all(band?.borrow().data()).map_err(unwritable)?;
        }
        stream.finish().and_then(|()| writer.finish()).map_err(unwritable)
    })
}
