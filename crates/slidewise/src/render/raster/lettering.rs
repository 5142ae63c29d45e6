//! Outlines for any text: from the built-in font, else from one of the machine's, else the character's code.

use std::{cell::OnceCell, collections::HashMap};

use fontdb::{Database, Style, Weight};

use crate::render::{
    font::{self, Glyph},
    path::{Path, Point},
};

#[derive(Default)]
pub(in crate::render) struct Lettering {
    glyphs: HashMap<char, Glyph>,
    /// Read only when a character calls for it.
    installed: OnceCell<Database>,
}

impl Lettering {
    /// In ems, with the middle of the baseline at 0.
    pub fn outline(&mut self, text: &str) -> Path {
        let mut characters: Vec<char> = text.chars().collect();
        // Hebrew and Arabic run from the right.
        let is_leftward = |character: &char| ('\u{590}'..='\u{7ff}').contains(character);
        let runs = characters.chunk_by_mut(|first, second| is_leftward(first) && is_leftward(second));
        runs.for_each(<[char]>::reverse);
        let (mut outline, mut width) = (Path::default(), 0.0);
        for character in characters {
            let glyph = self.glyphs.entry(character).or_insert_with(|| {
                let installed = || installed_glyph(self.installed.get_or_init(installed_fonts), character);
                Glyph::built_in(character).or_else(installed).unwrap_or_else(|| code_box(character))
            });
            outline.0.extend(glyph.outline.shifted(Point(width, 0.0)).0);
            width += glyph.advance;
        }
        outline.shifted(Point(-width / 2.0, 0.0))
    }
}

fn installed_fonts() -> Database {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts
}

fn installed_glyph(fonts: &Database, character: char) -> Option<Glyph> {
    let mut faces: Vec<_> = fonts.faces().collect();
    faces.sort_by_key(|face| {
        (face.style != Style::Normal, face.weight.0.abs_diff(Weight::MEDIUM.0), &face.post_script_name)
    });
    let glyph_of = |data: &[u8], index| Glyph::of(&ttf_parser::Face::parse(data, index).ok()?, character);
    faces.into_iter().find_map(|face| fonts.with_face_data(face.id, glyph_of)?)
}

/// The character's number in two rows of hexadecimal digits, so that different labels still look different.
fn code_box(character: char) -> Glyph {
    let code = format!("{:04X}", u32::from(character));
    let (upper, lower) = code.split_at(code.len() / 2);
    let (size, mut outline) = (0.95 / font::width(lower).max(font::width(upper)).max(1.7), Path::default());
    for (row, baseline) in [(upper, -0.42), (lower, 0.1)] {
        let mut left = 0.5 - font::width(row) * size / 2.0;
        for digit in row.chars().filter_map(Glyph::built_in) {
            outline.0.extend(digit.outline.map(|point| Point(left, baseline) + point * size).0);
            left += digit.advance * size;
        }
    }
    Glyph { outline, advance: 1.0 }
}

#[test]
fn without_any_installed_font_labels_still_draw_and_differ() {
    let mut lettering = Lettering { installed: Database::new().into(), ..Lettering::default() };
    let outlines = ["15", "Ж", "曹", "关"].map(|label| lettering.outline(label));
    assert!(outlines.iter().all(|outline| !outline.0.is_empty()));
    assert!(outlines.windows(2).all(|pair| pair[0] != pair[1]));
}
