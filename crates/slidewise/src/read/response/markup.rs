//! The tags, LaTeX and Markdown around an answer.

use std::borrow::Cow;

use serde_json::{Map, Value};

use crate::{game::Game, settings::Kind};

const REASONING: [&str; 4] = ["think", "thinking", "reasoning", "scratchpad"];
const ANSWERS: [&str; 4] = ["answer", "final_answer", "solution", "moves"];
const BOXED: &str = "\\boxed{";
/// The commands that say something. All others, such as `\text`, only set type.
const COMMANDS: [(&str, &str); 10] = [
    ("uparrow", "↑"),
    ("downarrow", "↓"),
    ("leftarrow", "←"),
    ("rightarrow", "→"),
    ("to", "->"),
    ("Rightarrow", "->"),
    ("longrightarrow", "->"),
    ("times", "×"),
    ("ldots", "…"),
    ("dots", "…"),
];

/// `None` if the reasoning never ends.
pub(super) fn after_reasoning(text: &str) -> Option<&str> {
    if !text.contains('<') {
        return Some(text);
    }
    let lower = text.to_ascii_lowercase();
    let end = |tag: String| lower.rfind(&tag).map(|at| at + tag.len());
    let after = REASONING.iter().filter_map(|name| end(format!("</{name}>"))).max().unwrap_or(0);
    (!REASONING.iter().any(|name| lower[after..].contains(&format!("<{name}>")))).then(|| &text[after..])
}

/// The last answer that is in tags, in `\boxed{}` or in a JSON object.
pub(super) fn last_marked(text: &str) -> Option<Cow<'_, str>> {
    let tagged = text.contains('<').then(|| last_tagged(text)).flatten();
    let marked = [tagged, last_boxed(text)].into_iter().flatten().map(|(at, inside)| (at, inside.into()));
    let (_, inside) = marked.chain(last_in_json(text)).max_by_key(|(end, _)| *end)?;
    // One mark may lie in another.
    let inner = if inside.len() < text.len() { last_marked(&inside).map(Cow::into_owned) } else { None };
    Some(inner.map_or(inside, Cow::Owned))
}

/// Where it ends, and what is inside. Generation is often stopped at the closing tag, so that may be missing.
fn last_tagged(text: &str) -> Option<(usize, &str)> {
    let lower = text.to_ascii_lowercase();
    let last = |name: &&str| {
        let (open, close) = (format!("<{name}>"), format!("</{name}>"));
        let end = lower.rfind(&close).unwrap_or(text.len());
        Some((end, &text[lower[..end].rfind(&open)? + open.len()..end]))
    };
    ANSWERS.iter().filter_map(last).max_by_key(|&(end, _)| end)
}

/// Whether the last `\boxed{` is never closed.
pub(super) fn ends_in_a_box(text: &str) -> bool {
    text.contains(BOXED) && last_boxed(text).is_none()
}

fn last_boxed(text: &str) -> Option<(usize, &str)> {
    let start = text.rfind(BOXED)? + BOXED.len();
    let mut depth = 1;
    let end = start
        + text[start..].find(|mark| {
            depth += i32::from(mark == '{') - i32::from(mark == '}');
            depth == 0
        })?;
    Some((end, &text[start..end]))
}

fn last_in_json(text: &str) -> Option<(usize, Cow<'_, str>)> {
    const MOST_TRIES: usize = 16;
    let answer_at = |(start, _): (usize, &str)| {
        let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter::<Map<String, Value>>();
        let object = values.next()?.ok()?;
        let inside = match ANSWERS.iter().find_map(|&key| object.get(key).filter(|value| !value.is_null())) {
            _ if object.get("solvable") == Some(&false.into()) => "no solution".into(),
            Some(Value::String(moves)) => moves.clone(),
            other => other?.to_string(),
        };
        Some((start + values.byte_offset(), inside.into()))
    };
    text.rmatch_indices('{').take(MOST_TRIES).find_map(answer_at)
}

/// The text without its emphasis, code fences and LaTeX. A mark that is in a label of the game stays.
pub(super) fn plain(text: &str, game: &Game) -> String {
    let is_label =
        |mark: char| game.kind() != Kind::Gems && game.cells().iter().any(|label| label.contains(mark));
    let markup: Vec<char> = ['*', '`', '$', '{', '}', '~']
        .into_iter()
        .filter(|&mark| text.contains(mark) && !is_label(mark))
        .collect();
    let mut plain = String::with_capacity(text.len());
    for line in text.lines() {
        let mut rest = match line.trim_start().strip_prefix("```") {
            Some(language) if !language.contains("```") => "",
            _ => line.trim_start(),
        };
        if let Some(item) = rest.strip_prefix("* ") {
            plain.push_str("- ");
            rest = item;
        }
        while let Some((before, after)) = rest.split_once('\\') {
            plain.extend(before.chars().filter(|mark| !markup.contains(mark)));
            let letters = after.bytes().take_while(u8::is_ascii_alphabetic).count();
            let (name, after) =
                after.split_at(if letters > 0 { letters } else { after.ceil_char_boundary(1) });
            plain.extend([
                " ",
                COMMANDS.iter().find(|(known, _)| *known == name).map_or("", |(_, sign)| sign),
                " ",
            ]);
            rest = after;
        }
        plain.extend(rest.chars().filter(|mark| !markup.contains(mark)).chain(['\n']));
    }
    plain
}

/// What follows the last `Answer:`, `the answer is`, or a heading that ends in that word.
pub(super) fn after_label(text: &str) -> Option<&str> {
    const LABEL: &str = "answer";
    let lower = text.to_ascii_lowercase();
    let after = |(at, _): (usize, &str)| {
        let rest = text[at + LABEL.len()..].trim_start_matches(' ');
        let line = &lower[lower[..at].rfind('\n').map_or(0, |end| end + 1)..at];
        let is_heading = line.trim_start_matches(['#', ' ']).trim_start_matches("final").trim().is_empty();
        let signs = [":", "=", "is:", "is ", "is\n"].into_iter().chain(is_heading.then_some("\n"));
        signs.into_iter().find_map(|sign| rest.strip_prefix(sign))
    };
    lower.rmatch_indices(LABEL).find_map(after)
}
