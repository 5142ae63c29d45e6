//! The user's picture: read, turned upright, and cut to the board's shape.

use std::fmt::Display;

use base64::{Engine, prelude::BASE64_STANDARD};
use tiny_skia::{Pixmap, PremultipliedColorU8};
use zune_jpeg::{
    JpegDecoder,
    zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions},
};

use crate::{error::Error, grid::Size, limits, render::path::CELL};

/// Enough to print a board across a page.
const LONGEST_SIDE: f64 = 3000.0;

pub(crate) struct Photo {
    pub(super) pixels: Pixmap,
}

/// A picture as it is stored.
struct Source {
    width: usize,
    height: usize,
    /// Red, green and blue, and with four channels the alpha that they are multiplied by.
    bytes: Vec<u8>,
    channels: usize,
    /// As Exif numbers it, from 1 to 8.
    orientation: u32,
}

impl Photo {
    /// The middle of a JPEG or PNG file's picture, in the shape of the board, with at most `scale` pixels for
    /// each unit of a scene.
    pub fn new(file: &[u8], board: Size, scale: f32) -> Result<Self, Error> {
        let source = match file {
            [0xff, 0xd8, ..] => read_jpeg(file)?,
            [0x89, b'P', b'N', b'G', ..] => read_png(file)?,
            _ => return Err(Error::new("the picture is neither a JPEG nor a PNG file")),
        };
        let (width, height) = source.upright_size();
        let cell = (width as f64 / board.columns as f64).min(height as f64 / board.rows as f64);
        let shown =
            cell.min(f64::from(CELL * scale)).min(LONGEST_SIDE / board.rows.max(board.columns) as f64);
        let [across, down] = [board.columns, board.rows].map(|cells| (shown * cells as f64).ceil() as usize);
        // The source's pixels that one of the result's covers, along a side.
        let span = |index: usize, count: usize, cells: usize, side: usize| {
            let kept = cell * cells as f64;
            let edge =
                |index: usize| ((side as f64 - kept) / 2.0 + kept * index as f64 / count as f64) as usize;
            let first = edge(index).min(side - 1);
            first..edge(index + 1).clamp(first + 1, side)
        };
        let mut pixels = Pixmap::new(across as u32, down as u32).ok_or_else(|| unreadable("it is empty"))?;
        for (index, pixel) in pixels.pixels_mut().iter_mut().enumerate() {
            let columns = span(index % across, across, board.columns, width);
            let rows = span(index / across, down, board.rows, height);
            let (count, mut sums) = ((columns.len() * rows.len()) as u64, [0; 3]);
            for colour in
                rows.flat_map(|y| columns.clone().map(move |x| (x, y))).map(|at| source.on_white(at))
            {
                sums.iter_mut().zip(colour).for_each(|(sum, channel)| *sum += u64::from(channel));
            }
            let [red, green, blue] = sums.map(|sum| (sum / count) as u8);
            *pixel = PremultipliedColorU8::from_rgba(red, green, blue, u8::MAX).unwrap_or(*pixel);
        }
        Ok(Self { pixels })
    }

    pub fn data_url(&self) -> Result<String, Error> {
        Ok(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(super::encode_png(&self.pixels)?)))
    }
}

impl Source {
    fn upright_size(&self) -> (usize, usize) {
        if self.orientation >= 5 { (self.height, self.width) } else { (self.width, self.height) }
    }

    /// The colour at a place in the upright picture.
    fn on_white(&self, (x, y): (usize, usize)) -> [u8; 3] {
        let (x, y) = if self.orientation >= 5 { (y, x) } else { (x, y) };
        let x = if matches!(self.orientation, 2 | 3 | 7 | 8) { self.width - 1 - x } else { x };
        let y = if matches!(self.orientation, 3 | 4 | 6 | 7) { self.height - 1 - y } else { y };
        let pixel = &self.bytes[(y * self.width + x) * self.channels..][..self.channels];
        let clear = pixel.get(3).map_or(0, |alpha| u8::MAX - alpha);
        [pixel[0], pixel[1], pixel[2]].map(|channel| channel.saturating_add(clear))
    }
}

fn read_jpeg(file: &[u8]) -> Result<Source, Error> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB);
    let options = options.set_max_width(u16::MAX.into()).set_max_height(u16::MAX.into());
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), options);
    decoder.decode_headers().map_err(unreadable)?;
    let (width, height) = decoder.info().map_or((0, 0), |info| (info.width.into(), info.height.into()));
    check_size(width, height)?;
    let exif = decoder.exif().and_then(|bytes| exif::Reader::new().read_raw(bytes.clone()).ok());
    let orientation =
        exif.and_then(|exif| exif.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0));
    let bytes = decoder.decode().map_err(unreadable)?;
    if bytes.len() != 3 * width * height {
        return Err(unreadable("its colours are stored in an unusual way"));
    }
    Ok(Source {
        width,
        height,
        bytes,
        channels: 3,
        orientation: orientation.filter(|&turn| turn <= 8).unwrap_or(1),
    })
}

fn read_png(file: &[u8]) -> Result<Source, Error> {
    // The header comes first, so the size is known before anything is unpacked.
    let side = |at: usize| Some(u32::from_be_bytes(*file.get(at..)?.first_chunk()?) as usize);
    let (width, height) = side(16).zip(side(20)).ok_or_else(|| unreadable("it is cut short"))?;
    check_size(width, height)?;
    let pixels = Pixmap::decode_png(file).map_err(unreadable)?;
    let (width, height) = (pixels.width() as usize, pixels.height() as usize);
    Ok(Source { width, height, bytes: pixels.take(), channels: 4, orientation: 1 })
}

fn check_size(width: usize, height: usize) -> Result<(), Error> {
    if (1..=limits::PICTURE_PIXELS).contains(&width.saturating_mul(height)) {
        return Ok(());
    }
    let limit = limits::PICTURE_PIXELS;
    Err(Error::new(format!(
        "the picture is {width} pixels wide and {height} high, but the limit is {limit} in all"
    )))
}

fn unreadable(cause: impl Display) -> Error {
    Error::new(format!("the picture cannot be read: {}", cause.to_string().trim()))
}

#[test]
fn a_picture_taken_sideways_is_turned_upright() {
    // Stored as 1 2 3 over 4 5 6.
    let upright = |orientation| {
        let source = Source {
            width: 3,
            height: 2,
            bytes: (3..21).map(|byte| byte / 3).collect(),
            channels: 3,
            orientation,
        };
        let (width, height) = source.upright_size();
        (0..width * height)
            .map(|index| source.on_white((index % width, index / width))[0])
            .collect::<Vec<_>>()
    };
    assert_eq!(upright(3), [6, 5, 4, 3, 2, 1]);
    assert_eq!(upright(6), [4, 1, 5, 2, 6, 3]);
    assert_eq!(upright(8), [3, 6, 2, 5, 1, 4]);
}
