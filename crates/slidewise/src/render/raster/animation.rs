//! A game as an animated GIF. Each frame stores only what has changed.

use std::{cmp::Reverse, collections::HashMap, io::Write};

use color_quant::NeuQuant;
use foldhash::fast::FixedState;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use tiny_skia::Pixmap;

use super::{Painter, Photo};
use crate::{
    error::Error,
    game::Step,
    render::{
        board::{BoardArt, CAPTION_HEIGHT, Moment},
        file::{PictureFile, stopped, unwritable},
        path::Point,
        scene::Scene,
    },
    rules::Event,
    search::Budget,
};

/// In hundredths of a second.
const TWEEN: u16 = 4;
const REST: u16 = 20;
const LONG_REST: u16 = 160;
/// Longer games jump from board to board, since smooth motion would take minutes to draw and to watch.
const MAX_SMOOTH_MOVES: usize = 300;

/// The colours that are kept exactly. The others, of edges and photographs, are approximated.
const FLAT_COLOURS: usize = 64;
const UNCHANGED: u8 = 255;
/// The most pixels of a picture that its palette is made from.
const SAMPLED_PIXELS: usize = 1 << 19;
/// The first and the last picture, this one and the one before, its codes, and the code of each colour.
const BYTES_PER_PIXEL: usize = 24;

pub(crate) fn animation(
    art: &BoardArt,
    steps: &[Step],
    is_solved: bool,
    (scale, photo): (f32, Option<&Photo>),
    budget: &Budget,
) -> Result<Vec<u8>, Error> {
    let size = Scene::new("", art.size() + Point(0.0, CAPTION_HEIGHT)).size;
    let painter = Painter::new(size, scale, photo, budget)?;
    let pixels = painter.width as usize * painter.height as usize;
    let _room = budget.memory.reserve(pixels * BYTES_PER_PIXEL).map_err(stopped)?;
    PictureFile::made_by(budget, |file| record(art, steps, is_solved, painter, file, budget))
}

fn record(
    art: &BoardArt,
    steps: &[Step],
    is_solved: bool,
    mut painter: Painter,
    file: impl Write,
    budget: &Budget,
) -> Result<(), Error> {
    let mut paint = |done: usize, moment: Moment| {
        let mut scene = Scene::new("", art.size());
        art.draw(&mut scene, Point::default(), moment);
        art.caption(&mut scene, steps, done, is_solved);
        budget.check().and_then(|()| painter.paint(&scene, 0, painter.height)).map_err(stopped)
    };
    let at_rest = |done: usize| Moment { cells: art.after(&steps[..done]), motion: None };
    let (first, last) = (paint(0, at_rest(0))?, paint(steps.len(), at_rest(steps.len()))?);
    let mut film = Film::new(&first, &last, file, budget)?;
    for (done, step) in steps.iter().enumerate() {
        film.add(paint(done, at_rest(done))?, if done == 0 { LONG_REST } else { REST })?;
        let mut cells = at_rest(done).cells;
        for frame in step.frames.iter().filter(|_| steps.len() <= MAX_SMOOTH_MOVES) {
            let tweens =
                if let Event::Slide { path, .. } = &frame.event { (3 + path.len()).min(12) } else { 7 };
            for tween in 1..tweens {
                let motion = Some((&frame.event, tween as f32 / tweens as f32));
                film.add(paint(done, Moment { cells, motion })?, TWEEN)?;
            }
            cells = &frame.cells;
            if step.frames.len() > 1 {
                film.add(paint(done, Moment { cells, motion: None })?, REST)?;
            }
        }
    }
    film.add(last, LONG_REST)?;
    film.encoder.into_inner().map(drop).map_err(unwritable)
}

struct Film<'a, W: Write> {
    encoder: Encoder<W>,
    palette: Vec<[u8; 3]>,
    nearest: HashMap<[u8; 3], u8, FixedState>,
    /// The pixels of the frame before; none at first.
    shown: Vec<u8>,
    budget: &'a Budget,
}

impl<'a, W: Write> Film<'a, W> {
    /// The palette is made for these two pictures.
    fn new(first: &Pixmap, last: &Pixmap, file: W, budget: &'a Budget) -> Result<Self, Error> {
        let stride = first.pixels().len().div_ceil(SAMPLED_PIXELS);
        let sample =
            [first, last].into_iter().flat_map(|picture| picture.data().as_chunks().0.iter().step_by(stride));
        let (palette, width, height) =
            (palette(sample.copied()), first.width() as u16, first.height() as u16);
        let mut encoder = Encoder::new(file, width, height, palette.as_flattened()).map_err(unwritable)?;
        encoder.set_repeat(Repeat::Infinite).map_err(unwritable)?;
        Ok(Self { encoder, palette, nearest: HashMap::default(), shown: Vec::new(), budget })
    }

    fn add(&mut self, picture: Pixmap, delay: u16) -> Result<(), Error> {
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        let (pixels, shown) = (picture.data().as_chunks::<4>().0, self.shown.as_chunks::<4>().0);
        let cells = |row: usize| row * width..(row + 1) * width;
        let is_new = |&row: &usize| shown.get(cells(row)) != Some(&pixels[cells(row)]);
        let rows = (0..height).find(is_new).unwrap_or(0)..(0..height).rfind(is_new).unwrap_or(0) + 1;
        let mut codes = Vec::with_capacity(rows.len() * width);
        for row in rows.clone() {
            self.budget.check_every(64, row).map_err(stopped)?;
            codes.extend(cells(row).map(|index| match pixels[index] {
                pixel if shown.get(index) == Some(&pixel) => UNCHANGED,
                [red, green, blue, _] => {
                    let entry = self.nearest.entry([red, green, blue]);
                    *entry.or_insert_with_key(|&colour| nearest(&self.palette, colour))
                }
            }));
        }
        let frame = Frame {
            delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            top: rows.start as u16,
            width: width as u16,
            height: rows.len() as u16,
            buffer: codes.into(),
            ..Frame::default()
        };
        self.shown = picture.take();
        self.encoder.write_frame(&frame).map_err(unwritable)
    }
}

/// 255 colours: the most common ones, and a fair choice of the rest.
fn palette(pixels: impl Iterator<Item = [u8; 4]>) -> Vec<[u8; 3]> {
    let mut counts = HashMap::<[u8; 4], usize, FixedState>::default();
    pixels.for_each(|pixel| *counts.entry(pixel).or_default() += 1);
    let mut colours: Vec<[u8; 4]> = counts.keys().copied().collect();
    colours.sort_unstable_by_key(|colour| (Reverse(counts[colour]), *colour));
    let mut palette: Vec<_> =
        colours.iter().take(FLAT_COLOURS).map(|&[red, green, blue, _]| [red, green, blue]).collect();
    // The quantiser learns from a stream, which must be long enough even when there are few colours.
    let stream: Vec<u8> = colours.iter().cycle().take(colours.len().max(50_000)).flatten().copied().collect();
    let others = NeuQuant::new(2, usize::from(UNCHANGED) - palette.len(), &stream).color_map_rgb();
    palette.extend(others.as_chunks().0);
    palette
}

fn nearest(palette: &[[u8; 3]], colour: [u8; 3]) -> u8 {
    let distance = |other: &[u8; 3]| {
        (0..3).map(|channel| u32::from(other[channel].abs_diff(colour[channel])).pow(2)).sum::<u32>()
    };
    (0..UNCHANGED).zip(palette).min_by_key(|(_, other)| distance(other)).map_or(0, |(code, _)| code)
}
