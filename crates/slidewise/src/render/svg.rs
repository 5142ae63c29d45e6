//! A scene as SVG.
//!
//! Text is drawn from the built-in font's outlines, under an invisible copy that can be searched and selected.
//! Text in other scripts is left to the viewer, which has the fonts and knows how to shape them.

use std::{
    collections::BTreeSet,
    fmt::{self, Display, Formatter},
    io::Write,
};

use super::{
    file::{PictureFile, unwritable},
    font::{self, Glyph},
    path::{Path, Point, Segment},
    scene::{Colour, Item, Scene},
};
use crate::{error::Error, search::Budget};

/// Outlines are written in thousandths of an em, so that one decimal is plenty.
const EM: f32 = 1000.0;

/// `photo` is the address, usually a data URL, of the scene's photograph.
pub(crate) fn svg(scene: &Scene, scale: f32, photo: Option<&str>, budget: &Budget) -> Result<Vec<u8>, Error> {
    let text = fmt::from_fn(|f| write_svg(f, scene, scale, photo));
    PictureFile::made_by(budget, |file| write!(file, "{text}").map_err(unwritable))
}

fn write_svg(f: &mut Formatter, scene: &Scene, scale: f32, photo: Option<&str>) -> fmt::Result {
    let (Point(width, height), shown) = (scene.size, scene.size * scale);
    write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{:.0}" height="{:.0}" "#, shown.0, shown.1)?;
    // Older versions of Inkscape and librsvg know no plain `href`.
    write!(f, r#"xmlns:xlink="http://www.w3.org/1999/xlink" "#)?;
    write!(
        f,
        r#"viewBox="0 0 {width} {height}" role="img" stroke-linecap="round" stroke-linejoin="round" "#
    )?;
    writeln!(f, r#"font-family="Inter, sans-serif" font-weight="500" text-anchor="middle">"#)?;
    writeln!(f, "<title>{}</title>\n<defs>", escaped(&scene.title))?;
    let texts = scene.items.iter().filter_map(|item| match item {
        Item::Text { text, .. } => Some(text.chars()),
        _ => None,
    });
    for character in texts.flatten().collect::<BTreeSet<_>>() {
        if let Some(Glyph { outline, .. }) = Glyph::built_in(character) {
            writeln!(f, r#"<path id="g{}" d="{}"/>"#, u32::from(character), outline.map(|point| point * EM))?;
        }
    }
    if let Some(address) = photo {
        writeln!(
            f,
            r#"<image id="photo" width="1" height="1" preserveAspectRatio="none" xlink:href="{address}"/>"#
        )?;
    }
    writeln!(f, "</defs>\n<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>")?;
    scene.items.iter().enumerate().try_for_each(|(index, item)| write_item(f, index, item))?;
    writeln!(f, "</svg>")
}

fn write_item(f: &mut Formatter, index: usize, item: &Item) -> fmt::Result {
    match *item {
        Item::Fill(ref path, colour) => writeln!(f, r#"<path d="{path}" fill="{colour}"/>"#),
        Item::Stroke { ref path, colour, width, dash } => {
            write!(f, r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}""#)?;
            dash.map_or(Ok(()), |dash| write!(f, r#" stroke-dasharray="{dash}""#))?;
            writeln!(f, "/>")
        }
        Item::Text { ref text, at, size, colour } => write_text(f, text, at, size, colour),
        Item::Photo { ref window, corner, size } => {
            write!(
                f,
                r#"<clipPath id="c{index}"><path d="{window}"/></clipPath><g clip-path="url(#c{index})">"#
            )?;
            writeln!(f, r##"<use xlink:href="#photo" transform="translate({corner}) scale({size})"/></g>"##)
        }
    }
}

fn write_text(f: &mut Formatter, text: &str, at: Point, size: f32, colour: Colour) -> fmt::Result {
    let mut paint = format!(r#"fill="{colour}""#);
    if font::is_built_in(text) {
        let left = at - Point(font::width(text) * size / 2.0, 0.0);
        write!(f, r#"<g transform="translate({left}) scale({:.5})" {paint}>"#, size / EM)?;
        let mut x = 0.0;
        for character in text.chars() {
            write!(f, r##"<use xlink:href="#g{}" x="{x:.0}"/>"##, u32::from(character))?;
            x += Glyph::built_in(character).map_or(0.0, |glyph| glyph.advance) * EM;
        }
        f.write_str("</g>")?;
        paint = r#"fill-opacity="0""#.into();
    }
    let (x, y, size) = (tenths(at.0), tenths(at.1), tenths(size));
    writeln!(f, r#"<text x="{x}" y="{y}" font-size="{size}" {paint}>{}</text>"#, escaped(text))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn tenths(number: f32) -> f32 {
    (number * 10.0).round() / 10.0
}

impl Display for Colour {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

impl Display for Point {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{} {}", tenths(self.0), tenths(self.1))
    }
}

impl Display for Path {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|segment| match segment {
            Segment::Move(point) => write!(f, "M{point}"),
            Segment::Line(point) => write!(f, "L{point}"),
            Segment::Curve([first, second, end]) => write!(f, "C{first} {second} {end}"),
            Segment::Close => f.write_str("Z"),
        })
    }
}
