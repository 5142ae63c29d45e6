//! From bytes to text.

use std::borrow::Cow;

use super::{picture::address, span};
use crate::{
    error::{Error, ErrorKind},
    image_file, limits,
};

/// What stands for a byte that could not be decoded.
pub(super) const UNDECODED: char = char::REPLACEMENT_CHARACTER;

/// So many bytes show whether a long file is text.
const HEAD: usize = 1 << 20;

const SIGNATURES: [(&[u8], &str); 6] = [
    (b"PK\x03\x04", "a zip archive, a workbook or an office document"),
    (b"\xD0\xCF\x11\xE0", "a workbook or an office document"),
    (b"\x1F\x8B", "a compressed file"),
    (b"\x93NUMPY", "a binary NumPy array"),
    (b"%PDF-", "a PDF document"),
    (b"{\\rtf", "a rich-text document"),
];

/// A file's text: UTF-8, or UTF-16 with a byte-order mark. Any other byte becomes U+FFFD, which does no
/// harm in a title or a comment, and which the readers refuse in a label.
///
/// # Errors
/// If the bytes are not text, or are more than [`limits::BYTES`].
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    check_length(bytes.len())?;
    if image_file::format(bytes).is_some() {
        return Err(Error::new(ErrorKind::Encoding, "this is a picture, where text is wanted"));
    }
    if bytes.get(4..8) == Some(b"ftyp") || bytes.starts_with(b"II*\0") || bytes.starts_with(b"MM\0*") {
        let cause = "this is a video, or a HEIC, AVIF or TIFF picture: save it as PNG or JPEG";
        return Err(Error::new(ErrorKind::Encoding, cause));
    }
    if let Some((_, what)) = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        let cause = format!("this is {what}: save the puzzle as plain text, CSV or JSON");
        return Err(Error::new(ErrorKind::Encoding, cause));
    }
    // Bytes that are no text are slow to decode, and grow threefold.
    if bytes.len() > limits::PACK && decode(&bytes[..HEAD])?.matches(UNDECODED).count() > HEAD / 10 {
        return Err(Error::new(ErrorKind::Encoding, "these bytes are not text: save the puzzle as UTF-8"));
    }
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    match text.find('\0') {
        Some(at) => {
            Err(Error::new(ErrorKind::Encoding, "a zero byte, so this is not text: save it as UTF-8")
                .at(span::of(&text, &text[at..=at])))
        }
        None => Ok(text),
    }
}

/// As [`decode`], but a picture becomes its `data:` URL.
pub(super) fn decode_board(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    check_length(bytes.len())?;
    address::of(bytes).map_or_else(|| decode(bytes), |address| Ok(address.into()))
}

pub(super) fn check_length(bytes: usize) -> Result<(), Error> {
    if bytes > limits::BYTES {
        return Err(Error::limit(format!(
            "the text is longer than the limit of {} MiB",
            limits::BYTES >> 20
        )));
    }
    Ok(())
}

/// Such bytes all read alike, so two labels could become one.
pub(super) fn undecoded() -> Error {
    Error::new(
        ErrorKind::Encoding,
        "a byte that is not UTF-8 stands among the labels: save the file as UTF-8",
    )
}

/// Blames an undecoded byte for a fault of syntax in a text that has one on that line.
pub(super) fn explain(error: Error, text: &str) -> Error {
    let line =
        error.line().filter(|_| error.kind == ErrorKind::Syntax).and_then(|line| text.lines().nth(line - 1));
    match line.and_then(|line| line.matches(UNDECODED).next()) {
        Some(byte) => undecoded().about(error.input).at(span::of(text, byte)),
        None => error,
    }
}
