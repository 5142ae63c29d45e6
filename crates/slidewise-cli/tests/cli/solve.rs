use serde_json::json;

use crate::sandbox::*;

#[test]
fn it_shows_the_board_the_length_the_metric_the_proof_and_the_moves() {
    let run = run(&["solve", "1 2 3/4 0 6/7 5 8"]);
    run.says(0, &["3x3", "  4  0  6\n", "Solved in 2 moves (step metric), proved optimal.\nU L\n"]);
    assert!(!run.out.contains('\x1b') && run.err.is_empty(), "{run:?}");
}

#[test]
fn json_answers_each_kind() {
    for (board, kind, metric, length) in [
        (EIGHT, "tiles", "step", 31),
        (LANES, "blocks", "slide", 2),
        (KLOTSKI, "blocks", "piece", 81),
        ("......../11.1....", "gems", "swap", 1),
    ] {
        let answer = run(&["solve", board, "--json", "--kind", kind, "--id", "7"]).json();
        let wanted = json!({"id": 7, "kind": kind, "status": "solved", "metric": metric, "length": length,
            "optimal": true, "lower_bound": length, "moves": answer["moves"], "stats": answer["stats"]});
        assert_eq!(answer, wanted);
        assert_eq!(answer["moves"].as_array().unwrap().len(), length);
    }
}

#[test]
fn the_puzzle_may_be_a_file_or_standard_input_and_flags_override_it() {
    let sandbox = Sandbox::new();
    let puzzle = r#"{"board": "1 3 5/0 2 6/4 7 8", "goal": "snail"}"#;
    sandbox.write("puzzle", puzzle).run(&["solve", "puzzle"]).says(1, &["Unsolvable"]);
    sandbox.feed(&["solve", "-", "--goal", "standard"], puzzle).says(0, &["9 moves"]);
}

#[test]
fn a_board_may_start_with_a_hyphen() {
    run(&["solve", "-1 0 1/3 4 2/6 7 5", "--json"]).says(0, &[r#""length":4"#]);
}

#[test]
fn the_exit_status_tells_unsolvable_from_gave_up() {
    run(&["solve", LOYD, "--json"]).says(1, &[r#""code":"parity""#]);
    run(&["solve", EIGHT, "--max-moves", "30", "--json"]).says(1, &[r#""code":"max-moves""#]);
    let gave_up = run(&["solve", ENDLESS, "--method", "optimal", "--time-limit", "0.05", "--json"]);
    gave_up.says(3, &[r#""status":"gave-up""#, r#""code":"time""#, "lower_bound"]);
}

#[test]
fn steps_mark_the_piece_that_moved() {
    let tiles = run(&["solve", "1 2 3/4 0 6/7 5 8", "--steps"]);
    tiles.says(0, &["Move 1: U\n  1  2  3\n  4 [5] 6\n  7  0  8\n", "Move 2: L\n", "  7 [8] 0\n"]);
    run(&["solve", LANES, "--steps"]).says(0, &["Move 2: A:R4", "[A][A]\n"]);
    let steps = run(&["solve", "1 2/0 3", "--steps", "--json"]).json();
    assert_eq!(steps["steps"][0]["frames"][0]["cells"], json!(["1", "2", "3", "0"]));
}

#[test]
fn steps_show_each_stage_of_a_cascade() {
    let run = run(&["solve", "..2./..1./..1./22#1", "--kind", "gems", "--steps"]);
    run.says(
        0,
        &[
            "Move 1: ",
            "swap row 4",
            "[1][#]\n",
            "3 vanish\n  .  .  2  .\n  .  . [1] .\n",
            "the rest falls\n",
            "  2  2 [2] #\n",
        ],
    );
}

#[test]
fn moves_are_written_in_the_notation_asked_for() {
    for (notation, moves) in [("standard", ["U", "L"]), ("blank", ["D", "R"]), ("numbers", ["5", "8"])] {
        let answer = run(&["solve", "1 2 3/4 0 6/7 5 8", "--notation", notation, "--json"]).json();
        assert_eq!(answer["moves"], json!(moves));
    }
    run(&["solve", LANES, "--notation", "signed", "--steps"]).says(0, &["Move 2: A+4"]);
}

#[test]
fn every_example_is_solved() {
    let examples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    let lengths = [
        ("eight.txt", 31),
        ("klotski.txt", 81),
        ("words.json", 26),
        ("fifteen.txt", 48),
        ("rush-hour.txt", 17),
        ("unblock.json", 17),
        ("gems.txt", 3),
    ];
    for (name, length) in lengths {
        let path = examples.join(name);
        let answer = run(&["solve", path.to_str().unwrap(), "--method", "optimal", "--json"]).json();
        assert_eq!(answer["length"], length, "{name}");
    }
    run(&["batch", examples.join("batch.jsonl").to_str().unwrap()]).says(0, &[r#""id":"gems""#]);
}
