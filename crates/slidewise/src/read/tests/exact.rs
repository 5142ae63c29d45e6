//! Structured input is taken as it is written.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{assert_all_refused, reading};

/// The cells, from strict JSON and from the same with a comment, which the strict parser refuses.
fn cells(puzzle: &Value) -> Vec<String> {
    let [strict, loose] =
        [format!("{puzzle}"), format!("{puzzle} // mine")].map(|text| reading(&text).unwrap());
    assert_eq!(strict, loose);
    strict.owned_cells()
}

#[test]
fn no_label_of_an_array_is_erased_or_respelt() {
    let labels =
        ["nil", "None", "nan", "x\\", "┌", "┐", "+", "–", "８", "“", "a\"\"b", "...", "dtype=", "[", "/"];
    for (&first, &second) in labels.iter().zip(&labels[1..]) {
        let rows = [[first, first, "."], [second, second, "."]];
        assert_eq!(cells(&json!({"board": rows, "target": first})), rows.concat());
        let rows = [[first, second], ["_", "A"]];
        assert_eq!(cells(&json!({"board": rows, "goal": [[second, first], ["A", "_"]]})), rows.concat());
    }
    let rows = [["07", "7"], ["_", "A"]];
    assert_eq!(cells(&json!({"board": rows, "goal": rows})), rows.concat());
}

#[test]
fn no_row_or_column_of_a_json_string_is_dropped() {
    for (board, settings) in [
        ("1 2 1\n2 3 4\n3 5 0", json!({"goal": "1 1 2\n2 3 4\n3 5 0"})),
        ("1 2 1\n2 3 4\n3 5 0", json!({"goal": "magic"})),
        ("2 2\n1 2\n3 0", json!({"goal": "2 2\n1 2\n0 3"})),
        ("Red Car Van\nA A .\n. . .", json!({"target": "A", "movement": "free"})),
        ("# car car\nA A .", json!({"target": "A"})),
        ("R e d\n1 2 1", json!({"kind": "gems"})),
    ] {
        let mut puzzle = settings;
        puzzle["board"] = board.into();
        assert_eq!(cells(&puzzle), board.split_whitespace().collect::<Vec<_>>(), "{puzzle}");
    }
}

#[test]
fn loose_text_keeps_what_may_be_tiles() {
    for (text, wanted) in [
        ("Start:\n1 2 1\n2 3 4\n3 5 0\nGoal:\n1 1 2\n2 3 4\n3 5 0", "121234350"),
        ("Start:\n┌ ┐\n_ └\nGoal:\n┐ ┌\n└ _", "┌┐_└"),
        ("board = [['A', 'A', 'nil'], [None, None, 'nil']]", "AAnil..nil"),
        // A data frame's index still goes, since it could not be tiles.
        ("V1 V2 V3\n1 8 6 7\n2 2 5 4\n3 3 0 1\nGoal:\n1 2 3/4 5 6/7 8 0", "867254301"),
        ("0 8 6 7\n1 2 5 4\n2 3 0 1\nGoal:\n1 2 3/4 5 6/7 8 0", "867254301"),
    ] {
        assert_eq!(reading(text).map(|game| game.cells().concat()).as_deref(), Ok(wanted), "{text}");
    }
}

#[test]
fn an_array_has_the_shape_that_it_is_written_in() {
    for (text, size) in [
        ("[[8, 6, 7, 2, 5, 4, 3, 0, 1]]", "1x9"),
        ("[4, 1, 2,\n 5, 0, 3]", "2x3"),
        ("[\"412\", \"503\"]", "2x3"),
        (r#"["12", "53", "04", "67"]"#, "4x2"),
        (r#"["01", "02", "03", "00"]"#, "2x2"),
        (r#"["A,A,,B", "C,C,,B"]"#, "2x4"),
        (r#"{"board": "Level\n..B..\nAAB..\n.....", "target": "A"}"#, "3x5"),
        (r#"{"board": "1,1,2\n2,3,4\n3,5,0", "goal": "1,1,2\n2,3,4\n3,0,5"}"#, "3x3"),
    ] {
        assert_eq!(reading(text).unwrap().size().to_string(), size);
    }
    assert_all_refused(&[
        ("[[1, 2], 3, 0]", "mixed"),
        ("[1, 2, [], 0, 3]", "mixed"),
        ("[[1, 2], [], [3, 0]]", "row 2 has 0 cells"),
        ("[1, 2, 3, 4, 5, 6, 7, 8,\n 9, 10, 11, 0, 13, 14, 15, 12]", "2x8 or a 4x4...Size"),
        (r#"{"board": [11, 12, 13, 11, 12, 13, 12, 13, 11], "kind": "gems"}"#, "a gem is one character"),
        (r#"{"board": "1 2/0 3", "max_moves": "1,000"}"#, "expected a whole number"),
    ]);
}

#[test]
fn line_ends_and_tabs_in_a_list_of_rows_are_no_cells() {
    for rows in [["RRGR", "GGRG"], ["412", "503"], ["AA.B", "...B"]] {
        let clean = cells(&json!({"board": rows}));
        for (separator, end) in [("", "\n"), ("", "\r\n"), ("\t", ""), ("\t", "\r\n")] {
            let [first, last] = rows.map(|row| row.chars().join(separator));
            for board in [[first.clone() + end, last.clone() + end], [first + end, last]] {
                assert_eq!(cells(&json!({"board": board})), clean, "{board:?}");
                assert_eq!(cells(&json!(board)), clean, "{board:?}");
            }
        }
        let source = format!(r"rows = ['{}\r\n', '{}\n']", rows[0], rows[1]);
        assert_eq!(reading(&source).unwrap().owned_cells(), clean, "{source}");
    }
    assert_all_refused(&[
        (r"rows = ['R\tR\tG', 'G\tG\tR']", "has a backslash"),
        (r#"{"board": ["RRGR ", "GGRG "]}"#, "empty cell or padding"),
        (r#"{"board": ["AA ", " BB"]}"#, "empty cell or padding"),
        ("rows = ['AA ', ' BB']", "empty cell or padding"),
        ("rows = [' AAB ', ' ..B ']", "empty cell or padding"),
        (r#"{"board": ["RRGR\t", "GGRG\t"]}"#, "empty cell or padding"),
        (r#"{"board": [["R", "R", "R", "\n"]], "kind": "gems"}"#, "cannot be a gem"),
        (r#"{"board": ["1\n", "2\n", "0\n", "3\n"]}"#, "cannot be a label"),
    ]);
}

#[test]
fn loose_json_leaves_strings_alone() {
    let game = reading("{'board': '1 2/3 0', 'meta': [None, 'None # “a” \"b\"'], } # the end").unwrap();
    assert_eq!(game.meta, Some(json!([null, "None # “a” \"b\""])));
}
