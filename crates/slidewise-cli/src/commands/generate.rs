//! `slidewise generate`

use std::{
    ffi::{OsStr, OsString},
    hash::{BuildHasher, RandomState},
    io::{self, BufWriter, IsTerminal, Write},
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use serde_json::{Value, json};
use slidewise::{
    Board, Engine, Game, Interval, Kind, Metric, Movement, Options, Order, RuleSet, Shard, Size, TextFormat,
    batch::{Line, Lines},
};

use crate::{
    args::{EngineArgs, named, parse_seconds},
    failure::{Exit, Failure},
    input::{self, Loaded},
    output,
    terminal::{Watcher, note},
};

/// Make solvable puzzles, one line of JSON each, as batch reads them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slidewise generate tiles --size 4x4 --count 100 --seed 1
  slidewise generate tiles --size 3x3 --length 20..25 --blank-home
  slidewise generate blocks --length 25 --count 10
  slidewise generate blocks --length 5..34 --count 120 --spread
  slidewise generate blocks --hardest --time-limit 60
  slidewise generate blocks --like BAAC/BAAC/DEEF/DGHF/I..J --hardest
  slidewise generate blocks --all --size 5x5
  slidewise generate gems --rules panel --length 3 --colours 4")]
pub struct Args {
    /// The family
    #[arg(value_parser = named::<Kind>())]
    kind: Kind,
    /// The size of the boards [default: 4x4 tiles, 6x6 lanes, 5x4 free blocks, 8x8 gems, 12x6 panel]
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    size: Option<Size>,
    /// How many
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// The same seed gives the same puzzles, --hardest aside [default: a new one, shown on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The length of the shortest solution; the puzzles are then distinct
    #[arg(long, value_name = "N|A..B")]
    length: Option<Interval>,
    /// Share the count evenly among the lengths, the shortest first
    #[arg(long, requires = "length")]
    spread: bool,
    /// Only puzzles with exactly one shortest solution
    #[arg(long)]
    unique: bool,
    /// No scramble twice, even without --length
    #[arg(long)]
    distinct: bool,
    /// None of the puzzles in this file. It may be given more than once
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
    /// Tiles and blocks: what counts as one move
    #[arg(long, value_parser = named::<Metric>())]
    metric: Option<Metric>,
    /// Stop searching after this long, and keep what was written [default: 60; none with --all]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<f64>,
    /// Tiles: standard, blank-first, snail, or a board or its file. With --like: the goal of that puzzle
    #[arg(long)]
    goal: Option<String>,
    /// Tiles: the blank starts where the goal has it
    #[arg(long)]
    blank_home: bool,
    /// Blocks: arrange the pieces of this puzzle on its tray, for its goal
    #[arg(long, value_name = "PUZZLE", value_hint = clap::ValueHint::FilePath)]
    like: Option<OsString>,
    /// Blocks: lanes for Rush Hour, free for Klotski [default: lanes]
    #[arg(long, value_parser = named::<Movement>())]
    movement: Option<Movement>,
    /// Blocks: the number of pieces. Gems: the number of gems
    #[arg(long, value_name = "N|A..B")]
    pieces: Option<Interval>,
    /// Blocks: the number of walls. Gems: the number of stones
    #[arg(long, visible_alias = "stones", value_name = "N|A..B")]
    walls: Option<Interval>,
    /// Blocks: the hardest that can be found within the time limit
    #[arg(long)]
    hardest: bool,
    /// Blocks in lanes: every puzzle of the size that is the hardest of its cluster and needs all its pieces
    #[arg(long, conflicts_with_all = ["count", "hardest"])]
    all: bool,
    /// With --all: only the I-th of N parts, which together are the whole
    #[arg(long, value_name = "I/N", requires = "all")]
    shard: Option<Shard>,
    /// Blocks: how each puzzle is written
    #[arg(long, value_enum, default_value_t = Format::Json)]
    format: Format,
    /// Gems: the rules [default: gem-squares]
    #[arg(long, value_parser = named::<RuleSet>())]
    rules: Option<RuleSet>,
    /// Gems: the number of colours [default: 3]
    #[arg(long, alias = "colors", value_name = "N")]
    colours: Option<usize>,
    #[command(flatten)]
    resources: EngineArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Slidewise's own JSON
    Json,
    /// The JSON of UNBLOCK, for lanes
    Unblock,
}

impl Args {
    pub fn run(self) -> Result<Exit, Failure> {
        let watcher = Watcher::for_batch();
        let engine = self.resources.engine().with_control(watcher.control());
        let order = self.order(&engine)?;
        if self.format == Format::Unblock
            && (order.kind != Kind::Blocks
                || order.movement == Some(Movement::Free)
                || order.metric.is_some_and(|metric| metric != Metric::Slide))
        {
            return Err(Failure::usage("--format unblock is for blocks in lanes, counted in slides"));
        }
        let (mut out, mut written) = (BufWriter::with_capacity(1 << 16, io::stdout().lock()), Ok(Ok(())));
        let shares_screen = io::stdout().is_terminal();
        let generated = engine.generate(&order, |game| {
            if shares_screen {
                watcher.clear();
            }
            written = self.write(&mut out, &game);
            if matches!(written, Ok(Ok(()))) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        drop(watcher);
        let written = written?.and_then(|()| out.flush());
        let is_pipe_open = written.is_ok();
        output::unless_closed(written).map_err(Failure::printing)?;
        let generated = generated?;
        if self.seed.is_none() && !self.hardest && !self.all && is_pipe_open {
            note(&format!("the seed was {}", order.seed));
        }
        generated.notes.iter().chain(&generated.reason).for_each(|line| note(line));
        Ok(generated.status.into())
    }

    fn order(&self, engine: &Engine) -> Result<Order, Failure> {
        let mut order = Order::new(self.kind);
        macro_rules! copy {
            ($($key:ident)+) => { $(order.$key.clone_from(&self.$key);)+ };
        }
        copy!(size count length metric time_limit blank_home movement pieces walls hardest all shard rules colours);
        copy!(spread unique distinct);
        let goal = self.goal.as_deref().map(|goal| input::goal(goal, engine)).transpose()?;
        match &self.like {
            Some(puzzle) => order.like = Some(self.like(puzzle, goal, engine)?),
            None => {
                order.goal =
                    goal.map(|goal| goal.as_text().map_or_else(|| json!(goal).to_string(), String::from))
            }
        }
        for path in &self.exclude {
            let puzzles = self.excluded(path, engine)?;
            if puzzles.is_empty() {
                note(&format!("{} has no puzzle to exclude", input::name(path).display()));
            }
            order.exclude.extend(puzzles);
        }
        // The standard library's hashers are seeded by the system. Nine digits are easy to copy.
        order.seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
        Ok(order)
    }

    fn like(&self, puzzle: &OsStr, goal: Option<Board>, engine: &Engine) -> Result<Value, Failure> {
        let mut options = Options::default().limited_by(engine);
        let settings = &mut options.settings;
        (settings.kind, settings.goal, settings.metric, settings.movement) =
            (Some(Kind::Blocks), goal, self.metric, self.movement);
        let game = Loaded::new(puzzle, &options, engine)?.game;
        note(&format!("the pieces are those of {game}"));
        Ok(json!(game.to_puzzle()))
    }

    /// Read as a batch is, since a training set may be larger than any other input.
    fn excluded(&self, path: &Path, engine: &Engine) -> Result<Vec<Value>, Failure> {
        let mut options = Options::default().limited_by(engine);
        (options.defaults.kind, options.defaults.movement) = (Some(self.kind), self.movement);
        let name = input::name(path);
        let puzzle = |(index, line): (usize, io::Result<Line>)| {
            let line = line.map_err(|error| Failure::io(error.to_string()))?;
            // The order's size settles the shape of a board on one line, but the file may have other sizes too.
            let mut sized = options.clone();
            sized.defaults.size = self.size;
            let game = line.game(&sized).or_else(|_| line.game(&options)).map_err(|error| {
                let place = line
                    .number
                    .map_or_else(|| format!("puzzle {}", index + 1), |number| format!("line {number}"));
                Failure::usage(format!("{}, {place}: {}", name.display(), error.cause()))
            })?;
            Ok(json!(game.to_puzzle()).to_string().into())
        };
        Lines::new(input::open(path)?, name, &options).enumerate().map(puzzle).collect()
    }

    /// The outer error is the puzzle's, and the inner one the output's.
    fn write(&self, out: &mut impl Write, game: &Game) -> Result<io::Result<()>, Failure> {
        let written = match self.format {
            Format::Json => slidewise::write_json(out, &game.to_puzzle()),
            Format::Unblock => writeln!(out, "{}", game.export(TextFormat::Unblock)?),
        };
        // A puzzle that took a search is worth seeing at once, and worth keeping if the program is killed.
        Ok(written.and_then(|()| if game.meta.is_some() { out.flush() } else { Ok(()) }))
    }
}
