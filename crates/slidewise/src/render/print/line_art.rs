//! Boards in black lines, for paper.

use crate::{
    blocks::{BlockGame, BlockGoal, Ground, Piece},
    gems::{EMPTY, GemGame, STONE},
    grid::Cell,
    render::{
        blocks::{cells_under, label_spots, mouths},
        gems::{assign_cuts, number_grid, polar},
        path::{CELL, Path, Point},
        scene::{BLACK, Colour, PAPER, Scene, Style},
    },
    settings::Axis,
    tiles::{BLANK, TileGame},
};

const SHADE: Colour = Colour(0xdddddd);
const FAINT: Colour = Colour(0xaaaaaa);

/// Each shape's corners, the turn of the first in whole turns, the radii of its even and its odd corners, and its
/// rounding. They differ more than the cuts on a screen, which have colour to help them.
const SHAPES: [(usize, f32, [f32; 2], f32); 9] = [
    (4, 0.125, [32.0; 2], 2.0),
    (4, 0.125, [35.0; 2], 99.0),
    (4, 0.0, [29.0; 2], 2.0),
    (3, 0.0, [31.0; 2], 2.0),
    (10, 0.0, [30.0, 16.0], 1.0),
    (6, 0.25, [28.0; 2], 1.0),
    (3, 0.5, [31.0; 2], 2.0),
    (8, 0.125, [36.0, 15.0], 2.0),
    (16, 0.0, [31.0, 19.0], 99.0),
];

fn outlined(scene: &mut Scene, outline: &Path, is_shaded: bool) {
    scene.fill(outline, if is_shaded { SHADE } else { PAPER });
    scene.stroke(outline, BLACK, 2.0);
}

fn write(scene: &mut Scene, label: &str, centre: Point, size: f32) {
    scene.text(label, centre, Style { size, colour: BLACK, room: 1.9 * size });
}

fn hatch(scene: &mut Scene, cell: Cell) {
    for Point(x, y) in
        [Point(-24.0, -8.0), Point(-24.0, 8.0), Point(-24.0, 24.0), Point(-8.0, 24.0), Point(8.0, 24.0)]
    {
        scene.stroke(&Path::line(&[Point(x, y), Point(y, x)]).shifted(Point::centre(cell)), FAINT, 2.0);
    }
}

pub(in crate::render) fn tiles(scene: &mut Scene, game: &TileGame, labels: &[String]) {
    scene.stroke(
        &Path::rectangle(Point(-4.0, -4.0), Point::extent(game.size) + Point(8.0, 8.0), 11.0),
        BLACK,
        3.5,
    );
    for (cell, label) in
        game.size.cells().zip(labels).filter(|(_, label)| **label != game.labels[BLANK as usize])
    {
        outlined(scene, &Path::square(Point::centre(cell), CELL - 7.0, 7.0), false);
        write(scene, label, Point::centre(cell), 27.0);
    }
}

pub(in crate::render) fn blocks(scene: &mut Scene, game: &BlockGame, labels: &[String]) {
    for (cell, ground) in game.size.cells().zip(&game.ground) {
        match ground {
            Ground::Floor => scene.fill(&Path::square(Point::centre(cell), 5.0, 2.5), FAINT),
            Ground::Gate => scene.stroke(&Path::square(Point::centre(cell), 22.0, 11.0), BLACK, 1.5),
            Ground::Wall => hatch(scene, cell),
        }
    }
    let open: Vec<_> =
        game.size.cells().filter(|&cell| game.ground[game.size.index(cell)] != Ground::Wall).collect();
    scene.stroke(&Path::around(&open, -2.0, 4.0), BLACK, 3.5);
    if let BlockGoal::Exit { target, side } = game.goal {
        for mouth in mouths(game, target, side) {
            scene.fill(&mouth.gap, PAPER);
            scene.fill(&mouth.arrowhead, BLACK);
        }
    }
    for piece in &game.pieces {
        block(scene, piece, &cells_under(game, piece, labels));
    }
    // On top, since pieces may cover a place whole.
    if let BlockGoal::Places { places, .. } = &game.goal {
        for place in places {
            scene.dashes(&Path::around(&Vec::from_iter(place.shape.at(place.corner)), 10.0, 5.0), BLACK, 2.0);
        }
    }
}

fn block(scene: &mut Scene, piece: &Piece, cells: &[Cell]) {
    outlined(scene, &Path::around(cells, 4.5, 9.0), piece.named);
    cells.iter().filter(|_| piece.fixed).for_each(|&cell| hatch(scene, cell));
    // Only a piece that is as long as it is wide does not show its lane.
    let lane = piece.axis.filter(|_| piece.shape.size.rows == piece.shape.size.columns && !piece.fixed);
    for spot in label_spots(&piece.shape, cells) {
        write(scene, &piece.label, spot, 24.0);
        let Some(axis) = lane else { continue };
        let along = if axis == Axis::Vertical { Point(0.0, 1.0) } else { Point(1.0, 0.0) };
        for along in [along, along * -1.0] {
            scene.arrow(&[spot + along * 15.0, spot + along * 23.0], BLACK, 1.5);
        }
    }
}

pub(in crate::render) fn gems(scene: &mut Scene, game: &GemGame, first_row: usize, labels: &[String]) {
    let (top, Point(width, bottom)) = (first_row as f32 * CELL, Point::extent(game.size));
    let rows = (first_row + 1..game.size.rows)
        .map(|row| row as f32 * CELL)
        .map(|y| [Point(0.0, y), Point(width, y)]);
    let columns =
        (1..game.size.columns).map(|column| column as f32 * CELL).map(|x| [Point(x, top), Point(x, bottom)]);
    scene.stroke(&Path(rows.chain(columns).flat_map(|ends| Path::line(&ends).0).collect()), FAINT, 0.8);
    scene.stroke(&Path::rectangle(Point(0.0, top), Point(width, bottom - top), 0.0), BLACK, 2.5);
    number_grid(scene, game, first_row, Style { size: 19.0, colour: BLACK, room: 22.0 });
    let cuts = assign_cuts(game);
    for (cell, label) in game.size.cells().zip(labels) {
        let (gem, centre) = (label.chars().next().unwrap_or(EMPTY), Point::centre(cell));
        if gem == STONE {
            outlined(scene, &Path::square(centre, CELL - 8.0, 3.0), false);
            hatch(scene, cell);
        } else if game.is_bomb(gem) {
            outlined(scene, &shape((24, 0.0, [29.0, 17.0], 0.0), centre), true);
            scene.fill(&Path::square(centre, 14.0, 7.0), BLACK);
        } else if game.is_wildcard(gem) {
            scene.dashes(&Path::square(centre, 48.0, 24.0), BLACK, 2.0);
            write(scene, label, centre, 26.0);
        } else if let Some(index) = cuts.iter().position(|&taken| taken == Some(gem)) {
            // A triangle's middle is not that of its cell.
            let centre =
                centre + Point(0.0, [0.0, 0.0, 0.0, 7.0, 2.0, 0.0, -7.0, 0.0, 0.0][index % SHAPES.len()]);
            outlined(scene, &shape(SHAPES[index % SHAPES.len()], centre), index % 2 == 1);
            write(scene, label, centre, 19.0);
        }
    }
}

fn shape((corners, turn, radii, rounding): (usize, f32, [f32; 2], f32), centre: Point) -> Path {
    let corner = |index: usize| centre + polar(turn + index as f32 / corners as f32, radii[index % 2]);
    Path::polygon(&Vec::from_iter((0..corners).map(corner)), rounding)
}
