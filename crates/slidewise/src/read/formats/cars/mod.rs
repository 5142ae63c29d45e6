//! Rush Hour as a list of cars, each with a place, an orientation and a length, in any order of columns.

mod drawing;
mod layout;
mod level;

use itertools::Itertools;

use self::{
    layout::{Layout, fields, is_car_like},
    level::Level,
};
use super::{Reading, records::is_comment};
use crate::{
    read::{
        found::{Clues, Found},
        label::number,
        pasted::{TextError, has_word, stated_size},
    },
    settings::Kind,
    text::shown,
};

/// The lines before the first car.
const MOST_HEAD_LINES: usize = 8;

pub(super) fn read(text: &str, clues: Clues) -> Reading {
    let (mut levels, mut header, mut stray) = (vec![Level::default()], None::<Layout>, None);
    for (index, line) in text.lines().map(str::trim).filter(|line| !line.is_empty()).enumerate() {
        let fields = fields(line);
        if header
            .as_ref()
            .map_or_else(|| !Layout::candidates(&fields).is_empty(), |header| header.car(&fields).is_some())
        {
            let level = levels.last_mut()?;
            level.header.clone_from(&header);
            level.cars.push((line, fields));
            continue;
        }
        if levels[0].cars.is_empty() && index > MOST_HEAD_LINES {
            return None;
        }
        let own_header = Layout::of_header(&fields);
        if own_header.is_none() && (fields.is_empty() || is_comment(line)) {
            continue;
        }
        if let Some(level) = levels.last_mut().filter(|level| !level.cars.is_empty()) {
            level.ends_in_dot = fields == ["."];
            levels.push(Level::default());
        }
        let level = levels.last_mut()?;
        match fields[..] {
            _ if own_header.is_some() => (header, level.header_line) = (own_header, Some(line)),
            ["."] => {}
            [only] if number(only).is_some() => level.numbers.push(line),
            _ if stated_size(line).is_some() => level.numbers.push(line),
            // A car with a mistake must not pass for a title.
            _ if is_car_like(&fields) => stray = stray.or(Some(line)),
            [name] if name.contains(char::is_alphabetic) && !name.contains('.') => level.titles.push(line),
            _ if has_word(line) => level.titles.push(line),
            _ => stray = stray.or(Some(line)),
        }
    }
    // A row or two of a grid can look like cars.
    let fewest = if header.is_some() || clues.is_named {
        1
    } else if stray.is_some() {
        4
    } else {
        2
    };
    if levels.iter().map(|level| level.cars.len()).sum::<usize>() < fewest || !clues.may_be(Kind::Blocks) {
        return None;
    }
    let found = match stray {
        Some(line) => Err(TextError::new(
            line,
            format!("{} is neither a car as the others are, nor a whole header", shown(line)),
        )),
        None => gather(levels, clues),
    };
    Some(found.map_err(|error| error.within(text)))
}

fn gather<'a>(levels: Vec<Level<'a>>, clues: Clues) -> Result<Found, TextError<'a>> {
    let (mut puzzles, mut notes) = (Vec::new(), Vec::new());
    for level in levels {
        puzzles.extend(level.puzzle(clues, &mut notes)?);
    }
    Ok(Found::from(puzzles).noting(notes.into_iter().unique()))
}
