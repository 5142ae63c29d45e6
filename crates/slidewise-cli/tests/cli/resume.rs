//! A batch goes on only from answers to the same lines under the same flags, and loses no others.

use std::{fs, io::Write, path::Path};

use serde_json::{Value, json};

use crate::sandbox::*;

const A: &str = "1 2 3/4 0 6/7 5 8\n0 2 3/1 5 6/4 7 8\n";
/// Its second line is another, with as long a solution.
const B: &str = "1 2 3/4 0 6/7 5 8\n1 2 3/5 6 0/4 7 8\n";
const MORE: &str = "1 2/0 3\n";

fn batch(sandbox: &Sandbox, input: &str, flags: &str) -> Run {
    sandbox
        .feed(&["batch", "-o", "out"].into_iter().chain(flags.split_whitespace()).collect::<Vec<_>>(), input)
}

/// A run that was killed when it had answered these lines, and its answers.
fn killed(input: &str) -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn(&["batch", "-o", "out"]);
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    wait_until(|| sandbox.read("out.partial").matches('\n').count() == input.lines().count());
    child.kill().unwrap();
    child.wait().unwrap();
    let answers = sandbox.read("out.partial");
    (sandbox, answers)
}

fn contents(sandbox: &Sandbox) -> Vec<(String, String)> {
    sandbox.files().into_iter().map(|name| (sandbox.read(&name), name)).collect()
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, input: &str, flags: &str, cause: &str) {
    let before = contents(sandbox);
    batch(sandbox, input, &format!("--resume {flags}")).says(2, &["cannot resume", cause]);
    assert_eq!(contents(sandbox), before);
}

fn first_moves(answers: &str) -> Value {
    json_lines(answers).iter().map(|answer| answer["moves"][0].clone()).collect()
}

#[test]
fn the_same_command_goes_on_from_a_killed_run() {
    let (sandbox, earlier) = killed(A);
    assert!(batch(&sandbox, &format!("{A}{MORE}"), "--threads 1").err.contains("resuming after 2 answers"));
    assert!(sandbox.read("out").starts_with(&earlier));
    assert_eq!(first_moves(&sandbox.read("out")), json!(["U", "U", "L"]));
    assert_eq!(sandbox.files(), ["out"]);
}

#[test]
fn other_work_is_set_aside_and_can_be_resumed_there() {
    for (input, flags, moves) in
        [(B, "", json!(["U", "R"])), (A, "--notation blank", json!(["D", "D"])), ("", "", json!([]))]
    {
        let (sandbox, earlier) = killed(A);
        let run = batch(sandbox.write("out.partial.1", "taken"), input, flags);
        assert!(run.code == 0 && run.err.contains("kept in out.partial.2"), "{run:?}");
        assert_eq!(first_moves(&sandbox.read("out")), moves);
        sandbox.feed(&["batch", "-o", "out.partial.2", "--resume"], A).says(0, &[]);
        assert_eq!((sandbox.read("out.partial.1"), sandbox.read("out.partial.2")), ("taken".into(), earlier));
    }
}

#[test]
fn a_record_names_what_differs() {
    let (sandbox, earlier) = killed(A);
    assert_refused(&sandbox, B, "", "line 2 of out.partial answers another line");
    assert_refused(&sandbox, "", "", "past the end");
    assert_refused(&sandbox, A, "--time-limit 5", "no time_limit, but this batch has time_limit 5");
    assert_refused(&sandbox, A, "--task check", "task \"solve\"");
    assert_refused(sandbox.write("out.partial", earlier.replace("true", "false")), A, "", "has changed");
}

#[test]
fn a_goal_s_file_counts_by_what_it_holds() {
    let (sandbox, flags) = (Sandbox::new(), "--goal goal --method optimal --time-limit 0");
    let goal = |last: &str| (1..34).map(|tile| format!("{tile} ")).collect::<String>() + last;
    batch(sandbox.write("goal", goal("34 35 0")), ENDLESS, flags).says(0, &[]);
    assert_refused(sandbox.write("goal", goal("34 0 35")), ENDLESS, flags, "was answered with goal");
}

#[test]
fn a_pack_is_resumed_with_and_without_a_record() {
    let pack = |last| format!("# one\n1 2\n0 3\n\n# two\n{last}\n");
    for flags in ["--notation keys --metric slide", "--method human"] {
        let (sandbox, input) = (Sandbox::new(), pack("8 6 7\n2 5 4\n3 0 1"));
        batch(&sandbox, &input, flags).says(0, &[]);
        assert_refused(&sandbox, &pack("1 2 3\n4 5 6\n7 0 8"), flags, "line 2 of out");
        assert!(batch(&sandbox, &input, &format!("{flags} --resume")).err.contains("after 2 answers"));
    }
}

#[test]
fn answers_that_no_audit_could_confirm_keep_their_record() {
    let sandbox = Sandbox::new();
    let flags = "--method optimal --time-limit 0";
    batch(&sandbox, ENDLESS, flags).says(0, &[]);
    assert_eq!(sandbox.files(), ["out", "out.resume"]);
    assert_refused(&sandbox, ENDLESS, "--method optimal --time-limit 1", "time_limit");
    batch(&sandbox, &format!("{ENDLESS}\n{MORE}"), &format!("{flags} --resume")).says(0, &[]);
    assert_eq!(json_lines(&sandbox.read("out")).len(), 2);
    batch(&sandbox, MORE, "").says(0, &[]);
    assert_eq!(sandbox.files(), ["out", "out.1", "out.1.resume"]);
}

