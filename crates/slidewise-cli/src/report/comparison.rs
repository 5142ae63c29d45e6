//! Searches side by side.

use std::io::{self, Write};

use slidewise::{Code, Run, Status};

use super::{grouped, write_table};
use crate::{output::Screen, terminal::duration};

pub fn table(out: &mut Screen, runs: &[Run]) -> io::Result<()> {
    let number = |number: Option<usize>| number.map_or("-".into(), |number| grouped(number as u64));
    let row = |run: &Run| {
        let length = match (run.status, run.code) {
            (Status::Unsolvable, _) => "none".into(),
            (_, Some(Code::Time)) => "out of time".into(),
            (_, Some(Code::Memory)) => "out of memory".into(),
            (Status::GaveUp, _) => "gave up".into(),
            _ => number(run.length),
        };
        let (algorithm, heuristic) = (run.algorithm.to_string(), text(run.heuristic));
        let (generated, time) = (run.generated.map_or("-".into(), grouped), duration(run.seconds));
        [
            algorithm,
            heuristic,
            number(run.estimate),
            length,
            grouped(run.expanded),
            generated,
            number(run.most_held),
            time,
        ]
    };
    let titles = ["search", "heuristic", "estimate", "length", "expanded", "generated", "most held", "time"];
    write_table(out, titles, 2, runs.iter().map(row))
}

/// No field is the user's text, or needs quotes.
pub fn csv(out: &mut Screen, runs: &[Run]) -> io::Result<()> {
    writeln!(out, "algorithm,heuristic,estimate,status,length,expanded,generated,most_held,seconds,code")?;
    for Run {
        algorithm,
        heuristic,
        estimate,
        status,
        length,
        expanded,
        generated,
        most_held,
        seconds,
        code,
        ..
    } in runs
    {
        write!(out, "{algorithm},{},{},{status},{},", text(*heuristic), text(*estimate), text(*length))?;
        writeln!(out, "{expanded},{},{},{seconds:.6},{}", text(*generated), text(*most_held), text(*code))?;
    }
    Ok(())
}

fn text(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
