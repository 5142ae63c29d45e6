//! Responses as text, for people.

mod analysis;
pub mod comparison;
pub mod solution;

use std::io::{self, Write};

use slidewise::{Body, Game, Response, Status, printable};

use crate::{
    failure::{Exit, Failure},
    output::{self, Screen},
    terminal::{BAD, DOUBTFUL, GOOD, STRONG, counted},
};

/// Prints the response, and gives the exit status that goes with it.
pub fn show(game: &Game, response: &Response, json: bool) -> Result<Exit, Failure> {
    if json { output::print_json(response) } else { output::print(|out| write(out, game, response)) }?;
    Ok(response.status.into())
}

fn write(out: &mut Screen, game: &Game, response: &Response) -> io::Result<()> {
    writeln!(out, "{game}\n")?;
    write_reason(out, response)?;
    match &response.found {
        Body::Verification(verification) if response.status == Status::Solved => {
            let (length, metric) = (counted(verification.length, "move"), game.metric());
            writeln!(out, "{GOOD}Solved in {length}{GOOD:#} ({metric} metric).")?;
            let others = [(verification.steps, "single step"), (verification.slides, "slide")];
            let others: Vec<_> =
                others.iter().filter_map(|&(count, unit)| Some(counted(count?, unit))).collect();
            if others.is_empty() { Ok(()) } else { writeln!(out, "That is {}.", others.join(", or ")) }
        }
        Body::Analysis(found) => analysis::census(out, game, found, response.status),
        Body::Comparison(found) => comparison::table(out, &found.runs),
        Body::Hints(found) => analysis::hints(out, game, found),
        Body::Review(found) => analysis::review(out, game, found),
        _ => Ok(()),
    }
}

/// The status with its reason, where there is one.
fn write_reason(out: &mut Screen, response: &Response) -> io::Result<()> {
    let Some(reason) = &response.reason else { return Ok(()) };
    let (style, verdict) = match response.status {
        Status::Solvable => (GOOD, "Solvable"),
        Status::Unsolvable => (BAD, "Unsolvable"),
        Status::Rejected => (BAD, "Rejected"),
        _ => (DOUBTFUL, "Gave up"),
    };
    writeln!(out, "{style}{verdict}:{style:#} {}.", printable(reason))
}

/// The first columns, of `names`, are set to the left; those of numbers to the right.
fn write_table<const N: usize>(
    out: &mut Screen,
    titles: [&str; N],
    names: usize,
    rows: impl Iterator<Item = [String; N]>,
) -> io::Result<()> {
    let rows: Vec<_> = std::iter::once(titles.map(String::from)).chain(rows).collect();
    let line = |row: &[String; N]| {
        let cell = |(column, text): (usize, &String)| {
            let width = rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
            if column < names { format!("{text:width$}") } else { format!("{text:>width$}") }
        };
        Vec::from_iter(row.iter().enumerate().map(cell)).join("  ")
    };
    writeln!(out, "{STRONG}{}{STRONG:#}", line(&rows[0]))?;
    rows[1..].iter().try_for_each(|row| writeln!(out, "{}", line(row)))
}

/// Such as `181,440`.
fn grouped(number: impl Into<u128>) -> String {
    match number.into() {
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", grouped(large / 1000), large % 1000),
    }
}
