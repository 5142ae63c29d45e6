//! `slidewise batch`

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    time::{Duration, Instant},
};

use slidewise::{
    Script, Task,
    batch::{Batch, Lines, Queue, Tally, files_of},
};

use crate::{
    args::{AllSolutions, EngineArgs, Settings, Stages, Writing},
    failure::{Exit, Failure},
    input, output, overlap, signals,
    terminal::{Watcher, counted, note, rounded},
};

/// Quicker batches show no progress.
const PATIENCE: Duration = Duration::from_millis(200);

/// Answer many puzzles: one a line in, one line of JSON out for each, in order
///
/// A line is a JSON puzzle or a bare board. A level pack, a table or a judge's cases give their puzzles too. The puzzle
/// flags are each one's defaults.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slidewise batch puzzles.jsonl --method optimal
  slidewise batch boards.txt -o answers.jsonl --resume
  slidewise batch responses.jsonl --task grade
  echo '{\"board\":\"1 2/0 3\",\"moves\":[\"L\"]}' | slidewise batch --task verify")]
pub struct Args {
    /// The puzzles, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// What to do with each line
    #[arg(long, value_enum, default_value_t = LineTask::Solve)]
    task: LineTask,
    #[command(flatten)]
    solutions: AllSolutions,
    #[command(flatten)]
    stages: Stages,
    /// Write to FILE.partial, going on from a run that was cut short, and make that FILE when it is complete
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Go on after the earlier answers, even in a finished FILE, and refuse if they are to other lines or flags
    #[arg(long, requires = "output")]
    resume: bool,
    #[command(flatten)]
    writing: Writing,
    /// Read the best cached tables into memory before the time starts to run
    #[arg(long)]
    preload: bool,
    /// Blocks: keep each search's layers in a folder inside this one, and go on from those in it
    #[arg(long, value_name = "FOLDER", conflicts_with = "all")]
    spill: Option<PathBuf>,
    #[command(flatten)]
    defaults: Settings,
    #[command(flatten)]
    resources: EngineArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum LineTask {
    /// Find a solution
    Solve,
    /// Say whether there is one
    Check,
    /// Replay the line's `moves`
    Verify,
    /// Rate each legal move, after the line's `moves` if it has any
    Hints,
    /// Rate each move of the line's `moves`
    Review,
    /// Count the positions
    Analyze,
    /// Find the answer in the line's `response`, which is any text, and judge it
    Grade,
}

impl Args {
    /// Each line supplies the moves or the response.
    fn task(&self) -> Result<Task, Failure> {
        let (moves, splits) = (Script::default(), self.stages.splits.clone());
        Ok(match self.task {
            task if self.solutions.all && task != LineTask::Solve => {
                return Err(Failure::usage("--all is for --task solve"));
            }
            LineTask::Review => Task::Review { moves, splits },
            _ if splits.is_some() => return Err(Failure::usage("--splits is for --task review")),
            LineTask::Solve => self.solutions.task(),
            LineTask::Check => Task::Check {},
            LineTask::Verify => Task::Verify { moves },
            LineTask::Hints => Task::Hints { moves: None },
            LineTask::Analyze => Task::Analyze {},
            LineTask::Grade => Task::Grade { response: String::new() },
        })
    }

    pub fn run(self) -> Result<Exit, Failure> {
        let task = self.task()?;
        let path = self.output.as_deref().filter(|path| *path != "-");
        overlap::declare_outputs(path.into_iter().flat_map(files_of));
        let engine = self.resources.engine().with_notation(self.writing.notation).with_preload(self.preload);
        let engine = self.spill.as_ref().map_or(engine.clone(), |folder| engine.with_spill(folder));
        let mut options = self.defaults.options(&engine)?;
        options.defaults = std::mem::take(&mut options.settings);
        let mut lines = Lines::new(input::open(&self.file)?, input::name(&self.file), &options);
        let watcher = Watcher::for_batch();
        let batch = Batch::new(engine.with_control(watcher.control()), task, options);
        let queue = match path {
            None => Queue::stream(io::stdout(), "standard output"),
            Some(path) => signals::waiting(|| {
                signals::obey();
                Queue::file(path, self.resume, &mut lines, &batch)
            })?,
        };
        watcher.clear();
        queue.note().into_iter().for_each(note);
        let (mut tally, started) = (queue.tally(), Instant::now());
        let (kept, shows_progress) = (tally.answers, path.is_some() || !io::stdout().is_terminal());
        if kept > 0 {
            note(&format!("resuming after {}", counted(kept, "answer")));
        }
        let ended = batch.run(lines, queue, |latest| {
            tally = latest;
            if shows_progress && started.elapsed() > PATIENCE {
                let rate = (tally.answers - kept) as f64 / started.elapsed().as_secs_f64();
                watcher.say(format!("{}, {}/s", counted(tally.answers, "answer"), rounded(rate)));
            }
        });
        watcher.clear();
        // A reader that leaves has had all that it wants.
        tally.interrupted &= ended.is_ok();
        if let Some((path, number)) = path.zip(ended.as_ref().ok().and_then(|tally| tally.set_aside)) {
            note(&format!(
                "the earlier answers, to other lines or flags, are kept in {}.{number}",
                path.display()
            ));
        }
        output::unless_closed(ended.map(drop))?;
        Ok(conclude(tally))
    }
}

fn conclude(tally: Tally) -> Exit {
    if tally.interrupted {
        note(&format!("interrupted after {}", counted(tally.answers, "answer")));
        return Exit::GaveUp;
    }
    if tally.invalid > 0 {
        note(&format!("{} of {} could not be read", tally.invalid, counted(tally.answers, "line")));
        return Exit::BadInput;
    }
    Exit::Done
}
