//! Puzzles and their solutions as pictures.

use super::{
    reply::{Reply, Status},
    search::duration,
};
use crate::{
    engine::Engine,
    error::{Error, Input},
    game::{Family, Game},
    limits,
    read::{Played, Script},
    render::{
        self, BoardArt, Scene,
        raster::{self, Photo},
    },
    search::Budget,
    text::counted,
};

/// About what one cell's label and shapes take.
const BYTES_PER_CELL: usize = 1500;
/// A GIF holds the shapes of one board at a time, and only the labels of the others.
const BYTES_PER_LABEL: usize = 200;

/// What a picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Figure {
    /// One position. In a GIF, it moves.
    Board,
    /// The board before each move, on one page.
    Sheet,
}

/// A picture's file format. PNG and GIF need the Cargo feature `raster`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImageFormat {
    /// Vector graphics.
    #[default]
    Svg,
    /// Pixels.
    Png,
    /// An animation of the moves.
    Gif,
}

/// What to draw, and how. The default is the start, as SVG.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Picture {
    /// The board unless given.
    pub figure: Option<Figure>,
    /// The file format.
    pub format: ImageFormat,
    /// A sheet or a GIF shows these in place of a solution. A still board shows the position after them.
    pub moves: Option<Script>,
    /// In pixels; by default, what suits the figure.
    pub width: Option<u32>,
    /// Tiles: the contents of a picture file, to be cut into the tiles. It needs the feature `raster`.
    pub image: Option<Vec<u8>>,
    /// Tiles cut from an image show their labels too.
    pub labels: bool,
}

impl Picture {
    /// Whether it shows a game, and not one position.
    fn shows_moves(&self) -> bool {
        self.format == ImageFormat::Gif || self.figure == Some(Figure::Sheet)
    }

    /// Pixels for each unit of the scene: the format's usual number, unless a side would then be too long.
    fn scale(&self, scene: &Scene) -> Result<f32, Error> {
        let (width, height) = scene.extent();
        let (usual, longest_side) = match self.format {
            ImageFormat::Svg => (1.0, 1400.0),
            ImageFormat::Png => (2.0, 4096.0),
            ImageFormat::Gif => (1.25, 720.0),
        };
        match self.width {
            Some(0) => Err(Error::invalid("a picture is at least one pixel wide")),
            Some(pixels) => Ok(pixels as f32 / width),
            None => Ok(f32::min(usual, longest_side / width.max(height))),
        }
    }

    fn draw(
        &self,
        game: &Game,
        Played { moves, end, .. }: Played,
        budget: &Budget,
    ) -> Result<Vec<u8>, Error> {
        let boards = if self.shows_moves() { moves.len() + 1 } else { 1 };
        check_cells(game, boards)?;
        let each = if self.format == ImageFormat::Gif { BYTES_PER_LABEL } else { BYTES_PER_CELL };
        let bytes = game.size().area() * (BYTES_PER_CELL + (boards - 1) * each);
        let mut room = budget.memory.reserve(bytes).map_err(render::stopped)?;
        let mut art = BoardArt::new(game);
        if self.figure == Some(Figure::Sheet) && end.is_solved() {
            // Its last board shows the goal.
            art.omit_goal();
        }
        room.grow(if art.shows_goal() { bytes } else { 0 }).map_err(render::stopped)?;
        (art.has_photo, art.labels_on_photo) = (self.image.is_some(), self.labels);
        let page = |scene: Scene| self.encode(&scene, self.photo(game, &scene, budget)?.as_ref(), budget);
        if !self.shows_moves() {
            return page(art.still(&end.owned_cells()));
        }
        art.crop();
        let (steps, is_solved): (Vec<_>, _) = (game.replay(&moves).collect(), end.is_solved());
        if self.figure == Some(Figure::Sheet) {
            let headline = headline(game, moves.len(), is_solved);
            return page(render::sheet(&art, &steps, &headline, is_solved, budget).map_err(render::stopped)?);
        }
        let scene = art.still(&end.owned_cells());
        let photo = self.photo(game, &scene, budget)?;
        raster::animation(&art, &steps, is_solved, (self.scale(&scene)?, photo.as_ref()), budget)
    }

