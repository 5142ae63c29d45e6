use crate::sandbox::*;

#[test]
fn it_decides_each_kind() {
    run(&["check", EIGHT]).says(0, &["Solvable"]);
    run(&["check", LOYD]).says(1, &["Unsolvable"]);
    run(&["check", KLOTSKI, "--json"]).says(0, &[r#""status":"solvable""#]);
    run(&["check", "....../....../AA..BB/....../....../......", "--json"])
        .says(1, &[r#""status":"unsolvable""#]);
    run(&["check", "..../1122", "--kind", "gems"]).says(1, &["Unsolvable"]);
}

#[test]
fn a_limit_on_moves_counts() {
    run(&["check", EIGHT, "--max-moves", "31"]).says(0, &["Solvable"]);
    run(&["check", EIGHT, "--max-moves", "30", "--json"]).says(1, &[r#""code":"max-moves""#]);
}
