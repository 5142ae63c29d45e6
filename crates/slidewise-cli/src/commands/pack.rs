//! `slidewise pack`

use std::path::PathBuf;

use slidewise::{Status, json_line, limits};

use crate::{
    args::{EngineArgs, PuzzleArgs, Writing},
    failure::{Exit, Failure},
    input, output, overlap,
    terminal::{Watcher, note},
};

/// Turn levels into one file for a game: ids, boards, solutions, figures of difficulty and thumbnails
///
/// The file is a JSON list of puzzles, which the browser app plays and every command reads.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slidewise pack levels.jsonl -o pack.json
  slidewise generate blocks --length 5..20 --count 32 --spread | slidewise pack - -o pack.json")]
pub struct Args {
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    input: PuzzleArgs,
    #[command(flatten)]
    resources: EngineArgs,
}

impl Args {
    pub fn run(self, json: bool) -> Result<Exit, Failure> {
        overlap::declare_outputs([self.output.clone()]);
        let watcher = Watcher::for_batch();
        let engine =
            self.resources.engine().with_notation(self.writing.notation).with_control(watcher.control());
        let pack = engine.pack(&input::all_valid(self.input.load_all(&engine)?)?)?;
        drop(watcher);
        if pack.status != Status::Done {
            note(&format!("no pack was written: {}", pack.reason.as_deref().unwrap_or_default()));
            if json {
                output::print_json(&pack)?;
            }
            return Ok(pack.status.into());
        }
        // A line for each level, so that a change to one shows as that.
        let levels =
            Vec::from_iter(pack.levels.iter().map(|level| json_line(level).trim_ascii_end().to_vec()));
        let file = [b"[\n", &levels.join(&b",\n"[..])[..], b"\n]\n"].concat();
        if file.len() >= limits::PACK {
            note(&format!(
                "Slidewise itself reads no pack past {} MiB, as this is: pack fewer levels for the app",
                limits::PACK >> 20
            ));
        }
        output::save(&self.output, &file, json)
    }
}
