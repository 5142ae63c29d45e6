use serde_json::{Value, json};

use crate::sandbox::*;

const LEVELS: &str = r#"{"board": "1 2 3/4 5 6/0 7 8", "meta": {"author": "Ada"}}
{"id": "jam", "board": "..B./AAB./..../....", "movement": "lanes", "target": "A", "exit": "right", "meta": 7}
{"board": "..../11.1", "kind": "gems"}
"#;

#[test]
fn a_pack_has_all_that_a_game_needs_and_reads_back() {
    let sandbox = Sandbox::new();
    sandbox.write("levels.jsonl", LEVELS).run(&["pack", "levels.jsonl", "-o", "pack.json"]).says(0, &[]);
    let levels: Vec<Value> = serde_json::from_str(&sandbox.read("pack.json")).unwrap();
    let column = |pointer: &str| json!(levels.iter().map(|level| level.pointer(pointer)).collect::<Vec<_>>());
    assert_eq!(column("/id"), json!(["level-1", "jam", "level-3"]));
    assert_eq!(column("/meta/solution"), json!([["L", "L"], ["B:D2", "A:R2"], ["r2c4:L"]]));
    assert_eq!(
        (column("/meta/author"), column("/meta/value")),
        (json!(["Ada", null, null]), json!([null, 7, null]))
    );
    let analyses = json_lines(&sandbox.run(&["batch", "pack.json", "--task", "analyze"]).out);
    assert_eq!(analyses.len(), 3);
    for (level, analysis) in levels.iter().zip(&analyses).skip(1) {
        for key in ["states", "shortest_solutions", "dead_ends"] {
            assert_eq!(level["meta"][key], analysis[key], "{key}");
        }
        assert!(level["meta"]["thumbnail"].as_str().unwrap().starts_with("data:image/png;base64,iVBOR"));
    }
}

#[test]
fn packing_again_leaves_no_stale_figure() {
    let level = r#"{"board": "1 2/0 3", "meta": {"notation": "numbers", "states": 9, "length": 5}}"#;
    let meta = &serde_json::from_str::<Value>(&run(&["pack", level]).out).unwrap()[0]["meta"];
    assert_eq!(
        [&meta["notation"], &meta["states"], &meta["length"]],
        [&Value::Null, &Value::Null, &json!(1)]
    );
}

#[test]
fn a_level_that_cannot_be_won_or_repeats_an_id_leaves_the_file_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("pack.json", "old");
    let run = sandbox.feed(&["pack", "-", "-o", "pack.json"], format!("{LEVELS}{{\"board\": \"2 1/3 0\"}}"));
    assert!(run.code == 1 && run.err.contains("no pack was written: puzzle 4"), "{run:?}");
    sandbox.feed(&["pack", "-", "-o", "pack.json"], LEVELS.repeat(2)).says(2, &["puzzle 5", "\"jam\""]);
    assert_eq!(sandbox.read("pack.json"), "old");
}

#[test]
fn a_book_has_the_pages_and_the_paper_that_were_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("levels.jsonl", LEVELS);
    for (flags, pages, size) in
        [(&[][..], 2, "595.276 841.89"), (&["--per-page", "1", "--paper", "letter"], 4, "612 792")]
    {
        sandbox.run(&[&["render", "levels.jsonl", "-o", "book.pdf"], flags].concat()).says(0, &[]);
        let pdf = String::from_utf8_lossy(&std::fs::read(sandbox.path("book.pdf")).unwrap()).into_owned();
        assert_eq!(pdf.matches(&format!("/MediaBox [0 0 {size}]")).count(), pages);
        assert!(!pdf.contains("/Image"));
    }
    sandbox.run(&["render", "levels.jsonl", "-o", "book.pdf", "--per-page", "0"]).says(2, &["1 to 48"]);
    sandbox.run(&["render", "levels.jsonl", "-o", "book.pdf", "--sheet"]).says(2, &["--sheet"]);
    sandbox.run(&["render", "1 2/0 3", "-o", "one.svg", "--paper", "a4"]).says(2, &[".pdf"]);
    assert!(
        sandbox
            .run(&["render", "2 1/3 0", "-o", "odd.pdf"])
            .err
            .contains("puzzle 1 says: There is no solution")
    );
}

#[test]
fn a_picture_shows_a_goal_only_if_it_is_not_the_usual_one() {
    let shows_goal = |puzzle: &str, goal: &[&str]| {
        run(&[&["render", puzzle, "-o", "-"], goal].concat()).out.contains(">Goal")
    };
    assert!(!shows_goal("1 2 3/8 4 0/7 6 5", &[]) && !shows_goal("BAAC/BAAC/DEEF/DGHF/I..J", &[]));
    for goal in ["snail", "blank-first", "first-row", "magic"] {
        assert!(shows_goal("1 2 3/8 4 0/7 6 5", &["--goal", goal]), "{goal}");
    }
    assert!(shows_goal("C A/_ T", &["--goal", "C A/T _"]));
    assert!(shows_goal("AB./...", &["--kind", "blocks", "--goal", "BA./..."]));
}

#[test]
fn a_file_to_exclude_may_be_in_any_form_and_its_faults_are_placed() {
    let sandbox = Sandbox::new();
    let order = ["generate", "tiles", "--size", "2x2", "--length", "1", "--exclude", "seen.txt"];
    for seen in ["1 2 0 3\n", "id,board\na,1 2/0 3\nb,1 2 3/4 5 6/0 7 8\n"] {
        assert_eq!(sandbox.write("seen.txt", seen).run(&order).json()["board"], "1 0/3 2");
    }
    sandbox.write("seen.txt", "1 2/0 3\n1 2/0\n").run(&order).says(2, &["seen.txt, line 2"]);
}

#[test]
fn a_pack_with_megabytes_of_thumbnails_is_read() {
    let level = json!({ "board": "1 2/0 3", "meta": { "thumbnail": "x".repeat(12_000) } }).to_string();
    let sandbox = Sandbox::new();
    sandbox.write("pack.json", format!("[\n{}\n]\n", vec![level; 1000].join(",\n")));
    for command in ["batch", "convert"] {
        assert_eq!(sandbox.run(&[command, "pack.json"]).out.lines().count(), 1000, "{command}");
    }
}
