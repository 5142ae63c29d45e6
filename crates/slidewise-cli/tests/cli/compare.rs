use serde_json::json;

use crate::sandbox::*;

#[test]
fn the_table_the_json_and_the_csv_have_the_same_runs() {
    let args = ["compare", "4 1 3/0 2 5", "--algorithm", "astar,slidewise", "--heuristic", "hamming"];
    run(&args).says(0, &["most held", "astar", "slidewise"]);
    let runs = &run(&[&args[..], &["--json"]].concat()).json()["runs"];
    assert_eq!(
        (&runs[0]["estimate"], &runs[0]["length"], &runs[1]["length"]),
        (&json!(4), &json!(4), &json!(4))
    );
    let row = format!("\nastar,hamming,4,solved,4,{},{},", runs[0]["expanded"], runs[0]["generated"]);
    run(&[&args[..], &["--csv"]].concat()).says(0, &["algorithm,heuristic,estimate,", &row]);
}

#[test]
fn what_does_not_suit_the_puzzle_is_refused_by_name() {
    run(&["compare", EIGHT, "--heuristic", "blockers"]).says(2, &["blockers does not suit"]);
    run(&["compare", KLOTSKI, "--algorithm", "bidirectional"]).says(2, &["one position"]);
}
