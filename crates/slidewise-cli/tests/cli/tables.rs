use std::fs;

use crate::sandbox::{Sandbox, finish};

/// The smallest build that stores files.
const BUILD: [&str; 5] = ["tables", "build", "4x4", "--memory", "50M"];
const SOLVE: [&str; 7] = [
    "solve",
    "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3",
    "--goal",
    "blank-first",
    "--preload",
    "--method",
    "optimal",
];

fn files(sandbox: &Sandbox) -> Vec<String> {
    let listing = sandbox.run(&["tables", "list", "--json"]).json();
    listing["tables"]
        .as_array()
        .unwrap()
        .iter()
        .map(|table| table["path"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn tables_are_built_once_listed_and_cleared_without_other_files() {
    let sandbox = Sandbox::new();
    sandbox.run(&["tables", "list"]).says(0, &["No tables in"]);
    sandbox.run(&BUILD).says(0, &["step-4x4-", "built in"]);
    assert!(!sandbox.run(&BUILD).out.contains("built in"));
    sandbox.run(&["tables", "verify"]).says(0, &["all sound"]);

    let others = ["cache/notes.txt", "cache/step-by-step.txt", "cache/mine.slidewise-table"];
    for other in others {
        sandbox.write(other, "mine");
    }
    sandbox.run(&["tables", "clear"]).says(0, &["Removed"]);
    assert_eq!(fs::read_dir(sandbox.path("cache")).unwrap().count(), others.len());
    assert!(others.iter().all(|other| sandbox.read(other) == "mine"));
}

#[test]
fn a_spoilt_file_is_noticed_and_built_again() {
    let sandbox = Sandbox::new();
    sandbox.run(&BUILD).says(0, &[]);
    let path = &files(&sandbox)[0];
    let sound = fs::read(path).unwrap();
    let changed = |at: usize| {
        let mut bytes = sound.clone();
        bytes[at] ^= 4;
        bytes
    };
    for (spoilt, fault) in [
        (changed(sound.len() / 2), "checksum"),
        (changed(12), "version 5"),
        (sound[..sound.len() - 1].to_vec(), "wrong length"),
        (b"someone else's".to_vec(), "not a table file"),
    ] {
        fs::write(path, spoilt).unwrap();
        sandbox.run(&["tables", "verify"]).says(1, &[fault]);
        let solved = sandbox.run(&SOLVE);
        solved.says(0, &["57 moves"]);
        assert!(solved.err.contains(fault), "{solved:?}");
        assert!(fs::read(path).unwrap() == sound);
    }
}

/// Caches of format 1 stay in use only as long as a table has the same name and the same bytes.
#[test]
fn a_table_is_written_as_the_first_release_wrote_it() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(&BUILD);
    assert!(run.err.contains("and writing about"), "{run:?}");
    let file = fs::read(sandbox.path("cache/step-4x4-0000077-3.slidewise-table")).unwrap();
    assert_eq!(file[24..32], 0x4c6f_b755_39ab_9259_u64.to_le_bytes());
}

#[test]
fn a_sound_table_under_another_name_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.run(&BUILD).says(0, &[]);
    fs::copy(&files(&sandbox)[0], sandbox.path("cache/step-4x4-000003f-6.slidewise-table")).unwrap();
    sandbox.run(&["tables", "verify"]).says(1, &["checksum"]);
}

#[test]
fn two_builds_at_once_leave_sound_files() {
    let sandbox = Sandbox::new();
    for child in [sandbox.spawn(&BUILD), sandbox.spawn(&BUILD)] {
        finish(child).says(0, &[]);
    }
    sandbox.run(&["tables", "verify"]).says(0, &["all sound"]);
}

#[test]
fn a_cache_that_cannot_be_written_stops_only_a_build() {
    let sandbox = Sandbox::new();
    sandbox.write("cache", "a file where the folder should be");
    sandbox.run(&BUILD).says(2, &["cannot write to the cache"]);
    sandbox.run(&SOLVE).says(0, &["57 moves"]);
}

#[test]
fn sizes_and_goals_without_tables_are_explained() {
    let sandbox = Sandbox::new();
    sandbox.run(&["tables", "build", "3x3"]).says(0, &["Nothing to store"]);
    sandbox.run(&["tables", "build", "3x3", "--goal", "1 2 3/4 0 5/6 7 8"]).says(0, &["Nothing to store"]);
    sandbox.run(&["tables", "build", "6x6"]).says(2, &["25 cells"]);
    sandbox.run(&["tables", "build", "4x4", "--goal", "magic"]).says(2, &["distinct tiles"]);
    sandbox.run(&["tables", "build", "4x4", "--memory", "1M"]).says(2, &["memory limit"]);
}
