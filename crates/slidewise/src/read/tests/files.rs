//! The same few boards, as people write them.

use super::{CARS, EIGHT, GEMS, KLOTSKI, assert_all_read_as, board, canonical, reading};
use crate::{ErrorKind, Game, Options};

#[test]
fn a_byte_order_mark_is_honoured_and_an_undecodable_byte_harms_only_a_label() {
    let read = |bytes: &[u8]| Game::read(bytes, &Options::default()).map(|game| game.cells().concat());
    let text = "\u{feff}Départ – été\r\n8 6 7\r\n2 5 4\r\n3 0 1\r\n\x1a";
    let utf16 = |unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<_>>();
    for bytes in [
        text.as_bytes(),
        &utf16(u16::to_le_bytes),
        &utf16(u16::to_be_bytes),
        b"D\xe9part\n8 6 7 # \xe9t\xe9\n2 5 4\n3 0 1",
        b"\xb0\xcb\xca\xfd\xc2\xeb\n8 6 7\n2 5 4\n3 0 1",
        b"{\"board\": \"867/254/301\"} // \xe9",
    ] {
        assert_eq!(read(bytes).as_deref(), Ok("867254301"), "{bytes:?}");
    }
    for (bytes, phrase) in [
        (&b"II*\0\x08\0"[..], "TIFF picture"),
        (b"1\0 \x002\0/\x003\0 \x000\0", "save it as UTF-8"),
        (b"AA.\n\xe9\xe8.", "line 2, column 1: a byte that is not UTF-8"),
        (b"8 6 7\n2\xa05 4\n3 0 1", "line 2, column 2: a byte that is not UTF-8"),
        (b"{\"board\": [[\"\xe9\", \"\xe8\"], [0, 1]], \"goal\": \"? ?/? 0\"}", "save the file as UTF-8"),
    ] {
        let error = read(bytes).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Encoding && error.to_string().contains(phrase),
            "{bytes:?}: {error}"
        );
    }
}

#[test]
fn line_ends_spaces_and_separators() {
    assert_all_read_as(
        EIGHT,
        &[
            "8 6 7\r2 5 4\r3 0 1\r",
            "8 6 7\r\r\n2 5 4\r\r\n3 0 1\r\r\n",
            "\n\n  8  6  7  \n\n  2  5  4\n  3  0  1\n \n\t\n",
            "8\u{a0}6\u{2009}7\u{2028}2\u{3000}5 4\u{85}\u{200b}3 0 1",
            "８，６，７\n２，５，４\n３，０，１",
            "\t8 6 7\n\t2 5 4\n\t3 0 1",
            "8\t\t6\t7\n2\t5\t4\n3\t0\t1",
            "8 6\t7\n2\t5 4\n3 0 1\t",
            "8, 6, 7\n2 5 4\n3,0,1",
            "8 6 7;\n2 5 4;\n3 0 1",
            "867\n254\n301",
            "867/254/301/",
            "8 6 7 / 2 5 4 / 3 0 1",
            "8 6 7/\n2 5 4/\n3 0 1",
            r"8 6 7\n2 5 4\n3 0 1\n",
            "8E+00;6,00;7\n2;5;4\n3;0,0;1",
            "08 06 07\n02 05 04\n03 00 01",
            "8.0e+00 6.0e+00 7.0e+00\n2.0 5.0 4.0\n3.0 0.0 1.0",
        ],
    );
}

#[test]
fn a_board_on_one_line() {
    assert_all_read_as(
        EIGHT,
        &[
            "8 6 7 2 5 4 3 0 1",
            "8,6,7,2,5,4,3,0,1,",
            "8,6,7,2,5,4,3,,1",
            "8;6;7;2;5;4;3;0;1",
            "8\t6\t7\t2\t5\t4\t3\t0\t1",
            "867254301",
            "8672543x1",
            "8672543_1",
            "8672543.1",
            "867 254 301",
            "867,254,301",
            "867|254|301",
            "\"867254301\"",
            "8 6 7; 2 5 4; 3 0 1",
            "8,6,7;2,5,4;3,0,1",
            "8 6 7 | 2 5 4 | 3 0 1",
            "8 6 7, 2 5 4, 3 0 1",
            "'8 6 7/2 5 4/3 0 1'",
            "3 8 6 7 2 5 4 3 0 1",
            "08 06 07 02 05 04 03 00 01",
            "3x3:8,6,7,2,5,4,3,0,1",
            "Start: 8 6 7 2 5 4 3 0 1",
            "board = 867254301",
        ],
    );
    assert_all_read_as(
        "1 2 3/4 5 6/7 8 0",
        &["1,2,3,4,5,6,7,8,", "1 2 3\n4 5 6\n7 8  ", "1,2,3\n4,5,6\n7,8,", "123456789"],
    );
    assert_all_read_as(
        "0 1 2/3 4 5/6 7 8",
        &[",1,2,3,4,5,6,7,8", "  1 2\n3 4 5\n6 7 8", "\t1\t2\n3\t4\t5\n6\t7\t8", ",1,2\n3,4,5\n6,7,8"],
    );
    assert_all_read_as(
        "4 1 2/5 0 3",
        &["3x2:4,1,2,5,0,3", "2 3\n4 1 2 5 0 3", "3 2\n4 1 2\n5 0 3", "2\n3\n4 1 2\n5 0 3"],
    );
    assert_eq!(board("123456789ABCDE0F").unwrap(), "1 2 3 4/5 6 7 8/9 A B C/D E 0 F");
}

