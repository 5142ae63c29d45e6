//! Runs the examples of the README and of `docs/` in a shell. They need `curl` and `jq`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use snapbox::Assert;

use crate::{sandbox::*, server::Server};

/// Their scripts build large tables, or time a file of the reader's.
const SLOW_PAGES: [&str; 2] = ["performance.md", "tables.md"];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The fenced blocks in this language, each with its page.
fn blocks(language: &str) -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut blocks = Vec::new();
    for page in docs.filter(|page| page.is_file()).chain([root().join("README.md")]) {
        for rest in fs::read_to_string(&page).unwrap().split(&format!("```{language}\n")).skip(1) {
            blocks.push((page.clone(), rest.split_once("```").unwrap().0.to_owned()));
        }
    }
    assert!(!blocks.is_empty(), "no page has a block of {language}");
    blocks
}

/// A home with the files and folders that the examples take for granted.
fn home() -> Sandbox {
    let home = Sandbox::new();
    for (name, original) in [("examples", "examples"), ("photo.jpg", "docs/images/browser.jpg")] {
        std::os::unix::fs::symlink(root().join(original), home.path(name)).unwrap();
    }
    fs::create_dir_all(home.path(".local/share/bash-completion/completions")).unwrap();
    home
}

fn shell(home: &Sandbox, script: &str) -> Run {
    home.shell(&format!(r#"export HOME="$PWD" PATH="${{0%/*}}:$PATH" no_proxy='*'; set -e; {script}"#))
}

/// In the docs, `…` stands for any lines where it is alone, and else for any text.
fn pattern(shown: &str) -> String {
    let line = |line: &str| if line.trim() == "…" { "...".to_owned() } else { line.replace('…', "[..]") };
    shown.trim_end().lines().map(line).collect::<Vec<_>>().join("\n")
}

#[test]
fn each_command_prints_what_is_shown() {
    let server = Server::start(&[]);
    for (_, block) in blocks("console") {
        let home = home();
        for example in block.strip_prefix("$ ").expect(&block).split("\n$ ") {
            // A command goes on after a line that ends in a pipe.
            let end = example.match_indices('\n').find(|&(at, _)| !example[..at].ends_with('|'));
            let (command, shown) = end.map_or((example, ""), |(at, _)| (&example[..at], &example[at + 1..]));
            let run = shell(&home, &command.replace("127.0.0.1:8015", &server.host));
            // Status 1 is a verdict, such as unsolvable.
            let is_refusal = shown.contains(r#""status":"invalid""#);
            assert!(matches!((run.code, is_refusal), (0 | 1, false) | (2, true)), "{command}: {run:?}");
            println!("$ {command}");
            Assert::new().normalize_paths(false).eq(run.out.trim_end(), pattern(shown));
        }
    }
}

#[test]
fn each_script_that_calls_the_program_succeeds() {
    let mut scripts = blocks("sh");
    scripts.retain(|(page, script)| {
        script.lines().any(|line| line.trim_start().starts_with("slidewise "))
            && !SLOW_PAGES.iter().any(|slow| page.ends_with(slow))
    });
    assert!(!scripts.is_empty());
    for (page, script) in scripts {
        let run = shell(&home(), &script);
        assert_eq!(run.code, 0, "{}:\n{script}{}", page.display(), run.err);
    }
}

#[test]
fn the_first_command_of_the_readme_proves_its_puzzle() {
    let (_, script) = blocks("sh").into_iter().find(|(page, _)| page.ends_with("README.md")).unwrap();
    let arguments = script.lines().next().unwrap().strip_prefix("cargo run --release --").unwrap();
    shell(&home(), &format!("slidewise {arguments}")).says(0, &["57 moves", "proved optimal"]);
}
