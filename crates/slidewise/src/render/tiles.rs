//! Ivory tiles in a dark tray. Those that are home are green.

use std::collections::HashMap;

use super::{
    board::{BoardArt, Moment},
    path::{CELL, Path, Point},
    scene::{Colour, FRAME, INK, PAPER, Scene, Style},
};
use crate::{
    grid::Cell,
    tiles::{BLANK, TileGame, TileGoal},
};

const WELL: Colour = Colour(0x232b38);
const IVORY: Colour = Colour(0xf8f0dd);
const AT_HOME: Colour = Colour(0xbfe0c8);

/// Each label's cell in the goal, if the goal gives every tile a cell of its own.
pub(crate) fn homes(game: &TileGame) -> Option<HashMap<&str, Cell>> {
    let TileGoal::Pattern(pattern) = &game.goal else { return None };
    let home = |(cell, tile): (Cell, &Option<_>)| Some((&game.labels[(*tile)? as usize], cell));
    let homes: HashMap<_, _> = game.size.cells().zip(pattern).filter_map(home).collect();
    (homes.len() == pattern.len()).then_some(homes)
}

pub(super) fn draw(scene: &mut Scene, game: &TileGame, art: &BoardArt, moment: Moment) {
    let size = Point::extent(game.size);
    for (rim, radius, colour) in [(14.0, 20.0, FRAME), (3.0, 11.0, WELL)] {
        scene.fill(&Path::rectangle(Point(-rim, -rim), size + Point(rim, rim) * 2.0, radius), colour);
    }
    let homes = art.has_photo.then(|| homes(game)).flatten();
    let longest = moment.cells.iter().map(|label| label.chars().count()).max().unwrap_or(1);
    let style = Style { size: if longest > 2 { 22.0 } else { 29.0 }, colour: INK, room: CELL - 14.0 };
    for (cell, label) in game.size.cells().zip(moment.cells) {
        if *label == game.labels[BLANK as usize] {
            continue;
        }
        let centre = Point::centre(cell) + moment.shift(cell);
        if let Some(&home) = homes.as_ref().and_then(|homes| homes.get(label.as_str())) {
            scene.photo(&Path::square(centre, CELL - 2.0, 5.0), centre - Point::centre(home), size);
            if art.labels_on_photo {
                let badge = centre - Point(18.0, 18.0);
                scene.fill(&Path::square(badge, 19.0, 5.0), WELL);
                scene.text(label, badge, Style { size: 12.0, colour: PAPER, room: 16.0 });
            }
        } else {
            let colour =
                if is_home(game, cell, label) && centre == Point::centre(cell) { AT_HOME } else { IVORY };
            scene.solid(&Path::rectangle(centre - Point(30.0, 28.5), Point(60.0, 57.0), 8.0), colour);
            scene.text(label, centre - Point(0.0, 1.5), style);
        }
    }
}

fn is_home(game: &TileGame, cell: Cell, label: &str) -> bool {
    let TileGoal::Pattern(pattern) = &game.goal else { return false };
    pattern[game.size.index(cell)].is_some_and(|tile| game.labels[tile as usize] == *label)
}
