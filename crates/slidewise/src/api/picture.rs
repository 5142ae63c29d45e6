//! Puzzles and their solutions as pictures.

use super::{Replay, Step};
#[cfg(feature = "raster")]
use crate::render::raster::{self, Photo};
use crate::{
    engine::Engine,
    error::Error,
    game::{Game, with_rules},
    limits,
    puzzle::{Puzzle, named_enum},
    render::{self, Scene, Stage, Turn},
    rules::Rules,
    text::{self, Reading},
};

named_enum! {
    /// What a picture shows.
    Figure {
        /// One position. In a GIF, it moves.
        Board = "board",
        /// The board before each move, on one page.
        Sheet = "sheet",
    }
}

/// A picture's file format. PNG and GIF need the Cargo feature `raster`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImageFormat {
    /// Vector graphics.
    #[default]
    Svg,
    /// Pixels.
    #[cfg(feature = "raster")]
    Png,
    /// An animation of the moves.
    #[cfg(feature = "raster")]
    Gif,
}

/// What to draw, and how. The default is the start, as SVG.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// The board unless given.
    pub figure: Option<Figure>,
    /// The file format.
    pub format: ImageFormat,
    /// A sheet or a GIF shows these in place of a solution. A still board shows the position after them.
    pub moves: Option<String>,
    /// In pixels; by default, what suits the figure.
    pub width: Option<u32>,
    /// Tiles: the contents of a JPEG or PNG file, to be cut into the tiles.
    #[cfg(feature = "raster")]
    pub image: Option<Vec<u8>>,
    /// Tiles cut from an image show their labels too.
    #[cfg(feature = "raster")]
    pub labels: bool,
}

impl Picture {
    /// Whether it shows a game, and not one position.
    pub fn shows_moves(&self) -> bool {
        #[cfg(feature = "raster")]
        if self.format == ImageFormat::Gif {
            return true;
        }
        self.figure == Some(Figure::Sheet)
    }

    /// Pixels for each unit of the scene: the usual number, unless that would make a side longer than `most`.
    fn scale(&self, scene: &Scene, usual: f32, most: f32) -> Result<f32, Error> {
        let (width, height) = scene.extent();
        match self.width {
            Some(0) => Err(Error::new("a picture is at least one pixel wide")),
            Some(pixels) => Ok(pixels as f32 / width),
            None => Ok(usual.min(most / width.max(height))),
        }
    }

    #[cfg(feature = "raster")]
    fn encode(&self, scene: &Scene, photo: Option<&Photo>) -> Result<Vec<u8>, Error> {
        match self.format {
            ImageFormat::Svg => self.svg(scene, photo.map(Photo::data_url).transpose()?),
            ImageFormat::Png => raster::png(scene, self.scale(scene, 2.0, 4096.0)?, photo),
            ImageFormat::Gif => Err(Error::new("only a board can be animated: draw this as SVG or PNG")),
        }
    }

    fn svg(&self, scene: &Scene, photo: Option<String>) -> Result<Vec<u8>, Error> {
        Ok(render::svg(scene, self.scale(scene, 1.0, 1400.0)?, photo.as_deref()).into_bytes())
    }

    #[cfg(feature = "raster")]
    fn photo(&self, game: &Game) -> Result<Option<Photo>, Error> {
        match (&self.image, game) {
            (None, _) => Ok(None),
            (Some(file), Game::Tiles(game)) if render::homes(game).is_some() => {
                Photo::new(file, game.size).map(Some)
            }
            _ => Err(Error::new(
                "a picture can be cut only into tiles that each have their own place in the goal",
            )),
        }
    }
}

