use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::sandbox::*;

/// Lines with rising ids, slow ones among quick ones.
fn puzzles(count: usize) -> String {
    let line =
        |id| json!({"id": id, "board": if id % 50 == 0 { KLOTSKI } else { "1 2/0 3" }}).to_string() + "\n";
    (0..count).map(line).collect()
}

fn column(text: &str, key: &str) -> Value {
    json_lines(text).iter().map(|answer| answer[key].clone()).collect()
}

fn ids(count: usize) -> Value {
    (0..count).collect()
}

#[test]
fn answers_come_in_order_on_any_number_of_threads() {
    for threads in ["1", "4"] {
        let run = Sandbox::new().feed(&["batch", "--threads", threads], puzzles(2000));
        assert_eq!((run.code, column(&run.out, "id")), (0, ids(2000)));
    }
}

#[test]
fn it_goes_on_past_a_bad_line_and_exits_with_2() {
    let input =
        [b"# some boards\n1 2/0 3\r\n\r\n{\"id\":\"x\",\"board\":\"1 1/0 3\"}\n\xff\xff\n", LOYD.as_bytes()];
    let run = Sandbox::new().feed(&["batch"], input.concat());
    assert_eq!(column(&run.out, "status"), json!(["solved", "invalid", "invalid", "unsolvable"]));
    assert_eq!(column(&run.out, "line"), json!([null, 4, 5, null]));
    assert_eq!((run.code, column(&run.out, "id")), (2, json!([null, "x", null, null])));
}

#[test]
fn a_line_may_name_its_notation() {
    let named = json!({"board": "1 2/0 3", "notation": "blank"});
    let run = Sandbox::new().feed(&["batch", "--notation", "numbers"], format!("{named}\n1 2/0 3\n"));
    assert_eq!(column(&run.out, "moves"), json!([["R"], ["3"]]));
    let played = json!({"board": "1 2/0 3", "notation": "blank", "moves": ["R"]});
    Sandbox::new().feed(&["batch", "--task", "verify"], played.to_string()).says(0, &["solved"]);
    Sandbox::new().run(&["solve", &named.to_string()]).says(2, &["only a line of a batch"]);
}

#[test]
fn flags_are_defaults_that_a_line_overrides() {
    let input = "1 3 5/0 2 6/4 7 8\n{\"board\":\"1 3 5/0 2 6/4 7 8\",\"goal\":\"standard\",\"expect\":1}\n";
    let run = Sandbox::new().feed(&["batch", "--goal", "snail"], input);
    assert_eq!((run.code, column(&run.out, "status")), (0, json!(["unsolvable", "solved"])));
}

#[test]
fn it_reads_utf16() {
    let input: Vec<u8> = "\u{feff}1 2/0 3\r\n0 2/1 3\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(column(&Sandbox::new().feed(&["batch"], input).out, "length"), json!([1, 2]));
}

#[test]
fn a_label_with_half_a_surrogate_pair_is_refused() {
    let lines = [
        "{\"board\":\"? b/_ c\",\"goal\":\"! b/c _\"}",
        "{\"board\":[[\"?\",\"b\"],[0,\"c\"]],\"goal\":[[\"!\",\"b\"],[\"c\",0]]}",
        "{\"board\":\"?!./...\",\"goal\":\".?!/...\",\"movement\":\"free\"}",
        "{\"board\":\"..../?!.?\",\"kind\":\"gems\"}",
        "....../...?../AA.!../....../....../CC....",
    ];
    let halve = |unit| match char::from_u32(u32::from(unit)) {
        Some('?') => 0xd800,
        Some('!') => 0xd801,
        _ => unit,
    };
    let text = format!("\u{feff}1 2/0 3\n{}\n", lines.join("\n"));
    let input: Vec<u8> = text.encode_utf16().map(halve).flat_map(u16::to_le_bytes).collect();
    let faults = column(&Sandbox::new().feed(&["batch"], input).out, "fault");
    assert_eq!(faults, json!([null, "encoding", "encoding", "encoding", "encoding", "encoding"]));
}

#[test]
fn it_checks_and_verifies() {
    let checks = Sandbox::new().feed(&["batch", "--task", "check"], format!("{EIGHT}\n{LOYD}\n"));
    assert_eq!(column(&checks.out, "status"), json!(["solvable", "unsolvable"]));
    let games = "{\"moves\":[\"L\"]}\n{\"moves\":\"R\"}\n{}\n"
        .replace('{', "{\"board\":\"1 2/0 3\",")
        .replace(",}", "}");
    let verdicts = Sandbox::new().feed(&["batch", "--task", "verify"], games);
    assert_eq!(column(&verdicts.out, "status"), json!(["solved", "rejected", "invalid"]));
}

#[test]
fn each_answer_arrives_before_the_next_line_is_sent() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn(&["batch"]);
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (board, length) in [(EIGHT, 31), (KLOTSKI, 81)] {
        writeln!(child.stdin.as_mut().unwrap(), "{board}").unwrap();
        assert_eq!(column(&answers.next().unwrap().unwrap(), "length"), json!([length]));
    }
    assert_eq!(finish(child).code, 0);
}

#[test]
fn a_killed_run_leaves_the_old_file_and_is_resumed() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.write("out", "old\n").spawn(&["batch", "-o", "out"]);
    child.stdin.as_mut().unwrap().write_all(puzzles(70).as_bytes()).unwrap();
    wait_until(|| sandbox.read("out.partial").lines().count() == 70);
    sandbox.run(&["batch", "-o", "out", "--resume"]).says(2, &["another batch"]);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(sandbox.read("out"), "old\n");

    let earlier = sandbox.read("out.partial");
    sandbox.write("out.partial", &earlier[..earlier.len() - 9]);
    assert_eq!(sandbox.feed(&["batch", "-o", "out", "--resume"], puzzles(120)).code, 0);
    assert_eq!(column(&sandbox.read("out"), "id"), ids(120));
    assert!(
        sandbox.read("out").starts_with(&earlier[..earlier.len() / 2])
            && !sandbox.path("out.partial").exists()
    );
}