#[test]
fn single_rows_and_columns() {
    for (text, size) in [
        ("1 0 2 3/", "1x4"),
        ("1 0 2", "1x3"),
        ("1/0/2/3", "4x1"),
        ("2\n0\n1", "3x1"),
        ("0", "1x1"),
        ("1/2/3/4/5/6/7/8/9/0/10", "11x1"),
        ("[[1, 0, 2, 3]]", "1x4"),
        ("[[1],[0],[2]]", "3x1"),
        ("AA../", "1x4"),
        ("11.1", "1x4"),
    ] {
        assert_eq!(reading(text).map(|game| game.size().to_string()), Ok(size.into()), "{text}");
    }
}

#[test]
fn blanks() {
    let texts = ["_", "__", ".", "x", "X", "-1", "9", "*", "-", "\"\"", " ", "None", "□"]
        .map(|blank| format!("8 6 7\n2 5 4\n3 {blank} 1"));
    assert_all_read_as(EIGHT, &texts.each_ref().map(String::as_str));
    assert_all_read_as(EIGHT, &["867\n254\n3 1"]);
    assert_all_read_as(
        "1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12",
        &[
            " 1  2  3  4\n 5  6  7  8\n 9 10    11\n13 14 15 12",
            "1  2  3  4\n5  6  7  8\n9  10    11\n13 14 15 12",
            "1 2 3 4 5 6 7 8 9 10 16 11 13 14 15 12",
            "01 02 03 04 05 06 07 08 09 10 __ 11 13 14 15 12",
        ],
    );
    let zero_based = canonical("7,5,6,1,4,3,2,-1,0").unwrap();
    assert_eq!(
        (zero_based.board, zero_based.goal),
        ("7 5 6/1 4 3/2 -1 0".into(), Some("0 1 2/3 4 5/6 7 -1".into()))
    );
}

#[test]
fn comments_titles_and_size_lines() {
    let above = [
        "# a comment",
        "#comment",
        "#",
        "##########",
        "# 1 2 3",
        "// a comment",
        "% made on 1/2/2024",
        "3",
        "3 3",
        "3x3",
        "3 x 3",
        "3,3",
        "size: 3",
        "N = 3",
        "8",
        "9",
        "1",
        "3 # the size",
        "Homework 2, start state",
        "Puzzle",
        "ASSIGNMENT",
        "Start:",
        "The hardest one",
        "8-puzzle",
        "Puzzle #12",
        "Level 3 (hard)",
        "Exercise 3.1",
        "My puzzle\n=========",
        "Title\n\nAnother line of it\n3",
        "3\nStart state",
        "Name: Kim\nDate: 2024-03-01",
        "八数码",
        "Начальное состояние",
        "A B C",
        "```",
        "[Level 1]",
        "(3x3)",
        "Goal: put the tiles in order",
        "Q1",
        "2024-03-01",
        "--- Puzzle 1 ---",
        "Goal state",
        "Task 1 2",
        "3x3 puzzle",
        "Saved 01/02/2024 10:30",
    ];
    for board in [
        "8 6 7\n2 5 4\n3 0 1",
        "867\n254\n301",
        "8 6 7 2 5 4 3 0 1",
        EIGHT,
        "8,6,7\n2,5,4\n3,,1",
        "[[8, 6, 7],\n [2, 5, 4],\n [3, 0, 1]]",
    ] {
        let texts = above.map(|above| format!("{above}\n{board}\n"));
        assert_all_read_as(EIGHT, &texts.each_ref().map(String::as_str));
    }
    assert_all_read_as(
        EIGHT,
        &[
            "8 6 7 # top row\n2 5 4#middle\n# nothing\n3 0 1 // last",
            "8 6 7 # row 1\n2 5 4 # row 2\n3 0 1 # row 3",
            "867254301 # 31 moves",
            "; note\n/* x y z */\n8 6 7\n% a remark\n2 5 4\n-- another\n3 0 1",
            "8 6 7\n2 5 4\n3 0 1\n\nSolved in 31 moves",
            "8 6 7\n2 5 4\n3 0 1\nEND",
        ],
    );
    assert!(
        reading("Homework\n8 6 7/2 5 4/3 0 1")
            .unwrap()
            .to_string()
            .ends_with("skipped the line \"Homework\"")
    );
}

