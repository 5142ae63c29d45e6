use crate::sandbox::*;

#[test]
fn bad_input_names_the_line_the_column_and_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", "1 2 3\n4 5 6\n7 5 0\n");
    sandbox.run(&["solve", "board.txt"]).says(2, &["line 3, column 3", "board.txt", "3 | 7 5 0\n  |   ^"]);
    let invalid = sandbox.run(&["solve", "board.txt", "--json"]).json();
    assert_eq!(
        (&invalid["status"], &invalid["line"], &invalid["column"]),
        (&"invalid".into(), &3.into(), &3.into())
    );
}

#[test]
fn a_mistyped_file_name_is_not_read_as_a_board() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("L1")).unwrap();
    for name in [
        "board.txt",
        "601.json",
        "puzzle",
        "my_puzzle",
        "boards/level1",
        "./board",
        "L1/AA",
        "A B.TXT",
        "test",
        "data/a.in",
        "foo.xml",
        "~/a",
        "README",
        "601",
    ] {
        sandbox.run(&["solve", name]).says(2, &["no such file"]);
    }
    sandbox.run(&["batch", "puzzles"]).says(2, &["no such file: puzzles"]);
    sandbox.run(&["solve", "L1"]).says(2, &["cannot read L1"]);
}

#[test]
fn a_missing_file_is_mentioned_only_where_it_explains_the_error() {
    let mentions_it = |args: &[&str]| {
        let run = run(&[&["solve"], args].concat());
        run.says(2, &[]);
        run.err.contains("no such file")
    };
    assert!(
        mentions_it(&["LEVEL1"])
            && mentions_it(&["DATA/X", "--pick", "2"])
            && mentions_it(&["601", "--method", "fast"])
    );
    for args in [
        &["123/456/788"][..],
        &["113456780"],
        &["BAAC/BAAC/DEEF/DGHF"],
        &["867/254/301", "--size", "4x4"],
        &["867/254/301", "--rules", "panel", "--metric", "step"],
        &["867254301", "--pick", "2"],
        &["1_2", "--target", "Z"],
    ] {
        assert!(!mentions_it(args), "{args:?}");
    }
}

#[test]
fn boards_that_look_a_little_like_names_are_still_boards() {
    run(&["solve", "baac/baac/deef/dghf/i..j"]).says(0, &["81 moves"]);
    run(&["solve", "tea/sip/o_n", "--goal", "tea/sip/on_"]).says(0, &["1 move "]);
    run(&["solve", "..../aaea/ee##", "--kind", "gems", "--max-moves", "0"]).says(1, &["Unsolvable"]);
}

#[test]
fn bad_flags_are_usage_errors() {
    for flags in [["--memory", "lots"], ["--threads", "0"], ["--time-limit", "nan"], ["--metric", "leap"]] {
        run(&["solve", EIGHT, flags[0], flags[1]]).says(2, &[flags[0]]);
    }
    run(&["solve", "--jsno", EIGHT]).says(2, &["--jsno"]);
    run(&["solve", KLOTSKI, "--method", "human"]).says(2, &["human"]);
}

#[test]
fn control_characters_never_reach_the_terminal() {
    for label in ["\x1b]0;x\x07", "\u{9b}2J", "a\u{202e}b", "\x08\x7f"] {
        let (board, goal) = (format!("{label} b/_ c"), format!("{label} b/c _"));
        let id = serde_json::json!({"board": "1 2/0 3", "id": label}).to_string();
        for args in [
            &["solve", &board, "--goal", &goal, "--steps", "--notation", "numbers"][..],
            &["solve", &board],
            &["solve", &id, "--json"],
            &["solve", &format!("{label}.txt")],
            &["verify", LANES, &format!("{label}:R")],
        ] {
            let Run { out, err, .. } = run(args);
            let is_obeyed = |c: char| (c.is_control() && c != '\n') || c == '\u{202e}';
            assert!(!out.contains(is_obeyed) && !err.contains(is_obeyed), "{args:?}: {out:?} {err:?}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    for command in ["solve '1 2/0 3' >", "solve '1 2/0 3' --json >", "batch >", "batch -o"] {
        let run = Sandbox::new().shell(&format!(r#"echo '1 2/0 3' | "$0" {command} /dev/full"#));
        run.says(2, &["cannot write", "No space left"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn oversized_input_is_refused_under_an_address_space_cap() {
    for command in [
        r#""$0" solve /dev/zero"#,
        r#"yes 1 | "$0" check -"#,
        r#"yes U | "$0" verify '1 2/0 3' -"#,
        r#"yes '[' | head -n 1000000 | "$0" solve -"#,
        r#""$0" solve '1 2 3 0' --size 60000x60000"#,
    ] {
        Sandbox::new().shell(&format!("ulimit -v 2000000; {command}")).says(2, &["error"]);
    }
}

#[test]
fn a_file_that_is_no_text_is_blamed_by_its_role() {
    let sandbox = Sandbox::new();
    sandbox.write("binary.txt", "1\0");
    for (args, input) in [
        (&["check", "binary.txt", "--json"][..], "puzzle"),
        (&["check", "12/30", "--goal", "binary.txt", "--json"], "goal"),
        (&["verify", "12/30", "binary.txt", "--json"], "moves"),
    ] {
        assert_eq!(sandbox.run(args).json()["input"], input, "{args:?}");
    }
}
