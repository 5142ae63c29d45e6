//! A book of puzzles: numbered boards, several to a page, and an answer key.

pub(super) mod line_art;
mod pdf;
#[cfg(test)]
mod tests;
mod wording;

use itertools::Itertools;

use super::{
    board::BoardArt,
    file::stopped,
    font,
    path::Point,
    scene::{BLACK, Scene, Style},
};
use crate::{error::Error, game::Game, moves::Notation, search::Budget, settings::Paper};

// In points. The margin is more than home printers need.
const MARGIN: f32 = 42.0;
const RULES: f32 = 10.5;
const CAPTION: f32 = 11.0;
const KEY: f32 = 8.5;
const KEY_COLUMNS: usize = 2;
const LEADING: f32 = 1.35;
/// A cell is then 25 mm wide, and more would only waste ink.
const LARGEST_SCALE: f32 = 1.1;

/// One puzzle of a book.
pub(crate) struct Entry<'a> {
    pub game: &'a Game,
    /// What stands beside its number.
    pub caption: String,
    pub answer: String,
}

pub(crate) fn book(
    entries: &[Entry],
    paper: Paper,
    per_page: usize,
    notation: Notation,
    budget: &Budget,
) -> Result<Vec<u8>, Error> {
    let size = match paper {
        Paper::A4 => Point(595.276, 841.89),
        Paper::Letter => Point(612.0, 792.0),
    };
    let pages = entries
        .chunks(per_page)
        .enumerate()
        .map(|(index, some)| puzzles(some, index * per_page, per_page, size));
    let numbered = pages.chain(answer_key(entries, notation, size)).enumerate().map(|(index, mut page)| {
        page.text(&(index + 1).to_string(), Point(size.0 / 2.0, size.1 - 0.7 * MARGIN), style(KEY, MARGIN));
        budget.check().map(|()| page).map_err(stopped)
    });
    pdf::write(numbered, size, budget)
}

fn style(size: f32, room: f32) -> Style {
    Style { size, colour: BLACK, room }
}

/// Writes across the page, and returns the height at which it ends.
fn paragraph(page: &mut Scene, text: &str, size: f32, top: f32) -> f32 {
    let room = page.size.0 - 2.0 * MARGIN;
    font::wrap(text, room / size).iter().fold(top, |top, line| {
        page.text_from(line, Point(MARGIN, top + size / 2.0), style(size, room));
        top + LEADING * size
    })
}

fn puzzles(entries: &[Entry], before: usize, per_page: usize, size: Point) -> Scene {
    let mut page = Scene::new("", size);
    // Puzzles of one game share a paragraph, even if only some have walls or stones.
    let (mut top, numbered) = (MARGIN, (before + 1..).zip(entries));
    let game_of = |(_, entry): &(usize, &Entry)| wording::rules(entry.game).basic;
    let groups = numbered.clone().into_group_map_by(game_of).into_values().sorted_by_key(|group| group[0].0);
    for group in groups {
        let special = group.iter().flat_map(|(_, entry)| wording::rules(entry.game).special);
        let rules = game_of(&group[0]).into_iter().chain(special.unique()).join(" ");
        let numbers = group.iter().map(|(number, _)| number).join(", ");
        let text = if group.len() == entries.len() { rules } else { format!("{numbers}: {rules}") };
        top = paragraph(&mut page, &text, RULES, top) + RULES / 3.0;
    }

    let boards = Vec::from_iter(entries.iter().map(|entry| BoardArt::in_lines(entry.game)));
    let (area, head) = (Point(size.0 - 2.0 * MARGIN, size.1 - MARGIN - top - CAPTION), 1.6 * CAPTION);
    let panel = |columns: usize| Point(area.0 / columns as f32, area.1 / per_page.div_ceil(columns) as f32);
    let scale =
        |board: &Scene, Point(width, height)| (width / board.size.0).min((height - head) / board.size.1);
    let least_scale =
        |&columns: &usize| boards.iter().map(|board| scale(board, panel(columns))).fold(f32::MAX, f32::min);
    let columns = (1..=per_page).rev().max_by(|a, b| least_scale(a).total_cmp(&least_scale(b))).unwrap_or(1);
    let (panel, common) = (panel(columns), LARGEST_SCALE.min(1.5 * least_scale(&columns)));
    for (index, ((number, entry), board)) in numbered.zip(boards).enumerate() {
        let scale = scale(&board, panel).min(common);
        let corner = Point(
            MARGIN + (index % columns) as f32 * panel.0,
            top + CAPTION + (index / columns) as f32 * panel.1,
        );
        let corner = corner + Point((panel.0 - scale * board.size.0) / 2.0, 0.0);
        let (left, room) = (corner + Point(scale * board.origin.0, head / 2.0), scale * board.size.0);
        page.text_from(
            &format!("{number}.  {}", entry.caption),
            left,
            style(CAPTION, room.max(panel.0 / 2.0)),
        );
        page.place(board, corner + Point(0.0, head), scale);
    }
    page
}

fn answer_key<'a>(entries: &'a [Entry], notation: Notation, size: Point) -> impl Iterator<Item = Scene> + 'a {
    let legends = entries.iter().map(|entry| wording::legend(entry.game, notation)).unique().join(" ");
    let legend = format!("U, D, L and R are up, down, left and right. {legends}");
    let width = (size.0 - 2.0 * MARGIN) / KEY_COLUMNS as f32;
    let indent = KEY * (font::width(&format!("{}.", entries.len())) + 0.6);
    let room = width - indent - 1.5 * KEY;
    let lines = (1_usize..).zip(entries).flat_map(move |(number, entry)| {
        let lines = font::wrap(&entry.answer, room / KEY).into_iter().enumerate();
        lines.map(move |(index, line)| ((index == 0).then_some(number), line))
    });
    let mut lines = lines.peekable();
    std::iter::from_fn(move || {
        lines.peek()?;
        let mut page = Scene::new("", size);
        let top = paragraph(&mut page, "Answers", 15.0, MARGIN);
        let top = paragraph(&mut page, &legend, KEY, top) + KEY;
        for left in (0..KEY_COLUMNS).map(|column| MARGIN + column as f32 * width) {
            let mut middle = top;
            while let Some((number, line)) = lines.next_if(|_| middle < size.1 - MARGIN - 2.0 * KEY) {
                if let Some(number) = number {
                    middle += if middle > top { 0.4 * KEY } else { 0.0 };
                    page.text_from(&format!("{number}."), Point(left, middle), style(KEY, indent));
                }
                page.text_from(&line, Point(left + indent, middle), style(KEY, room));
                middle += LEADING * KEY;
            }
        }
        Some(page)
    })
}
