//! A game as plain text.

use std::fmt::Write;

use crate::{
    error::Error,
    game::Game,
    read::{Board, Puzzle},
    settings::Metric,
};

pub(super) fn write(game: &Game) -> Result<String, Error> {
    let puzzle = Puzzle { id: None, meta: None, method: None, time_limit: None, ..game.to_puzzle() };
    let reads_back = |text: &String| Puzzle::new(text).game().is_ok_and(|read| read.to_puzzle() == puzzle);
    // A row to a line is easier on the eye, but some labels read as titles there.
    let mut drafts = ["\n", "/"].into_iter().map(|row_end| lines(&puzzle, row_end));
    drafts.find(reads_back).ok_or_else(|| Error::unsupported("plain text cannot hold this puzzle: use JSON"))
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
    let _ = writeln!(text, "\n{}", rows(puzzle.board.as_text().unwrap_or_default()));
    if let Some(goal) = puzzle.goal.as_ref().and_then(Board::as_text) {
        let _ = writeln!(text, "\ngoal:{}{}", if goal.contains('/') { "\n" } else { " " }, rows(goal));
    }
    text
}

#[cfg(test)]
mod tests {
    use crate::{Error, Puzzle, TextFormat};

    fn exported(puzzle: &str, format: TextFormat) -> Result<String, Error> {
        Puzzle::new(puzzle).game()?.export(format)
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
