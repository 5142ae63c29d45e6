use serde_json::json;

use crate::sandbox::*;

#[test]
fn the_eight_puzzle_is_shown_as_bars() {
    run(&["analyze", EIGHT])
        .says(0, &["States: 181,440", "24  24,047  ████", "31       2  ▏ ← start", "gains   30 to go"]);
    let analysis = run(&["analyze", EIGHT, "--json"]).json();
    assert_eq!((&analysis["states"], &analysis["histogram"][24]), (&json!(181_440), &json!(24_047)));
    assert_eq!((&analysis["hardest"]["distance"], &analysis["shortest_solutions"]), (&json!(31), &json!(40)));
}

#[test]
fn the_hardest_position_is_printed_with_the_settings_that_it_needs() {
    let out = run(&["analyze", "1 0 2/3 4 5", "--goal", "blank-first"]).out;
    let line = out.lines().find_map(|line| line.strip_prefix("Hardest position: ")).unwrap();
    let (puzzle, length) = line.strip_suffix(')').unwrap().rsplit_once(" (").unwrap();
    run(&["solve", puzzle]).says(0, &["blank-first", &format!("Solved in {length}")]);
}

#[test]
fn mirror_images_of_klotski_count_as_different_states() {
    assert_eq!(run(&["analyze", KLOTSKI, "--json"]).json()["states"], 25_955);
}

#[test]
fn a_space_that_cannot_fit_gives_up_with_what_was_learnt() {
    run(&["analyze", LOYD]).says(3, &["1.05e13 states"]);
    let cramped = run(&["analyze", "abc../cabc./bcaba", "--kind", "gems", "--memory", "200K", "--json"]);
    let analysis = cramped.json();
    assert_eq!(
        (cramped.code, &analysis["code"], &analysis["from_start"][0]),
        (3, &json!("memory"), &json!(1))
    );
    assert!(analysis["states_seen"].as_u64() > Some(100));
}

#[test]
fn a_game_is_reviewed_and_an_illegal_one_refused() {
    let board = "1 2 3/4 5 6/7 0 8";
    run(&["analyze", board, "--moves", "R L L"])
        .says(0, &["1.  R  wastes  2 to go", "3 moves, 1 wasted; solved.\nThat is 2 moves more"]);
    run(&["analyze", ENDLESS, "--moves", "L L", "--time-limit", "0"])
        .says(3, &["2 moves, 0 wasted, 2 unknown; not solved.", "is not known"]);
    run(&["analyze", board, "--moves", "R", "--hints"]).says(0, &["L  gains   1 to go"]);
    run(&["analyze", board, "--moves", "U"]).says(2, &["move 1"]);
}

#[test]
fn hints_come_in_bulk() {
    let lines = "{\"board\":\"aa.aa/\",\"kind\":\"gems\"}\n{\"board\":\"1 2/0 3\",\"moves\":[\"D\"]}\n";
    let answers = json_lines(&Sandbox::new().feed(&["batch", "--task", "hints"], lines).out);
    assert_eq!(answers[0]["status"], "unsolvable");
    assert_eq!(answers[1]["hints"][0], json!({"move": "U", "effect": "gains", "distance": 1}));
}

#[test]
fn graphs_are_written_by_their_files_endings() {
    let sandbox = Sandbox::new();
    sandbox.run(&["analyze", "1 2/0 3", "--graph", "all.json"]).says(0, &["States: 12"]);
    assert_eq!(json_lines(&sandbox.read("all.json"))[0]["edges"].as_array().unwrap().len(), 24);
    sandbox.run(&["analyze", LOYD, "--graph", "tree.dot", "--depth", "2"]).says(0, &[]);
    assert_eq!(sandbox.read("tree.dot").matches("->").count(), 6);
    sandbox.run(&["analyze", LOYD, "--graph", "tree.dot"]).says(3, &[]);
    assert_eq!(sandbox.read("tree.dot").matches("->").count(), 6);
}
