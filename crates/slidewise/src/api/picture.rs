//! Puzzles and their solutions as pictures.

use super::{Step, verify::Played, view::cells};
use crate::{
    engine::Engine,
    error::Error,
    game::{Game, with_rules},
    limits,
    puzzle::{Puzzle, named_enum},
    render::{
        self, Scene, Stage, Turn,
        raster::{self, Photo},
    },
    rules::Rules,
    search::{Budget, Reservation},
    text::{self, Reading},
};

/// About what one cell's shapes, and their SVG, take.
const BYTES_PER_CELL: usize = 2500;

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
    Png,
    /// An animation of the moves.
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
    /// Tiles: the contents of a JPEG or PNG file, to be cut into the tiles. It needs the feature `raster`.
    pub image: Option<Vec<u8>>,
    /// Tiles cut from an image show their labels too.
    pub labels: bool,
}

impl Picture {
    /// Whether it shows a game, and not one position.
    pub fn shows_moves(&self) -> bool {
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
            Some(0) => Err(Error::new("a picture is at least one pixel wide")),
            Some(pixels) => Ok(pixels as f32 / width),
            None => Ok(f32::min(usual, longest_side / width.max(height))),
        }
    }

    fn photo(&self, game: &Game, scene: &Scene) -> Result<Option<Photo>, Error> {
        // An SVG may be enlarged or printed, so it gets more detail than its size on the screen needs.
        let detail = self.scale(scene)? * if self.format == ImageFormat::Svg { 4.0 } else { 1.0 };
        match (&self.image, game) {
            (None, _) => Ok(None),
            (Some(file), Game::Tiles(game)) if render::homes(game).is_some() => {
                Photo::new(file, game.size, detail).map(Some)
            }
            _ => Err(Error::new(
                "a picture can be cut only into tiles that each have their own place in the goal",
            )),
        }
    }

    fn encode(&self, scene: &Scene, photo: Option<&Photo>) -> Result<Vec<u8>, Error> {
        match self.format {
            ImageFormat::Svg => {
                let address = photo.map(Photo::data_url).transpose()?;
                Ok(render::svg(scene, self.scale(scene)?, address.as_deref()).into_bytes())
            }
            ImageFormat::Png => raster::png(scene, self.scale(scene)?, photo),
            ImageFormat::Gif => Err(Error::new("only a board can be animated: draw this as SVG or PNG")),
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
        let budget = self.limited(&self.budget(), None);
        drop(room_for(&game, 1, &budget)?);
        let moves = self.moves_for(puzzle, picture)?;
        let (length, end, is_solved) = with_rules!(&game, rules => {
            let Played { moves, end, .. } = Played::legal(rules, &moves, self.notation)?;
            (moves.len(), cells(rules, &end), rules.is_goal(&end))
        });
        let _room = room_for(&game, if picture.shows_moves() { length + 1 } else { 1 }, &budget)?;
        let mut stage = Stage::new(&game, &description);
        (stage.has_photo, stage.labels_on_photo) = (picture.image.is_some(), picture.labels);
        if !picture.shows_moves() {
            let scene = stage.still(&end);
            return picture.encode(&scene, picture.photo(&game, &scene)?.as_ref());
        }
        stage.crop();
        let turns: Vec<Turn> = self.replay(puzzle, &moves)?.map(turn).collect();
        if picture.figure == Some(Figure::Sheet) {
            let scene = render::sheet(&stage, &turns, &headline(&game, length, is_solved), is_solved);
            return picture.encode(&scene, picture.photo(&game, &scene)?.as_ref());
        }
        let scene = stage.still(&end);
        let photo = picture.photo(&game, &scene)?;
        raster::animation(&stage, &turns, is_solved, (picture.scale(&scene)?, photo.as_ref()), &budget)
    }

    /// The decision tree of the `human` method, in the picture's format and width.
    ///
    /// # Errors
    /// When the format is GIF, or the picture would be too large.
    pub fn render_decision_tree(&self, picture: &Picture) -> Result<Vec<u8>, Error> {
        picture.encode(&render::decision_tree(), None)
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

fn room_for(game: &Game, boards: usize, budget: &Budget) -> Result<Reservation, Error> {
    let cells = game.size().area().saturating_mul(boards);
    let refusal = |why: String| Error::new(format!("the picture would show {cells} cells, {why}"));
    if cells > limits::PICTURE_CELLS {
        return Err(refusal(format!("but the limit is {}", limits::PICTURE_CELLS)));
    }
    budget.memory.reserve(cells * BYTES_PER_CELL).map_err(|_| refusal("too many for the memory limit".into()))
}

fn turn(Step { token, frames, .. }: Step) -> Turn {
    Turn { token, events: frames.into_iter().map(|frame| (frame.event, frame.cells)).collect() }
}

fn headline(game: &Game, length: usize, is_solved: bool) -> String {
    let (what, plural) =
        (if is_solved { "A solution in" } else { "A game of" }, if length == 1 { "" } else { "s" });
    format!("{what} {length} move{plural} ({} metric)", game.metric())
}
