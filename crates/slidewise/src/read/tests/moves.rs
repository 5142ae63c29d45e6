use rand::{SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::reading;
use crate::{Engine, Notation, Script, Status, json_line};

const TILES: &str = "1 2 3/4 5 6/7 8 0";
const SLIDES: &str = r#"{"board": "1 2 3/4 5 6/7 8 0", "metric": "slide"}"#;
const CARS: &str = "AA.B/...B/....";
const BIG: &str = r#"{"board": "AA../AA../....", "target": "A"}"#;
const GEMS: &str = "..../11.1";

/// The legal moves in the standard notation, and after a `!` why the next is illegal.
fn standard(puzzle: &str, moves: impl Into<Script>, notation: Notation) -> String {
    let game = reading(puzzle).unwrap();
    match moves.into().play(&game, notation, &crate::search::Budget::unlimited()) {
        Ok(played) => {
            let why = played
                .illegal
                .map(|error| format!(" ! {}", error.cause().split_once("illegal: ").unwrap().1));
            let moves = game.notate(&Vec::from_iter(played.moves.iter()), Notation::Standard).unwrap();
            moves.to_string() + &why.unwrap_or_default()
        }
        Err(error) => error.to_string(),
    }
}

#[test]
fn moves_are_read_in_every_form() {
    for (puzzle, moves, wanted) in [
        (TILES, "R D, l;u", "R D L U"),
        (TILES, "[\"R\", \"D\"]", "R D"),
        (TILES, "{\"length\": 2, \"moves\": [\"R\", \"D\"]}", "R D"),
        (TILES, "1. right\r\n2. Down # nearly\r\n", "R D"),
        (TILES, "R -> D => ↑", "R D U"),
        (TILES, "RD2L", "R D D L"),
        (TILES, "R D2", "R ! 2 tiles are not one move in the step metric"),
        (SLIDES, "RD2L", "R D2 L"),
        (TILES, "8 5 L 3", "R D L D"),
        (SLIDES, "7 1", "R2 D2"),
        (TILES, "8 1", "R ! tile 1 is not next to the blank, which is at row 3, column 2"),
        (TILES, "8 12", "R ! there is no tile \"12\""),
        (TILES, "L 8 5", " ! no tile can slide left: the blank is at the edge, at row 3, column 3"),
        (TILES, "", ""),
        (CARS, "B:D A:r2", "B:D A:R2"),
        (CARS, "[B+1, A+2,A-1]", "B:D A:R2 A:L"),
        (BIG, "A:RRD", "A:R2D"),
        (CARS, "B:D Z:R", "B:D ! there is no piece \"Z\""),
        (CARS, "A:R99999999999999999999999", " ! piece A would leave the board"),
        (GEMS, "r2c4:U R2C1:u", "r2c4:U r2c1:U"),
        (GEMS, "r3c1:L", " ! the cell is off the 2x4 board"),
    ] {
        assert_eq!(standard(puzzle, moves, Notation::Standard), wanted, "{moves}");
    }
    assert_eq!(standard(SLIDES, "L2 ur", Notation::Blank), "R2 D L");
}

#[test]
fn what_is_no_move_is_an_error_with_its_place_and_number() {
    for (puzzle, moves, wanted) in [
        (TILES, "R\nD Q", "line 2, column 3: move 3 is \"Q\""),
        (TILES, "R0", "line 1, column 1: move 1 is \"R0\""),
        (CARS, "B:D A", "line 1, column 5: move 2 is \"A\""),
        (CARS, "A+0", "line 1, column 1: move 1"),
        (GEMS, "r2c4:L2", "line 1, column 1: move 1"),
    ] {
        let message = standard(puzzle, moves, Notation::Standard);
        assert!(message.starts_with(wanted), "{message}");
    }
}

#[test]
fn moves_are_written_in_other_notations() {
    for (puzzle, moves, notation, wanted) in [
        (SLIDES, "R2 D", Notation::Blank, "L2 U"),
        (SLIDES, "R2 D", Notation::Numbers, "7 4"),
        (CARS, "B:D A:R2 A:L", Notation::Signed, "B+1 A+2 A-1"),
        (CARS, "B:D", Notation::Blank, "B:D"),
        (r#"{"board": "AA/B_", "goal": "AB/A_"}"#, "R", Notation::Numbers, "R"),
    ] {
        let game = reading(puzzle).unwrap();
        let moves = Script::from(moves)
            .play(&game, Notation::Standard, &crate::search::Budget::unlimited())
            .unwrap()
            .moves;
        let written = game.notate(&Vec::from_iter(moves.iter()), notation).unwrap();
        assert_eq!(written.to_string(), wanted);
    }
}

#[test]
fn a_list_is_taken_exactly() {
    for list in [r##"["R", "D", "#", "U"]"##, r##"{"moves": ["R", "D", "#", "U"]}"##, "['R', 'D', '#', 'U',]"]
    {
        assert!(standard(TILES, list, Notation::Standard).starts_with("move 3 is \"#\""), "{list}");
    }
    for item in ["", "//", "->", "2.", "D L", "D,", " D"] {
        let told = standard(TILES, Script::from_tokens(["R", item, "L"]), Notation::Standard);
        assert!(told.starts_with("move 2 is") || told.starts_with("R ! "), "{item:?}: {told}");
    }
    assert_eq!(standard(TILES, "[8, \"5\"]", Notation::Standard), "R D");
}

#[test]
fn a_label_in_a_move_is_not_respelt() {
    let puzzle = r##"{"board": [["–", "–", "."], ["#1", "#1", "."]], "target": "–"}"##;
    assert_eq!(standard(puzzle, "–:R #1:R # both", Notation::Standard), "–:R #1:R");
}

#[test]
fn repeats_are_limited_however_they_are_spelt() {
    let game = reading(&((0..1000).map(|tile| format!("{tile} ")).collect::<String>() + "/")).unwrap();
    let [letters, arrows] = ["L999r999", "←999→999"].map(|pair| pair.repeat(3000));
    for moves in [&letters, &arrows, &format!("[\"{letters}\"]"), &format!("{{\"moves\": \"{letters}\"}}")] {
        let mut script = Script::from(moves);
        script.keep_in_proportion();
        assert!(
            script
                .play(&game, Notation::Standard, &crate::search::Budget::unlimited())
                .err()
                .unwrap()
                .cause()
                .contains("repeat too often")
        );
    }
}

#[test]
fn an_arrow_between_two_moves_only_parts_them() {
    for (puzzle, moves, wanted) in [
        (TILES, "D → R", "D R"),
        (TILES, "D→R→U", "D R U"),
        (TILES, "down → right →\nup\nleft ￫ down", "D R U L D"),
        (TILES, "6→5 → 2", "D R D"),
        (TILES, "D->R-->U ⇒ L", "D R U L"),
        (TILES, "↓ → ↑", "D R U"),
        (TILES, "↓ -> → -> ↑", "D R U"),
        (TILES, "D →", "D R"),
        (TILES, "D R # then → U", "D R"),
        (SLIDES, "￬2 ￫ ￪ ￩", "D2 R U L"),
        (SLIDES, "D2 → R2", "D2 R2"),
        (CARS, "B:D → A:→→ → A-1→A+1", "B:D A:R2 A:L A:R"),
        (CARS, "B:D→A:R", "B:D A:R"),
        (GEMS, "r2c4:U → r2c1:U", "r2c4:U r2c1:U"),
    ] {
        assert_eq!(standard(puzzle, moves, Notation::Standard), wanted, "{moves}");
    }
    for moves in ["D → ↑", "D → U L", "D → R →"] {
        let told = standard(TILES, moves, Notation::Standard);
        assert!(told.starts_with("line 1, column 3: this arrow may be"), "{moves}: {told}");
    }
    assert_eq!(standard(TILES, r#"["D", "→", "U"]"#, Notation::Standard), "D R U");
}

#[test]
fn an_answer_is_read_in_its_own_notation() {
    use Notation::*;
    let lettered = r#"{"board": "D L/R _", "goal": "_ D/R L", "kind": "tiles"}"#;
    for puzzle in ["1 2 3/4 0 6/7 5 8", "metric: slide\n0 2 3/1 5 6/4 7 8", lettered, CARS] {
        let game = reading(puzzle).unwrap();
        for written in [Blank, Numbers, Signed, Keys] {
            let answer = Engine::default().with_notation(written).solve(&game).unwrap();
            let json = String::from_utf8(json_line(&answer)).unwrap();
            let given = if answer.notation.is_some() { Blank } else { Standard };
            for notation in [Standard, given] {
                let verdict = Engine::default().with_notation(notation).verify(&game, &json).unwrap();
                assert_eq!((verdict.status, Some(verdict.length)), (Status::Solved, answer.length), "{json}");
            }
        }
    }
    assert_eq!(standard(TILES, r#"{"moves": ["L"]}"#, Blank), "R");
}

#[test]
fn a_rejection_names_the_notation_or_metric_that_would_do() {
    let limited = "metric: slide\nmax_moves: 1\n1 2 3/4 5 6/0 7 8";
    for (puzzle, moves, notation, wanted) in [
        ("1 2 3/4 0 6/7 5 8", "D R", Notation::Standard, Some("the blank notation")),
        ("1 2 3/4 0 6/7 5 8", "U L", Notation::Blank, Some("the standard notation")),
        ("1 2 3/4 5 6/0 7 8", "L2", Notation::Standard, Some("the slide metric")),
        ("1 2 3/4 5 6/0 7 8", "R2", Notation::Standard, Some("the slide metric and the blank notation")),
        ("1 2 3/4 5 6/0 7 8", "123456780", Notation::Standard, Some("the slide metric")),
        (limited, "L L", Notation::Standard, Some("the keys notation")),
        (
            r#"{"board": "A./..", "goal": "../.A", "metric": "step"}"#,
            "A:RD",
            Notation::Standard,
            Some("the piece metric"),
        ),
        ("1 2 3/4 0 6/7 5 8", "U R", Notation::Standard, None),
    ] {
        let verdict =
            Engine::default().with_notation(notation).verify(&reading(puzzle).unwrap(), moves).unwrap();
        let reason = verdict.reason.unwrap();
        let how = reason.split_once("would solve the puzzle in ").and_then(|(_, how)| how.split(',').next());
        assert_eq!(how, wanted, "{reason}");
    }
}

#[test]
fn key_presses_are_joined_as_the_metric_allows() {
    for (puzzle, moves, wanted) in [
        (SLIDES, "R R D D L U", "R2 D2 L U"),
        (SLIDES, "RRDDLR", "R2 D2 L R"),
        (SLIDES, "8 7 D", "R2 D"),
        (SLIDES, "RRR", "R2 ! no tile can slide right: the blank is at the edge, at row 3, column 1"),
        (TILES, "R R", "R R"),
        (CARS, "B:D A:R A:R A:L", "B:D A:R2 A:L"),
        (BIG, "A:R A:D A:R", "A:RDR"),
    ] {
        assert_eq!(standard(puzzle, moves, Notation::Keys), wanted, "{moves}");
    }
    let game = reading("metric: slide\n0 2 3/1 5 6/4 7 8").unwrap();
    let verdict = Engine::default().verify(&game, "U U L2").unwrap();
    assert_eq!((verdict.length, verdict.steps, verdict.slides), (3, Some(4), Some(2)));
}

#[test]
fn boards_are_read_as_the_moves_between_them() {
    for boards in [
        "1 2 3\n4 5 6\n7 8 0\n\n1 2 3\n4 5 6\n7 0 8\n\n1 2 3\n4 0 6\n7 5 8\n",
        "1 2 3\r\n4 5 6\r\n7 _ 8\r\n1 2 3\r\n4 _ 6\r\n7 5 8",
        "Solution\nStep 1\n1 2 3\n4 5 6\n7 0 8\n  |\n  V\nStep 2: Down\n1 2 3\n4 0 6\n7 5 8\nSolved in 2 moves\nR D",
        "1\n123\n456\n7.8\n↓\n2\n123\n4.6\n758",
        "1 2 3\n\n4 5 6\n\n7 0 8\n\n-----\n\n1 2 3\n\n4 0 6\n\n7 5 8",
        "1 2 3\n4 5 6\n7 8\n\n1 2 3\n4 5 6\n7   8\n\n1 2 3\n4   6\n7 5 8",
        "+---+---+---+\n| 1 | 2 | 3 |\n| 4 | 5 | 6 |\n| 7 |   | 8 |\n+---+---+---+\n\n1,2,3\n4,,6\n7,5,8",
        "[[1 2 3]\n [4 5 6]\n [7 0 8]]\n[[1 2 3]\n [4 0 6]\n [7 5 8]]",
        "1 2 3    1 2 3    1 2 3\n4 5 6 -> 4 5 6 -> 4 0 6\n7 8 0    7 0 8    7 5 8",
        "123456780\n123456708\n123406758",
        "123456708 → 123406758",
        "Step 1: 1 2 3/4 5 6/7 9 8\nStep 2: 1 2 3/4 9 6/7 5 8",
        "1. (1, 2, 3, 4, 5, 6, 7, 0, 8)\n2. (1, 2, 3, 4, 0, 6, 7, 5, 8)",
        "[1, 2, 3, 4, 5, 6, 7, 0, 8]\n[1, 2, 3, 4, 0, 6, 7, 5, 8]",
        "[[1, 2, 3, 4, 5, 6, 7, 0, 8], [1, 2, 3, 4, null, 6, 7, 5, 8]]",
        "[[[1, 2, 3], [4, 5, 6], [7, 0, 8]], [[1, 2, 3], [4, 0, 6], [7, 5, 8]]]",
        r#"{"moves": ["1 2 3/4 5 6/7 0 8", "123406758"]}"#,
        r#"[["123", "456", "708"], ["123", "406", "758"]]"#,
    ] {
        assert_eq!(standard(TILES, boards, Notation::Standard), "R D", "{boards}");
    }
    for (puzzle, boards, wanted) in [
        (SLIDES, "123456078", "R2"),
        (TILES, "8 5 2\n1 4 7\n5 8 6", "R D D R U U L L D"),
        (CARS, "AA..\n...B\n...B\n\nMove 2\nooAA\noooB\noooB", "B:D A:R2"),
        (CARS, "# from: AA.B/...B/....\nB:D", "B:D"),
        (BIG, "..../..AA/..AA", "A:DR2"),
        (GEMS, "..../11.1\n..../1.11\n..../....", "r2c2:R r2c1:R"),
    ] {
        assert_eq!(standard(puzzle, boards, Notation::Standard), wanted, "{boards}");
    }
}

#[test]
fn a_board_that_does_not_follow_is_an_illegal_move() {
    for (puzzle, boards, wanted) in [
        (TILES, "123456708\n123456708", "R ! board 2 is not one move from board 1: nothing has moved"),
        (TILES, "123406758", " ! board 1 is not one move from the start: 3 cells differ, the first at row 2"),
        (TILES, "123456078", " ! board 1 is not one move from the start: 2 tiles are not one move"),
        (TILES, "123456708\n213406758", "R ! board 2 is not one move from board 1: 4 cells differ"),
        (TILES, "123456708\n1234z6758", "R ! board 2 is not one move from board 1: it has \"z\""),
        (CARS, "..AA/...B/...B", " ! board 1 is not one move from the start"),
        (TILES, "123\n456\n708\n\n123\n406\n\n123\n456\n708", "line 5, column 1: board 2 has 6 cells"),
        (TILES, "123456708\n1 2 3 4 0 6 7 5", "line 2, column 1: board 2 has 8 cells"),
        (TILES, "123456708\n12340675", "line 2, column 1: board 2 has"),
        (TILES, "1 2 3/4 5 6/7 8 0\nR D", "line 1, column 1: the start is given, but no board"),
    ] {
        let told = standard(puzzle, boards, Notation::Standard);
        assert!(told.starts_with(wanted), "{boards}: {told}");
    }
}

#[test]
fn the_boards_of_any_game_lead_to_its_end() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for puzzle in [
        TILES,
        "metric: slide\n1 2 3 4/5 6 7 8/9 10 11 0",
        r#"{"board": "RATE/YOUR/MIND/PLA_", "goal": "RATE/YOUR/MIND/PAL_"}"#,
        "..B.../..B.CC/AAB.../D...E./D.#.E./FFF...",
        "BAAC/BAAC/DEEF/DGHF/I..J",
        r###"{"board": "A.B./##--/....", "goal": "..../..../...A"}"###,
        r#"{"board": "...../..2../1.12./12#21", "kind": "gems"}"#,
    ] {
        for (row_end, between) in [("/", "\n"), ("\n", "\n\n"), ("\n", "\nStep 7\n"), ("/", " -> ")] {
            let start = reading(puzzle).unwrap();
            let (mut game, mut boards) = (start.clone(), Vec::new());
            loop {
                boards.push(game.to_puzzle().board.as_text().unwrap().replace('/', row_end));
                let moves = game.legal_moves();
                let Some(next) = moves.choose(&mut random).filter(|_| boards.len() < 25) else { break };
                game.play(next).unwrap();
            }
            for script in [Script::from(boards.join(between)), Script::from_tokens(&boards)] {
                let played = script
                    .play(&start, Notation::Standard, &crate::search::Budget::unlimited())
                    .and_then(|played| played.legal());
                assert_eq!(played.map(|played| played.end).as_ref(), Ok(&game), "{boards:?}");
            }
        }
    }
}

#[test]
fn no_mix_of_boards_and_arrows_panics() {
    let words =
        "1 2 3|4 5 6|7 8 0|7   8|4,,6|123456708|AA.B|...B|....|11.1|→|￫|->|↑|→2|R|A:→|Step 1:|2.|#|é|/|[|]";
    let words: Vec<_> = words.split('|').chain(["|", " ", " ", "\n", "\n", "\n"]).collect();
    let (engine, mut random) = (Engine::default(), ChaCha8Rng::seed_from_u64(2));
    for puzzle in [TILES, "1 2/3 0", "1 0 2/", "1/0/2", CARS, GEMS] {
        let game = reading(puzzle).unwrap();
        for length in (1..20).cycle().take(2000) {
            let text: String = (0..length).map(|_| *words.choose(&mut random).unwrap()).collect();
            drop(engine.verify(&game, text));
        }
    }
}

#[test]
fn a_long_text_is_judged_by_its_beginning_only_where_the_cut_cannot_matter() {
    let read = |first: &str, rest: &str, last: &str| {
        let text = [first, &rest.repeat(crate::limits::PACK / rest.len() + 1), last].concat();
        standard(TILES, text, Notation::Standard)
    };
    // Read whole, the last arrow would be refused as ambiguous.
    assert!(read("R U ", "word ", "R → D L").starts_with("R ! "));
    assert!(read("R ", "word ", "R → D L").contains("move 2 is \"word\""));
    // A cut falls inside a word.
    let long = format!("{} ", ",".repeat(99));
    assert_eq!(read(&"right left ".repeat(20_000), &long, "down").len(), 4 * 20_000 + 1);
}
