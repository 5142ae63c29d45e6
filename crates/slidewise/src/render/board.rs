//! One board of any kind, at rest or in the middle of an event.

use super::{
    blocks, gems,
    path::{CELL, Point},
    scene::{INK, Scene, Style},
    tiles,
};
use crate::{
    game::{Family, Game, Step},
    grid::Cell,
    rules::Event,
};

/// Around the cells: room for the frame, and for what is written beside it.
const MARGIN: f32 = 30.0;
pub(super) const CAPTION_HEIGHT: f32 = 36.0;

/// The labels on the cells, and the event that has begun to change them, with its progress from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub cells: &'a [String],
    pub motion: Option<(&'a Event, f32)>,
}

impl Moment<'_> {
    /// How far what stood on the cell has gone.
    pub fn shift(self, cell: Cell) -> Point {
        let Some((event, progress)) = self.motion else { return Point::default() };
        let eased = progress * progress * (3.0 - 2.0 * progress);
        let way = |to: Cell| Point::centre(to) - Point::centre(cell);
        match event {
            Event::Slide { cells, path } if cells.contains(&cell) => {
                let share = |index: usize| (eased * path.len() as f32 - index as f32).clamp(0.0, 1.0);
                let steps =
                    path.iter().enumerate().map(|(index, &direction)| Point::step(direction) * share(index));
                steps.fold(Point::default(), |sum, step| sum + step)
            }
            &Event::Swap { cells: [from, to] } | &Event::Swap { cells: [to, from] } if from == cell => {
                way(to) * eased
            }
            Event::Fall { drops } => {
                let drop = drops.iter().find(|drop| drop[0] == cell);
                drop.map_or(Point::default(), |drop| way(drop[1]) * (progress * progress))
            }
            _ => Point::default(),
        }
    }

    /// The share of its size that what stands on the cell has left.
    pub fn scale(self, cell: Cell) -> f32 {
        match self.motion {
            Some((Event::Vanish { cells }, progress)) if cells.contains(&cell) => 1.0 - progress * progress,
            _ => 1.0,
        }
    }
}

/// How one game is drawn.
pub(crate) struct BoardArt<'a> {
    game: &'a Game,
    pub(super) description: String,
    pub(super) start: Vec<String>,
    /// Empty rows at the top of a gem board are left out where room is short.
    first_row: usize,
    /// Tiles show their parts of the photograph.
    pub has_photo: bool,
    /// Whether they show their labels too.
    pub labels_on_photo: bool,
}

impl<'a> BoardArt<'a> {
    pub fn new(game: &'a Game) -> Self {
        let (description, start) = (game.to_string(), game.owned_cells());
        Self { game, description, start, first_row: 0, has_photo: false, labels_on_photo: false }
    }

    pub fn crop(&mut self) {
        if let Family::Gems(game) = &self.game.family {
            self.first_row = gems::first_row(game);
        }
    }

    pub(super) fn size(&self) -> Point {
        let size = self.game.size();
        Point(size.columns as f32, (size.rows - self.first_row) as f32) * CELL + Point(MARGIN, MARGIN) * 2.0
    }

    pub fn still(&self, cells: &[String]) -> Scene {
        let mut scene = Scene::new(&self.description, self.size());
        self.draw(&mut scene, Point::default(), Moment { cells, motion: None });
        scene
    }

    /// The labels after these moves.
    pub(super) fn after<'b>(&'b self, steps: &'b [Step]) -> &'b [String] {
        steps.last().and_then(|step| step.frames.last()).map_or(&self.start, |frame| &frame.cells)
    }

    /// Draws the board with its margin at `corner`, and leaves the scene's origin at the first cell's corner.
    pub(super) fn draw(&self, scene: &mut Scene, corner: Point, moment: Moment) {
        scene.origin = corner + Point(MARGIN, MARGIN - self.first_row as f32 * CELL);
        match &self.game.family {
            Family::Tiles(game) => tiles::draw(scene, game, self, moment),
            Family::Blocks(game) => blocks::draw(scene, game, moment),
            Family::Gems(game) => gems::draw(scene, game, self.first_row, moment),
        }
    }

    /// Writes under the board that was drawn last: move `done + 1`, or how the game ends.
    pub(super) fn caption(&self, scene: &mut Scene, steps: &[Step], done: usize, is_solved: bool) {
        let text = match steps.get(done) {
            Some(step) => format!("{}.  {}", done + 1, step.token),
            None if is_solved => "Solved".into(),
            None => "Not solved".into(),
        };
        let Point(width, height) = Point::extent(self.game.size());
        let style = Style { size: 22.0, colour: INK, room: width + MARGIN };
        scene.text(&text, Point(width / 2.0, height + MARGIN + CAPTION_HEIGHT / 3.0), style);
    }
}
