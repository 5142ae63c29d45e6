//! Times optimal solving beside the textbook's solvers, on one thread, in CPU time: `cargo xtask bench`.

use std::{error::Error, fs, ops::ControlFlow, path::PathBuf, time::Duration};

use clap::Parser;
use cpu_time::ProcessTime;
use serde_json::json;
use slidewise::{Config, Engine, Game, Method, Options, Order};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Times optimal solving beside IDA* on the Manhattan distance (tiles, in steps) or plain breadth-first
/// search (all else). Without files it runs seeded sets of each kind.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Args {
    /// Files with one puzzle a line, as `slidewise batch` reads them
    files: Vec<PathBuf>,
    /// The seed of the generated sets
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Load the best tables of the user's cache first; otherwise each set starts with no tables
    #[arg(long)]
    preload: bool,
    /// The seconds that the textbook's solver gets for each set
    #[arg(long, default_value_t = 5)]
    patience: u64,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    println!("| set | puzzles | nodes | search | with tables | tables held | textbook finished | speed-up |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for file in &args.files {
        let bytes = fs::read(file).map_err(|error| format!("{}: {error}", file.display()))?;
        let text = slidewise::decode(&bytes)?;
        let puzzles = text
            .lines()
            .filter(|line| !line.trim().is_empty())
            .map(|line| Game::read(line.as_bytes(), &Options::default()));
        args.time(
            &file.file_stem().unwrap_or_default().to_string_lossy(),
            puzzles.collect::<std::result::Result<_, _>>()?,
        )?;
    }
    if args.files.is_empty() {
        for (name, order) in seeded_sets() {
            args.time(name, generate(order, args.seed)?)?;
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

fn generate(order: serde_json::Value, seed: u64) -> Result<Vec<Game>> {
    let (mut order, mut puzzles): (Order, _) = (serde_json::from_value(order)?, Vec::new());
    order.seed = seed;
    Engine::default().generate(&order, |puzzle| {
        puzzles.push(puzzle);
        ControlFlow::Continue(())
    })?;
    if puzzles.len() < order.count {
        return Err(
            format!("only {} of {} puzzles were generated in time", puzzles.len(), order.count).into()
        );
    }
    Ok(puzzles)
}

fn cpu_time() -> Duration {
    ProcessTime::now().as_duration()
}

impl Args {
    fn time(&self, name: &str, mut puzzles: Vec<Game>) -> Result<()> {
        let mut config = Config::default();
        (config.threads, config.clock, config.cache) =
            (Some(1), cpu_time, Config::user_cache().filter(|_| self.preload));
        let engine = Engine::new(config).with_preload(self.preload);
        puzzles.iter_mut().for_each(|puzzle| puzzle.method = Some(Method::Optimal));

        let (started, free) = (cpu_time(), engine.free_memory());
        let answers =
            puzzles.iter().map(|puzzle| engine.solve(puzzle)).collect::<std::result::Result<Vec<_>, _>>()?;
        let (whole, held) = ((cpu_time() - started).as_secs_f64(), (free - engine.free_memory()) >> 20);
        let stats = || answers.iter().filter_map(|answer| answer.stats);
        let search: f64 = stats().map(|stats| stats.seconds).sum();
        let nodes: u64 = stats().map(|stats| stats.expanded).sum();

        // The speed-up is over the puzzles that the textbook's solver began. If it had to leave the last
        // of them unfinished, the true figure is higher.
        let (started, patience) = (cpu_time(), Duration::from_secs(self.patience));
        let (mut finished, mut ours) = (0, 0.0);
        for (puzzle, answer) in puzzles.iter().zip(&answers) {
            ours += answer.stats.map_or(0.0, |stats| stats.seconds);
            let Ok(length) = engine.textbook_length(puzzle, patience.saturating_sub(cpu_time() - started))
            else {
                break;
            };
            if length != answer.length {
                return Err(format!(
                    "{}: {:?} moves, but the textbook has {length:?}",
                    puzzle.cells().join(" "),
                    answer.length
                )
                .into());
            }
            finished += 1;
        }
        let (count, ratio) = (puzzles.len(), (cpu_time() - started).as_secs_f64() / ours);
        let over = if finished < count { "over " } else { "" };
        println!(
            "| {name} | {count} | {nodes} | {search:.4} s | {whole:.4} s | {held} MB | {finished} | {over}{ratio:.0}x |"
        );
        Ok(())
    }
}
