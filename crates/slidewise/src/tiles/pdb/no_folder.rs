//! Takes the cache folder's place in a build without the `cache` feature. Its types have no values.

use std::io;

use super::{Payload, TableProgress};

pub(crate) enum Folder {}

pub(super) enum Origin {}

impl Folder {
    pub fn has(&self, _name: &str) -> bool {
        match *self {}
    }

    pub fn room(&self) -> u64 {
        match *self {}
    }

    pub fn save(&self, _name: &str, _table: &[u8]) -> io::Result<()> {
        match *self {}
    }

    pub fn map(&self, _name: &str, _length: Option<u64>, _: &TableProgress<'_>) -> io::Result<Payload> {
        match *self {}
    }
}

impl Origin {
    pub fn still_holds(&self, _table: &[u8]) -> bool {
        match *self {}
    }
}
