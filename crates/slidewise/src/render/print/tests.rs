use super::*;
use crate::{Puzzle, render::scene::Item};

#[test]
fn every_number_rule_and_move_is_on_a_page_and_within_its_margins() {
    let game = Puzzle::new("8 6 7/2 5 4/3 0 1").game().unwrap();
    let entry =
        |number| Entry { game: &game, caption: String::new(), answer: format!("m{number} ").repeat(400) };
    let (entries, size) = (Vec::from_iter((1..=30).map(entry)), Point(612.0, 792.0));
    let texts = |page: Scene| {
        page.items.into_iter().filter_map(|item| {
            let Item::Text { text, at, size: em, .. } = item else { return None };
            let reach = (at.0 - size.0 / 2.0).abs() + font::width(&text) * em / 2.0;
            assert!(
                reach <= size.0 / 2.0 - MARGIN + 0.01 && (MARGIN..size.1 - MARGIN).contains(&at.1),
                "{text}"
            );
            Some(text)
        })
    };
    let page = texts(puzzles(&entries[..12], 12, 12, size)).collect_vec();
    assert!(
        page[0].starts_with("Slide tiles") && (13..=24).all(|number| page.contains(&format!("{number}.  ")))
    );
    let key = answer_key(&entries, Notation::Standard, size).flat_map(texts).join(" ");
    let words = key.split(' ').counts();
    assert!(
        (1..=30).all(|number| words[&*format!("m{number}")] == 400 && words[&*format!("{number}.")] == 1)
    );
}