#[test]
fn a_finished_file_is_audited() {
    let played = |moves| format!(r#"{{"board":"0 2/1 3","moves":"{moves}"}}"#);
    for ((input, flags), (other_input, other_flags), cause) in [
        ((A, ""), (B, ""), "line 2 of out has moves that do not solve"),
        ((A, ""), (A, "--metric slide"), "metric"),
        ((A, ""), (A, "--notation numbers"), "notation"),
        ((A, "--notation numbers"), (A, ""), "notation"),
        ((A, ""), (A, "--task check"), "task"),
        ((A, "--task hints"), (A, ""), "task"),
        ((A, "--task hints"), (B, "--task hints"), "verdict"),
        ((A, ""), (A, "--max-moves 3"), "max_moves"),
        ((A, "--max-moves 1"), (A, ""), "max_moves"),
        ((A, "--max-moves 0"), (A, "--max-moves 1"), "verdict"),
        ((A, ""), (A, "--method human"), "method"),
        ((A, ""), (A, "--meta 1"), "meta"),
        (("2 1/0 3", ""), (MORE, ""), "verdict"),
        (("2 1/0 3", ""), ("3 2/0 1", ""), "verdict"),
        (("2 1/0 3", ""), (LANES, ""), "kind"),
        (("1 1/0 3", ""), (MORE, ""), "can be read"),
        (("1 1/0 3", ""), ("1 3/0 3", ""), "another line"),
        ((MORE, ""), ("1 1/0 3", ""), "cannot be read"),
        ((&*played("U"), "--task verify"), (&*played("R"), "--task verify"), "verdict"),
    ] {
        let sandbox = Sandbox::new();
        let code = batch(&sandbox, input, flags).code;
        // On a busy machine even this batch is long enough to leave a record.
        let forget = || fs::remove_file(sandbox.path("out.resume")).ok();
        let answers = sandbox.read("out");
        forget();
        assert_refused(&sandbox, other_input, other_flags, cause);
        assert_eq!(batch(&sandbox, input, &format!("{flags} --resume")).code, code, "{input} {flags}");
        assert_eq!(sandbox.read("out"), answers);
    }
}

#[test]
fn a_false_claim_to_be_shortest_is_found_out() {
    let answer = r#"{"status":"solved","length":3,"optimal":true,"lower_bound":3,"moves":["D","U","L"],"stats":{"expanded":1,"seconds":0}}"#;
    assert_refused(Sandbox::new().write("out", format!("{answer}\n")), MORE, "", "another length");
}

#[test]
fn without_a_record_only_resume_trusts_what_is_not_confirmed() {
    for (flags, files) in [("", &["out", "out.partial.1"][..]), ("--resume", &["out", "out.resume"])] {
        let sandbox = Sandbox::new();
        let earlier =
            r#"{"status":"gave-up","lower_bound":1,"code":"time","stats":{"expanded":1,"seconds":9}}"#;
        sandbox.write("out.partial", format!("{earlier}\n"));
        assert_refused(&sandbox, MORE, "--method optimal", "method");
        batch(&sandbox, MORE, flags).says(0, &[]);
        assert_eq!(sandbox.files(), files);
    }
}

#[test]
fn answers_past_the_end_of_a_torn_record_are_audited() {
    let (sandbox, earlier) = killed(A);
    let record = sandbox.read("out.partial.resume");
    sandbox.write("out.partial.resume", &record[..record.len() - 5]);
    assert_refused(&sandbox, B, "", "do not solve");
    batch(&sandbox, A, "").says(0, &[]);
    assert_eq!(sandbox.read("out"), earlier);
}

#[test]
fn the_first_release_s_files_are_resumed_byte_for_byte() {
    let data = |name: &str| {
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)).unwrap()
    };
    let input = data("first-release.txt") + MORE;
    for (task, flags) in [("solve", "--notation blank --resume"), ("check", "--resume"), ("hints", "")] {
        let (sandbox, earlier) = (Sandbox::new(), data(&format!("first-release-{task}.jsonl")));
        sandbox.write("out.partial", format!("{earlier}{{\"kind\":\"ti"));
        let run = batch(&sandbox, &input, &format!("--task {task} {flags}"));
        let added = sandbox.read("out").strip_prefix(&earlier).map(json_lines);
        assert_eq!(added.map(|answers| answers.len()), Some(1), "{task}: {run:?}");
    }
}

#[test]
fn finished_answers_that_cannot_be_had_again_at_once_survive_other_work() {
    let sandbox = Sandbox::new();
    let unproved = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 3 10\n";
    for (input, flags, is_kept) in [
        (unproved, "--method human", false),
        (unproved, "--method human", false),
        (A, "", true),
        (B, "", false),
    ] {
        let before = sandbox.read("out");
        let run = batch(&sandbox, input, flags);
        assert_eq!((run.code, run.err.contains("are kept in out.1")), (0, is_kept), "{run:?}");
        assert!(!is_kept || (before.contains("moves") && sandbox.read("out.1") == before));
    }
    assert_eq!(sandbox.files(), ["out", "out.1", "out.1.resume"]);
}
