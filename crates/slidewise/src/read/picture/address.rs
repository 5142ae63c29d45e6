//! A picture as text: a `data:` URL, which is how JSON carries one.

use std::borrow::Cow;

use base64::{Engine, prelude::BASE64_STANDARD};

use crate::{
    error::{Error, ErrorKind, Input},
    image_file,
};

const START: &str = "data:image/";
const ENCODING: &str = ";base64,";

/// `None` unless the file is a picture.
pub(in crate::read) fn of(file: &[u8]) -> Option<String> {
    let mut address = format!("data:{}{ENCODING}", image_file::format(file)?.to_mime_type());
    BASE64_STANDARD.encode_string(file, &mut address);
    Some(address)
}

pub(in crate::read) fn is_address(text: &str) -> bool {
    text.trim_start().starts_with(START)
}

pub(in crate::read) fn is_in(text: &str) -> bool {
    memchr::memmem::find(text.as_bytes(), START.as_bytes()).is_some()
}

/// The `base64` program breaks its lines, so space is skipped.
pub(super) fn file(address: &str) -> Result<Vec<u8>, Error> {
    let data =
        address.split_once(ENCODING).map(|(_, data)| data.split_ascii_whitespace().collect::<String>());
    data.and_then(|data| BASE64_STANDARD.decode(data).ok()).ok_or_else(|| {
        Error::new(ErrorKind::Encoding, "the picture's data: URL is cut off, or is not in base64")
            .about(Input::Picture)
    })
}

/// The text with each picture's data left out.
pub(in crate::read) fn without_data(text: &str) -> Cow<'_, str> {
    if !is_in(text) {
        return text.into();
    }
    let is_data = |letter: char| letter.is_ascii_alphanumeric() || "+/=".contains(letter);
    let mut parts = text.split(ENCODING);
    let first = parts.next().into_iter();
    first.chain(parts.map(|part| part.trim_start_matches(is_data))).collect::<Vec<_>>().join(ENCODING).into()
}
