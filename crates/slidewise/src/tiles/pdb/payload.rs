//! A table's bytes, built here or mapped from the cache.

use std::ops::Deref;

use super::folder::Origin;
use crate::search::{Frozen, Pages};

pub(crate) struct Payload {
    pub(super) bytes: Frozen,
    pub(super) origin: Option<Origin>,
}

impl Payload {
    /// A mapping shows whatever is written into its file later, so a search asks this before and after.
    pub fn is_intact(&self) -> bool {
        self.origin.as_ref().is_none_or(|origin| origin.still_holds(&self.bytes))
    }
}

impl From<Pages<u8>> for Payload {
    fn from(built: Pages<u8>) -> Self {
        Self { bytes: built.into(), origin: None }
    }
}

impl Deref for Payload {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}