#[test]
fn titles_and_comments_around_blocks_and_gems() {
    let above = [
        "# a comment",
        "# Level 1",
        "#",
        "# 12",
        "#### Level 1 ####",
        "Level 12",
        "Puzzle",
        "Card 40 (expert)",
        "BEGINNER CARD",
        "Board:",
        "第一关 横刀立马",
        "Classic\n",
    ];
    for plain in [CARS, KLOTSKI, GEMS] {
        let packed = plain.replace('/', "\n");
        let spaced = packed.lines().map(|row| row.split("").collect::<Vec<_>>().join(" ") + "\n").collect();
        for board in [plain.to_owned(), packed, spaced] {
            let texts = above.map(|above| format!("{above}\n{board}"));
            assert_all_read_as(plain, &texts.each_ref().map(String::as_str));
            assert_all_read_as(plain, &[&format!("{} # the last row", board.trim_end())]);
        }
    }
}

#[test]
fn block_strings() {
    assert_all_read_as(
        CARS,
        &[
            "ooBoooooBoCCAABoooDoooEoDoxoEoFFFooo",
            "07 ooBoooooBoCCAABoooDoooEoDoxoEoFFFooo 120\n",
            "7,ooBoooooBoCCAABoooDoooEoDoxoEoFFFooo,120",
            "..B... ..B.CC AAB... D...E. D.#.E. FFF...",
            "6 6\n..B...\n..B.CC\nAAB...\nD...E.\nD.#.E.\nFFF...",
            "Board: ..B...\n..B.CC\nAAB...\nD...E.\nD.#.E.\nFFF...",
            "Level1\n------\n..B...\n..B.CC\nAAB...\nD...E.\nD.#.E.\nFFF...",
            "__B___\n__B_CC\nAAB___\nD___E_\nD_#_E_\nFFF___",
        ],
    );
    assert_all_read_as(
        KLOTSKI,
        &[
            "BAACBAACDEEFDGHFI@@J",
            "BAAC\nBAAC\nDEEF\nDGHF\nI00J",
            "BAAC\nBAAC\nDEEF\nDGHF\nI  J",
            "BAACBAACDEEFDGHFI..J",
            "1 横刀立马 BAACBAACDEEFDGHFI@@J 81",
            "横刀立马\nBAACBAACDEEFDGHFI@@J",
        ],
    );
    for (text, written) in [
        ("🚗🚗.\n.🛻.\n.🛻.", "\"🚗\" \"🚗\" ./. \"🛻\" ./. \"🛻\" ."),
        ("e\u{301}e\u{301}./жж.", "\"e\u{301}\" \"e\u{301}\" ./ж ж ."),
    ] {
        assert_eq!(board(text).unwrap(), written);
    }
}

#[test]
fn walls_and_gates_are_never_comments_or_rules() {
    for plain in [
        "######/#AA..#/#.B..#/##--##/......",
        "#AA.#/#.B.#/-----/.....",
        "------/AA.B../...B..",
        "#abc#/#def#/#...#",
    ] {
        let packed = plain.replace('/', "\n");
        let spaced: String = packed
            .lines()
            .map(|row| row.split("").collect::<Vec<_>>().join(" ").trim().to_owned() + "\n")
            .collect();
        for text in [
            plain,
            &packed,
            &spaced,
            &spaced.replace(' ', ","),
            &format!("# a note\n{packed}"),
            &format!("# a note\n{spaced}"),
        ] {
            let puzzle = serde_json::json!({ "board": text, "movement": "free" }).to_string();
            assert_eq!(board(&puzzle), Ok(plain.into()), "{text}");
        }
    }
    assert_eq!(board("#1..\n#21.\n#121\n##22").unwrap(), "#1../#21./#121/##22");
}

