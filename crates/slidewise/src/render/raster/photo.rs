//! The user's picture: read, turned upright, and cut to the board's shape.

use std::{fmt::Display, io::Cursor};

use base64::{Engine, prelude::BASE64_STANDARD};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Pixel, imageops, metadata::Orientation};
use tiny_skia::{IntSize, Pixmap};

use crate::{error::Error, grid::Size, limits, render::path::CELL};

/// Enough to print a board across a page.
const LONGEST_SIDE: f64 = 3000.0;
/// With fewer pixels along a cell, the 32-bit sums of `thumbnail` could overflow.
const SMALLEST_CELL: f32 = 4.0;

pub(crate) struct Photo {
    pub(super) pixels: Pixmap,
}

impl Photo {
    /// The middle of a JPEG or PNG file's picture, in the shape of the board, with at most `scale` pixels for
    /// each unit of a scene.
    pub fn new(file: &[u8], board: Size, scale: f32) -> Result<Self, Error> {
        use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};

        let (stored, orientation) = decode(file)?;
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
        let (left, top) = ((stored.width() - width) / 2, (stored.height() - height) / 2);
        let middle = imageops::crop_imm(&stored, left, top, width, height);
        let mut small = DynamicImage::from(imageops::thumbnail(&*middle, across, down));
        small.apply_orientation(orientation);
        IntSize::from_wh(small.width(), small.height())
            .and_then(|size| Pixmap::from_vec(small.into_bytes(), size))
            .map(|pixels| Self { pixels })
            .ok_or_else(|| unreadable("it is empty"))
    }

    pub fn data_url(&self) -> Result<String, Error> {
        Ok(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(super::encode_png(&self.pixels)?)))
    }
}

/// The picture as it is stored but on white, and how to turn it upright.
fn decode(file: &[u8]) -> Result<(DynamicImage, Orientation), Error> {
    let Ok(format @ (ImageFormat::Jpeg | ImageFormat::Png)) = image::guess_format(file) else {
        return Err(Error::unsupported("the picture is neither a JPEG nor a PNG file"));
    };
    let mut decoder =
        ImageReader::with_format(Cursor::new(file), format).into_decoder().map_err(unreadable)?;
    let ((width, height), limit) = (decoder.dimensions(), limits::PICTURE_PIXELS as u64);
    if !(1..=limit).contains(&(u64::from(width) * u64::from(height))) {
        return Err(Error::limit(format!(
            "the picture is {width} pixels wide and {height} high, but the limit is {limit} in all"
        )));
    }
    let orientation = decoder.orientation().map_err(unreadable)?;
    let picture = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    Ok((if picture.has_alpha() { on_white(picture) } else { picture }, orientation))
}

fn on_white(picture: DynamicImage) -> DynamicImage {
    let mut picture = picture.into_rgba8();
    for pixel in picture.pixels_mut() {
        let alpha = u16::from(pixel[3]);
        pixel.apply_with_alpha(|channel| 255 - (u16::from(255 - channel) * alpha / 255) as u8, |_| 255);
    }
    picture.into()
}

fn unreadable(cause: impl Display) -> Error {
    Error::invalid(format!("the picture cannot be read: {}", cause.to_string().trim()))
}

#[cfg(test)]
mod tests {
    use image::{
        ExtendedColorType, ImageEncoder,
        codecs::{jpeg::JpegEncoder, png::PngEncoder},
    };

    use super::*;

    /// Exif data that holds only an orientation.
    fn exif(orientation: u8) -> Vec<u8> {
        [&b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"[..], &[orientation], &[0; 7]].concat()
    }

    fn reds(file: &[u8], rows: usize, columns: usize) -> Vec<u8> {
        let photo = Photo::new(file, Size { rows, columns }, 1.0).unwrap();
        photo.pixels.pixels().iter().map(|pixel| pixel.red()).collect()
    }

    #[test]
    fn a_picture_taken_sideways_is_turned_upright() {
        let upright = |orientation, rows, columns| {
            let mut file = Vec::new();
            let mut encoder = JpegEncoder::new_with_quality(&mut file, 100);
            encoder.set_exif_metadata(exif(orientation)).unwrap();
            encoder.write_image(&[45, 85, 125, 165, 205, 245], 3, 2, ExtendedColorType::L8).unwrap();
            reds(&file, rows, columns).iter().map(|red| red / 40).collect::<Vec<_>>()
        };
        assert_eq!(upright(1, 2, 3), [1, 2, 3, 4, 5, 6]);
        assert_eq!(upright(3, 2, 3), [6, 5, 4, 3, 2, 1]);
        assert_eq!(upright(6, 3, 2), [4, 1, 5, 2, 6, 3]);
        assert_eq!(upright(8, 3, 2), [3, 6, 2, 5, 1, 4]);
    }

    #[test]
    fn the_middle_is_kept_and_what_is_clear_is_white() {
        let (mut file, greys_and_alphas) = (Vec::new(), [1, 255, 20, 255, 0, 0, 0, 51, 2, 255]);
        PngEncoder::new(&mut file).write_image(&greys_and_alphas, 5, 1, ExtendedColorType::La8).unwrap();
        assert_eq!(reds(&file, 1, 3), [20, 255, 204]);
    }
}
