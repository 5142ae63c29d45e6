//! A reader that leaves changes no exit status.

use std::io::Write;

use crate::sandbox::*;

/// Runs a line of shell once nobody reads its output any more, and gives its status and its errors.
fn unheard(sandbox: &Sandbox, command: &str) -> (i32, String) {
    let mut child = sandbox.spawn_shell(&format!(r#"read go; exec "$0" {command}"#));
    drop(child.stdout.take());
    writeln!(child.stdin.take().unwrap()).unwrap();
    let run = finish(child);
    (run.code, run.err)
}

#[test]
fn the_verdict_s_status_stands() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("cache")).unwrap();
    sandbox.write("cache/step-4x4-000003f-6.slidewise-table", "damaged");
    for (command, code) in [
        ("solve 867/254/301 --steps", 0),
        ("solve 867/254/301 --max-moves 30", 1),
        ("solve 867/254/301 --max-moves 30 --json", 1),
        (&format!("solve '{ENDLESS}' --method optimal --time-limit 0"), 3),
        ("check 21/03", 1),
        ("verify 12/03 R", 1),
        ("analyze 21/03 --hints", 1),
        ("analyze 12/03 --graph -", 0),
        ("render 12/03 -o /dev/stdout", 0),
        ("generate tiles --count 1000000000", 0),
        ("tables verify", 1),
        ("man", 0),
    ] {
        assert_eq!(unheard(&sandbox, command), (code, String::new()), "{command}");
    }
    assert_eq!(unheard(&sandbox, "render 21/03 --sheet -o a.svg --json").0, 1);
}

#[test]
fn bad_input_is_still_reported() {
    let sandbox = Sandbox::new();
    let good = "{\"board\":\"1 2/0 3\"}\n".repeat(2000);
    sandbox.write("late", format!("{good}{{\"board\":\"1 1/0 3\"}}\n"));
    sandbox.write("early", format!("{{\"board\":\"1 1/0 3\"}}\n{good}"));
    sandbox.write("cases", "........\n".repeat(8) + "what\n");
    for command in ["convert late", "convert late --json", "batch early", "judge gem-squares cases"] {
        let (code, errors) = unheard(&sandbox, command);
        assert!(code == 2 && !errors.is_empty() && !errors.contains("pipe"), "{command}: {errors}");
    }
}

#[test]
fn an_endless_batch_stops_quietly() {
    let run = Sandbox::new().shell(r#"yes '1 2/0 3' | { "$0" batch; echo "exit $?" >&2; } | head -n 1"#);
    assert_eq!((run.out.lines().count(), run.err.as_str()), (1, "exit 0\n"));
}
