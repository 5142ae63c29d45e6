//! Telling a file's name from a board. Rows end in `/` and empty cells are dots, so the two can look alike.

use std::path::Path;

use slidewise::{Engine, Puzzle};

const EXTENSIONS: [&str; 10] =
    ["txt", "text", "json", "jsonl", "csv", "tsv", "dat", "puz", "puzzle", "board"];

/// Whether the argument is a path beyond doubt, though there may be no file there.
pub fn names_a_file(argument: &str) -> bool {
    let path = Path::new(argument);
    let has_extension =
        |known: &&str| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(known));
    // `..` and `./.` are boards before they are folders.
    let exists = argument.contains(char::is_alphanumeric) && path.symlink_metadata().is_ok();
    argument == "-" || exists || (EXTENSIONS.iter().any(has_extension) && !argument.contains(['{', '\n']))
}

/// Whether the argument is free of the separators and the many dots that give a board away.
pub fn could_be_a_name(argument: &str) -> bool {
    let name = argument.trim_start_matches("./").trim_start_matches("../");
    name.contains(char::is_alphanumeric)
        && name.matches('.').count() <= 1
        && !name.contains(|c: char| c.is_whitespace() || "{[,;#|".contains(c))
}

/// Whether the argument reads like a name, and neither the flags nor a goal show it to be a board.
///
/// That it can be read proves little: nearly any text is some board of gems, or of blocks without a goal.
pub fn is_mistyped_name(argument: &str, puzzle: Option<&Puzzle>, engine: &Engine) -> bool {
    let is_board = |puzzle: &Puzzle| {
        engine.read(puzzle).is_ok_and(|view| {
            let is_declared = puzzle.kind.is_some() || puzzle.rules.is_some() || puzzle.movement.is_some();
            is_declared || view.puzzle.goal.is_some() || view.puzzle.target.is_some()
        })
    };
    could_be_a_name(argument) && reads_like_a_name(argument) && !puzzle.is_some_and(is_board)
}

fn reads_like_a_name(argument: &str) -> bool {
    // Rush Hour boards spell empty cells and walls with these two letters.
    let is_wordy = |c: char| c.is_lowercase() && !"ox".contains(c);
    let is_word =
        |word: &str| word.matches(is_wordy).count() >= 2 && word.contains(['a', 'e', 'i', 'o', 'u']);
    let has_extension =
        argument.rsplit_once('.').is_some_and(|(_, end)| end.len() > 1 && end.contains(is_wordy));
    let is_folder = |folder: &Path| folder.to_string_lossy().contains(char::is_alphabetic) && folder.is_dir();
    argument.starts_with(['/', '~'])
        || argument.split(|c: char| !c.is_alphabetic()).any(is_word)
        || has_extension
        || Path::new(argument).parent().is_some_and(is_folder)
}
