//! A board on one line.

use super::{
    error::TextError,
    line::{is_blank, quoted, tokens},
    sheet::{CellCount, Sheet},
    split,
};
use crate::{
    grid::Size,
    read::label::{is_numbering, number},
};

pub(super) fn read(text: &str) -> Result<Sheet<'_>, TextError<'_>> {
    let mut cells = split::cells(text, split::delimiter(&[text]), &mut CellCount::default())?.cells;
    // Empty cells at the ends are padding, unless one of them is the blank.
    let padding = |cells: &mut dyn Iterator<Item = &&str>| cells.take_while(|cell| cell.is_empty()).count();
    let (before, after) = (padding(&mut cells.iter()), padding(&mut cells.iter().rev()));
    let inner = before..(cells.len() - after).max(before);
    if before + after > 0 && (inner.len() == 1 || cells[inner.clone()].iter().any(|cell| is_blank(cell))) {
        cells = cells[inner].to_vec();
    }
    match cells[..] {
        [packed] => Ok(Sheet::list(split::characters(packed, &mut CellCount::default())?.cells)),
        _ if split::are_even_rows(&cells) => Sheet::of_rows(&split::packed_rows(&cells)?),
        _ => Ok(Sheet::list(without_side(cells))),
    }
}

/// The rows of one line such as `1 2; 3 0`, where a stronger separator stands between groups of cells.
pub(super) fn regroup(text: &str) -> Option<Vec<&str>> {
    [';', '|', ','].into_iter().filter(|&mark| text.contains(mark)).find_map(|mark| {
        let groups = text.trim().trim_end_matches(mark).split(mark);
        let is_group = |group: &str| tokens(group).nth(1).is_some() && quoted(group.trim()).is_none();
        groups.clone().all(is_group).then(|| groups.collect::<Vec<_>>()).filter(|groups| groups.len() > 1)
    })
}

/// A list of tiles without the side that a judge's input puts before them: `3 8 6 7 2 5 4 3 0 1`.
fn without_side(mut cells: Vec<&str>) -> Vec<&str> {
    if let [side, tiles @ ..] = &cells[..]
        && Size::square(tiles.len())
            .is_some_and(|size| size.rows > 1 && number(side) == Some(size.rows as i64))
        && tiles.contains(side)
        && is_numbering(tiles.iter().copied())
    {
        cells.remove(0);
    }
    cells
}
