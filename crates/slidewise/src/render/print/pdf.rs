//! Scenes as the pages of a PDF, in shades of grey.

use std::collections::BTreeMap;

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::{
    Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr,
    types::{CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap},
};
use ttf_parser::Tag;

use crate::{
    error::Error,
    render::{
        file::stopped,
        font::{self, FACE},
        path::{Path, Point, Segment},
        raster::Lettering,
        scene::{Colour, Item, Scene},
    },
    search::Budget,
};

const FONT: Name = Name(b"Inter-Medium");
/// Glyphs are named by their numbers in the font.
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub(super) fn write(
    pages: impl Iterator<Item = Result<Scene, Error>>,
    Point(width, height): Point,
    budget: &Budget,
) -> Result<Vec<u8>, Error> {
    let (mut pdf, mut next, mut kids) = (Pdf::new(), Ref::new(1), Vec::new());
    let [catalog, info, tree, font] = std::array::from_fn(|_| next.bump());
    let (mut typesetter, mut room) = (Typesetter::default(), budget.memory.reserve(0).map_err(stopped)?);
    for scene in pages {
        let (page, contents) = (next.bump(), next.bump());
        let packed = compress_to_vec_zlib(&typesetter.page(&scene?, height), 6);
        // The file's buffer doubles as it grows.
        room.grow(2 * packed.len()).map_err(stopped)?;
        pdf.stream(contents, &packed).filter(Filter::FlateDecode);
        let mut dictionary = pdf.page(page);
        dictionary.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(contents);
        dictionary.resources().fonts().pair(FONT, font);
        kids.push(page);
    }
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(info).producer(TextStr("Slidewise"));
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    embed_font(&mut pdf, font, &mut next, &typesetter.used);
    Ok(pdf.finish())
}

#[derive(Default)]
struct Typesetter {
    /// The character of each glyph of the built-in font that was set.
    used: BTreeMap<u16, char>,
    lettering: Lettering,
}

impl Typesetter {
    fn page(&mut self, scene: &Scene, height: f32) -> Vec<u8> {
        let mut content = Content::new();
        // A page's heights count upwards.
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, height]);
        content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        for item in &scene.items {
            match item {
                Item::Fill(path, _) | Item::Stroke { path, .. } if path.0.is_empty() => {}
                Item::Fill(path, colour) => {
                    trace(content.set_fill_gray(grey(*colour)), path).fill_nonzero();
                }
                Item::Stroke { path, colour, width, dash } => {
                    content.set_stroke_gray(grey(*colour)).set_line_width(short(*width));
                    trace(content.set_dash_pattern(dash.map(short), 0.0), path).stroke();
                }
                Item::Text { text, at, size, colour } => {
                    self.text(content.set_fill_gray(grey(*colour)), text, *at, *size)
                }
                Item::Photo { .. } => unreachable!("line art has no photograph"),
            }
        }
        content.finish().into_vec()
    }

    fn text(&mut self, content: &mut Content, text: &str, at: Point, size: f32) {
        let glyphs = text.chars().map(|character| Some((FACE.glyph_index(character)?.0, character)));
        let Some(glyphs) = glyphs.collect::<Option<Vec<_>>>() else {
            trace(content, &self.lettering.outline(text).map(|point| at + point * size)).fill_nonzero();
            return;
        };
        let codes = Vec::from_iter(glyphs.iter().flat_map(|(glyph, _)| glyph.to_be_bytes()));
        let left = at.0 - font::width(text) * size / 2.0;
        content.begin_text().set_font(FONT, short(size));
        content.set_text_matrix([1.0, 0.0, 0.0, -1.0, short(left), short(at.1)]).show(Str(&codes)).end_text();
        self.used.extend(glyphs);
    }
}

fn grey(Colour(colour): Colour) -> f32 {
    short(f32::from(colour.to_be_bytes()[2]) / 255.0)
}

/// More digits would only lengthen the file.
fn short(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}

fn trace<'a>(content: &'a mut Content, path: &Path) -> &'a mut Content {
    for segment in path.map(|Point(x, y)| Point(short(x), short(y))).0 {
        match segment {
            Segment::Move(Point(x, y)) => content.move_to(x, y),
            Segment::Line(Point(x, y)) => content.line_to(x, y),
            Segment::Curve([a, b, end]) => content.cubic_to(a.0, a.1, b.0, b.1, end.0, end.1),
            Segment::Close => content.close_path(),
        };
    }
    content
}

/// With the characters of its glyphs, so that the pages can be searched and read aloud.
fn embed_font(pdf: &mut Pdf, font: Ref, next: &mut Ref, used: &BTreeMap<u16, char>) {
    let [glyphs, descriptor, program, characters] = std::array::from_fn(|_| next.bump());
    let thousandths = |units: f32| 1000.0 * units / f32::from(FACE.units_per_em());
    pdf.type0_font(font)
        .base_font(FONT)
        .encoding_predefined(Name(b"Identity-H"))
        .descendant_font(glyphs)
        .to_unicode(characters);

    let mut map = UnicodeCmap::new(Name(b"Characters"), IDENTITY);
    let mut cid_font = pdf.cid_font(glyphs);
    cid_font.subtype(CidFontType::Type0).base_font(FONT).system_info(IDENTITY).font_descriptor(descriptor);
    let mut widths = cid_font.widths();
    for (&glyph, &character) in used {
        widths.consecutive(glyph, [1000.0 * font::width(&character.to_string())]);
        map.pair(glyph, character);
    }
    drop(widths);
    drop(cid_font);
    pdf.cmap(characters, &map.finish());

    let bounds = FACE.global_bounding_box();
    let [left, bottom, right, top] =
        [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(|units| thousandths(units.into()));
    pdf.font_descriptor(descriptor)
        .name(FONT)
        .flags(FontFlags::SYMBOLIC)
        .bbox(Rect::new(left, bottom, right, top))
        .italic_angle(0.0)
        .ascent(thousandths(FACE.ascender().into()))
        .descent(thousandths(FACE.descender().into()))
        .cap_height(1000.0 * font::CAPITAL_HEIGHT)
        // Unknown, as the standard writes it.
        .stem_v(0.0)
        .font_file3(program);
    let outlines =
        FACE.raw_face().table(Tag::from_bytes(b"CFF ")).expect("the built-in font has its outlines there");
    pdf.stream(program, &compress_to_vec_zlib(outlines, 6))
        .filter(Filter::FlateDecode)
        .pair(Name(b"Subtype"), Name(b"CIDFontType0C"));
}
