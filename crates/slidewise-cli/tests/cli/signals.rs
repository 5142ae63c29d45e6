//! Ctrl-C, SIGTERM and SIGHUP.

use std::{
    io::{BufRead, BufReader, Write},
    os::unix::process::CommandExt,
    process::{Child, Command},
};

use crate::sandbox::*;

const SIGNALS: [(&str, i32); 3] = [("HUP", 1), ("INT", 2), ("TERM", 15)];

/// The tests may themselves run with a signal ignored.
fn with_defaults() -> Command {
    let mut command = Command::new("env");
    command.arg("--default-signal");
    command
}

fn spawn(sandbox: &Sandbox, args: &[&str]) -> Child {
    sandbox.launch(with_defaults().arg(env!("CARGO_BIN_EXE_slidewise")).args(args))
}

#[test]
fn each_gives_the_answer_and_then_ends_the_program() {
    let sandbox = Sandbox::new();
    for (signal, number) in SIGNALS {
        let child = spawn(&sandbox, &["solve", ENDLESS, "--method", "optimal"]);
        send(signal, &child);
        finish(child).says(-number, &["cancelled", "The lower bound is"]);
    }
}

#[test]
fn the_best_solution_survives_a_signal_that_is_sent_twice_and_a_lost_terminal() {
    let sandbox = Sandbox::new();
    let mut child = spawn(&sandbox, &["solve", ENDLESS, "--time-limit", "1000", "--json"]);
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(notes.any(|note| note.unwrap().contains("found a solution")));
    drop(notes);
    sandbox.shell(&format!("kill -HUP {0}; kill -HUP {0}", child.id()));
    finish(child).says(-1, &[r#""status":"solved""#]);
}

#[test]
fn a_later_signal_ends_a_program_that_cannot_answer() {
    let sandbox = Sandbox::new();
    let mut child = spawn(&sandbox, &["generate", "tiles", "--size", "300x300", "--count", "1000"]);
    // The rest of this line fills the pipe.
    assert!(!BufReader::new(child.stdout.as_mut().unwrap()).fill_buf().unwrap().is_empty());
    wait_until(|| {
        sandbox.shell(&format!("kill -INT {}", child.id()));
        child.try_wait().unwrap().is_some()
    });
    assert_eq!(finish(child).code, -2);
}

#[test]
fn a_batch_keeps_only_finished_answers_in_its_file() {
    for (signal, number) in SIGNALS {
        let sandbox = Sandbox::new();
        sandbox.write("in", format!("1 2/0 3\n{ENDLESS}\n1 2/0 3\n"));
        let child = spawn(&sandbox, &["batch", "in", "-o", "out", "--method", "optimal"]);
        wait_until(|| !sandbox.read("out.partial").is_empty());
        send(signal, &child);
        assert_eq!((finish(child).code, json_lines(&sandbox.read("out.partial")).len()), (-number, 1));
    }
}

#[test]
fn one_that_was_ignored_stays_ignored() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn_shell(r#"trap '' HUP INT TERM; exec "$0" batch"#);
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (signal, _) in SIGNALS {
        send(signal, &child);
        writeln!(child.stdin.as_mut().unwrap(), "{EIGHT}").unwrap();
        assert!(answers.next().unwrap().unwrap().contains(r#""length":31"#));
    }
    assert_eq!(finish(child).code, 0);
}

#[test]
fn a_wait_for_input_ends() {
    let sandbox = Sandbox::new();
    sandbox.write("out", "{\"status\":\"solved\"}\n");
    for args in [
        &["analyze", "-"][..],
        &["render", EIGHT, "--moves", "-", "-o", "a.svg"],
        &["batch"],
        &["batch", "-o", "out", "--resume"],
    ] {
        let mut child = spawn(&sandbox, args);
        let _open = child.stdin.take();
        send("TERM", &child);
        assert_eq!(finish(child).code, -15, "{args:?}");
    }
}

#[test]
fn a_shell_s_loop_stops_at_ctrl_c() {
    let sandbox = Sandbox::new();
    let script = r#"for out in 1 2; do "$0" batch in -o $out --method optimal; rm in; done"#;
    let mut bash = with_defaults();
    bash.args(["bash", "-c", script, env!("CARGO_BIN_EXE_slidewise")]).process_group(0);
    let child = sandbox.write("in", format!("1 2/0 3\n{ENDLESS}\n")).launch(&mut bash);
    wait_until(|| !sandbox.read("1.partial").is_empty());
    sandbox.shell(&format!("kill -INT -{}", child.id())).says(0, &[]);
    assert_eq!((finish(child).code, sandbox.path("in").exists()), (-2, true));
}
