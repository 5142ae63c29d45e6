//! `slidewise render`

use std::{
    ffi::OsString,
    io::Write,
    path::{Path, PathBuf},
};

use serde_json::json;
use slidewise::{Drawing, Figure, ImageFormat, Notation, Picture, Reply, Status, batch::Destination, limits};

use crate::{
    args::{EngineArgs, Reading, named},
    failure::{Exit, Failure},
    input::{Loaded, Source},
    output, overlap,
    terminal::{Watcher, note},
};

/// Draw a puzzle as SVG or PNG, or its solution as a GIF or a sheet of steps
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slidewise render BAAC/BAAC/DEEF/DGHF/I..J -o klotski.svg
  slidewise render \"8 6 7/2 5 4/3 0 1\" --image photo.jpg -o solution.gif
  slidewise render level.txt --sheet -o steps.png
  slidewise render --decision-tree -o method.svg")]
pub struct Args {
    /// A file, - for standard input, or the board itself
    #[arg(value_hint = clap::ValueHint::FilePath, required_unless_present = "decision_tree")]
    puzzle: Option<OsString>,
    /// The picture: its name ends in .svg, .png or .gif. - is SVG on standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Draw the board before each move, on one page
    #[arg(long, alias = "steps")]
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
    /// How moves are written
    #[arg(long, value_parser = named::<Notation>(), default_value = "standard")]
    notation: Notation,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    resources: EngineArgs,
}

impl Args {
    pub fn run(self, json: bool) -> Result<Exit, Failure> {
        overlap::declare_outputs([self.output.clone()]);
        let mut picture = self.picture()?;
        let watcher = Watcher::new();
        let engine = self.resources.engine().with_notation(self.notation).with_control(watcher.control());
        let Some(puzzle) = &self.puzzle else {
            return self.save(&engine.render_decision_tree(&picture)?, json);
        };
        let mut input = Loaded::new(puzzle, &self.reading.options(&engine)?, &engine)?;
        picture.moves = self.moves.is_some().then(|| input.moves(self.moves.as_slice())).transpose()?;
        let drawing = engine.render(&input.game, &picture).map_err(|error| input.blame(error))?;
        watcher.clear();
        if drawing.status == Status::Done { self.save(&drawing.file, json) } else { explain(&drawing, json) }
    }

    fn picture(&self) -> Result<Picture, Failure> {
        let ending = self.output.extension().map(|ending| ending.to_string_lossy().to_lowercase());
        let mut picture = Picture::default();
        picture.format = match ending.as_deref() {
            Some("svg") => ImageFormat::Svg,
            Some("png") => ImageFormat::Png,
            Some("gif") => ImageFormat::Gif,
            _ if self.output == Path::new("-") => ImageFormat::Svg,
            None if Destination::of(&self.output) == Destination::Stream => ImageFormat::Svg,
            _ => {
                return Err(Failure::usage(format!(
                    "{} must end in .svg, .png or .gif",
                    self.output.display()
                )));
            }
        };
        picture.image = self.image.as_deref().map(read_image).transpose()?;
        (picture.figure, picture.width, picture.labels) =
            (self.sheet.then_some(Figure::Sheet), self.width, self.labels);
        Ok(picture)
    }

    fn save(&self, contents: &[u8], json: bool) -> Result<Exit, Failure> {
        if self.output == Path::new("-") {
            output::print(|out| out.write_all(contents))?;
        } else {
            output::write_file(&self.output, contents)?;
            if json {
                let file = self.output.to_string_lossy();
                output::print_json(
                    &json!({ "status": Status::Done, "file": file, "bytes": contents.len() }),
                )?;
            }
        }
        Ok(Exit::Done)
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
