//! The one typeface, built in, so that text draws the same on a machine without fonts.

use std::sync::LazyLock;

use ttf_parser::{Face, OutlineBuilder};

use super::path::{Path, Point, Segment};

pub(super) static FACE: LazyLock<Face<'static>> = LazyLock::new(|| {
    Face::parse(include_bytes!("Inter-Medium-subset.otf"), 0).expect("the built-in font is whole")
});

/// The height of capitals and digits, in ems.
pub(super) const CAPITAL_HEIGHT: f32 = 0.727;

/// In ems, with the baseline at 0.
#[derive(Clone)]
pub(super) struct Glyph {
    pub outline: Path,
    pub advance: f32,
}

impl Glyph {
    pub fn built_in(character: char) -> Option<Self> {
        Self::of(&FACE, character)
    }

    /// `None` if the face lacks the character, or has it only as a bitmap.
    pub fn of(face: &Face, character: char) -> Option<Self> {
        let (id, em) = (face.glyph_index(character)?, f32::from(face.units_per_em()));
        let mut pen = Pen::default();
        if face.outline_glyph(id, &mut pen).is_none() && !character.is_whitespace() {
            return None;
        }
        let outline = pen.path.map(|Point(x, y)| Point(x, -y) * (1.0 / em));
        Some(Self { outline, advance: f32::from(face.glyph_hor_advance(id)?) / em })
    }
}

pub(super) fn is_built_in(text: &str) -> bool {
    text.chars().all(|character| FACE.glyph_index(character).is_some())
}

/// In ems. A character of another script is taken to be square.
pub(super) fn width(text: &str) -> f32 {
    let advance = |character| FACE.glyph_hor_advance(FACE.glyph_index(character)?);
    let em = f32::from(FACE.units_per_em());
    text.chars().map(|character| advance(character).map_or(1.0, |units| f32::from(units) / em)).sum()
}

/// Breaks the text into lines of at most this many ems, where its words allow.
pub(super) fn wrap(text: &str, ems: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if width(line) + width(" ") + width(word) <= ems => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

#[derive(Default)]
struct Pen {
    path: Path,
    at: Point,
}

impl Pen {
    fn add(&mut self, segment: Segment, end: Point) {
        self.path.0.push(segment);
        self.at = end;
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.add(Segment::Move(Point(x, y)), Point(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add(Segment::Line(Point(x, y)), Point(x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let [first, second] = [self.at, Point(x, y)].map(|end| end + (Point(x1, y1) - end) * (2.0 / 3.0));
        self.curve_to(first.0, first.1, second.0, second.1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.add(Segment::Curve([Point(x1, y1), Point(x2, y2), Point(x, y)]), Point(x, y));
    }

    fn close(&mut self) {
        self.path.0.push(Segment::Close);
    }
}