#[test]
#[cfg(unix)]
fn a_run_that_fills_the_disk_is_resumed() {
    let sandbox = Sandbox::new();
    sandbox.write("in", puzzles(49)).shell(r#"ulimit -f 2; "$0" batch in -o out"#).says(2, &["cannot write"]);
    assert!(!sandbox.path("out").exists() && !sandbox.read("out.partial").is_empty());
    sandbox.run(&["batch", "in", "-o", "out", "--resume"]).says(0, &[]);
    assert_eq!(column(&sandbox.read("out"), "id"), ids(49));
}

#[test]
fn a_line_s_answer_does_not_depend_on_the_memory_that_its_neighbours_hold() {
    let sandbox = Sandbox::new();
    let lengths = |lines: usize, memory: usize| {
        let flags = ["batch", "--threads", "4", "--method", "optimal", "--memory", &memory.to_string()];
        column(&sandbox.feed(&flags, format!("{KLOTSKI}\n").repeat(lines)).out, "length")
    };
    let enough_for_one =
        (16..30).map(|power| 1 << power).find(|&memory| lengths(1, memory) == json!([81])).unwrap();
    assert_eq!(lengths(12, enough_for_one), json!(vec![81; 12]));
}

#[test]
fn resuming_extends_a_finished_file_and_remembers_its_bad_lines() {
    let sandbox = Sandbox::new();
    let resume = |input: &str| sandbox.feed(&["batch", "-o", "out", "--resume"], input).code;
    assert_eq!((resume("1 1/0 3\n"), resume("1 1/0 3\n\n1 2/0 3\n")), (2, 2));
    assert_eq!(column(&sandbox.read("out"), "status"), json!(["invalid", "solved"]));
}

#[test]
fn a_long_id_comes_back_exactly_and_is_resumed_even_where_it_was_rounded() {
    let sandbox = Sandbox::new();
    let line = |last| format!("{{\"id\":1844674407370955161{last},\"board\":\"1 2/0 3\"}}\n");
    let resume = |input: String| sandbox.feed(&["batch", "-o", "out", "--resume"], input).code;
    sandbox.write("out", "{\"id\":1.8446744073709552e19,\"status\":\"solved\"}\n");
    assert_eq!((resume(line(7) + &line(8)), resume(line(7) + &line(9))), (0, 2));
    assert!(sandbox.read("out").contains("\"id\":18446744073709551618,"));
}

#[test]
fn files_that_are_not_this_input_s_answers_are_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("in", puzzles(3)).run(&["batch", "in", "-o", "./in"]).says(2, &["would replace"]);
    assert_eq!(sandbox.read("in"), puzzles(3));
    for other in ["my notes", "{\"my\": \"settings\"}", "{\"id\":9,\"status\":\"solved\"}\n"] {
        sandbox
            .write("out", other)
            .run(&["batch", "in", "-o", "out", "--resume"])
            .says(2, &["cannot resume"]);
        assert_eq!(sandbox.read("out"), other);
    }
}

#[test]
fn a_board_that_begins_with_a_wall_is_no_comment() {
    let lines = "# from the 2024/25 season\n# AA AA _/# _ _ _/\n# AA AA _/#  _  _ _\n";
    let run = Sandbox::new().feed(&["batch", "--target", "AA", "--exit", "right"], lines);
    assert_eq!((run.code, column(&run.out, "length")), (0, json!([1, 1])));
}

#[test]
fn a_partial_file_of_format_1_is_resumed() {
    let sandbox = Sandbox::new();
    let earlier = r#"{"status":"invalid","error":"row 1 has 4 cells, but row 2 has 2","line":1,"column":16}"#;
    sandbox.write("out.partial", format!("{earlier}\n{{\"id\":0,\"kind\":\"ti"));
    sandbox.feed(&["batch", "-o", "out", "--resume"], format!("# from the 2024/25 season\n{}", puzzles(2)));
    assert_eq!(column(&sandbox.read("out"), "id"), json!([null, 0, 1]));
}

#[test]
fn resuming_takes_no_puzzle_for_a_torn_answer() {
    let (sandbox, puzzle) = (Sandbox::new(), r#"{"id":1,"board":"1 2/0 3"}"#);
    sandbox.write("mine", puzzle);
    sandbox.feed(&["batch", "-o", "mine", "--resume"], "1 2/0 3\n").says(2, &["is not an answer"]);
    assert_eq!(sandbox.read("mine"), puzzle);
}

#[test]
fn each_task_resumes_after_its_own_answers_and_after_no_other_s() {
    for (task, keys) in [("grade", r#","response":"L""#), ("review", r#","moves":"D U L""#), ("analyze", "")]
    {
        let (sandbox, line) = (Sandbox::new(), format!("{{\"board\":\"1 2/0 3\"{keys}}}\n"));
        let batch = |task| sandbox.run(&["batch", "in.jsonl", "-o", "out.jsonl", "--resume", "--task", task]);
        sandbox.write("in.jsonl", &line);
        batch(task).says(0, &[]);
        sandbox.write("in.jsonl", line.repeat(2));
        assert!(batch(task).err.contains("resuming after 1 answer"), "{task}");
        assert_eq!(json_lines(&sandbox.read("out.jsonl")).len(), 2);
        assert_eq!(batch("solve").code, 2, "{task}");
    }
}
