//! What the columns of a table of puzzles hold, by their names.

use itertools::Itertools;

use super::pasted::states_rule;
use crate::{
    error::{Error, ErrorKind},
    text::shown,
};

pub(super) const BOARDS: [&str; 10] =
    ["board", "puzzle", "start", "initial", "state", "scramble", "position", "grid", "tiles", "layout"];
const IDS: [&str; 6] = ["id", "name", "title", "level", "instance", "index"];
const GOALS: [&str; 3] = ["goal", "final", "end"];
const SETTINGS: [&str; 8] = ["kind", "size", "metric", "movement", "exit", "match", "rules", "max_moves"];

/// The key of a puzzle object that each column of a table fills: `meta` for one that is no setting. `None` if no
/// column has a name that boards go by.
///
/// ```
/// let keys = slidewise::column_keys(&["Name", "Start State", "Goal State", "model"])?;
/// assert_eq!(keys, Some(vec!["id", "board", "goal", "meta"]));
/// # Ok::<(), slidewise::Error>(())
/// ```
///
/// # Errors
/// When a column may hold a rule, but is not named as one.
pub fn column_keys(names: &[impl AsRef<str>]) -> Result<Option<Vec<&'static str>>, Error> {
    let has_drawn_targets =
        names.iter().map(AsRef::as_ref).any(|name| key(name) == "target" && name.len() > "target".len());
    let names: Vec<_> = names.iter().map(|name| key(name.as_ref())).collect();
    column(&names, &BOARDS).map(|board| keys(&names, board, has_drawn_targets)).transpose()
}

/// A column's name as a key: `Start State` is `start`.
pub(super) fn key(name: &str) -> String {
    let name = name.trim().trim_matches('"').to_lowercase().replace([' ', '-'], "_");
    ["_state", "_board"].iter().find_map(|noun| name.strip_suffix(noun)).unwrap_or(&name).into()
}

/// The index of the first of these names that a column has.
pub(super) fn column(names: &[String], wanted: &[&str]) -> Option<usize> {
    wanted.iter().find_map(|wanted| names.iter().position(|name| name == wanted))
}

pub(super) fn keys(
    names: &[String],
    board: usize,
    has_drawn_targets: bool,
) -> Result<Vec<&'static str>, Error> {
    let setting = |name: &String| SETTINGS.into_iter().find(|key| key == name).unwrap_or("meta");
    let mut keys: Vec<&str> = names.iter().map(setting).collect();
    let target = if has_drawn_targets { "goal" } else { "target" };
    for (wanted, key) in [(&IDS[..], "id"), (&["target"], target), (&GOALS, "goal")] {
        column(names, wanted).into_iter().for_each(|at| keys[at] = key);
    }
    keys[board] = "board";
    let may_be_rule =
        |name: &str| states_rule(&format!("{name} 1"), true) || is_misspelt_setting(name, &keys);
    match names.iter().zip(&keys).find(|&(name, &key)| key == "meta" && may_be_rule(name)) {
        Some((name, _)) => Err(Error::new(
            ErrorKind::Ambiguous,
            format!(
                "the column {} may hold a rule: name it as a setting, such as max_moves, or remove it",
                shown(name)
            ),
        )),
        None => Ok(keys),
    }
}

/// Whether it is a setting that the table lacks, with its letters in another order, or but one of them.
fn is_misspelt_setting(name: &str, keys: &[&str]) -> bool {
    let is_near = |setting: &&str| {
        let lacks_one = |at: usize| name.bytes().eq(setting[..at].bytes().chain(setting[at + 1..].bytes()));
        setting.len() == name.len() && setting.bytes().sorted().eq(name.bytes().sorted())
            || (0..setting.len()).any(lacks_one)
    };
    SETTINGS.iter().chain(&["goal", "target"]).filter(|setting| !keys.contains(setting)).any(is_near)
}

#[test]
fn a_misspelt_setting_is_never_taken_for_a_remark() {
    assert!(
        ["gaol", "metrc", "maxmoves", "rule", "move limit"]
            .iter()
            .all(|name| column_keys(&["board", name]).is_err())
    );
    for name in
        ["gold", "model", "num_moves", "score", "length", "optimum", "prompt", "split", "seed", "meta.length"]
    {
        assert_eq!(column_keys(&["board", name]).unwrap(), Some(vec!["board", "meta"]), "{name}");
    }
    assert_eq!(column_keys(&["start", "target_state"]).unwrap(), Some(vec!["board", "goal"]));
}
