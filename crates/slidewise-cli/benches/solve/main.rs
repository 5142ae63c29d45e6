//! Times the whole program, on one thread and in CPU time: `cargo xtask bench`.

mod process;

use std::{
    error::Error,
    fs,
    ops::ControlFlow,
    path::{Path, PathBuf},
    time::Duration,
};

use clap::Parser;
use cpu_time::ProcessTime;
use serde_json::json;
use slidewise::{Algorithm, Config, Engine, Game, Heuristic, Kind, Lineup, Options, Order, Status};
use tempfile::{NamedTempFile, tempdir};

use self::process::Run;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Times `slidewise batch FILE --method optimal --threads 1` from an empty cache, and again on the cache that this
/// left. Beside it runs IDA* on the Manhattan distance (tiles) or plain breadth-first search (all else).
/// Without files it runs seeded sets of each kind.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Args {
    /// Files with one puzzle a line, as `slidewise batch` reads them
    files: Vec<PathBuf>,
    /// The seed of the generated sets
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Give the second run your own cache, as `slidewise tables build` filled it
    #[arg(long)]
    own_cache: bool,
    /// Time another build of the program, such as the last release
    #[arg(long, value_name = "FILE", default_value = env!("CARGO_BIN_EXE_slidewise"), hide_default_value = true)]
    program: PathBuf,
    /// The seconds that the textbook's solver gets for each set
    #[arg(long, default_value_t = 5)]
    patience: u64,
    /// Only run the program on this file, and print the figures as JSON.
    #[arg(long, hide = true)]
    measure: Option<PathBuf>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    if let Some(puzzles) = &args.measure {
        println!("{}", serde_json::to_string(&Run::measure(&args.program, puzzles)?)?);
        return Ok(());
    }
    println!(
        "| set | puzzles | empty cache | second run | its nodes | its peak memory | textbook finished | speed-up |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for file in &args.files {
        let bytes = fs::read(file).map_err(|error| format!("{}: {error}", file.display()))?;
        let text = slidewise::decode(&bytes)?;
        let lines = text.lines().filter(|line| !line.trim().is_empty()).map(String::from);
        args.time(&file.file_stem().unwrap_or_default().to_string_lossy(), &Vec::from_iter(lines))?;
    }
    if args.files.is_empty() {
        for (name, order) in seeded_sets() {
            args.time(name, &generate(order, args.seed)?)?;
        }
    }
    Ok(())
}

fn seeded_sets() -> [(&'static str, serde_json::Value); 7] {
    [
        ("3x3 tiles", json!({"kind": "tiles", "size": "3x3", "count": 20_000})),
        ("4x4 tiles", json!({"kind": "tiles", "size": "4x4", "count": 100})),
        ("3x4 tiles, slides", json!({"kind": "tiles", "size": "3x4", "count": 1000, "metric": "slide"})),
        ("5x5 tiles, 60 moves", json!({"kind": "tiles", "size": "5x5", "count": 20, "length": 60})),
        ("Rush Hour, 20 to 40 moves", json!({"kind": "blocks", "count": 30, "length": "20..40"})),
        (
            "Klotski, 40 to 120 moves",
            json!({"kind": "blocks", "movement": "free", "count": 5, "length": "40..120"}),
        ),
        ("gems, 3 swaps", json!({"kind": "gems", "count": 30, "length": 3})),
    ]
}

/// A line for each puzzle.
fn generate(order: serde_json::Value, seed: u64) -> Result<Vec<String>> {
    let (mut order, mut puzzles): (Order, _) = (serde_json::from_value(order)?, Vec::new());
    order.seed = seed;
    Engine::default().generate(&order, |puzzle| {
        puzzles.push(puzzle.to_puzzle());
        ControlFlow::Continue(())
    })?;
    if puzzles.len() < order.count {
        return Err(
            format!("only {} of {} puzzles were generated in time", puzzles.len(), order.count).into()
        );
    }
    Ok(puzzles.iter().map(serde_json::to_string).collect::<serde_json::Result<_>>()?)
}

fn cpu_time() -> Duration {
    ProcessTime::now().as_duration()
}

impl Args {
    fn run(&self, lines: &[String], cache: &Path) -> Result<Run> {
        let puzzles = NamedTempFile::new()?;
        fs::write(&puzzles, lines.join("\n"))?;
        Run::of(&self.program, puzzles.path(), cache)
    }

    fn time(&self, name: &str, lines: &[String]) -> Result<()> {
        let cache = tempdir()?;
        let first = self.run(lines, cache.path())?;
        let own_cache = Config::user_cache().filter(|_| self.own_cache);
        let second = self.run(lines, own_cache.as_deref().unwrap_or(cache.path()))?;

        // The speed-up is from an empty cache, over the puzzles that the textbook's solver began. If it had to
        // leave the last of them unfinished, the true figure is higher.
        let (finished, textbook) = self.textbook(lines, &first)?;
        let (over, ours) = match lines.get(..=finished) {
            Some(begun) => ("over ", self.run(begun, tempdir()?.path())?.seconds),
            None => ("", first.seconds),
        };
        let Run { seconds, peak_megabytes, .. } = second;
        println!(
            "| {name} | {} | {:.3} s | {seconds:.3} s | {} | {peak_megabytes} MB | {finished} | {over}{:.1}x |",
            lines.len(),
            first.seconds,
            second.nodes(),
            textbook / ours,
        );
        Ok(())
    }

    /// How many of the puzzles it finishes, and its seconds. Its lengths must equal ours.
    fn textbook(&self, lines: &[String], ours: &Run) -> Result<(usize, f64)> {
        let mut config = Config::default();
        (config.threads, config.clock, config.cache) = (Some(1), cpu_time, None);
        let (engine, started, mut finished) = (Engine::new(config), cpu_time(), 0);
        for (line, answer) in lines.iter().zip(&ours.answers) {
            let mut puzzle = Game::read(line.as_bytes(), &Options::default())?;
            puzzle.time_limit =
                Some(Duration::from_secs(self.patience).saturating_sub(cpu_time() - started).as_secs_f64());
            let mut lineup = Lineup::default();
            (lineup.algorithms, lineup.heuristics) = match puzzle.kind() {
                Kind::Tiles => (vec![Algorithm::IdaStar], vec![Heuristic::Manhattan]),
                _ => (vec![Algorithm::Bfs], Vec::new()),
            };
            let comparison = engine.compare(&puzzle, &lineup).or_else(|_| {
                (lineup.algorithms, lineup.heuristics) = (vec![Algorithm::Bfs], Vec::new());
                engine.compare(&puzzle, &lineup)
            })?;
            if comparison.status == Status::GaveUp {
                break;
            }
            let length = comparison.runs[0]
                .length
                .filter(|&length| puzzle.max_moves.is_none_or(|most| length <= most));
            if length != answer.length {
                return Err(
                    format!("{line}: {:?} moves, but the textbook has {length:?}", answer.length).into()
                );
            }
            finished += 1;
        }
        Ok((finished, (cpu_time() - started).as_secs_f64()))
    }
}
