//! What is written through, and what may never be written over.

use crate::sandbox::*;

/// Each command that names an output, and how what it writes begins.
const WRITERS: [(&str, &str); 3] =
    [("batch in -o", "{\"kind\""), ("render in -o", "<svg"), ("analyze in --depth 1 --graph", "digraph")];

fn with_puzzle() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("in", "1 2/0 3\n");
    sandbox
}

#[test]
fn a_log_is_added_to() {
    for (command, opening) in WRITERS {
        for output in [
            "/dev/stdout >> log.svg",
            "/proc/self/fd/1 >> log.svg",
            "/dev/fd/7 7>> log.svg",
            "link.svg 7>> log.svg",
            "log.svg >> log.svg",
        ] {
            let sandbox = with_puzzle();
            let script = format!(r#"ln -s /dev/fd/7 link.svg; "$0" {command} {output}"#);
            sandbox.write("log.svg", "before\n").shell(&script).says(0, &[]);
            assert!(sandbox.read("log.svg").starts_with(&format!("before\n{opening}")), "{script}");
            assert_eq!(sandbox.files(), ["in", "link.svg", "log.svg"]);
        }
    }
}

#[test]
fn what_follows_on_standard_output_covers_nothing() {
    let sandbox = with_puzzle();
    sandbox.shell(r#"{ echo before; "$0" analyze in --graph /dev/stdout; echo after; } > log"#).says(0, &[]);
    let log = sandbox.read("log");
    assert!(
        log.starts_with("before\ndigraph") && log.contains("}\n2x2") && log.ends_with("after\n"),
        "{log}"
    );
}

#[test]
fn links_and_pipes_stay_what_they_are() {
    for (command, opening) in WRITERS {
        for (before, after) in [
            ("echo old > seen; ln seen out.svg;", "test out.svg -ef seen"),
            ("ln -s seen out.svg;", "test -L out.svg"),
            ("mkfifo out.svg; cat out.svg > seen &", "wait; test -p out.svg"),
        ] {
            let sandbox = with_puzzle();
            sandbox.shell(&format!(r#"set -e; {before} "$0" {command} out.svg; {after}"#)).says(0, &[]);
            assert!(sandbox.read("seen").starts_with(opening), "{command}: {before}");
            assert_eq!(sandbox.files(), ["in", "out.svg", "seen"]);
        }
    }
}

#[test]
fn manual_pages_are_written_through_too() {
    let sandbox = Sandbox::new();
    let script = r#"ln -s /dev/stdout slidewise.1; echo before > log; "$0" man -o . >> log"#;
    sandbox.shell(script).says(0, &[]);
    assert!(sandbox.read("log").starts_with("before\n") && sandbox.read("log").contains(".TH slidewise"));
}

#[test]
fn no_output_replaces_an_input() {
    for command in [
        "analyze in --graph ./in",
        "analyze soft.svg --graph in",
        "analyze - --graph in < in",
        "analyze /dev/stdin --graph hard.svg < in",
        "analyze 12/30 --goal in --graph in",
        "render in -o soft.svg",
        "render in -o hard.svg",
        "render 12/03 --moves in -o hard.svg",
        "render 12/03 --image in -o hard.svg",
        "batch -o in < in",
        "batch in -o hard.svg --resume",
        "batch in -o out",
        "batch /dev/null --goal in -o in",
        "batch in -o /dev/fd/7 7>> in",
        "batch in >> in",
        "batch < in >> hard.svg",
        "convert in >> in",
        "solve in --json >> in",
    ] {
        let sandbox = with_puzzle();
        let script = format!(r#"ln -s in soft.svg; ln in hard.svg; ln in out.partial; "$0" {command}"#);
        sandbox.shell(&script).says(2, &["would replace"]);
        assert_eq!(sandbox.read("in"), "1 2/0 3\n", "{command}");
    }
}

#[test]
fn a_device_may_be_both_input_and_output() {
    Sandbox::new().shell(r#""$0" batch -o /dev/null < /dev/null > /dev/null"#).says(0, &[]);
}
