//! Taking an input in: no further than it takes to refuse it, and only if there is room to read it.

use std::io::Read;

use super::{
    decode::{check_length, decode},
    extent,
};
use crate::{
    engine::Engine,
    error::{Error, ErrorKind},
    image_file, limits,
    search::Reservation,
};

/// What reading holds at its peak for each cell: its slices of the text, its label, its span and its tile.
const BYTES_PER_CELL: usize = 80;
/// A shorter text is read in what the memory limit does not count.
const COUNTED_BYTES: usize = 1 << 16;

impl Engine {
    /// All the bytes of a puzzle's file, for [`read`](crate::read()) or [`Game::read`](crate::Game::read).
    ///
    /// # Errors
    /// When `source` fails; as soon as its beginning is past a limit, or is too long to be anything but a board and
    /// is none; and as [giving up](Error::gave_up), when reading its puzzles would pass the memory limit.
    pub fn take_in(&self, mut source: impl Read) -> Result<Vec<u8>, Error> {
        let (mut bytes, mut most) = (Vec::new(), limits::PACK);
        loop {
            // One byte past a limit is enough for it to be refused.
            let mut part = source.by_ref().take((most + 1 - bytes.len()) as u64);
            part.read_to_end(&mut bytes).map_err(|error| Error::new(ErrorKind::Io, error.to_string()))?;
            if bytes.len() <= most {
                return self.room_to_read(&bytes).map(|_| bytes);
            }
            match image_file::format(&bytes) {
                Some(_) => check_length(bytes.len())?,
                None => drop(extent::screen(&decode(&bytes)?)?),
            }
            most = limits::BYTES.min(2 * most);
        }
    }

    /// Keeps room for reading these bytes, unless they need none or their reader will refuse them at once.
    pub(crate) fn room_to_read(&self, bytes: &[u8]) -> Result<Option<Reservation>, Error> {
        let Some(Ok(text)) = (bytes.len() > COUNTED_BYTES).then(|| decode(bytes)) else { return Ok(None) };
        let cells = extent::screen(&text)?.min(2 * limits::CELLS);
        let room = self.budget().memory.reserve(3 * text.len() + cells * BYTES_PER_CELL);
        room.map(Some).map_err(|stop| stop.during(&format!("reading about {cells} cells")))
    }
}
