use crate::sandbox::*;

#[test]
fn completions_know_the_commands_and_the_values_of_flags() {
    for shell in ["bash", "zsh", "fish"] {
        run(&["completions", shell]).says(0, &["verify", "max-moves", "gem-squares"]);
    }
}

#[test]
fn there_is_a_manual_page_for_each_command() {
    let sandbox = Sandbox::new();
    sandbox.run(&["man"]).says(0, &[".TH slidewise 1", "slidewise\\-solve(1)"]);
    sandbox.run(&["man", "-o", "man1"]).says(0, &[]);
    assert!(sandbox.read("man1/slidewise-solve.1").contains("\\-\\-steps"));
    assert!(sandbox.read("man1/slidewise-judge-eight.1").contains("start.txt"));
}
