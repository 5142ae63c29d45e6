//! Games as text. Whatever is written reads back as the same game.

mod json;
mod puzzle;
mod text;
mod unblock;

pub use json::{json_line, write_json};
pub(crate) use puzzle::board_text;
use serde::Deserialize;

use crate::{error::Error, game::Game};

/// A way to write a puzzle down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::EnumString, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum TextFormat {
    /// Slidewise's own JSON.
    Json,
    /// The JSON of UNBLOCK, for blocks in lanes.
    Unblock,
    /// A line for each setting, then the board.
    Text,
}

impl Game {
    /// The puzzle that begins at this position, as the text of a file.
    ///
    /// # Errors
    /// When the format would give back another puzzle.
    pub fn export(&self, format: TextFormat) -> Result<String, Error> {
        if !self.is_drawable() {
            return Err(Error::unsupported(
                "a drawing of this position would be another puzzle: it hides a gate, or shows wildcards as colours",
            ));
        }
        match format {
            TextFormat::Json => {
                Ok(serde_json::to_string_pretty(&self.to_puzzle()).expect("a puzzle's keys are text"))
            }
            // They have no place for doubts, so the board would pass for certain.
            TextFormat::Unblock => self.require_certainty().and_then(|()| unblock::write(self)),
            TextFormat::Text => self.require_certainty().and_then(|()| text::write(self)),
        }
    }
}
