//! A JPEG or PNG file's pixels, and which way is up.

use std::{
    fmt::Display,
    io::{self, BufRead, Cursor, Read, Seek},
};

use exif::{In, Tag};
use image::{
    DynamicImage, ImageDecoder, ImageFormat, RgbImage, codecs::png::PngDecoder, metadata::Orientation,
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

/// The picture as it is stored, with its room.
pub(super) fn decode(file: &[u8], budget: &Budget) -> Result<(DynamicImage, Reservation), Error> {
    match image::guess_format(file) {
        Ok(ImageFormat::Jpeg) => jpeg(file, budget),
        Ok(ImageFormat::Png) => png(file, budget),
        _ => Err(Error::unsupported("the picture is neither a JPEG nor a PNG file")),
    }
}

/// A flaw elsewhere in the Exif data does not hide it.
pub(super) fn orientation(file: &[u8]) -> Option<Orientation> {
    let exif = exif::Reader::new().continue_on_error(true).read_from_container(&mut Cursor::new(file));
    let exif = exif.or_else(|error| error.distill_partial_result(drop)).ok()?;
    Orientation::from_exif(exif.get_field(Tag::Orientation, In::PRIMARY)?.value.get_uint(0)?.try_into().ok()?)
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

fn png(file: &[u8], budget: &Budget) -> Result<(DynamicImage, Reservation), Error> {
    let header = PngDecoder::new(Cursor::new(file)).map_err(unreadable)?;
    let (width, height) = header.dimensions();
    let (pixels, room) = room_for(width, height, header.color_type().bytes_per_pixel().into(), budget)?;
    let watched =
        Watched { file: Cursor::new(file), budget: Some(budget).filter(|_| pixels > WATCHED_PIXELS) };
    let picture = PngDecoder::new(watched).and_then(DynamicImage::from_decoder);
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

pub(super) fn stopped(stop: Stop) -> Error {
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
