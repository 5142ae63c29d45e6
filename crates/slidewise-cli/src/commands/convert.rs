//! `slidewise convert`

use std::io::Write;

use slidewise::{Engine, Game, TextFormat, printable};

use crate::{
    args::{PuzzleArgs, named},
    failure::{Exit, Failure},
    output,
    terminal::{BoardText, note},
};

/// Print each puzzle of a file as one line of JSON, with every setting spelt out
///
/// What was assumed or skipped goes to standard error.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slidewise convert cars.csv --size 9x9
  slidewise convert levels.txt > levels.jsonl
  slidewise convert \"D R2 U\" --size 3x3 --to text")]
pub struct Args {
    /// The format to write
    #[arg(long, value_name = "FORMAT", value_parser = named::<TextFormat>(), default_value = "json")]
    to: TextFormat,
    #[command(flatten)]
    input: PuzzleArgs,
}

impl Args {
    pub fn run(self, json: bool) -> Result<Exit, Failure> {
        let (games, mut exit, mut told) =
            (self.input.load_all(&Engine::default())?, Exit::Done, std::collections::HashSet::new());
        let is_pack = games.len() > 1;
        // Even if the reader leaves, a later puzzle that is not valid decides the exit status.
        let mut is_pipe_open = true;
        output::print(|out| {
            for game in games {
                match game.and_then(|game| Ok((self.written(&game, is_pack)?, game))) {
                    Ok((text, game)) => {
                        game.notes()
                            .iter()
                            .filter(|&line| told.insert(line.clone()))
                            .for_each(|line| note(line));
                        if !game.doubts().is_empty() {
                            let cells = game.cells();
                            note("the cells in brackets are in doubt");
                            let _ = write!(
                                anstream::stderr(),
                                "{}",
                                BoardText::new(&game, &cells, game.doubts())
                            );
                        }
                        if is_pipe_open {
                            let written = out.write_all(&text);
                            is_pipe_open = written.is_ok();
                            output::unless_closed(written)?;
                        }
                    }
                    Err(failure) => {
                        exit = output::unless_closed(out.flush()).map(|()| failure.report(json))?
                    }
                }
            }
            Ok(())
        })?;
        Ok(exit)
    }

    fn written(&self, game: &Game, is_pack: bool) -> Result<Vec<u8>, Failure> {
        if self.to == TextFormat::Json {
            return Ok(slidewise::json_line(&game.to_puzzle()));
        }
        let text = game.export(self.to)?;
        if text.lines().any(|line| printable(line) != line) {
            return Err(Failure::usage("a label has a character that a terminal would obey: use --to json"));
        }
        let name = game.id.as_ref().map(|id| id.as_str().map_or_else(|| id.to_string(), String::from));
        let text = match (self.to, name) {
            (TextFormat::Text, Some(name)) if is_pack => format!("# {}\n{text}\n", printable(&name)),
            (TextFormat::Text, _) if !is_pack => text,
            _ => text + "\n",
        };
        Ok(text.into())
    }
}
