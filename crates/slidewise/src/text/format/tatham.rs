//! Game ids of Simon Tatham's Fifteen, which put the width first: `3x2:4,1,2,5,0,3`.

use super::{line::unwrap, split};
use crate::{
    grid::Size,
    text::{
        fault::Fault,
        sheet::{Sheet, Tally},
    },
};

pub(super) fn read(text: &str) -> Option<Result<Sheet<'_>, Fault>> {
    let text = unwrap(text.trim());
    let end = text.bytes().take(12).position(|byte| matches!(byte, b':' | b'#'))?;
    let width_first: Size = text[..end].parse().ok()?;
    Some(tiles(&text[end..], Size::new(width_first.columns, width_first.rows)))
}

fn tiles(text: &str, size: Size) -> Result<Sheet<'_>, Fault> {
    let Some(list) = text.strip_prefix(':') else {
        return Err(Fault::new(text, "this is a random seed: copy the game id, which lists the tiles"));
    };
    let cells = split::cells(list, None, &mut Tally::default())?.cells;
    if cells.len() != size.area() {
        let (wanted, found) = (size.area(), cells.len());
        return Err(Fault::new(
            list,
            format!("the id's size asks for {wanted} numbers, but it lists {found}"),
        ));
    }
    Ok(Sheet { cells, size: Some(size) })
}
