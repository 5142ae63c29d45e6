//! A puzzle as the text of a file.

use std::fmt::Write;

use serde::Deserialize;

use super::View;
use crate::{
    engine::Engine,
    error::Error,
    puzzle::{Metric, Puzzle},
    text::{self, Reading},
};

/// A way to write a puzzle down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TextFormat {
    /// Slidewise's own JSON.
    Json,
    /// The JSON of UNBLOCK, for blocks in lanes.
    Unblock,
    /// A line for each setting, then the board.
    Text,
}

impl Engine {
    /// The puzzle as the text of a file.
    ///
    /// # Errors
    /// When the puzzle cannot be read, or the format would give back another puzzle.
    pub fn export(&self, puzzle: &Puzzle, format: TextFormat) -> Result<String, Error> {
        let reading = text::read(puzzle)?;
        let puzzle = View::of(&reading).puzzle;
        match format {
            TextFormat::Json => {
                serde_json::to_string_pretty(&puzzle).map_err(|error| Error::new(error.to_string()))
            }
            TextFormat::Unblock => unblock(&reading),
            TextFormat::Text => {
                self.plain_text(Puzzle { id: None, meta: None, method: None, time_limit: None, ..puzzle })
            }
        }
    }

    fn plain_text(&self, puzzle: Puzzle) -> Result<String, Error> {
        let reads_back = |text: &String| {
            Puzzle::parse(text).and_then(|read| self.read(&read)).is_ok_and(|view| view.puzzle == puzzle)
        };
        // A row to a line is easier on the eye, but some labels read as titles there.
        let mut drafts = ["\n", "/"].into_iter().map(|row_end| lines(&puzzle, row_end));
        drafts.find(reads_back).ok_or_else(|| Error::new("plain text cannot hold this puzzle: use JSON"))
    }
}

fn unblock(reading: &Reading) -> Result<String, Error> {
    let text = text::write_unblock(&reading.game)?;
    if reading.game.metric() != Metric::Slide || reading.puzzle.max_moves.is_some() {
        return Err(Error::new("UNBLOCK JSON cannot hold this puzzle: it counts slides, without a limit"));
    }
    Ok(text)
}

/// A line for each setting, then the board and its goal.
fn lines(puzzle: &Puzzle, row_end: &str) -> String {
    fn line(name: &str, value: Option<impl ToString>) -> String {
        value.map(|value| format!("{name}: {}\n", value.to_string())).unwrap_or_default()
    }
    let axes = puzzle.axes.as_ref().map(|axes| axes.iter().map(|(label, axis)| format!("{label}={axis}")));
    let mut text = [
        line("kind", puzzle.kind),
        line("metric", puzzle.metric.filter(|&metric| metric != Metric::Swap)),
        line("movement", puzzle.movement),
        line("target", puzzle.target.as_ref()),
        line("exit", puzzle.exit),
        line("fixed", puzzle.fixed.as_ref().map(|labels| labels.join(" "))),
        line("axes", axes.map(|axes| axes.collect::<Vec<_>>().join(" "))),
        line("match", puzzle.matching),
        line("rules", puzzle.rules),
        line("max_moves", puzzle.max_moves),
    ]
    .concat();
    let rows =
        |board: &str| if board.ends_with('/') { board.to_owned() } else { board.replace('/', row_end) };
    let _ = writeln!(text, "\n{}", rows(&puzzle.board));
    if let Some(goal) = &puzzle.goal {
        let _ = writeln!(text, "\ngoal:{}{}", if goal.contains('/') { "\n" } else { " " }, rows(goal));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn exported(puzzle: &str, format: TextFormat) -> Result<String, Error> {
        Engine::default().export(&Puzzle::parse(puzzle)?, format)
    }

    #[test]
    fn what_is_exported_is_read_back_unchanged() {
        for puzzle in [
            r#"{"board": "8 0 3/2 1 4/7 6 5", "goal": "snail", "metric": "slide"}"#,
            r#"{"board": "RATE/YOUR/MIND/PLA_", "goal": "RATE/YOUR/MIND/PAL_"}"#,
            r#"{"board": "1 2/0 3", "goal": "? 1/? ?"}"#,
            r#"{"board": "1 0 2/", "kind": "tiles"}"#,
            r#"{"board": "1/0/2", "kind": "tiles"}"#,
            r#"{"board": "BAAC/BAAC/DEEF/DGHF/I..J"}"#,
            r###"{"board": "A.B./##--/....", "goal": "..../..../...A", "fixed": ["B"], "match": "shape"}"###,
            r#"{"board": "AAB./..../C..#", "movement": "lanes", "axes": {"B": "v", "C": "h"}}"#,
            r#"{"board": "a.../ba.a", "rules": "panel", "max_moves": 2}"#,
        ] {
            let json = exported(puzzle, TextFormat::Json).unwrap();
            for format in [TextFormat::Json, TextFormat::Text] {
                let text = exported(puzzle, format).unwrap_or_else(|error| panic!("{puzzle}: {error}"));
                assert_eq!(exported(&text, TextFormat::Json).unwrap(), json);
            }
        }
    }

    #[test]
    fn unblock_json_is_written_only_where_it_fits() {
        let text = exported("AA.B/...B/..../....", TextFormat::Unblock).unwrap();
        assert_eq!(exported(&text, TextFormat::Unblock).unwrap(), text);
        for misfit in [r#"{"board": "AA.B/...B/..../....", "metric": "step"}"#, "1 2/3 0"] {
            assert!(exported(misfit, TextFormat::Unblock).unwrap_err().cause().contains("cannot hold"));
        }
    }
}
