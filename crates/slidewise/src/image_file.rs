//! A picture file's pixels, and which way is up.

use std::{
    fmt::Display,
    io::{self, BufRead, Cursor, Read, Seek},
};

use exif::{In, Tag};
use image::{
    DynamicImage, ImageDecoder, ImageFormat, ImageResult, Pixel, RgbImage, RgbaImage,
    codecs::{bmp::BmpDecoder, gif::GifDecoder, png::PngDecoder, webp::WebPDecoder},
    metadata::Orientation,
};
use zune_jpeg::{
    JpegDecoder,
    zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions},
};

use crate::{
    error::Error,
    limits,
    search::{Budget, Reservation, Stop},
};

/// Smaller pictures are read even when it is late.
const WATCHED_PIXELS: usize = 1 << 20;

/// `None` unless it is a picture that can be read.
pub(crate) fn format(file: &[u8]) -> Option<ImageFormat> {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, WebP};
    // A board may begin as a BMP file does, with `BM`, but has no zero byte.
    let is_binary = file.iter().take(32).any(|&byte| byte == 0);
    image::guess_format(file)
        .ok()
        .filter(|format| matches!(format, Jpeg | Png | Gif) || (matches!(format, Bmp | WebP) && is_binary))
}

/// The picture as it is stored, or the first frame of an animation, with its room.
pub(crate) fn decode(file: &[u8], budget: &Budget) -> Result<(DynamicImage, Reservation), Error> {
    match format(file) {
        Some(ImageFormat::Jpeg) => jpeg(file, budget),
        Some(ImageFormat::Png) => by(PngDecoder::new, 1, file, budget),
        // These hold a frame or their planes beside the result.
        Some(ImageFormat::Gif) => by(GifDecoder::new, 2, file, budget),
        Some(ImageFormat::WebP) => by(WebPDecoder::new, 4, file, budget),
        Some(ImageFormat::Bmp) => by(BmpDecoder::new, 1, file, budget),
        _ => Err(Error::unsupported("the picture is not a PNG, JPEG, GIF, BMP or WebP file")),
    }
}

/// A flaw elsewhere in the Exif data does not hide it.
pub(crate) fn orientation(file: &[u8]) -> Orientation {
    let exif = exif::Reader::new().continue_on_error(true).read_from_container(&mut Cursor::new(file));
    let exif = exif.or_else(|error| error.distill_partial_result(drop)).ok();
    let code = exif.and_then(|exif| exif.get_field(Tag::Orientation, In::PRIMARY)?.value.get_uint(0));
    code.and_then(|code| Orientation::from_exif(code.try_into().ok()?)).unwrap_or(Orientation::NoTransforms)
}

pub(crate) fn on_white(picture: DynamicImage) -> RgbaImage {
    let mut picture = picture.into_rgba8();
    for pixel in picture.pixels_mut().filter(|pixel| pixel[3] < u8::MAX) {
        let alpha = u16::from(pixel[3]);
        pixel.apply_with_alpha(|channel| 255 - (u16::from(255 - channel) * alpha / 255) as u8, |_| 255);
    }
    picture
}

fn jpeg(file: &[u8], budget: &Budget) -> Result<(DynamicImage, Reservation), Error> {
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let options = options.jpeg_set_out_colorspace(ColorSpace::RGB);
    // Cameras leave harmless flaws among the headers. In the pixels' own data, leniency would paint grey.
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), options.set_strict_mode(false));
    decoder.decode_headers().map_err(unreadable)?;
    decoder.set_options(options.set_strict_mode(true));
    let info = decoder.info().ok_or_else(|| unreadable("it has no header"))?;
    let [width, height] = [info.width, info.height].map(u32::from);
    // A picture in several scans is held as 16-bit coefficients too.
    let (pixels, room) = room_for(width, height, 3 + 2 * usize::from(info.components), budget)?;
    if pixels > WATCHED_PIXELS {
        let budget = budget.clone();
        decoder.set_cancel(move || budget.check().is_err());
    }
    let bytes = decoder.decode().map_err(|_| damaged(pixels, budget))?;
    Ok((RgbImage::from_raw(width, height, bytes).ok_or_else(|| damaged(pixels, budget))?.into(), room))
}

/// The decoder needs room for so many `copies` of the pixels.
fn by<'a, D: ImageDecoder>(
    open: fn(Watched<'a>) -> ImageResult<D>,
    copies: usize,
    file: &'a [u8],
    budget: &'a Budget,
) -> Result<(DynamicImage, Reservation), Error> {
    let header = open(Watched { file: Cursor::new(file), budget: None }).map_err(unreadable)?;
    let (width, height) = header.dimensions();
    let bytes_each = copies * usize::from(header.color_type().bytes_per_pixel());
    let (pixels, room) = room_for(width, height, bytes_each, budget)?;
    let watched =
        Watched { file: Cursor::new(file), budget: Some(budget).filter(|_| pixels > WATCHED_PIXELS) };
    let picture = open(watched).and_then(DynamicImage::from_decoder);
    Ok((picture.map_err(|_| damaged(pixels, budget))?, room))
}

fn room_for(
    width: u32,
    height: u32,
    bytes_each: usize,
    budget: &Budget,
) -> Result<(usize, Reservation), Error> {
    let (pixels, limit) = ((width as usize).saturating_mul(height as usize), limits::PICTURE_PIXELS);
    if !(1..=limit).contains(&pixels) {
        let cause =
            format!("the picture is {width} pixels wide and {height} high, but the limit is {limit} in all");
        return Err(Error::limit(cause));
    }
    Ok((pixels, budget.memory.reserve(pixels * bytes_each).map_err(stopped)?))
}

/// A file that can be read only while the budget lasts.
struct Watched<'a> {
    file: Cursor<&'a [u8]>,
    budget: Option<&'a Budget>,
}

impl BufRead for Watched<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.budget.map_or(Ok(()), Budget::check).map_err(|stop| io::Error::other(stop.reason()))?;
        self.file.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.file.consume(amount);
    }
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer)
    }
}

impl Seek for Watched<'_> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

pub(crate) fn stopped(stop: Stop) -> Error {
    stop.during("reading the picture")
}

/// Why a decoder failed after the header: it was stopped, or else the file is at fault.
fn damaged(pixels: usize, budget: &Budget) -> Error {
    match budget.check() {
        Err(stop) if pixels > WATCHED_PIXELS => stopped(stop),
        _ => unreadable("its file is cut off or damaged"),
    }
}

fn unreadable(cause: impl Display) -> Error {
    Error::invalid(format!("the picture cannot be read: {}", cause.to_string().trim()))
}
