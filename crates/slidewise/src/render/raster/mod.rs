//! Scenes as pixels.

mod animation;
mod lettering;
mod photo;

use tiny_skia::{
    Color, FillRule, FilterQuality, LineCap, LineJoin, Paint, PathBuilder, Pattern, Pixmap, SpreadMode,
    Stroke, StrokeDash, Transform,
};

use self::lettering::Lettering;
use super::{
    path::{Path, Point, Segment},
    scene::{Colour, Item, Scene},
};
use crate::{
    error::{Error, ErrorKind},
    limits,
};
pub(crate) use animation::animation;
pub(crate) use photo::Photo;

/// GIF has 16 bits for each.
const MAX_SIDE: f32 = 65_535.0;

pub(crate) fn png(scene: &Scene, scale: f32, photo: Option<&Photo>) -> Result<Vec<u8>, Error> {
    encode_png(&Painter::new(scale, photo).paint(scene)?)
}

fn encode_png(pixels: &Pixmap) -> Result<Vec<u8>, Error> {
    let failed = |error| Error::new(ErrorKind::Internal, format!("the PNG cannot be written: {error}"));
    pixels.encode_png().map_err(failed)
}

struct Painter<'a> {
    scale: f32,
    photo: Option<&'a Photo>,
    lettering: Lettering,
}

impl<'a> Painter<'a> {
    fn new(scale: f32, photo: Option<&'a Photo>) -> Self {
        Self { scale, photo, lettering: Lettering::default() }
    }

    fn paint(&mut self, scene: &Scene) -> Result<Pixmap, Error> {
        let [width, height] = [scene.size.0, scene.size.1].map(|side| (side * self.scale).round().max(1.0));
        let fits = width * height <= limits::PICTURE_PIXELS as f32 && width.max(height) <= MAX_SIDE;
        let Some(mut pixels) = fits.then(|| Pixmap::new(width as u32, height as u32)).flatten() else {
            let cause =
                format!("a picture {width} pixels wide and {height} high is too large: give a smaller width");
            return Err(Error::limit(cause));
        };
        pixels.fill(Color::WHITE);
        scene.items.iter().for_each(|item| _ = self.draw(&mut pixels, item));
        Ok(pixels)
    }

    /// `None` where there is nothing to draw.
    fn draw(&mut self, pixels: &mut Pixmap, item: &Item) -> Option<()> {
        let zoom = Transform::from_scale(self.scale, self.scale);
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
                pixels.stroke_path(&traced(path)?, &flat(colour), &stroke, zoom, None);
                return Some(());
            }
        };
        pixels.fill_path(&path, &paint, FillRule::Winding, zoom, None);
        Some(())
    }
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
