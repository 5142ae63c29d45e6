//! The user's picture: read, turned upright, and cut to the board's shape.

use base64::{Engine, prelude::BASE64_STANDARD};
use image::{DynamicImage, RgbaImage, imageops, math::Rect, metadata::Orientation};
use tiny_skia::{IntSize, Pixmap};

use crate::{
    error::Error,
    grid::Size,
    image_file::{decode, on_white, orientation, stopped},
    render::path::CELL,
    search::{Budget, Reservation, Stop},
};

/// Enough to print a board across a page.
const LONGEST_SIDE: f64 = 3000.0;
/// With fewer pixels along a cell, the 32-bit sums of `thumbnail` could overflow.
const SMALLEST_CELL: f32 = 4.0;
/// A picture is shrunk in bands of about so many of its pixels, so that it is never copied whole.
const BAND_PIXELS: u32 = 1 << 20;
/// For each pixel that is kept: itself, its turned copy, and its text in an SVG.
const BYTES_PER_PIXEL: usize = 16;

pub(crate) struct Photo {
    pub(super) pixels: Pixmap,
    _room: Reservation,
}

impl Photo {
    /// The middle of a file's picture, in the shape of the board, with at most `scale` pixels for
    /// each unit of a scene.
    pub fn new(file: &[u8], board: Size, scale: f32, budget: &Budget) -> Result<Self, Error> {
        use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};

        let ((stored, _stored_room), orientation) = (decode(file, budget)?, orientation(file));
        // Turning comes last, so that a large picture is not copied.
        let [columns, rows] = match orientation {
            Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH => [board.rows, board.columns],
            _ => [board.columns, board.rows],
        }
        .map(|cells| cells as f64);
        let pixels = |cell: f64| [columns, rows].map(|cells| ((cell * cells).round() as u32).max(1));
        let cell = (f64::from(stored.width()) / columns).min(f64::from(stored.height()) / rows);
        let shown = f64::from((CELL * scale).max(SMALLEST_CELL)).min(LONGEST_SIDE / rows.max(columns));
        let ([width, height], [across, down]) = (pixels(cell), pixels(shown.min(cell)));
        let middle =
            Rect { x: (stored.width() - width) / 2, y: (stored.height() - height) / 2, width, height };
        let room = budget.memory.reserve((across * down) as usize * BYTES_PER_PIXEL).map_err(stopped)?;
        let mut small = DynamicImage::from(shrunk(&stored, middle, [across, down], budget).map_err(stopped)?);
        small.apply_orientation(orientation);
        let size = IntSize::from_wh(small.width(), small.height());
        let pixels = size.and_then(|size| Pixmap::from_vec(small.into_bytes(), size));
        Ok(Self { pixels: pixels.expect("it has a pixel, of four bytes"), _room: room })
    }

    pub fn data_url(&self, budget: &Budget) -> Result<String, Error> {
        let png = super::encode_png(
            self.pixels.width(),
            self.pixels.height(),
            [Ok(&self.pixels)].into_iter(),
            budget,
        )?;
        let mut address = String::from("data:image/png;base64,");
        BASE64_STANDARD.encode_string(png, &mut address);
        Ok(address)
    }
}

/// A part of the picture, on white.
fn shrunk(
    picture: &DynamicImage,
    part: Rect,
    [across, down]: [u32; 2],
    budget: &Budget,
) -> Result<RgbaImage, Stop> {
    let source_row = |row: u32| part.y + (u64::from(row) * u64::from(part.height) / u64::from(down)) as u32;
    let (mut small, rows) =
        (RgbaImage::new(across, down), down.div_ceil((part.width * part.height).div_ceil(BAND_PIXELS)));
    for (index, top) in (0..down).step_by(rows as usize).enumerate() {
        budget.check_every(1, index)?;
        let bottom = down.min(top + rows);
        let band =
            picture.crop_imm(part.x, source_row(top), part.width, source_row(bottom) - source_row(top));
        imageops::replace(
            &mut small,
            &imageops::thumbnail(&on_white(band), across, bottom - top),
            0,
            top.into(),
        );
    }
    Ok(small)
}
