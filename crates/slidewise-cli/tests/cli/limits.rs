//! Costly work ends at its limits. The program runs under a cap on its address space, so that memory which it
//! failed to count ends it; and what would ignore the time limit would not end at all.

use serde_json::{Value, json};

use crate::{sandbox::*, server::*};

/// In kB. Threads' stacks and the allocator's reserves take much of it.
const CAP: usize = 500_000;
const LIMITS: &str = "--memory 32M --threads 1";

fn rows(cells: &[String], columns: usize) -> String {
    cells.chunks(columns).map(|row| row.join(" ")).collect::<Vec<_>>().join("/")
}

/// 255 loose pieces on the largest tray, with nearly 200,000 legal moves.
fn roomy_tray() -> Value {
    let tray = |shift: usize| {
        let label =
            |cell: usize| if cell.is_multiple_of(4) && cell > 0 { format!("p{cell}") } else { ".".into() };
        rows(&(0..1024).map(|cell| label((cell * 5 + shift) % 1024)).collect::<Vec<_>>(), 32)
    };
    json!({"kind": "blocks", "movement": "free", "board": tray(0), "goal": tray(301)})
}

/// Tiles in falling order, but for a swap that makes them solvable.
fn tiles(side: usize, metric: &str) -> Value {
    let mut cells: Vec<_> = (1..side * side).rev().chain([0]).map(|tile| tile.to_string()).collect();
    cells.swap(0, 1 - side % 2);
    json!({"board": rows(&cells, side), "metric": metric})
}

fn gems() -> Value {
    let colour = |cell: usize| ["a", "b", "c", "d", "e"][(cell * cell / 7 + cell / 16) % 5].to_owned();
    json!({"rules": "gem-squares", "board": rows(&(0..256).map(colour).collect::<Vec<_>>(), 16)})
}

fn capped(sandbox: &Sandbox, command: &str) -> Run {
    sandbox.shell(&format!("ulimit -v {CAP}; exec \"$0\" {command}"))
}

#[test]
fn every_task_answers_within_its_limits() {
    let server = Server::capped(CAP, &format!("{LIMITS} --searches 1 --time-limit 0.2"));
    let mut gave_up = std::collections::BTreeSet::new();
    let mut ask = |request: Value| {
        let (_, response) = server.post(&request);
        let outcome = ["status", "code", "fault"].map(|key| response[key].as_str().unwrap_or_default());
        match outcome {
            ["gave-up", "time" | "memory", _] => drop(gave_up.insert(request["task"].to_string())),
            ["solved" | "solvable" | "rejected" | "done", ..] | ["invalid", _, "limit"] => {}
            _ => panic!("{}: {outcome:?} {}", request["task"], response["error"]),
        }
    };
    // Four million moves, in a few bytes.
    let shuttle = "R299L299 ".repeat(6500);
    let long_game = "L R ".repeat(130_000);
    for (puzzle, moves) in [
        (roomy_tray(), "p4:R p4:L ".repeat(50_000)),
        (tiles(300, "step"), shuttle),
        (tiles(300, "slide"), "R L ".repeat(5)),
        (json!({"board": "1 2/0 3"}), long_game),
        (gems(), String::new()),
    ] {
        for mut request in [
            json!({"task": "read"}),
            json!({"task": "solve"}),
            json!({"task": "solve", "settings": {"method": "fast"}}),
            json!({"task": "solve", "settings": {"method": "optimal"}, "after": moves}),
            json!({"task": "solve", "all": true}),
            json!({"task": "compare"}),
            json!({"task": "grade", "response": moves}),
            json!({"task": "check"}),
            json!({"task": "verify", "moves": moves}),
            json!({"task": "replay", "moves": moves}),
            json!({"task": "position", "moves": moves}),
            json!({"task": "hints"}),
            json!({"task": "review", "moves": moves}),
            json!({"task": "analyze"}),
            json!({"task": "graph"}),
            json!({"task": "graph", "depth": 3}),
            json!({"task": "render"}),
            json!({"task": "render", "figure": "sheet"}),
            json!({"task": "export", "format": "text"}),
            json!({"task": "convert"}),
        ] {
            request["puzzle"] = puzzle.clone();
            ask(request);
        }
    }
    for order in [
        json!({"kind": "tiles", "size": "3162x3162", "length": 5}),
        json!({"kind": "tiles", "size": "100x100", "count": 1000}),
        json!({"kind": "blocks", "size": "32x32", "movement": "free", "length": 200}),
        json!({"kind": "gems", "size": "16x16", "length": 30}),
    ] {
        ask(json!({"task": "generate", "order": order}));
    }
    for task in
        ["solve", "compare", "verify", "replay", "hints", "review", "analyze", "graph", "render", "generate"]
    {
        assert!(gave_up.contains(&json!(task).to_string()), "{task} never met a limit");
    }
}

#[test]
fn a_replay_that_gives_up_keeps_its_first_steps() {
    let server = Server::capped(CAP, &format!("{LIMITS} --searches 4"));
    let (status, replay) =
        server.post(&json!({"task": "replay", "puzzle": "1 2/0 3", "moves": "L R ".repeat(130_000)}));
    assert_eq!((status, &replay["code"], &replay["steps"][1]["move"]), (200, &json!("memory"), &json!("R")));
}

#[test]
fn pictures_keep_the_limits() {
    let sandbox = Sandbox::new();
    let render = |flags: &str| capped(&sandbox, &format!("render {flags} {LIMITS} --json"));
    render("'1 2 3 4 5 6 7 0/' -o wide.png --width 8000").says(0, &["done"]);
    render("1234/5670 -o a.gif --width 11000").says(3, &["\"memory\""]);
    render("1234/5670 -o a.svg --image wide.png").says(3, &["\"memory\"", "reading the picture"]);
    // Even the human method's solution is short enough to draw.
    sandbox.write("eight.json", tiles(8, "step").to_string());
    let late = capped(&sandbox, "render eight.json -o a.gif --time-limit 0.1 --memory 128M --json");
    assert_eq!((late.code, &late.json()["code"], late.json()["moves"].is_array()), (3, &json!("time"), true));
    assert!(!sandbox.path("a.gif").exists() && !sandbox.path("a.svg").exists());
}

#[test]
fn a_board_is_not_read_without_room_for_it() {
    let sandbox = Sandbox::new();
    sandbox.write("large.json", tiles(700, "step").to_string());
    capped(&sandbox, &format!("check large.json {LIMITS} --json")).says(3, &["\"gave-up\"", "while reading"]);
    capped(&sandbox, &format!("batch large.json {LIMITS}")).says(0, &["\"gave-up\"", "while reading"]);
}

#[test]
fn junk_is_refused_before_its_end() {
    for (endless, cause) in [
        ("cat /dev/zero", "zero byte"),
        (r"tr '\0' '\377' </dev/zero", "not text"),
        (r"tr '\0' x </dev/zero", "past the limit of 10240000 cells"),
        (r"yes 'some words' | tr '\n' ' '", "looks like words"),
        ("yes ''", "a MiB of space"),
        (r#"yes '{"event": "click"}'"#, "a list of puzzles"),
    ] {
        // Too little to hold the 256 MiB that a puzzle may have.
        for input in ["-", "12/30 --goal /dev/stdin"] {
            let command = format!("{endless} | (ulimit -v 250000; \"$0\" check {input})");
            Sandbox::new().shell(&command).says(2, &[cause]);
        }
    }
}