    fn photo(&self, game: &Game, scene: &Scene, budget: &Budget) -> Result<Option<Photo>, Error> {
        // An SVG may be enlarged or printed, so it gets more detail than its size on the screen needs.
        let detail = self.scale(scene)? * if self.format == ImageFormat::Svg { 4.0 } else { 1.0 };
        match (&self.image, &game.family) {
            (None, _) => Ok(None),
            (Some(file), Family::Tiles(game)) if render::homes(game).is_some() => {
                Photo::new(file, game.size, detail, budget).map(Some)
            }
            _ => Err(Error::unsupported(
                "a picture can be cut only into tiles that each have their own place in the goal",
            )),
        }
    }

    fn encode(&self, scene: &Scene, photo: Option<&Photo>, budget: &Budget) -> Result<Vec<u8>, Error> {
        match self.format {
            ImageFormat::Svg => {
                let address = photo.map(|photo| photo.data_url(budget)).transpose()?;
                render::svg(scene, self.scale(scene)?, address.as_deref(), budget)
            }
            ImageFormat::Png => raster::png(scene, self.scale(scene)?, photo, budget),
            ImageFormat::Gif => {
                Err(Error::unsupported("only a board can be animated: draw this as SVG or PNG"))
            }
        }
    }
}

/// What [`Engine::render`] makes.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Drawing {
    /// The contents of the picture's file, if the status is `done`. They are not in the JSON.
    #[serde(skip)]
    pub file: Vec<u8>,
}

impl Engine {
    /// Draws a picture. A sheet or a GIF without `moves` solves the game first, in half of its time limit, and is
    /// `unsolvable` if the game is. If a limit ends the drawing, the reply still has that solution.
    ///
    /// ```
    /// use slidewise::{Engine, Picture, Puzzle};
    ///
    /// let game = Puzzle::new("8 6 7/2 5 4/3 0 1").game()?;
    /// assert!(Engine::default().render(&game, &Picture::default())?.file.starts_with(b"<svg"));
    /// # Ok::<(), slidewise::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the moves or the image cannot be read, or the picture is past a fixed limit.
    pub fn render(&self, game: &Game, picture: &Picture) -> Result<Reply<Drawing>, Error> {
        let engine = self.starting(duration(game.time_limit)?);
        check_cells(game, 1)?;
        let (budget, mut solution) = (&engine.budget(), None);
        if picture.moves.is_none() && picture.shows_moves() {
            let half = budget.time_left().map(|left| left / 2);
            let time_limit = game.time_limit.map(|seconds| seconds / 2.0);
            let answer = engine.starting(half).solve(&Game { time_limit, ..game.clone() })?;
            if answer.status != Status::Solved {
                return Ok(answer.map(|_| Drawing::default()));
            }
            solution = answer.moves;
        }
        solution.iter().try_for_each(|moves| check_cells(game, moves.len() + 1))?;
        let found = solution.as_ref().map(Script::from).unwrap_or_default();
        let played = picture.moves.as_ref().unwrap_or(&found).play(game, self.notation, budget);
        let drawn = played.and_then(Played::legal).and_then(|played| {
            picture.draw(game, played, budget).map_err(|error| error.about(Input::Picture))
        });
        match drawn {
            Ok(file) => Ok(Reply::about(game, Status::Done, Drawing { file })),
            Err(error) => {
                let reply = Reply::about(game, error.into_conclusion()?, Drawing::default());
                Ok(Reply { moves: solution, ..reply }.written_in(game.notation_for(self.notation)))
            }
        }
    }

    /// The decision tree of the `human` method, in the picture's format and width.
    ///
    /// # Errors
    /// When the format is GIF, or the picture is too large for the limits.
    pub fn render_decision_tree(&self, picture: &Picture) -> Result<Vec<u8>, Error> {
        picture
            .encode(&render::decision_tree(), None, &self.budget())
            .map_err(|error| error.about(Input::Picture))
    }
}

pub(super) fn check_cells(game: &Game, boards: usize) -> Result<(), Error> {
    let (cells, limit) = (game.size().area().saturating_mul(boards), limits::PICTURE_CELLS);
    if cells > limit {
        let cause = format!("the picture would show {cells} cells, but the limit is {limit}");
        return Err(Error::limit(cause).about(Input::Picture));
    }
    Ok(())
}

fn headline(game: &Game, length: usize, is_solved: bool) -> String {
    let what = if is_solved { "A solution in" } else { "A game of" };
    format!("{what} {} ({} metric)", counted(length, "move"), game.metric())
}
