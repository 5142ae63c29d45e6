//! A picture as a list of shapes and texts.

use super::{
    font,
    path::{Path, Point},
};
use crate::text::is_command;

/// `0xRRGGBB`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Colour(pub u32);

pub(super) const PAPER: Colour = Colour(0xffffff);
#[cfg(feature = "pdf")]
pub(super) const BLACK: Colour = Colour(0);
pub(super) const INK: Colour = Colour(0x1f2937);
pub(super) const PENCIL: Colour = Colour(0x6b7280);
pub(super) const FRAME: Colour = Colour(0x3b4658);
pub(super) const AMBER: Colour = Colour(0xfbb024);

impl Colour {
    /// With this share, from 0 to 1, of another.
    pub fn mixed(self, other: Self, share: f32) -> Self {
        let mix =
            |own: u8, other: u8| (f32::from(own) * (1.0 - share) + f32::from(other) * share).round() as u8;
        let (own, other) = (self.0.to_be_bytes(), other.0.to_be_bytes());
        Self(u32::from_be_bytes(std::array::from_fn(|byte| mix(own[byte], other[byte]))))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub size: f32,
    pub colour: Colour,
    /// A text that is wider is set smaller.
    pub room: f32,
}

pub(super) enum Item {
    Fill(Path, Colour),
    Stroke {
        path: Path,
        colour: Colour,
        width: f32,
        dash: Option<f32>,
    },
    /// `at` is the middle of its baseline.
    Text {
        text: String,
        at: Point,
        size: f32,
        colour: Colour,
    },
    /// The part of the photograph that shows in the window, when it lies at `corner` with this size.
    Photo {
        window: Path,
        corner: Point,
        size: Point,
    },
}

pub(crate) struct Scene {
    pub(super) title: String,
    pub(super) size: Point,
    pub(super) items: Vec<Item>,
    /// Where the points of new items count from.
    pub(super) origin: Point,
}

impl Scene {
    pub(super) fn new(title: &str, size: Point) -> Self {
        let size = Point(size.0.ceil(), size.1.ceil());
        Self { title: xml_safe(title), size, items: Vec::new(), origin: Point::default() }
    }

    /// The width and the height, in the scene's own units.
    pub fn extent(&self) -> (f32, f32) {
        (self.size.0, self.size.1)
    }

    /// Takes in the items of another scene, scaled, with its top left at `corner`.
    pub(super) fn place(&mut self, other: Self, corner: Point, scale: f32) {
        let corner = self.origin + corner;
        let moved = |point: Point| corner + point * scale;
        self.items.extend(other.items.into_iter().map(|item| match item {
            Item::Fill(path, colour) => Item::Fill(path.map(moved), colour),
            Item::Stroke { path, colour, width, dash } => Item::Stroke {
                path: path.map(moved),
                colour,
                width: width * scale,
                dash: dash.map(|dash| dash * scale),
            },
            Item::Text { text, at, size, colour } => {
                Item::Text { text, at: moved(at), size: size * scale, colour }
            }
            Item::Photo { window, corner, size } => {
                Item::Photo { window: window.map(moved), corner: moved(corner), size: size * scale }
            }
        }));
    }

    pub(super) fn fill(&mut self, path: &Path, colour: Colour) {
        self.items.push(Item::Fill(path.shifted(self.origin), colour));
    }

    pub(super) fn stroke(&mut self, path: &Path, colour: Colour, width: f32) {
        self.items.push(Item::Stroke { path: path.shifted(self.origin), colour, width, dash: None });
    }

    pub(super) fn dashes(&mut self, path: &Path, colour: Colour, width: f32) {
        let dash = Some(2.5 * width);
        self.items.push(Item::Stroke { path: path.shifted(self.origin), colour, width, dash });
    }

    /// A piece with a darker edge below, which gives it some height.
    pub(super) fn solid(&mut self, path: &Path, colour: Colour) {
        self.fill(&path.shifted(Point(0.0, 1.5)), colour.mixed(INK, 0.3));
        self.fill(&path.shifted(Point(0.0, -1.5)), colour);
    }

    pub(super) fn photo(&mut self, window: &Path, corner: Point, size: Point) {
        self.items.push(Item::Photo {
            window: window.shifted(self.origin),
            corner: corner + self.origin,
            size,
        });
    }

    pub(super) fn text(&mut self, text: &str, centre: Point, style: Style) {
        let text = xml_safe(text);
        let size = style.size.min(style.room / font::width(&text));
        let at = self.origin + centre + Point(0.0, size * font::CAPITAL_HEIGHT / 2.0);
        self.items.push(Item::Text { text, at, size, colour: style.colour });
    }

    /// A text that begins at `left`, the middle of its left edge.
    pub(super) fn text_from(&mut self, text: &str, left: Point, style: Style) {
        let width = (font::width(text) * style.size).min(style.room);
        self.text(text, left + Point(width / 2.0, 0.0), style);
    }

    /// A line through at least two points, with a head at the last.
    pub(super) fn arrow(&mut self, points: &[Point], colour: Colour, width: f32) {
        let Some([shaft, head]) = arrow_parts(points, width) else { return };
        self.stroke(&shaft, colour, width);
        self.fill(&head, colour);
    }

    /// An arrow with a dark casing, which shows on any ground.
    pub(super) fn pointer(&mut self, points: &[Point]) {
        let Some([shaft, head]) = arrow_parts(points, 5.0) else { return };
        self.stroke(&shaft, INK, 8.5);
        self.stroke(&head, INK, 3.5);
        self.arrow(points, AMBER, 5.0);
    }
}

fn arrow_parts(points: &[Point], width: f32) -> Option<[Path; 2]> {
    let [.., before, tip] = *points else { return None };
    let base = tip.towards(before, 2.4 * width + 3.0);
    let wing = Point(base.1 - tip.1, tip.0 - base.0) * 0.7;
    let shaft = Path::line(&[&points[..points.len() - 1], &[base]].concat());
    Some([shaft, Path::polygon(&[tip, base + wing, base - wing], width / 3.0)])
}

/// Without the characters that XML forbids, or that would act on the text around them.
fn xml_safe(text: &str) -> String {
    let is_barred = |c: char| is_command(c) || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace(is_barred, "\u{fffd}")
}
