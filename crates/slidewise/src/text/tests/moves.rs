use super::reading;
use crate::{
    game::with_rules,
    rules::Rules,
    text::{Notation, read_moves, repeats, write_moves},
};

const TILES: &str = "1 2 3/4 5 6/7 8 0";
const SLIDES: &str = r#"{"board": "1 2 3/4 5 6/7 8 0", "metric": "slide"}"#;
const CARS: &str = "AA.B/...B/....";
const GEMS: &str = "..../11.1";

/// The moves in the standard notation, and after a `!` why the next is impossible.
fn standard(puzzle: &str, moves: &str, notation: Notation) -> String {
    with_rules!(&reading(puzzle).unwrap().game, game => match read_moves(game, moves, notation) {
        Ok(script) => {
            let impossible = script.impossible.map(|impossible| format!(" ! {}", impossible.cause));
            game.write_moves(&script.moves).to_string() + &impossible.unwrap_or_default()
        }
        Err(error) => error.to_string(),
    })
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
        (TILES, "R D2", "R D2"),
        (SLIDES, "RD2L", "R D2 L"),
        (TILES, "8 5 L 3", "R D L D"),
        (SLIDES, "7 1", "R2 D2"),
        (TILES, "8 1", "R ! tile 1 is not next to the blank, which is at row 3, column 2"),
        (TILES, "8 12", "R ! there is no tile \"12\""),
        (TILES, "L 8 5", "L"),
        (TILES, "", ""),
        (CARS, "B:D A:r2", "B:D A:R2"),
        (CARS, "[B+1, A+2,A-1]", "B:D A:R2 A:L"),
        (CARS, "A:RRD", "A:R2D"),
        (CARS, "B:D Z:R", "B:D ! there is no piece \"Z\""),
        (CARS, "A:R99999999999999999999999", " ! piece A would leave the board"),
        (GEMS, "r2c4:L R1C1:d", "r2c4:L r1c1:D"),
        (GEMS, "r3c1:L", " ! row 3, column 1 is off the 2x4 board"),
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
        (CARS, "B:D A:R2 B:U", Notation::Signed, "B+1 A+2 B-1"),
        (CARS, "B:D", Notation::Blank, "B:D"),
        (r#"{"board": "AA/B_", "goal": "AB/A_"}"#, "R", Notation::Numbers, "R"),
    ] {
        let written = with_rules!(&reading(puzzle).unwrap().game, game => {
            write_moves(game, &read_moves(game, moves, Notation::Standard).unwrap().moves, notation).unwrap()
        });
        assert_eq!(written.to_string(), wanted);
    }
}

#[test]
fn repeats_are_counted_however_they_are_spelt() {
    for moves in ["R90L9", "r90l9 D500", "→90←9", "[R90L9]", "R90L9,D500", r#"{"moves": "R\u00390L9"}"#] {
        assert_eq!(repeats(moves), 99, "{moves}");
    }
}
