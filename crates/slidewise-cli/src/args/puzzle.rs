//! A puzzle and its settings, as they stand on the command line.

use std::{collections::BTreeMap, convert::Infallible, ffi::OsString};

use serde_json::Value;
use slidewise::{
    Axis, Crop, Engine, Format, Game, Kind, Match, Method, Metric, Movement, Options, RuleSet, Side, Size,
};

use super::named;
use crate::{
    failure::Failure,
    input::{self, Loaded},
};

#[derive(clap::Args)]
pub struct PuzzleArgs {
    /// A file or a screenshot, - for standard input, or the board itself
    #[arg(value_hint = clap::ValueHint::FilePath)]
    puzzle: OsString,
    #[command(flatten)]
    reading: Reading,
}

impl PuzzleArgs {
    pub fn load(&self, engine: &Engine) -> Result<Loaded, Failure> {
        Loaded::new(&self.puzzle, &self.reading.options(engine)?, engine)
    }

    pub fn load_all(&self, engine: &Engine) -> Result<Vec<Result<Game, Failure>>, Failure> {
        input::games(&self.puzzle, &self.reading.options(engine)?, engine)
    }
}

/// How a command's one input is read.
#[derive(clap::Args)]
pub struct Reading {
    /// Of several puzzles, the one with this id, or else this number from 1
    #[arg(long, value_name = "ID")]
    pick: Option<String>,
    /// Of a picture, the part that has the board, in pixels from the top left
    #[arg(long, value_name = "X,Y,W,H")]
    crop: Option<Crop>,
    #[command(flatten)]
    settings: Settings,
}

impl Reading {
    pub fn options(&self, engine: &Engine) -> Result<Options, Failure> {
        let mut options = self.settings.options(engine)?;
        options.pick.clone_from(&self.pick);
        options.crop = self.crop;
        Ok(options)
    }
}

/// One flag for each key of a puzzle's JSON.
#[derive(clap::Args)]
#[command(next_help_heading = "Puzzle")]
pub struct Settings {
    /// The input's format [default: recognised from the text]
    #[arg(long, value_name = "FORMAT", value_parser = named::<Format>())]
    from: Option<Format>,
    /// The family [default: recognised from the board]
    #[arg(long, value_parser = named::<Kind>())]
    kind: Option<Kind>,
    /// The size of a board that is written on one line, or is in a picture
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    size: Option<Size>,
    /// A board, its file or its picture, or for tiles standard, blank-first, snail or magic, or a part: first-row, first-two-rows, first-column, fringe and so on
    #[arg(long, allow_hyphen_values = true)]
    goal: Option<String>,
    /// What counts as one move
    #[arg(long, value_parser = named::<Metric>())]
    metric: Option<Metric>,
    /// Blocks: how pieces move
    #[arg(long, value_parser = named::<Movement>())]
    movement: Option<Movement>,
    /// Blocks: the piece that must reach the exit
    #[arg(long, value_name = "LABEL")]
    target: Option<String>,
    /// Blocks: the side that the target must touch
    #[arg(long, value_name = "SIDE", value_parser = named::<Side>())]
    exit: Option<Side>,
    /// Blocks: pieces that cannot move, such as B,C
    #[arg(long, value_name = "LABELS", value_delimiter = ',')]
    fixed: Option<Vec<String>>,
    /// Blocks: the lane of each one-cell piece, such as B=v,C=h
    #[arg(long, value_parser = parse_axes)]
    axes: Option<BTreeMap<String, Axis>>,
    /// Blocks: which pieces may fill a place in the goal
    #[arg(long = "match", value_name = "BY", value_parser = named::<Match>())]
    matching: Option<Match>,
    /// Gems: the rules
    #[arg(long, value_parser = named::<RuleSet>())]
    rules: Option<RuleSet>,
    /// Count the puzzle as unsolvable unless a solution this short exists
    #[arg(long, value_name = "N")]
    max_moves: Option<usize>,
    /// How to solve it [default: auto]
    #[arg(long, value_parser = named::<Method>())]
    method: Option<Method>,
    /// Stop searching after this long [default: 10 for auto]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<f64>,
    /// A name or a JSON value for the JSON answer to echo
    #[arg(long, value_name = "VALUE", value_parser = parse_value)]
    id: Option<Value>,
    /// Another value for the JSON answer to echo
    #[arg(long, value_name = "VALUE", value_parser = parse_value)]
    meta: Option<Value>,
}

impl Settings {
    /// A flag overrides the same setting in the puzzle's text.
    pub fn options(&self, engine: &Engine) -> Result<Options, Failure> {
        let mut options = Options::default().limited_by(engine);
        macro_rules! copy {
            ($($key:ident)+) => { $(options.settings.$key.clone_from(&self.$key);)+ };
        }
        copy!(kind size metric movement target exit fixed axes matching rules);
        copy!(max_moves method time_limit id meta);
        options.settings.goal = self.goal.as_deref().map(|goal| input::goal(goal, engine)).transpose()?;
        options.from = self.from;
        Ok(options)
    }
}

pub fn parse_seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| seconds.is_finite() && *seconds >= 0.0);
    seconds.ok_or("write a number of seconds, such as 30 or 0.5")
}

fn parse_axes(text: &str) -> Result<BTreeMap<String, Axis>, &'static str> {
    let pair = |pair: &str| {
        let (label, axis) = pair.rsplit_once(['=', ':'])?;
        Some((label.trim().to_owned(), axis.trim().parse().ok()?))
    };
    let axes = serde_json::from_str(text).ok().or_else(|| text.split(',').map(pair).collect());
    axes.ok_or("give each label h or v, such as B=v,C=h")
}

fn parse_value(text: &str) -> Result<Value, Infallible> {
    Ok(serde_json::from_str(text).unwrap_or_else(|_| text.into()))
}
