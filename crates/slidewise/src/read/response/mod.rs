//! The final answer in a free text, such as a language model's. It is chosen by its place in the text, and
//! never by whether it is right.

mod markup;
mod phrases;
mod sentences;
#[cfg(test)]
mod tests;

use self::sentences::{Meaning, Sentence};
use super::script::Script;
use crate::game::Game;

pub(crate) enum FinalAnswer {
    Moves(Script),
    NoSolution,
    /// Why there is none.
    Unclear(&'static str),
}

const NO_ANSWER: &str = "the text has no clear answer";

pub(crate) fn final_answer(response: &str, game: &Game) -> FinalAnswer {
    let Some(text) = markup::after_reasoning(response) else {
        return FinalAnswer::Unclear("the text ends in the midst of its reasoning");
    };
    if markup::ends_in_a_box(text) {
        return FinalAnswer::Unclear("the text ends in the midst of its answer");
    }
    let marked = markup::last_marked(text);
    let plain = markup::plain(marked.as_deref().unwrap_or(text), game);
    let labelled = markup::after_label(&plain);
    let region = labelled.unwrap_or(&plain);
    let mut sentences = sentences::of(region, game);
    let is_marked = marked.is_some() || labelled.is_some();
    if is_marked {
        drop_explanation(&mut sentences);
    }
    match conclude(&sentences) {
        None if is_marked && sentences::shows_boards(region, game) => {
            FinalAnswer::Moves(region.trim().into())
        }
        None if is_marked => {
            FinalAnswer::Unclear("the answer is neither moves nor a claim that there is no solution")
        }
        answer => answer.unwrap_or(FinalAnswer::Unclear(NO_ANSWER)),
    }
}

/// A marked answer comes first, and ends where prose or another list begins.
fn drop_explanation(sentences: &mut Vec<Sentence>) {
    let Some(first) = sentences.iter().position(|sentence| !sentence.is_prose()) else { return };
    let goes_on = |at: usize| match (&sentences[at], &sentences[first]) {
        (Sentence { meaning: Meaning::Choice, .. }, _) => true,
        (_, Sentence { item: Some(_), .. }) => {
            sentences[at..].iter().find_map(|later| later.item).is_some_and(|item| item != 1)
        }
        (Sentence { meaning: Meaning::Moves { is_introduced, .. }, item, .. }, _) => {
            !is_introduced && *item != Some(1)
        }
        _ => false,
    };
    let end = (first + 1..sentences.len()).find(|&at| !goes_on(at));
    let has_choice = end.is_some_and(|end| matches!(sentences[end - 1].meaning, Meaning::Choice));
    sentences.truncate(end.filter(|_| !has_choice).unwrap_or(sentences.len()));
}

/// What the last sentences say, unless those after them take it back.
fn conclude(sentences: &[Sentence]) -> Option<FinalAnswer> {
    let last = sentences.iter().rposition(|sentence| !sentence.is_prose())?;
    let leaves_it = |later: &Sentence| later.item.is_none() && !later.is_doubtful();
    match &sentences[last].meaning {
        // Its reasons are bound to be in the negative.
        Meaning::NoSolution if sentences[last + 1..].iter().all(|later| !later.is_retraction()) => {
            Some(FinalAnswer::NoSolution)
        }
        Meaning::Moves { .. } if sentences[last + 1..].iter().all(leaves_it) => {
            let moves = sentences[first_of_run(&sentences[..=last])?..].iter().flat_map(Sentence::moves);
            Some(FinalAnswer::Moves(Script::from_tokens(moves)))
        }
        _ => None,
    }
}

/// Where the moves that end these sentences begin. `None` if a step cannot be read, or they are one of several.
fn first_of_run(sentences: &[Sentence]) -> Option<usize> {
    let mut first = sentences.len() - 1;
    let (last, is_list) = (&sentences[first], sentences[first].item.is_some_and(|item| item != 1));
    for (at, sentence) in sentences.iter().enumerate().rev().skip(1) {
        let has_begun = sentences[first].item == Some(1) || (sentences[first].is_introduced() && !is_list);
        match &sentence.meaning {
            Meaning::Choice => return None,
            _ if has_begun => break,
            Meaning::Moves { .. }
                if is_list && sentence.item.is_none() && sentences[first].item == Some(0) =>
            {
                break;
            }
            Meaning::Moves { .. } if is_list || sentence.is_bare() == last.is_bare() => first = at,
            _ if is_list && sentence.item.is_some() => return None,
            // Remarks may stand between the steps of a list, or between moves in words.
            Meaning::Prose { introduces: false, doubts: false, .. } if is_list || !last.is_bare() => {}
            Meaning::Prose { .. } if sentences[first].item.is_some_and(|item| item > 1) => {}
            _ => break,
        }
    }
    Some(first)
}