#[test]
fn a_goal_and_settings_beside_the_board() {
    assert_all_read_as(
        r#"{"board": "8 0 3/2 1 4/7 6 5", "goal": "snail"}"#,
        &[
            "Start:\n8 0 3\n2 1 4\n7 6 5\nGoal:\n1 2 3\n8 0 4\n7 6 5",
            "Initial state\n8 0 3\n2 1 4\n7 6 5\n\nGOAL STATE\n1 2 3\n8 0 4\n7 6 5",
            "Goal\n1 2 3\n8 0 4\n7 6 5\n\nStart\n8 0 3\n2 1 4\n7 6 5",
            "goal: snail\n8 0 3\n2 1 4\n7 6 5",
            "board: 8 0 3/2 1 4/7 6 5\ngoal: Snail",
            "start = [[8, 0, 3], [2, 1, 4], [7, 6, 5]]\ngoal = [[1, 2, 3],\n  [8, 0, 4], [7, 6, 5]]",
        ],
    );
    assert_all_read_as(
        r#"{"board": "BBC/D../EE.", "target": "B", "fixed": ["E"], "axes": {"C": "v", "D": "h"}}"#,
        &["target: B\nfixed: E\naxes: C=v D=h\nBBC\nD..\nEE."],
    );
    assert_all_read_as(
        &format!(r#"{{"board": "{GEMS}", "rules": "panel"}}"#),
        &[&format!("Rules: panel\n{GEMS}")],
    );
}

#[test]
fn a_course_grid_has_its_exit_outside() {
    let with_exit = |board: &str, exit: &str| {
        serde_json::json!({ "board": board, "target": "P", "exit": exit }).to_string()
    };
    assert_all_read_as(
        &with_exit("AA./PP./...", "right"),
        &["3 3\n1\nAA.\nPP.K\n...", "3 3\n1\nAA.\nPP.\n..."],
    );
    assert_all_read_as(&with_exit("AA./.PP/...", "left"), &["3 3\n1\n AA.\nK.PP\n ..."]);
    assert_all_read_as(&with_exit("AA./..P/..P", "top"), &["3 3\n1\n  K\nAA.\n..P\n..P"]);
    assert_all_read_as(&with_exit("AAP/..P/...", "bottom"), &["3 3\n1\nAAP\n..P\n...\n  K\n"]);
}

#[test]
fn rows_that_look_like_titles_are_kept() {
    for (text, size) in [
        ("..1...\n..1...\nXX1...\n......\n......\naaabbb", "6x6"),
        ("000000\nC0DDD0\nC0AA00\nC00EEE\n000000\nBB0000", "6x6"),
        ("3 2\n1 0\n3 4\n5 2", "3x2"),
        ("col0,col1,col2,col3,col4\n1,2,3,4,5\n6,7,8,0,9", "2x5"),
        ("-1 1 -1 -1\n-1 1 -1 -1\n-1 0 0 -1\n2 2 -1 -1", "4x4"),
        ("Initial state\n2 1\n3 0\n\nGoal state\n2 1\n3 0", "2x2"),
        ("red red .\n. A A\n. . .", "3x3"),
        ("BAAC\n\nBAAC\nDEEF\nDGHF\nI..J", "5x4"),
        ("横刀立马\n\n张曹曹赵\n张曹曹赵\n马关关黄\n马甲乙黄\n丙..丁", "5x4"),
        ("bop\nopb\npbo", "3x3"),
        ("张曹曹赵\n张曹曹赵\n马关关黄\n马甲乙黄\n丙\u{3000}\u{3000}丁", "5x4"),
        (
            "张飞,曹操,曹操,赵云\n张飞,曹操,曹操,赵云\n马超,关羽,关羽,黄忠\n马超,卒1,卒2,黄忠\n卒3,,,卒4",
            "5x4",
        ),
        ("car,,,,\ncar,bus,bus,van,van\n,A,A,cab,cab", "3x5"),
        (&("........\n".repeat(7) + "11.1....\n0\n"), "8x8"),
        (r#"{"board": "RATE\nYOUR\nMIND\nPLA_", "goal": "Goal\nRATE\nYOUR\nMIND\nPAL_"}"#, "4x4"),
        (r#"{"board": "A B C\n1 2 3\n4 _ 5", "goal": "A B C\n1 2 3\n4 5 _"}"#, "3x3"),
        (r#"{"board": "GOAL\nTIME\nEN_D", "goal": "GOAL\nTIME\nEND_"}"#, "3x4"),
    ] {
        assert_eq!(reading(text).map(|game| game.size().to_string()), Ok(size.into()), "{text}");
    }
}

#[test]
fn a_title_near_the_width_of_the_rows_is_told_by_its_letters() {
    for (board, titles) in [
        (CARS, &["hard", "level", "横刀立马", "# v1.2"][..]),
        ("r.../gr.g/grrg", &["Easy", "START", "Case #1", "华容道"]),
        ("rgb/gbr/brg/rgb", &["Puzzle 1", "Rush Hour"]),
        ("red red . bus/. A A bus/van van . .", &["Level 12", "the 8 puzzle"]),
    ] {
        let rows = board.replace('/', "\n");
        for title in titles {
            assert_all_read_as(board, &[&format!("{title}\n{rows}"), &format!("{rows}\n\n{title}")]);
        }
    }
}

#[test]
fn a_row_that_begins_with_a_wall_may_end_in_a_comment() {
    let texts = ["#..B  # top row\nAA.B\n....", "# . . B  # top row\nA A . B\n. . . ."];
    assert_all_read_as("#..B/AA.B/....", &texts);
}
