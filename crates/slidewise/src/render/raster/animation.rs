//! A game as an animated GIF. Each frame stores only what has changed.

use std::{cmp::Reverse, collections::HashMap};

use color_quant::NeuQuant;
use foldhash::fast::FixedState;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use tiny_skia::Pixmap;

use super::{Painter, Photo};
use crate::{
    error::{Error, ErrorKind},
    game::Step,
    render::{
        board::{BoardArt, CAPTION_HEIGHT, Moment},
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

pub(crate) fn animation(
    art: &BoardArt,
    steps: &[Step],
    is_solved: bool,
    (scale, photo): (f32, Option<&Photo>),
    budget: &Budget,
) -> Result<Vec<u8>, Error> {
    let mut painter = Painter::new(scale, photo);
    let mut paint = |done: usize, moment: Moment| {
        budget.check().map_err(|_| Error::limit("the animation was stopped before it was finished"))?;
        let mut scene = Scene::new("", art.size() + Point(0.0, CAPTION_HEIGHT));
        art.draw(&mut scene, Point::default(), moment);
        art.caption(&mut scene, steps, done, is_solved);
        painter.paint(&scene)
    };
    let at_rest = |done: usize| Moment { cells: art.after(&steps[..done]), motion: None };
    let (first, last) = (paint(0, at_rest(0))?, paint(steps.len(), at_rest(steps.len()))?);
    let mut film = Film::new(&first, &last)?;
    for (done, step) in steps.iter().enumerate() {
        film.add(&paint(done, at_rest(done))?, if done == 0 { LONG_REST } else { REST })?;
        let mut cells = at_rest(done).cells;
        for frame in step.frames.iter().filter(|_| steps.len() <= MAX_SMOOTH_MOVES) {
            let tweens =
                if let Event::Slide { path, .. } = &frame.event { (3 + path.len()).min(12) } else { 7 };
            for tween in 1..tweens {
                let motion = Some((&frame.event, tween as f32 / tweens as f32));
                film.add(&paint(done, Moment { cells, motion })?, TWEEN)?;
            }
            cells = &frame.cells;
            if step.frames.len() > 1 {
                film.add(&paint(done, Moment { cells, motion: None })?, REST)?;
            }
        }
    }
    film.add(&last, LONG_REST)?;
    film.encoder.into_inner().map_err(failed)
}

fn failed(error: EncodingError) -> Error {
    Error::new(ErrorKind::Internal, format!("the GIF cannot be written: {error}"))
}

struct Film {
    encoder: Encoder<Vec<u8>>,
    palette: Vec<[u8; 3]>,
    nearest: HashMap<[u8; 3], u8, FixedState>,
    /// The pixels of the frame before; none at first.
    shown: Vec<[u8; 4]>,
}

impl Film {
    /// The palette is made for these two pictures.
    fn new(first: &Pixmap, last: &Pixmap) -> Result<Self, Error> {
        let palette = palette(&[first.data(), last.data()].concat());
        let (width, height) = (first.width() as u16, first.height() as u16);
        let mut encoder = Encoder::new(Vec::new(), width, height, palette.as_flattened()).map_err(failed)?;
        encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
        Ok(Self { encoder, palette, nearest: HashMap::default(), shown: Vec::new() })
    }

    fn add(&mut self, picture: &Pixmap, delay: u16) -> Result<(), Error> {
        let (pixels, width) = (picture.data().as_chunks::<4>().0, picture.width() as usize);
        let is_new = |&index: &usize| self.shown.get(index) != Some(&pixels[index]);
        let first_row = (0..pixels.len()).find(is_new).unwrap_or(0) / width;
        let last_row = (0..pixels.len()).rfind(is_new).unwrap_or(0) / width;
        let mut code = |index: usize| {
            let [red, green, blue, _] = pixels[index];
            let entry = self.nearest.entry([red, green, blue]);
            *entry.or_insert_with_key(|&colour| nearest(&self.palette, colour))
        };
        let band = first_row * width..(last_row + 1) * width;
        let codes = band.map(|index| if is_new(&index) { code(index) } else { UNCHANGED });
        let frame = Frame {
            delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            top: first_row as u16,
            width: width as u16,
            height: (last_row + 1 - first_row) as u16,
            buffer: codes.collect(),
            ..Frame::default()
        };
        self.shown = pixels.to_vec();
        self.encoder.write_frame(&frame).map_err(failed)
    }
}

/// 255 colours: the most common ones, and a fair choice of the rest.
fn palette(rgba: &[u8]) -> Vec<[u8; 3]> {
    let mut counts = HashMap::<[u8; 4], usize, FixedState>::default();
    rgba.as_chunks().0.iter().for_each(|&pixel| *counts.entry(pixel).or_default() += 1);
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
