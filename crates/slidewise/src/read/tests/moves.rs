use super::reading;
use crate::{Notation, Script};

const TILES: &str = "1 2 3/4 5 6/7 8 0";
const SLIDES: &str = r#"{"board": "1 2 3/4 5 6/7 8 0", "metric": "slide"}"#;
const CARS: &str = "AA.B/...B/....";
const BIG: &str = r#"{"board": "AA../AA../....", "target": "A"}"#;
const GEMS: &str = "..../11.1";

/// The legal moves in the standard notation, and after a `!` why the next is illegal.
fn standard(puzzle: &str, moves: impl Into<Script>, notation: Notation) -> String {
    let game = reading(puzzle).unwrap();
    match moves.into().play(&game, notation) {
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
        (TILES, "R -> D → ↑", "R D R U"),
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
        let moves = Script::from(moves).play(&game, Notation::Standard).unwrap().moves;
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
        assert!(script.play(&game, Notation::Standard).err().unwrap().cause().contains("repeat too often"));
    }
}
