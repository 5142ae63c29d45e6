//! One board of any kind, at rest or in the middle of an event.

use super::{
    blocks, font, gems,
    goal::Goal,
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
/// The size of a goal beside its board, over the board's.
const GOAL_SCALE: f32 = 0.55;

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
    goal: Option<Goal>,
    /// Draws the board alone, from the scene's origin.
    look: fn(&Self, &mut Scene, Moment),
    /// Tiles show their parts of the photograph.
    pub has_photo: bool,
    /// Whether they show their labels too.
    pub labels_on_photo: bool,
}

impl<'a> BoardArt<'a> {
    pub fn new(game: &'a Game) -> Self {
        let (description, start) = (game.to_string(), game.owned_cells());
        Self {
            game,
            description,
            start,
            first_row: 0,
            goal: Goal::of(game),
            look: Self::in_colour,
            has_photo: false,
            labels_on_photo: false,
        }
    }

    /// The start, for paper.
    #[cfg(feature = "pdf")]
    pub(super) fn in_lines(game: &'a Game) -> Scene {
        use super::print::line_art;
        let look = |art: &Self, scene: &mut Scene, Moment { cells, .. }: Moment| match &art.game.family {
            Family::Tiles(game) => line_art::tiles(scene, game, cells),
            Family::Blocks(game) => line_art::blocks(scene, game, cells),
            Family::Gems(game) => line_art::gems(scene, game, art.first_row, cells),
        };
        let mut art = Self { look, ..Self::new(game) };
        art.crop();
        art.still(&art.start)
    }

    pub fn shows_goal(&self) -> bool {
        self.goal.is_some()
    }

    pub fn omit_goal(&mut self) {
        self.goal = None;
    }

    pub fn crop(&mut self) {
        if let Family::Gems(game) = &self.game.family {
            self.first_row = gems::first_row(game);
        }
    }

    pub(super) fn size(&self) -> Point {
        let board = self.board_size();
        board + Point(if self.shows_goal() { GOAL_SCALE * board.0 } else { 0.0 }, 0.0)
    }

    fn board_size(&self) -> Point {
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
        if let Some(goal) = &self.goal {
            scene.origin = corner + Point(self.board_size().0 - MARGIN / 2.0, MARGIN);
            self.draw_goal(scene, goal);
        }
        scene.origin = corner + Point(MARGIN, MARGIN - self.first_row as f32 * CELL);
        (self.look)(self, scene, moment);
    }

    fn draw_goal(&self, scene: &mut Scene, goal: &Goal) {
        let (board, mut top) = (self.board_size(), 0.0);
        let (middle, room) = (GOAL_SCALE * board.0 / 2.0, GOAL_SCALE * (board.0 - MARGIN));
        let size = (room / 7.5).min((0.4 * board.1 - MARGIN).max(12.0));
        for line in font::wrap(goal.caption, room / size) {
            scene.text(&line, Point(middle, top), Style { size, colour: INK, room });
            top += 1.25 * size;
        }
        if let Some(cells) = &goal.cells {
            let mut inset = Scene::new("", board);
            inset.origin = Point(MARGIN, MARGIN);
            (self.look)(self, &mut inset, Moment { cells, motion: None });
            scene.place(inset, Point(0.0, top - 0.75 * size), GOAL_SCALE);
        }
    }

    fn in_colour(&self, scene: &mut Scene, moment: Moment) {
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
