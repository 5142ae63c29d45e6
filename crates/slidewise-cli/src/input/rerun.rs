//! A board that was read from a picture, as arguments that can be corrected and given again.

use serde_json::Value;
use slidewise::Game;

/// `None` if a shell would not take them as they are.
pub fn rerun(game: &Game) -> Option<String> {
    let mut puzzle = game.to_puzzle();
    (puzzle.id, puzzle.meta) = (None, None);
    let Ok(Value::Object(mut keys)) = serde_json::to_value(puzzle) else { return None };
    let board = keys.shift_remove("board").iter().map(quoted).collect::<String>();
    let flags = keys.iter().map(|(key, value)| format!(" --{} {}", key.replace('_', "-"), quoted(value)));
    let arguments = board + &flags.collect::<String>();
    let is_plain =
        arguments.chars().all(|letter| letter.is_ascii_alphanumeric() || " \"/.,#-".contains(letter));
    is_plain.then(|| format!("correct this, and give it in place of the picture:\n{arguments}"))
}

fn quoted(value: &Value) -> String {
    match value {
        Value::String(word) if word.chars().all(|letter| letter.is_alphanumeric() || letter == '-') => {
            word.clone()
        }
        Value::Array(labels) => labels.iter().map(quoted).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}
