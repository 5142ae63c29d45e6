//! A page of steps: the board before each move, with an arrow, and the board at the end.

use super::{
    board::{BoardArt, CAPTION_HEIGHT, Moment},
    font,
    path::{CELL, Path, Point},
    scene::{INK, PENCIL, Scene, Style},
};
use crate::{
    game::Step,
    rules::Event,
    search::{Budget, Stop},
};

/// The height of an A4 or letter page's printed area, over its width.
const PAGE_RATIO: f32 = 1.35;
const CELLS_PER_CHECK: usize = 4096;

pub(crate) fn sheet(
    art: &BoardArt,
    steps: &[Step],
    headline: &str,
    is_solved: bool,
    budget: &Budget,
) -> Result<Scene, Stop> {
    let (panel, panels) = (art.size() + Point(0.0, 1.5 * CAPTION_HEIGHT), steps.len() + 1);
    let upright = (panels as f32 * panel.1 / (panel.0 * PAGE_RATIO)).sqrt().ceil() as usize;
    let columns = if panels <= 4 { panels } else { upright.max(3) };
    let width = columns as f32 * panel.0;
    // The heading keeps its size on the printed page, however many boards there are.
    let unit = (width / 50.0).max(14.0);
    let lines = font::wrap(&art.description, (width - 2.0 * unit) / unit);
    let top = unit * (4.0 + 1.4 * lines.len() as f32);
    let height = top + panels.div_ceil(columns) as f32 * panel.1 + unit;
    let mut scene =
        Scene::new(&format!("{headline}. {}", art.description), Point(width + 2.0 * unit, height));

    let (left, room) = (unit + 16.0, width - 2.0 * unit);
    scene.text_from(headline, Point(left, 2.2 * unit), Style { size: 1.7 * unit, colour: INK, room });
    for (index, line) in lines.iter().enumerate() {
        let start = Point(left, unit * (4.1 + 1.4 * index as f32));
        scene.text_from(line, start, Style { size: unit, colour: PENCIL, room });
    }
    for done in 0..panels {
        budget.check_every(CELLS_PER_CHECK.div_ceil(art.start.len()), done)?;
        let corner = Point(unit + (done % columns) as f32 * panel.0, top + (done / columns) as f32 * panel.1);
        art.draw(&mut scene, corner, Moment { cells: art.after(&steps[..done]), motion: None });
        art.caption(&mut scene, steps, done, is_solved);
        if let Some(frame) = steps.get(done).and_then(|step| step.frames.first()) {
            point_out(&mut scene, &frame.event);
        }
    }
    Ok(scene)
}

fn point_out(scene: &mut Scene, event: &Event) {
    match event {
        Event::Slide { cells, path } => {
            // The arrow leaves from the front of what moves, clear of its label.
            let Some(first) = path.first().map(|&direction| Point::step(direction)) else { return };
            let lead = |point: Point| point.0 * first.0 + point.1 * first.1;
            let centres = || cells.iter().copied().map(Point::centre);
            let front = centres().map(lead).fold(f32::MIN, f32::max);
            let mut points = vec![Point::mean(centres().filter(|&centre| lead(centre) == front))];
            path.iter().for_each(|&direction| points.push(points[points.len() - 1] + Point::step(direction)));
            points[path.len()] = points[path.len()].towards(points[path.len() - 1], -0.12 * CELL);
            points[0] = points[0] + first * 0.34;
            scene.pointer(&points);
        }
        &Event::Swap { cells } => {
            let [from, to] = cells.map(Point::centre);
            let middle = (from + to) * 0.5;
            scene.stroke(&Path::around(&cells, 0.0, 12.0), INK, 4.0);
            scene.pointer(&[middle.towards(from, 12.0), middle.towards(to, 17.0)]);
        }
        _ => {}
    }
}
