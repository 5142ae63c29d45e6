//! Each module of the library uses only the groups that stand above it in `lib.rs`.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

/// The files of a module, without its tests.
fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        _ if path.file_stem().is_some_and(|name| name == "tests" || name == "schemas") => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(Some(path.with_extension("rs")).filter(|file| file.exists())),
    }
}

/// The first name of each path in what follows a `crate::`.
fn roots(tree: &str) -> Vec<&str> {
    fn name(path: &str) -> &str {
        path.trim_start().split(|mark: char| !mark.is_alphanumeric() && mark != '_').next().unwrap()
    }
    let Some(list) = tree.strip_prefix('{') else { return vec![name(tree)] };
    let mut depth = 0;
    let paths = list.split(';').next().unwrap().split(|mark| {
        depth += i32::from(mark == '{') - i32::from(mark == '}');
        mark == ',' && depth == 0
    });
    paths.map(name).filter(|name| !name.is_empty()).collect()
}

#[test]
fn no_module_uses_its_own_group_or_a_later_one() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let index = fs::read_to_string(source.join("lib.rs")).unwrap().replace('\r', "");
    let mut groups = HashMap::new();
    for (group, lines) in index.split("\n\n").enumerate() {
        let names = lines.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod "));
        groups.extend(names.map(|name| (name.trim_end_matches(';'), group)));
    }
    assert!(groups["grid"] < groups["batch"]);
    for (&module, own) in &groups {
        for file in sources(&source.join(module)) {
            let text = fs::read_to_string(&file).unwrap();
            let code = text.lines().take_while(|line| *line != "mod tests {");
            let code: String = code.filter(|line| !line.trim_start().starts_with("//")).collect();
            for used in code.split("crate::").skip(1).flat_map(roots).filter(|&used| used != module) {
                assert!(groups.get(used).is_some_and(|group| group < own), "{} uses {used}", file.display());
            }
        }
    }
}
