//! `slidewise render`

use std::{
    ffi::{OsStr, OsString},
    path::{Path, PathBuf},
};

use slidewise::{
    Book, Drawing, Engine, Figure, ImageFormat, Paper, Picture, Reply, Status, batch::Destination, limits,
};

use crate::{
    args::{EngineArgs, Reading, Writing, named},
    failure::{Exit, Failure},
    input::{self, Loaded, Source},
    output, overlap,
    terminal::{Watcher, note},
};

/// Draw a puzzle as SVG or PNG, its solution as a GIF or a sheet of steps, or a pack as pages to print
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slidewise render BAAC/BAAC/DEEF/DGHF/I..J -o klotski.svg
  slidewise render \"8 6 7/2 5 4/3 0 1\" --image photo.jpg -o solution.gif
  slidewise render level.txt --sheet -o steps.png
  slidewise render pack.jsonl -o book.pdf --paper letter --per-page 4
  slidewise render --decision-tree -o method.svg")]
pub struct Args {
    /// A file or a screenshot, - for standard input, or the board itself
    #[arg(value_hint = clap::ValueHint::FilePath, required_unless_present = "decision_tree")]
    puzzle: Option<OsString>,
    /// The picture: its name ends in .svg, .png, .gif or .pdf. - is SVG on standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Draw the board before each move, on one page
    #[arg(long)]
    sheet: bool,
    /// Show these moves in place of a solution; a still board shows the position after them
    #[arg(long, value_hint = clap::ValueHint::FilePath)]
    moves: Option<OsString>,
    /// Tiles: cut this picture into the tiles
    #[arg(long, value_name = "FILE")]
    image: Option<PathBuf>,
    /// Show the tiles' labels over the picture
    #[arg(long, requires = "image")]
    labels: bool,
    /// Draw the rules of the human method, in place of a puzzle
    #[arg(long, conflicts_with_all = ["puzzle", "sheet", "moves", "image"])]
    decision_tree: bool,
    /// The picture's width [default: what suits it]
    #[arg(long, value_name = "PIXELS")]
    width: Option<u32>,
    /// PDF: the size of the pages [default: a4]
    #[arg(long, value_parser = named::<Paper>(), conflicts_with = "decision_tree")]
    paper: Option<Paper>,
    /// PDF: the puzzles on each page [default: 6, or all of a smaller pack]
    #[arg(long, value_name = "N", conflicts_with = "decision_tree")]
    per_page: Option<usize>,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    resources: EngineArgs,
}

impl Args {
    pub fn run(self, json: bool) -> Result<Exit, Failure> {
        overlap::declare_outputs([self.output.clone()]);
        let watcher = Watcher::new();
        let engine =
            self.resources.engine().with_notation(self.writing.notation).with_control(watcher.control());
        let has_pages = self.paper.is_some() || self.per_page.is_some();
        match (&self.puzzle, self.ending().as_deref()) {
            (Some(puzzles), Some("pdf")) => return self.print(puzzles, &engine, watcher, json),
            (Some(puzzles), None) if has_pages => return self.print(puzzles, &engine, watcher, json),
            (None, Some("pdf")) => return Err(Failure::usage("the decision tree is drawn as SVG or PNG")),
            _ if has_pages => {
                return Err(Failure::usage("--paper and --per-page are for a file that ends in .pdf"));
            }
            _ => {}
        }
        let mut picture = self.picture()?;
        let Some(puzzle) = &self.puzzle else {
            return output::save(&self.output, &engine.render_decision_tree(&picture)?, json);
        };
        let mut input = Loaded::new(puzzle, &self.reading.options(&engine)?, &engine)?;
        picture.moves = self.moves.is_some().then(|| input.moves(self.moves.as_slice())).transpose()?;
        let drawing = engine.render(&input.game, &picture).map_err(|error| input.blame(error))?;
        watcher.clear();
        self.finish(&drawing, json)
    }

    fn picture(&self) -> Result<Picture, Failure> {
        let mut picture = Picture::default();
        picture.format = match self.ending().as_deref() {
            Some("svg") => ImageFormat::Svg,
            Some("png") => ImageFormat::Png,
            Some("gif") => ImageFormat::Gif,
            _ if self.output == Path::new("-") => ImageFormat::Svg,
            None if Destination::of(&self.output) == Destination::Stream => ImageFormat::Svg,
            _ => {
                return Err(Failure::usage(format!(
                    "{} must end in .svg, .png, .gif or .pdf",
                    self.output.display()
                )));
            }
        };
        picture.image = self.image.as_deref().map(read_image).transpose()?;
        (picture.figure, picture.width, picture.labels) =
            (self.sheet.then_some(Figure::Sheet), self.width, self.labels);
        Ok(picture)
    }

    fn print(&self, puzzles: &OsStr, engine: &Engine, watcher: Watcher, json: bool) -> Result<Exit, Failure> {
        if self.sheet || self.moves.is_some() || self.image.is_some() || self.width.is_some() {
            return Err(Failure::usage("pages to print take none of --sheet, --moves, --image and --width"));
        }
        let mut book = Book::default();
        (book.paper, book.per_page) = (self.paper, self.per_page);
        let games = input::all_valid(input::games(puzzles, &self.reading.options(engine)?, engine)?)?;
        let drawing = engine.render_book(&games, book)?;
        drop(watcher);
        drawing.notes.iter().for_each(|line| note(line));
        self.finish(&drawing, json)
    }

    fn finish(&self, drawing: &Reply<Drawing>, json: bool) -> Result<Exit, Failure> {
        if drawing.status == Status::Done {
            output::save(&self.output, &drawing.file, json)
        } else {
            explain(drawing, json)
        }
    }

    fn ending(&self) -> Option<String> {
        self.output.extension().map(|ending| ending.to_string_lossy().to_lowercase())
    }
}

/// Says why there is no picture, and gives any solution that was found for it.
fn explain(drawing: &Reply<Drawing>, json: bool) -> Result<Exit, Failure> {
    let reason = drawing.reason.as_deref().unwrap_or_default();
    let lack =
        if drawing.stats.is_some() { "there is no solution to draw" } else { "no picture was written" };
    note(&format!("{lack}: {reason}"));
    match &drawing.moves {
        _ if json => output::print_json(drawing)?,
        Some(moves) => note(&format!("--moves draws the solution that was found: {moves}")),
        None => {}
    }
    Ok(drawing.status.into())
}

fn read_image(path: &Path) -> Result<Vec<u8>, Failure> {
    let Source { bytes, .. } = Source::read(path)?;
    if bytes.len() > limits::BYTES {
        return Err(Failure::usage(format!("{} has more than {} bytes", path.display(), limits::BYTES)));
    }
    Ok(bytes)
}
