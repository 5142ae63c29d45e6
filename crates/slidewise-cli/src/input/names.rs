//! Telling a file's name from a board. Rows end in `/` and empty cells are dots, so the two can look alike.

use std::path::Path;

use slidewise::{Error, Game, Input, Kind, Options, Puzzle};

const EXTENSIONS: [&str; 17] = [
    "txt", "text", "json", "jsonl", "csv", "tsv", "dat", "puz", "puzzle", "board", "png", "jpg", "jpeg",
    "gif", "bmp", "webp", "heic",
];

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
fn could_be_a_name(argument: &str) -> bool {
    let name = argument.trim_start_matches("./").trim_start_matches("../");
    name.contains(char::is_alphanumeric)
        && name.matches('.').count() <= 1
        && !name.contains(|c: char| c.is_whitespace() || "{[,;#|".contains(c))
}

/// Whether a missing file would explain why the argument was refused as a board.
pub fn may_be_meant_as_a_name(argument: &str, error: &Error, options: &Options) -> bool {
    // The flags are at fault if it is a board without them, or is wrong in another way. These two speak of a file.
    let expects_a_file = options.pick.is_some() || options.from.is_some();
    let fails_alike = |alone: Error| expects_a_file || alone.cause() == error.cause();
    could_be_a_name(argument)
        && !has_shape_of_board(argument)
        && error.input() == Input::Puzzle
        && Game::read(argument.as_bytes(), &Options::default()).is_err_and(fails_alike)
}

/// Whether it has even rows, or is a square of digits.
fn has_shape_of_board(argument: &str) -> bool {
    let widths: Vec<_> = argument.split_terminator('/').map(|row| row.chars().count()).collect();
    match widths[..] {
        [cells] => cells > 1 && cells.isqrt().pow(2) == cells && argument.bytes().all(|b| b.is_ascii_digit()),
        _ => widths.windows(2).all(|pair| pair[0] == pair[1]),
    }
}

/// Whether the argument looks like a path, and nothing shows it to be a board.
///
/// That it can be read proves little: many a word is some board of blocks without a goal.
pub fn is_mistyped_name(argument: &str, game: Option<&Game>, flags: &Puzzle) -> bool {
    // Rush Hour boards spell empty cells and walls with these two letters.
    let has_lower_case = argument.contains(|c: char| c.is_lowercase() && !"ox".contains(c));
    let is_folder = |folder: &Path| folder.to_string_lossy().contains(char::is_alphabetic) && folder.is_dir();
    let is_path = argument.starts_with(['/', '~']) || Path::new(argument).parent().is_some_and(is_folder);
    let is_declared = flags.kind.is_some() || flags.rules.is_some() || flags.movement.is_some();
    could_be_a_name(argument)
        && (has_lower_case || is_path)
        && !game.is_some_and(|game| is_declared || has_aim(game))
}

/// Whether it has a goal, or for gems enough of each colour to make a run.
fn has_aim(game: &Game) -> bool {
    let (cells, puzzle) = (game.cells(), game.to_puzzle());
    let could_vanish = |gem: &&str| *gem == "." || cells.iter().filter(|&other| other == gem).count() >= 3;
    puzzle.goal.is_some()
        || puzzle.target.is_some()
        || (game.kind() == Kind::Gems && cells.iter().all(could_vanish))
}
