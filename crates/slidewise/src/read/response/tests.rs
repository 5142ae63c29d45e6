use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use crate::{Code, Engine, Game, Notation, Options, Status};

/// `U L` solves it: the 5 goes up, and the 8 left.
const TILES: &str = "1 2 3/4 0 6/7 5 8";
/// `B:D2 A:R2` solves it.
const LANES: &str = r#"{"board": "..B./AAB./..../I...", "movement": "lanes", "target": "A", "exit": "right", "fixed": ["I"]}"#;
/// `r2c4:L` solves it.
const GEMS: &str = r#"{"kind": "gems", "board": "..2../11212"}"#;

fn game(text: &str) -> Game {
    Game::read(text.as_bytes(), &Options::default()).unwrap()
}

fn assert_all(puzzle: &str, wanted: Option<Code>, responses: &[&str]) {
    let (engine, game) = (Engine::default(), game(puzzle));
    let graded = responses.iter().map(|response| (response, engine.grade(&game, response).unwrap()));
    let wrong = graded.filter(|(_, grade)| (grade.correct, grade.code) != (Some(wanted.is_none()), wanted));
    let wrong = Vec::from_iter(
        wrong.map(|(response, grade)| format!("{response:?}: {:?} {:?}", grade.answer, grade.reason)),
    );
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_solution_is_found_however_it_is_put() {
    assert_all(
        TILES,
        None,
        &[
            "U L",
            "UL",
            "u, l.",
            "up, left",
            "↑ ←",
            "U → L",
            "U -> L",
            "5 8",
            "[\"U\", \"L\"]",
            "['up', 'left']",
            "<think>Maybe <answer>D</answer>? No.</think>\nU L",
            "Maybe <answer>D</answer>. Rather: <ANSWER>\nU\nL\n</ANSWER> I hope that this is not wrong.",
            "I will put it in <answer> tags.\n<answer>U L</answer>",
            "<answer>U L",
            "<answer>\\boxed{U, L}</answer>",
            "<answer>The solution is U, L.</answer>",
            "First \\boxed{D}, but no. So $\\boxed{\\text{U}, \\text{L}}$.",
            "\\[ \\boxed{\\uparrow\\ \\leftarrow} \\]",
            "\\boxed{5 \\to 8}",
            "```json\n{\"thoughts\": \"R?\", \"moves\": [\"U\", \"L\"]}\n```",
            "Let me try R. No.\n\n**Final Answer:** `U L`\n\nNote that L U does not work.",
            "The answer is U L. This solves it in 2 moves.",
            "### Answer\n\nU L",
            "Answer: U L\n\nExplanation:\n1. Slide the 5 up\n2. Slide the 8 left",
            "Answer:\n1. U\nNow the middle row is done.\n2. L",
            "The shortest solution is U, L (2 moves).",
            "Here you are:\n```\nU L\n```\nTotal moves: 2",
            "Slide the 5 up, then slide the 8 left.",
            "slide the 5 up and the 8 to the left",
            "Move tile 5 upwards into the gap. Then move 8 one square to the left to finish.",
            "5 up 8 left",
            "First, slide the 5 up. Now two rows are in place. Finally, slide the 8 left.",
            "Move the blank down, then right.",
            "Move the empty space down.\nMove the empty space right.",
            "Moves of the blank: D R",
            "Swap 5 with the blank, then swap the blank and 8.",
            "Sure! Here's how:\n\n1. **Slide 5 up**\n1 2 3\n4 5 6\n7 0 8\n\n2. **Slide 8 left**\n1 2 3\n4 5 6\n7 8 0\n\nThat solves it.",
            "Step 1: U (the 5 goes up)\nStep 2: L (the 8 goes left)",
            "1. Up - tile 5 moves up\n2. Left - tile 8 moves left",
            "1. U 2. L",
            "To solve this, I'll slide the 5 up and the 8 left, and you're done!",
            "| Step | Move | Why |\n|---|---|---|\n| 1 | U | the 5 is home |\n| 2 | L | so is the 8 |",
            "U L\nThere is no solution shorter than this.",
            "The moves: 1) up, 2) left",
            "- up\n- left",
            "1. R\n2. R\nWait, that is illegal. Again:\n1. U\n2. L",
            "Slide the 5 up.\nSlide the 8 left.\n\nU L",
            "At first I thought that it is unsolvable.\nSolution: U L",
            "<answer>\n1 2 3\n4 5 6\n7 0 8\n\n1 2 3\n4 5 6\n7 8 0\n</answer>",
        ],
    );
    assert_all(
        LANES,
        None,
        &[
            "B:D2 A:R2",
            "B+2, A+2",
            "BD2 AR2",
            "B D2, A R2",
            "I would move B down 2 and then A right by two squares.",
            "1. Slide truck B two cells down\n2. Drive the car A 2 to the right",
            "B down 2 A right 2",
        ],
    );
    assert_all(
        &LANES.replace("\"fixed\"", "\"metric\": \"step\", \"fixed\""),
        None,
        &["B down 2, A right twice"],
    );
    assert_all(r#"{"board": "A./#.", "goal": "../.A", "max_moves": 1}"#, None, &["Move A right, then down."]);
    assert_all(
        GEMS,
        None,
        &["r2c4:L", "Swap (2, 4) with (2, 3).", "Swap row 2, column 4 left", "<answer>r2c3 ↔ r2c4</answer>"],
    );
    assert_all(
        "1 2 3/4 5 6/0 7 8",
        None,
        &["left twice", "left 2", "L x2", "Move the blank right 2 times", "7 8"],
    );
    assert_all(
        "1 2/3 0",
        None,
        &["The puzzle is already solved.", "<answer>[]</answer>", "No moves are needed."],
    );
}

#[test]
fn text_with_no_clear_answer_says_so() {
    assert_all(
        TILES,
        Some(Code::NoAnswer),
        &[
            "",
            "I don't know.",
            "That is right.",
            "<think>U L",
            "<think>U L</think>",
            "U L <answer></answer>",
            "U L\n<answer>I give up</answer>",
            "<answer>U L or L U</answer>",
            "L U\nor\nU L",
            "Answer: U L\nor\nL U",
            "Is it U L?",
            "Let me try U L.",
            "U L\nWait, that doesn't work.",
            "1. Slide the 5 up\n2. Wiggle it\n3. Slide the 8 left",
            "1. U\n2. L\n3. And so on",
            "U L ...",
            "1 2 3\n4 0 6\n7 5 8",
            "It takes 2 moves.",
            "Total moves: 2",
            "I am not sure whether it is unsolvable.",
            "It is not impossible to solve.",
            "It is unsolvable. Wait, I miscounted.",
            "\\boxed{U L",
        ],
    );
}

#[test]
fn words_are_replayed_as_strictly_as_letters() {
    assert_all(
        TILES,
        Some(Code::Illegal),
        &["Slide the 5 down, then the 8 left", "Slide the 8 up", "U U", "<answer>U2</answer>"],
    );
    assert_all(TILES, Some(Code::Incomplete), &["I would slide the 5.", "U L R", "D R", "U L\nSolution: U"]);
    assert_all(LANES, Some(Code::Illegal), &["A right 2", "Z:R"]);
    let blank = Engine::default().with_notation(Notation::Blank);
    for response in ["down, right", "Move the blank down and right", "5 up, 8 left"] {
        assert_eq!(blank.grade(&game(TILES), response).unwrap().correct, Some(true), "{response}");
    }
}

#[test]
fn a_claim_that_there_is_no_solution_is_graded() {
    let claims = [
        "This puzzle is unsolvable.",
        "<answer>No solution</answer>",
        "\\boxed{\\text{impossible}}",
        "U L\nThe puzzle can't be solved. The parity does not match.",
        "{\"solvable\": false, \"moves\": []}",
    ];
    assert_all(TILES, Some(Code::FalseClaim), &claims);
    for (puzzle, code) in
        [("2 1/3 0", Code::Parity), (r#"{"board": "1 2 3/4 0 6/7 5 8", "max_moves": 1}"#, Code::MaxMoves)]
    {
        for claim in claims {
            let grade = Engine::default().grade(&game(puzzle), claim).unwrap();
            assert_eq!(
                (grade.status, grade.correct, grade.code, grade.optimum),
                (Status::Unsolvable, Some(true), Some(code), None)
            );
        }
    }
}

#[test]
fn the_figures_are_those_of_the_moves() {
    let figures = |response| {
        let grade = Engine::default().grade(&game(TILES), response).unwrap();
        [grade.optimum, grade.length, grade.excess, grade.remaining]
    };
    assert_eq!(figures("R L U L"), [Some(2), Some(4), Some(2), Some(0)]);
    assert_eq!(figures("R D"), [Some(2), Some(2), None, Some(4)]);
    assert_eq!(figures("U U L"), [Some(2), Some(1), None, Some(1)]);
    assert_eq!(figures("Hello"), [Some(2), None, None, None]);
}

#[test]
fn no_text_is_an_error() {
    let scraps = Vec::from_iter(
        "<answer>|</answer>|</think>|\\boxed{|{|}|\\|\"moves\":|Answer:|answer| |\n|. |1|2. |0|99999999999999999999|U|up|→|é|B|r2c4|:|(|)|,|or|x|-|```|İ|twice"
            .split('|'),
    );
    let (engine, mut rng) = (Engine::default(), ChaCha8Rng::seed_from_u64(1));
    for game in [TILES, LANES, GEMS].map(game) {
        for _ in 0..3000 {
            let text =
                String::from_iter((0..rng.random_range(1..12)).map(|_| *scraps.choose(&mut rng).unwrap()));
            assert!(engine.grade(&game, &text).is_ok_and(|grade| grade.correct.is_some()), "{text:?}");
        }
    }
}