impl Engine {
    /// The contents of a picture file. A sheet or a GIF without `moves` solves the puzzle first.
    ///
    /// ```
    /// use slidewise::{Engine, Picture, Puzzle};
    ///
    /// let svg = Engine::default().render(&Puzzle::new("8 6 7/2 5 4/3 0 1"), &Picture::default())?;
    /// assert!(svg.starts_with(b"<svg"));
    /// # Ok::<(), slidewise::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the puzzle, the moves or the image cannot be read, the picture would be too large, or a solution is
    /// needed and none is found.
    pub fn render(&self, puzzle: &Puzzle, picture: &Picture) -> Result<Vec<u8>, Error> {
        let Reading { game, description, .. } = text::read(puzzle)?;
        check_cells(&game, 1)?;
        let mut stage = Stage::new(&game, &description);
        #[cfg(feature = "raster")]
        let photo = picture.photo(&game)?;
        #[cfg(feature = "raster")]
        {
            (stage.has_photo, stage.labels_on_photo) = (photo.is_some(), picture.labels);
        }

        let replay = self.replay(puzzle, &self.moves_for(puzzle, picture)?)?;
        check_cells(&game, if picture.shows_moves() { replay.len() + 1 } else { 1 })?;
        let (turns, is_solved) = turns(replay, picture.shows_moves());
        let is_solved =
            is_solved.unwrap_or_else(|| with_rules!(&game, rules => rules.is_goal(rules.start())));
        if picture.shows_moves() {
            stage.crop();
        }
        let scene = match picture.figure {
            Some(Figure::Sheet) => {
                render::sheet(&stage, &turns, &headline(&game, turns.len(), is_solved), is_solved)
            }
            _ => stage.still(&turns),
        };
        #[cfg(feature = "raster")]
        if picture.format == ImageFormat::Gif && picture.figure != Some(Figure::Sheet) {
            let look = (picture.scale(&scene, 1.25, 720.0)?, photo.as_ref());
            return raster::animation(&stage, &turns, is_solved, look, &self.limited(&self.budget(), None));
        }
        #[cfg(feature = "raster")]
        return picture.encode(&scene, photo.as_ref());
        #[cfg(not(feature = "raster"))]
        picture.svg(&scene, None)
    }

    /// The decision tree of the `human` method, in the picture's format and width.
    ///
    /// # Errors
    /// When the format is GIF, or the picture would be too large.
    pub fn render_decision_tree(&self, picture: &Picture) -> Result<Vec<u8>, Error> {
        #[cfg(feature = "raster")]
        return picture.encode(&render::decision_tree(), None);
        #[cfg(not(feature = "raster"))]
        picture.svg(&render::decision_tree(), None)
    }

    fn moves_for(&self, puzzle: &Puzzle, picture: &Picture) -> Result<String, Error> {
        if picture.moves.is_some() || !picture.shows_moves() {
            return Ok(picture.moves.clone().unwrap_or_default());
        }
        let answer = self.solve(puzzle)?;
        let refusal =
            || Error::new(format!("there is no solution to draw: {}", answer.reason.unwrap_or_default()));
        answer.moves.map(|moves| moves.to_string()).ok_or_else(refusal)
    }
}

fn check_cells(game: &Game, boards: usize) -> Result<(), Error> {
    let cells = game.size().area().saturating_mul(boards);
    if cells > limits::PICTURE_CELLS {
        let limit = limits::PICTURE_CELLS;
        return Err(Error::new(format!("the picture would show {cells} cells, but the limit is {limit}")));
    }
    Ok(())
}

/// All the moves or only the last, and whether that solves the puzzle.
fn turns(replay: Replay, wants_all: bool) -> (Vec<Turn>, Option<bool>) {
    let skipped = if wants_all { 0 } else { replay.len().saturating_sub(1) };
    let mut is_solved = None;
    let turn = |Step { token, frames, solved }| {
        is_solved = Some(solved);
        Turn { token, events: frames.into_iter().map(|frame| (frame.event, frame.cells)).collect() }
    };
    (replay.skip(skipped).map(turn).collect(), is_solved)
}

fn headline(game: &Game, length: usize, is_solved: bool) -> String {
    let (what, plural) =
        (if is_solved { "A solution in" } else { "A game of" }, if length == 1 { "" } else { "s" });
    format!("{what} {length} move{plural} ({} metric)", game.metric())
}
