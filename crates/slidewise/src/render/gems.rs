//! Gems on a numbered grid. Each colour has its own shape and label, so it can be told apart in print too.

use std::f32::consts::TAU;

use itertools::Itertools;

use super::{
    board::Moment,
    path::{CELL, Path, Point},
    scene::{AMBER, Colour, FRAME, INK, PAPER, PENCIL, Scene, Style},
};
use crate::{
    gems::{EMPTY, GemGame, STONE},
    grid::Cell,
};

const SQUARES: [Colour; 2] = [Colour(0xf6f4ee), Colour(0xece9e0)];
const ROCK: Colour = Colour(0xa3a9b3);

/// The initial that asks for this colour; the colour; and the polygon's corners, first angle in steps, radius and
/// rounding.
const CUTS: [(char, u32, usize, f32, f32, f32); 9] = [
    ('r', 0xdc4a43, 4, 0.125, 33.0, 10.0),
    ('b', 0x3a7bd5, 4, 0.125, 35.0, 99.0),
    ('g', 0x35a065, 4, 0.0, 31.0, 7.0),
    ('y', 0xdfa215, 6, 0.0, 27.0, 4.0),
    ('m', 0x9459c9, 5, 0.0, 28.0, 5.0),
    ('c', 0x19a3b1, 8, 0.0625, 27.0, 3.0),
    ('o', 0xea7a2c, 5, 0.5, 28.0, 5.0),
    ('p', 0xdb5c9b, 6, 0.25, 28.0, 4.0),
    ('s', 0x667085, 7, 0.0, 27.0, 4.0),
];

/// The row above the tallest pile, or the first.
pub(super) fn first_row(game: &GemGame) -> usize {
    let first = game.start.iter().position(|&gem| gem != EMPTY).unwrap_or(game.size.area() - 1);
    game.size.cell(first).row.saturating_sub(1)
}

pub(super) fn draw(scene: &mut Scene, game: &GemGame, first_row: usize, moment: Moment) {
    draw_grid(scene, game, first_row);
    let cuts = assign_cuts(game);
    for (cell, label) in game.size.cells().zip(moment.cells) {
        let (gem, scale) = (label.chars().next().unwrap_or(EMPTY), moment.scale(cell));
        let centre = Point::centre(cell) + moment.shift(cell);
        let placed = |path: Path| path.map(|point| centre + point * scale);
        if gem == STONE {
            scene.solid(&placed(Path::square(Point::default(), 56.0, 5.0)), ROCK);
        } else if game.is_bomb(gem) {
            scene.solid(&placed(Path::square(Point::default(), 50.0, 25.0)), INK);
            let ray = |index: usize| polar(index as f32 / 16.0, [18.0, 8.0][index % 2]) - Point(0.0, 1.5);
            scene.fill(&placed(Path::polygon(&(0..16).map(ray).collect::<Vec<_>>(), 1.0)), AMBER);
        } else if game.is_wildcard(gem) {
            // A quarter for each colour that it stands for.
            for (quarter, cut) in CUTS[..4].iter().enumerate() {
                let corner = |turn: usize| polar((quarter + turn) as f32 / 4.0 + 0.125, 35.0);
                let outline = Path::polygon(&[Point::default(), corner(0), corner(1)], 2.0);
                scene.fill(&placed(outline), Colour(cut.1));
            }
            scene.fill(&placed(Path::square(Point::default(), 30.0, 15.0)), PAPER);
            scene.text(label, centre, Style { size: 21.0 * scale, colour: INK, room: 30.0 });
        } else if let Some(index) = cuts.iter().position(|&taken| taken == Some(gem)) {
            // Past the first nine, shapes and colours go round at different speeds.
            let (_, _, corners, step, radius, rounding) = CUTS[(index + index / CUTS.len()) % CUTS.len()];
            let colour = Colour(CUTS[index % CUTS.len()].1);
            let corner = |index: usize| polar(step + index as f32 / corners as f32, radius);
            let outline = Path::polygon(&(0..corners).map(corner).collect::<Vec<_>>(), rounding);
            scene.solid(&placed(outline.clone()), colour);
            let facet = placed(outline.map(|point| point * 0.74)).shifted(Point(0.0, -1.5));
            scene.stroke(&facet, colour.mixed(PAPER, 0.3), 1.5 * scale);
            let style = Style { size: 21.0 * scale, colour: PAPER, room: 30.0 };
            scene.text(label, centre - Point(0.0, 1.5), style);
        }
    }
}

/// Clockwise from straight up.
pub(super) fn polar(steps: f32, radius: f32) -> Point {
    Point((steps * TAU).sin(), -(steps * TAU).cos()) * radius
}

/// The gem that each cut shows. `r` is red and so on; the others take what is left, in their order.
pub(super) fn assign_cuts(game: &GemGame) -> Vec<Option<char>> {
    let coloured = game.start.iter().copied().filter(|&gem| game.is_plain(gem));
    let mut gems: Vec<char> = coloured.sorted().dedup().collect();
    let mut claim = |initial| gems.extract_if(.., |gem| gem.to_ascii_lowercase() == initial).next();
    let mut cuts: Vec<_> = CUTS.iter().map(|cut| claim(cut.0)).collect();
    let mut others = gems.into_iter();
    cuts.iter_mut().filter(|cut| cut.is_none()).for_each(|cut| *cut = others.next());
    cuts.extend(others.map(Some));
    cuts
}

fn draw_grid(scene: &mut Scene, game: &GemGame, first_row: usize) {
    let corner = Point(0.0, first_row as f32 * CELL);
    let size = Point::extent(game.size) - corner;
    scene.fill(&Path::rectangle(corner, size, 0.0), SQUARES[0]);
    let dark = game.size.cells().filter(|cell| cell.row >= first_row && (cell.row + cell.column) % 2 == 1);
    let squares = dark.flat_map(|cell| Path::square(Point::centre(cell), CELL, 0.0).0);
    scene.fill(&Path(squares.collect()), SQUARES[1]);
    scene.stroke(&Path::rectangle(corner - Point(1.0, 1.0), size + Point(2.0, 2.0), 5.0), FRAME, 4.0);
    number_grid(scene, game, first_row, Style { size: 14.0, colour: PENCIL, room: 20.0 });
}

pub(super) fn number_grid(scene: &mut Scene, game: &GemGame, first_row: usize, style: Style) {
    for row in first_row..game.size.rows {
        scene.text(&(row + 1).to_string(), Point(-16.0, Point::centre(Cell::new(row, 0)).1), style);
    }
    for column in 0..game.size.columns {
        let above = Point(Point::centre(Cell::new(0, column)).0, first_row as f32 * CELL - 15.0);
        scene.text(&(column + 1).to_string(), above, style);
    }
}
