use crate::sandbox::*;

const TWO_AWAY: &str = "1 2 3/4 0 6/7 5 8";

#[test]
fn a_solution_is_accepted_however_it_is_given() {
    let sandbox = Sandbox::new();
    sandbox.write("moves", "U\nL\n");
    for moves in [&["U", "L"][..], &["UL"], &["5 8"], &["moves"], &["DR", "--notation", "blank"]] {
        sandbox.run(&[&["verify", TWO_AWAY], moves].concat()).says(0, &["Solved in 2 moves"]);
    }
    sandbox.feed(&["verify", LANES, "-"], "B+2 A+4").says(0, &["Solved in 2 moves"]);
}

#[test]
fn the_first_illegal_move_is_named() {
    for (board, moves, number) in [
        (TWO_AWAY, "U U L", 2),
        (LANES, "B:D2 Z:R", 2),
        (LANES, "A:R4 Z:R", 1),
        (LANES, "C:R B:D2 A:R5", 3),
        (LANES, "A:U", 1),
    ] {
        run(&["verify", board, moves]).says(1, &["Rejected", &format!("move {number} (")]);
        let verdict = run(&["verify", board, moves, "--json"]).json();
        assert_eq!((&verdict["code"], &verdict["move"]), (&"illegal".into(), &number.into()), "{moves}");
    }
}

#[test]
fn legal_moves_must_end_at_the_goal_and_within_the_limit() {
    run(&["verify", TWO_AWAY, "U", "--json"]).says(1, &[r#""code":"incomplete""#]);
    run(&["verify", TWO_AWAY, "U L R", "--json"]).says(1, &[r#""code":"incomplete""#]);
    run(&["verify", TWO_AWAY, "U L", "--max-moves", "1", "--json"]).says(1, &[r#""code":"max-moves""#]);
}

#[test]
fn unreadable_moves_are_bad_input() {
    run(&["verify", TWO_AWAY, "U %% L"]).says(2, &["column 3", "U %% L"]);
    run(&["verify", TWO_AWAY, "moves.txt"]).says(2, &["no such file: moves.txt"]);
}
