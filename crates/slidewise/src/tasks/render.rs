//! Puzzles and their solutions as pictures.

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
    search::{Budget, Reservation},
};

/// About what one cell's shapes, and their SVG, take.
const BYTES_PER_CELL: usize = 2500;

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
            Some(0) => Err(Error::invalid("a picture is at least one pixel wide")),
            Some(pixels) => Ok(pixels as f32 / width),
            None => Ok(f32::min(usual, longest_side / width.max(height))),
        }
    }

    fn photo(&self, game: &Game, scene: &Scene) -> Result<Option<Photo>, Error> {
        // An SVG may be enlarged or printed, so it gets more detail than its size on the screen needs.
        let detail = self.scale(scene)? * if self.format == ImageFormat::Svg { 4.0 } else { 1.0 };
        match (&self.image, &game.family) {
            (None, _) => Ok(None),
            (Some(file), Family::Tiles(game)) if render::homes(game).is_some() => {
                Photo::new(file, game.size, detail).map(Some)
            }
            _ => Err(Error::unsupported(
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
            ImageFormat::Gif => {
                Err(Error::unsupported("only a board can be animated: draw this as SVG or PNG"))
            }
        }
    }
}

impl Engine {
    /// The contents of a picture file. A sheet or a GIF without `moves` solves the game first.
    ///
    /// ```
    /// use slidewise::{Engine, Picture, Puzzle};
    ///
    /// let game = Puzzle::new("8 6 7/2 5 4/3 0 1").game()?;
    /// assert!(Engine::default().render(&game, &Picture::default())?.starts_with(b"<svg"));
    /// # Ok::<(), slidewise::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the moves or the image cannot be read, the picture would be too large, or a solution is needed and
    /// none is found.
    pub fn render(&self, game: &Game, picture: &Picture) -> Result<Vec<u8>, Error> {
        drop(room_for(game, 1, &self.budget())?);
        let played = match &picture.moves {
            None if picture.shows_moves() => self.solution_of(game)?.play(game, self.notation),
            moves => moves.as_ref().unwrap_or(&Script::default()).play(game, self.notation),
        };
        self.draw(game, played?.legal()?, picture).map_err(|error| error.about(Input::Picture))
    }

    fn draw(
        &self,
        game: &Game,
        Played { moves, end, .. }: Played,
        picture: &Picture,
    ) -> Result<Vec<u8>, Error> {
        let budget = self.limited(&self.budget(), None);
        let _room = room_for(game, if picture.shows_moves() { moves.len() + 1 } else { 1 }, &budget)?;
        let mut art = BoardArt::new(game);
        (art.has_photo, art.labels_on_photo) = (picture.image.is_some(), picture.labels);
        if !picture.shows_moves() {
            let scene = art.still(&end.owned_cells());
            return picture.encode(&scene, picture.photo(game, &scene)?.as_ref());
        }
        art.crop();
        let (steps, is_solved): (Vec<_>, _) = (game.replay(&moves).collect(), end.is_solved());
        if picture.figure == Some(Figure::Sheet) {
            let scene = render::sheet(&art, &steps, &headline(game, moves.len(), is_solved), is_solved);
            return picture.encode(&scene, picture.photo(game, &scene)?.as_ref());
        }
        let scene = art.still(&end.owned_cells());
        let photo = picture.photo(game, &scene)?;
        raster::animation(&art, &steps, is_solved, (picture.scale(&scene)?, photo.as_ref()), &budget)
    }

    /// The decision tree of the `human` method, in the picture's format and width.
    ///
    /// # Errors
    /// When the format is GIF, or the picture would be too large.
    pub fn render_decision_tree(&self, picture: &Picture) -> Result<Vec<u8>, Error> {
        picture.encode(&render::decision_tree(), None).map_err(|error| error.about(Input::Picture))
    }

    fn solution_of(&self, game: &Game) -> Result<Script, Error> {
        let answer = self.solve(game)?;
        let refusal = || {
            Error::unsupported(format!("there is no solution to draw: {}", answer.reason.unwrap_or_default()))
        };
        answer.moves.as_ref().map(Script::from).ok_or_else(refusal)
    }
}

fn room_for(game: &Game, boards: usize, budget: &Budget) -> Result<Reservation, Error> {
    let cells = game.size().area().saturating_mul(boards);
    let refusal = |why: String| {
        Error::limit(format!("the picture would show {cells} cells, {why}")).about(Input::Picture)
    };
    if cells > limits::PICTURE_CELLS {
        return Err(refusal(format!("but the limit is {}", limits::PICTURE_CELLS)));
    }
    budget.memory.reserve(cells * BYTES_PER_CELL).map_err(|_| refusal("too many for the memory limit".into()))
}

fn headline(game: &Game, length: usize, is_solved: bool) -> String {
    let (what, plural) =
        (if is_solved { "A solution in" } else { "A game of" }, if length == 1 { "" } else { "s" });
    format!("{what} {length} move{plural} ({} metric)", game.metric())
}
