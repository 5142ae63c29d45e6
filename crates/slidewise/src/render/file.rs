//! A picture's file, which grows within a budget.

use std::io::{self, Write};

use crate::{
    error::{Error, ErrorKind},
    search::{Budget, List, Stop},
};

/// So many bytes are written between two looks at the clock.
const BYTES_PER_CHECK: usize = 1 << 18;

pub(super) struct PictureFile<'a> {
    bytes: List<u8>,
    budget: &'a Budget,
    /// Why a write failed. Encoders wrap the errors of their output, so it is kept here.
    stop: Option<Stop>,
}

impl<'a> PictureFile<'a> {
    /// The bytes that `write` gives.
    pub fn made_by(
        budget: &'a Budget,
        write: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<Vec<u8>, Error> {
        let mut file = Self { bytes: List::new(&budget.memory).map_err(stopped)?, budget, stop: None };
        let written = write(&mut file);
        file.stop.map_or(written, |stop| Err(stopped(stop))).map(|()| file.bytes.into_vec())
    }
}

impl Write for PictureFile<'_> {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        let is_due = self.bytes.len() % BYTES_PER_CHECK + more.len() > BYTES_PER_CHECK;
        let checked = if is_due { self.budget.check() } else { Ok(()) };
        let written = checked.and_then(|()| self.bytes.extend(more.iter().copied()));
        written.map(|()| more.len()).map_err(|stop| io::Error::other(self.stop.insert(stop).reason()))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn stopped(stop: Stop) -> Error {
    stop.during("drawing")
}

pub(super) fn unwritable(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Internal, format!("the picture cannot be written: {cause}"))
}
