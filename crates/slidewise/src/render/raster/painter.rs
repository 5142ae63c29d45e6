//! A scene's shapes, painted into pixels.

use tiny_skia::{
    Color, FillRule, FilterQuality, LineCap, LineJoin, Paint, PathBuilder, Pattern, Pixmap, SpreadMode,
    Stroke, StrokeDash, Transform,
};

use super::{Photo, lettering::Lettering};
use crate::{
    error::Error,
    limits,
    render::{
        path::{Path, Point, Segment},
        scene::{Colour, Item, Scene},
    },
    search::{Budget, Stop},
};

/// GIF has 16 bits for each.
const MAX_SIDE: f32 = 65_535.0;
const ITEMS_PER_CHECK: usize = 256;

pub(super) struct Painter<'a> {
    pub width: u32,
    pub height: u32,
    scale: f32,
    photo: Option<&'a Photo>,
    lettering: Lettering,
    budget: &'a Budget,
}

impl<'a> Painter<'a> {
    /// For scenes of this size.
    pub fn new(size: Point, scale: f32, photo: Option<&'a Photo>, budget: &'a Budget) -> Result<Self, Error> {
        let [width, height] = [size.0, size.1].map(|side| (side * scale).round().max(1.0));
        if width * height > limits::PICTURE_PIXELS as f32 || width.max(height) > MAX_SIDE {
            let cause =
                format!("a picture {width} pixels wide and {height} high is too large: give a smaller width");
            return Err(Error::limit(cause));
        }
        Ok(Self {
            width: width as u32,
            height: height as u32,
            scale,
            photo,
            lettering: Lettering::default(),
            budget,
        })
    }

    /// So many rows of the picture, from `top` down.
    pub fn paint(&mut self, scene: &Scene, top: u32, rows: u32) -> Result<Pixmap, Stop> {
        let mut pixels = Pixmap::new(self.width, rows).ok_or(Stop::Memory)?;
        pixels.fill(Color::WHITE);
        let view = Transform::from_scale(self.scale, self.scale).post_translate(0.0, -(top as f32));
        // Smoothed edges reach one pixel further.
        let [from, to] = [top as f32 - 1.0, (top + rows) as f32 + 1.0].map(|row| row / self.scale);
        for (index, item) in scene.items.iter().filter(|item| shows_between(item, from, to)).enumerate() {
            self.budget.check_every(ITEMS_PER_CHECK, index)?;
            self.draw(&mut pixels, item, view);
        }
        Ok(pixels)
    }

    /// `None` where there is nothing to draw.
    fn draw(&mut self, pixels: &mut Pixmap, item: &Item, view: Transform) -> Option<()> {
        let (path, paint) = match *item {
            Item::Fill(ref path, colour) => (traced(path)?, flat(colour)),
            Item::Text { ref text, at, size, colour } => {
                (traced(&self.lettering.outline(text).map(|point| at + point * size))?, flat(colour))
            }
            Item::Photo { ref window, corner, size } => {
                let photo = self.photo?.pixels.as_ref();
                let (across, down) = (size.0 / photo.width() as f32, size.1 / photo.height() as f32);
                let placing = Transform::from_row(across, 0.0, 0.0, down, corner.0, corner.1);
                let shader = Pattern::new(photo, SpreadMode::Pad, FilterQuality::Bilinear, 1.0, placing);
                (traced(window)?, Paint { shader, ..Paint::default() })
            }
            Item::Stroke { ref path, colour, width, dash } => {
                let dash = dash.and_then(|dash| StrokeDash::new(vec![dash; 2], 0.0));
                let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
                let stroke = Stroke { width, dash, line_cap, line_join, ..Stroke::default() };
                pixels.stroke_path(&traced(path)?, &flat(colour), &stroke, view, None);
                return Some(());
            }
        };
        pixels.fill_path(&path, &paint, FillRule::Winding, view, None);
        Some(())
    }
}

/// Whether any of the item may lie between these heights.
fn shows_between(item: &Item, from: f32, to: f32) -> bool {
    let ((top, bottom), rim) = match item {
        Item::Fill(path, _) | Item::Photo { window: path, .. } => (path.heights(), 0.0),
        Item::Stroke { path, width, .. } => (path.heights(), *width),
        Item::Text { at, size, .. } => ((at.1, at.1), 2.0 * size),
    };
    top - rim <= to && from <= bottom + rim
}

fn flat(colour: Colour) -> Paint<'static> {
    let ([_, red, green, blue], mut paint) = (colour.0.to_be_bytes(), Paint::default());
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

fn traced(path: &Path) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    for segment in &path.0 {
        match *segment {
            Segment::Move(Point(x, y)) => builder.move_to(x, y),
            Segment::Line(Point(x, y)) => builder.line_to(x, y),
            Segment::Curve([Point(x1, y1), Point(x2, y2), Point(x, y)]) => {
                builder.cubic_to(x1, y1, x2, y2, x, y)
            }
            Segment::Close => builder.close(),
        }
    }
    builder.finish()
}
