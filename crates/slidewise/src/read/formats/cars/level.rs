//! One level of a list of cars, and the one board that it can mean.

use itertools::Itertools;
use serde_json::Value;

use super::{
    drawing::{CarLine, Counting, Drawing},
    layout::{Layout, fields},
};
use crate::{
    blocks::MAX_SIDE,
    error::Remedy,
    grid::Size,
    read::{
        found::Clues,
        label::number,
        meaning::exit_row,
        pasted::{TextError, skipped_note, stated_size, states_rule},
        puzzle::Puzzle,
    },
    text::shown,
};

const USUAL: Size = Size::new(6, 6);

#[derive(Default)]
pub(super) struct Level<'a> {
    pub titles: Vec<&'a str>,
    /// Each is a name, a size, or the number of cars.
    pub numbers: Vec<&'a str>,
    /// Its own, or else the last one above.
    pub header: Option<Layout>,
    pub header_line: Option<&'a str>,
    pub cars: Vec<CarLine<'a>>,
    pub ends_in_dot: bool,
}

impl<'a> Level<'a> {
    /// `None` for the lines after the last level.
    pub fn puzzle(mut self, clues: Clues, notes: &mut Vec<String>) -> Result<Option<Puzzle>, TextError<'a>> {
        let skipped = skipped_note(&self.titles, false)?;
        notes.extend(skipped.filter(|_| self.cars.is_empty() || self.titles.len() > 1));
        let Some((_, first)) = self.cars.first() else {
            return self
                .numbers
                .first()
                .map_or(Ok(None), |line| Err(TextError::new(line, "no car follows this number")));
        };
        let mut layouts =
            self.header.clone().map_or_else(|| Layout::candidates(first), |header| vec![header]);
        // Only the form whose levels have names and dots is sure to put x first.
        if !layouts[0].has_labels() && self.header.is_none() && !self.ends_in_dot && self.titles.is_empty() {
            layouts.push(layouts[0].transposed());
        }
        if self.ends_in_dot && self.titles.is_empty() && self.numbers.len() == 2 {
            self.titles.push(self.numbers.remove(0));
        }
        let size = self.size(layouts[0].has_labels())?.or(clues.size);
        let Drawing { puzzle, counting, .. } = self.choose(&layouts, size)?;
        let placed =
            if counting.by_last_cell { ", with an upright car placed by its bottom cell" } else { "" };
        let (size, origin) = (size.unwrap_or(USUAL), counting.origin);
        notes.push(format!(
            "read as a list of cars on a {size} board, counted from {origin} at the top left{placed}"
        ));
        notes.extend(self.other_columns()?);
        let name = self.titles.last().map(|title| title.trim_matches([',', ';', '\t', '"', ' ']));
        Ok(Some(Puzzle { id: name.map(Value::from), ..puzzle }))
    }

    /// The note on columns that say nothing of where the cars are.
    fn other_columns(&self) -> Result<Option<String>, TextError<'a>> {
        let (Some(header), Some(line)) = (&self.header, self.header_line) else { return Ok(None) };
        let others = header.others(&fields(line));
        let marks_car = |name: &str| {
            ["red", "main", "player", "mov", "lock"].iter().any(|word| name.to_lowercase().contains(word))
        };
        match others.iter().find(|name| marks_car(name) || states_rule(&format!("{name} 1"), true)) {
            Some(name) => {
                let cause = format!(
                    "the column {} may hold a rule: give it as a setting, such as target or fixed, and remove it",
                    shown(name)
                );
                Err(TextError::unclear(name, cause))
            }
            None => Ok(others.first().map(|_| {
                format!("skipped the columns {}", others.iter().map(|name| shown(name)).join(", "))
            })),
        }
    }

    /// A lone number is the size where the cars have no labels, and else their count if it fits.
    fn size(&self, has_labels: bool) -> Result<Option<Size>, TextError<'a>> {
        let lone = |line: &str| usize::try_from(number(fields(line).into_iter().exactly_one().ok()?)?).ok();
        let mut lines = self.numbers.clone();
        let count = lines.iter().rposition(|line| lone(line) == Some(self.cars.len()));
        if let Some(count) = count.filter(|_| lines.len() > 1 || has_labels) {
            lines.remove(count);
        }
        match lines[..] {
            [] => Ok(None),
            [line] => Ok(stated_size(line).or(lone(line).map(|side| Size::new(side, side)))),
            [_, line, ..] => {
                Err(TextError::new(line, "this number is neither the board's size nor the number of cars"))
            }
        }
    }

    /// Where the columns leave doubt, the target must lie in the exit's row.
    fn choose(&self, layouts: &[Layout], stated: Option<Size>) -> Result<Drawing, TextError<'a>> {
        let (size, is_known) = (stated.unwrap_or(USUAL), layouts.len() == 1 && self.header.is_none());
        let draw_all = |by_last_cell: bool| {
            let countings = (0..=usize::from(!is_known)).map(move |origin| Counting { origin, by_last_cell });
            let drawings = layouts.iter().cartesian_product(countings);
            drawings
                .filter_map(|(layout, counting)| Drawing::new(&self.cars, layout, counting, size).ok())
                .collect_vec()
        };
        let mut drawings = draw_all(false);
        if drawings.is_empty() && self.header.is_some() {
            drawings = draw_all(true);
        }
        let usual_origin =
            self.header.as_ref().and_then(|header| header.usual_origin).filter(|_| drawings.len() > 1);
        // In the mirror image of the exit's row, the rows may count from the bottom.
        let is_sure = is_known || (stated.is_some() && drawings.len() == 1 && self.header.is_some());
        let fits = |drawing: &Drawing| match exit_row(size) {
            Some(row) if !drawing.rows.contains(&row) => {
                is_known || (is_sure && !drawing.rows.contains(&(size.rows - 1 - row)))
            }
            _ => usual_origin.is_none_or(|origin| origin == drawing.counting.origin),
        };
        let is_drawn = !drawings.is_empty();
        let chosen = drawings.into_iter().filter(fits).dedup_by(|a, b| a.puzzle == b.puzzle).at_most_one();
        chosen.ok().flatten().ok_or_else(|| self.refusal(layouts, stated, is_drawn))
    }

    fn refusal(&self, layouts: &[Layout], stated: Option<Size>, is_drawn: bool) -> TextError<'a> {
        let has_zero = self.cars.iter().any(|(_, fields)| fields.contains(&"0"));
        let counting =
            Counting { origin: usize::from(!has_zero && self.header.is_some()), by_last_cell: false };
        let fault = |size| Drawing::new(&self.cars, &layouts[0], counting, size).err();
        let size = stated.unwrap_or(USUAL);
        let error = fault(size).filter(|_| layouts.len() == 1 && !is_drawn).unwrap_or_else(|| {
            let cause = format!(
                "these look like cars, but on a {size} board their columns, and where those count from, could be read in \
                 several ways or in none: draw the board as rows, such as AA.B/...B"
            );
            TextError::unclear(self.cars[0].0, cause)
        });
        let may_be_larger =
            stated.is_none() && (layouts.len() > 1 || fault(Size::new(MAX_SIDE, MAX_SIDE)).is_none());
        if may_be_larger { error.with_remedy(Remedy::Size) } else { error }
    }
}
