//! Blocks on a floor. The pieces that the goal names are in strong colours, and their places are dashed.

use itertools::Itertools;

use super::{
    board::Moment,
    path::{CELL, Path, Point},
    scene::{Colour, FRAME, INK, PAPER, Scene, Style},
};
use crate::{
    blocks::{BlockGame, BlockGoal, Ground, Piece, Shape},
    grid::{Cell, Direction},
    settings::Side,
};

const FLOOR: Colour = Colour(0xf1eee7);
const FLOOR_MARK: Colour = Colour(0xdcd7cb);
const FIXED: Colour = Colour(0x8b929e);
const NAMED: [u32; 6] = [0xd9453c, 0x2f6fc4, 0x2e8b57, 0x8a4fb8, 0xc46a12, 0x14808c];
/// By shape, so that interchangeable pieces look alike.
const OTHERS: [u32; 8] = [0x8fb8de, 0xf0c878, 0x9ccfb0, 0xc3b1e1, 0xe0b69b, 0x8fd0d4, 0xcbd48b, 0xe3b3cd];

pub(super) fn draw(scene: &mut Scene, game: &BlockGame, moment: Moment) {
    draw_ground(scene, game);
    if let BlockGoal::Exit { target, side } = game.goal {
        for mouth in mouths(game, target, side) {
            scene.fill(&mouth.gap, FLOOR);
            scene.fill(&mouth.arrowhead, colour(game, target));
        }
    }
    let places = if let BlockGoal::Places { places, .. } = &game.goal { &places[..] } else { &[] };
    let outlines = places.iter().map(|place| {
        let colour = game.piece_named(&place.label).map_or(Colour(NAMED[0]), |piece| colour(game, piece));
        (Path::around(&place.shape.at(place.corner).collect::<Vec<_>>(), 1.0, 11.0), colour)
    });
    outlines.clone().for_each(|(outline, colour)| scene.fill(&outline, FLOOR.mixed(colour, 0.16)));
    outlines.for_each(|(outline, colour)| scene.dashes(&outline, colour, 2.0));
    for (index, piece) in game.pieces.iter().enumerate() {
        let cells = cells_under(game, piece, moment.cells);
        if cells.is_empty() {
            continue;
        }
        let shift = cells.first().map_or(Point::default(), |&cell| moment.shift(cell));
        scene.solid(&Path::around(&cells, 4.5, 9.0).shifted(shift), colour(game, index));
        let ink = if piece.named || piece.fixed { PAPER } else { INK };
        let style = Style { size: 25.0, colour: ink, room: CELL - 18.0 };
        for spot in label_spots(&piece.shape, &cells) {
            scene.text(&piece.label, spot + shift - Point(0.0, 1.5), style);
        }
    }
}

pub(super) fn cells_under(game: &BlockGame, piece: &Piece, labels: &[String]) -> Vec<Cell> {
    game.size.cells().filter(|&cell| labels[game.size.index(cell)] == piece.label).collect()
}

fn colour(game: &BlockGame, index: usize) -> Colour {
    let (piece, earlier) = (&game.pieces[index], &game.pieces[..index]);
    if piece.fixed {
        return FIXED;
    }
    if piece.named {
        return Colour(NAMED[earlier.iter().filter(|other| other.named).count() % NAMED.len()]);
    }
    let is_plain = |other: &&Piece| !other.named && !other.fixed;
    let shapes = game.pieces.iter().filter(is_plain).map(|other| (&other.shape, other.axis));
    let rank = shapes.filter(|&shape| shape < (&piece.shape, piece.axis)).sorted().dedup().count();
    Colour(OTHERS[rank % OTHERS.len()])
}

/// The middle of a rectangle. Any other shape is labelled in its most central cell, on each separate part.
pub(super) fn label_spots(shape: &Shape, cells: &[Cell]) -> Vec<Point> {
    let middle = |cells: &[Cell]| Point::mean(cells.iter().copied().map(Point::centre));
    if cells.len() == shape.size.area() {
        return vec![middle(cells)];
    }
    let (mut rest, mut spots) = (cells.to_vec(), Vec::new());
    while let Some(seed) = rest.pop() {
        let (mut part, mut grown) = (vec![seed], 0);
        while let Some(&cell) = part.get(grown) {
            part.extend(rest.extract_if(.., |other| other.distance(cell) == 1));
            grown += 1;
        }
        let middle = middle(&part);
        spots.extend(part.into_iter().map(Point::centre).min_by_key(|&spot| (spot - middle).length() as u32));
    }
    spots
}

fn draw_ground(scene: &mut Scene, game: &BlockGame) {
    let size = Point::extent(game.size);
    let cells_of =
        |ground| game.size.cells().filter(move |&cell| game.ground[game.size.index(cell)] == ground);
    scene.fill(&Path::rectangle(Point(-14.0, -14.0), size + Point(28.0, 28.0), 20.0), FRAME);
    let open: Vec<Cell> = cells_of(Ground::Floor).chain(cells_of(Ground::Gate)).collect();
    scene.fill(&Path::around(&open, -2.0, 11.0), FLOOR);
    let marks = cells_of(Ground::Floor).flat_map(|cell| Path::square(Point::centre(cell), 6.0, 3.0).0);
    scene.fill(&Path(marks.collect()), FLOOR_MARK);
    let hatching = FLOOR.mixed(Colour(NAMED[0]), 0.45);
    for centre in cells_of(Ground::Gate).map(Point::centre) {
        // Three diagonals, each from a point to its mirror image.
        for Point(x, y) in [Point(-24.0, 0.0), Point(-24.0, 24.0), Point(0.0, 24.0)] {
            scene.stroke(&Path::line(&[centre + Point(x, y), centre + Point(y, x)]), hatching, 4.0);
        }
    }
}

/// An opening in the frame, one cell wide.
pub(super) struct Mouth {
    pub gap: Path,
    pub arrowhead: Path,
}

/// Where the target may touch the frame: at the end of its lane, or else along the whole side.
pub(super) fn mouths(game: &BlockGame, target: usize, side: Side) -> Vec<Mouth> {
    let (piece, last) = (&game.pieces[target], Cell::new(game.size.rows - 1, game.size.columns - 1));
    let (direction, edge): (_, fn(Cell, Cell) -> Cell) = match side {
        Side::Left => (Direction::Left, |cell, _| Cell::new(cell.row, 0)),
        Side::Right => (Direction::Right, |cell, last| Cell::new(cell.row, last.column)),
        Side::Top => (Direction::Up, |cell, _| Cell::new(0, cell.column)),
        Side::Bottom => (Direction::Down, |cell, last| Cell::new(last.row, cell.column)),
    };
    let cells: Vec<Cell> = match piece.axis {
        Some(_) => piece.shape.at(game.start[target]).map(|cell| edge(cell, last)).collect(),
        None => game.size.cells().map(|cell| edge(cell, last)).collect(),
    };
    let open = cells.into_iter().filter(|&cell| game.ground[game.size.index(cell)] != Ground::Wall);
    let outward = Point::step(direction) * (1.0 / CELL);
    let across = Point(outward.1.abs(), outward.0.abs()) * (CELL / 2.0 + 0.25);
    let mouth = |cell| {
        let near = Point::centre(cell) + outward * (CELL / 2.0);
        let (far, base, wing) = (near + outward * 14.5, near + outward * 5.0, across * 0.4);
        Mouth {
            gap: Path::polygon(&[near - across, near + across, far + across, far - across], 0.0),
            arrowhead: Path::polygon(&[base - wing, base + wing, base + outward * 15.0], 2.5),
        }
    };
    open.sorted().dedup().map(mouth).collect()
}
