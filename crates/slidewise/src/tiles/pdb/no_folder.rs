//! Takes the cache folder's place in a build without the `cache` feature. It has no values.

use std::io;

use super::TableProgress;

pub(crate) enum Folder {}

impl Folder {
    pub fn has(&self, _name: &str) -> bool {
        match *self {}
    }

    pub fn has_room_for(&self, _name: &str, _bytes: u64) -> bool {
        match *self {}
    }

    pub fn save(&self, _name: &str, _table: &[u8]) -> io::Result<()> {
        match *self {}
    }

    pub fn load(&self, _name: &str, _table: &mut [u8], _progress: &TableProgress<'_>) -> io::Result<()> {
        match *self {}
    }
}
