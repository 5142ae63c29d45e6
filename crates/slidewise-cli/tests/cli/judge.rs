use crate::sandbox::*;

#[test]
fn eight_prints_only_the_length_and_touches_no_cache() {
    let sandbox = Sandbox::new();
    sandbox.write("goal.txt", "1 2 3\n8 0 4\n7 6 5\n");
    for (start, length) in [
        ("8 0 3\n2 1 4\n7 6 5\n", "5\n"),
        ("7 8 4\n3 5 6\n1 0 2", "21\n"),
        ("2 1 3\r\n8 0 4\r\n7 6 5\r\n", "-1\n"),
    ] {
        let run = sandbox.write("start.txt", start).run(&["judge", "eight"]);
        assert_eq!((run.code, run.out.as_str()), (0, length));
    }
    assert_eq!(sandbox.run(&["judge", "eight", "goal.txt", "goal.txt"]).out, "0\n");
    assert!(!sandbox.path("cache").exists());
}

#[test]
fn eight_names_the_faulty_file() {
    let sandbox = Sandbox::new();
    sandbox
        .write("start.txt", "1 2 3\n8 0 4\n7 6 5\n")
        .run(&["judge", "eight"])
        .says(2, &["no such file: goal.txt"]);
    sandbox
        .write("goal.txt", "1 2 3\n8 0 4\n7 6 6\n")
        .run(&["judge", "eight"])
        .says(2, &["goal.txt", "line 3"]);
}

#[test]
fn gem_squares_says_whether_exactly_one_swap_clears_each_board() {
    let case = |bottom: &str| format!("{}{bottom}\n\n", "........\n".repeat(7));
    let cases =
        [case("11.1...."), case("11..1..."), case("........"), "0\n".to_owned(), case("11.1....")].concat();
    let run = Sandbox::new().feed(&["judge", "gem-squares"], cases);
    assert_eq!((run.code, run.out.as_str()), (0, "Yes\nNo\nNo\n"));
}

fn unblock(blocker: &str) -> Run {
    let target = r#"{"dir": "h", "len": 2, "row": 0, "col": 0}"#;
    let json = format!(r#"{{"nrow": 3, "ncol": 3, "exit": "r", "pieces": [{target}, {blocker}]}}"#);
    Sandbox::new().write("level.json", json).run(&["judge", "unblock", "level.json"])
}

#[test]
fn unblock_prints_each_slide_and_its_grid() {
    let rule = "-".repeat(25);
    let wanted = format!(
        "RUNNING\nSOLVED IN 0 SECONDS\n  0  0  1\n  .  .  1\n  .  .  .\n{rule}\n\
         1 : piece 1 to bottom\n  0  0  .\n  .  .  1\n  .  .  1\n{rule}\n\
         2 : piece 0 to right\n  .  0  0\n  .  .  1\n  .  .  1\n{rule}\n"
    );
    assert_eq!(unblock(r#"{"dir": "v", "len": 2, "row": 0, "col": 2}"#).out, wanted);
}

#[test]
fn unblock_without_a_solution_still_exits_with_0() {
    let run = unblock(r#"{"dir": "v", "len": 2, "row": 0, "col": 2, "fix": 1}"#);
    assert_eq!((run.code, run.out.as_str()), (0, "RUNNING\nNO SOLUTION\n"));
}
