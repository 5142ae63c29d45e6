//! Game ids of Simon Tatham's Fifteen, one a line. They put the width first: `3x2:4,1,2,5,0,3`.

use crate::{
    error::Error,
    grid::Size,
    read::{
        found::{Clues, Found},
        pasted::{self, Sheet, TextError, listed_cells, unwrap},
    },
    settings::Kind,
};

pub(super) fn detect(text: &str, _: Clues) -> bool {
    pasted::begins_with(text, |line| head(line).is_some())
}

pub(super) fn read(text: &str, clues: Clues) -> Result<Found, Error> {
    pasted::read_one_a_line(text, clues, Kind::Tiles, |line| head(line).map(|(size, rest)| tiles(rest, size)))
}

/// The size, and what follows it.
fn head(line: &str) -> Option<(Size, &str)> {
    let line = unwrap(line.trim());
    let end = line.bytes().take(12).position(|byte| matches!(byte, b':' | b'#'))?;
    let width_first: Size = line[..end].parse().ok()?;
    Some((Size::new(width_first.columns, width_first.rows), &line[end..]))
}

fn tiles(text: &str, size: Size) -> Result<Sheet<'_>, TextError<'_>> {
    let Some(list) = text.strip_prefix(':') else {
        return Err(TextError::new(text, "this is a random seed: copy the game id, which lists the tiles"));
    };
    let cells = listed_cells(list)?;
    if cells.len() != size.area() {
        let (wanted, found) = (size.area(), cells.len());
        return Err(TextError::new(
            list,
            format!("the id's size asks for {wanted} numbers, but it lists {found}"),
        ));
    }
    Ok(Sheet { cells, size: Some(size) })
}
