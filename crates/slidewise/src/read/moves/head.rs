//! A long text of moves is tried on its beginning first, so that junk is refused before all of it is tidied.

use super::Played;
use crate::{
    error::{Error, ErrorKind},
    game::Game,
    limits,
    read::script::{Script, ScriptForm},
};

/// The bytes that are tried, besides room for a few of the game's boards.
const HEAD: usize = 1 << 16;
const BYTES_PER_CELL: usize = 2 * limits::LABEL;

impl Script {
    /// What `play` makes of a long text's beginning, if that fails whatever may follow.
    pub(super) fn early_failure(
        &self,
        game: &Game,
        play: impl Fn(&Self) -> Result<Played, Error>,
    ) -> Option<Result<Played, Error>> {
        let ScriptForm::Text(text) = &self.form else { return None };
        let head = HEAD.saturating_add(BYTES_PER_CELL.saturating_mul(game.size().area()));
        if text.len() <= limits::PACK.max(head.saturating_mul(8)) {
            return None;
        }
        let [shorter, longer] = [head, 2 * head].map(|bytes| {
            let form = ScriptForm::Text(text[..text.floor_char_boundary(bytes)].to_owned());
            play(&Self { form, ..*self })
        });
        // A fault that the cut made would have moved with it.
        (fault(&shorter)? == fault(&longer)?).then_some(longer)
    }
}

fn fault(played: &Result<Played, Error>) -> Option<&str> {
    let error = played.as_ref().map_or_else(Some, |played| played.illegal.as_ref())?;
    matches!(error.kind, ErrorKind::Syntax | ErrorKind::IllegalMove).then_some(&error.cause)
}
