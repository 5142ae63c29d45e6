//! Runs a program on a file of puzzles as a user would, and measures the whole process.

use std::{
    fs::File,
    io::Seek,
    path::Path,
    process::{Command, Stdio},
};

use serde::Deserialize;
use wait4::Wait4;

use crate::Result;

pub struct Run {
    /// Of CPU time, the system's included.
    pub seconds: f64,
    pub peak_megabytes: u64,
    pub answers: Vec<Answer>,
}

#[derive(Deserialize)]
pub struct Answer {
    pub length: Option<usize>,
    #[serde(default)]
    pub stats: Stats,
}

#[derive(Default, Deserialize)]
pub struct Stats {
    pub expanded: u64,
}

impl Run {
    pub fn of(program: &Path, puzzles: &Path, cache: &Path) -> Result<Self> {
        let mut answers: File = tempfile::tempfile()?;
        let ended = Command::new(program)
            .arg("batch")
            .arg(puzzles)
            .args(["--method", "optimal", "--threads", "1"])
            .env("SLIDEWISE_CACHE", cache)
            .stdout(answers.try_clone()?)
            .stderr(Stdio::null())
            .spawn()
            .map_err(|error| format!("{}: {error}", program.display()))?
            .wait4()?;
        if !ended.status.success() {
            return Err(
                format!("{} failed on {} ({})", program.display(), puzzles.display(), ended.status).into()
            );
        }
        answers.rewind()?;
        let answers = serde_json::Deserializer::from_reader(std::io::BufReader::new(answers)).into_iter();
        Ok(Self {
            seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
            peak_megabytes: ended.rusage.maxrss >> 20,
            answers: answers.collect::<serde_json::Result<_>>()?,
        })
    }

    pub fn nodes(&self) -> u64 {
        self.answers.iter().map(|answer| answer.stats.expanded).sum()
    }
}
