//! What cannot be read, or not surely, gets no verdict.

use image::{ImageFormat, RgbImage};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::{KLOTSKI, TRAFFIC, painting::*, read};
use crate::{Cell, Engine, ErrorKind, Game, Input, Options, Remedy, Task};

#[test]
fn a_picture_with_no_puzzle_is_refused() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let noise = RgbImage::from_fn(300, 200, |_, _| random.random::<[u8; 3]>().into());
    let (dot, line) = (RgbImage::new(1, 1), RgbImage::new(9000, 1));
    for picture in [noise, landscape(300), on_a_phone(&blocks("..../..../..../....")), dot, line] {
        let error = read(&png(&picture), "{}").unwrap_err();
        assert!(matches!(error.remedy(), Some(Remedy::Crop | Remedy::Kind)), "{error}");
    }
}

#[test]
fn picture_tiles_ask_for_their_goal() {
    let shot = png(&on_a_phone(&scrambled(&landscape(300), &[3, 0, 7, 1, 8, 5, 6, 4, 2], 8)));
    assert_eq!(read(&shot, "{}").unwrap_err().remedy(), Some(Remedy::GoalPicture));
    let other = crate::Board::from_file(&png(&gems("abc/dea/bcd"))).unwrap();
    assert!(
        read(&shot, &json!({"goal": other}).to_string())
            .unwrap_err()
            .cause()
            .contains("no tiles of the goal")
    );
}

#[test]
fn a_gem_like_no_other_is_in_doubt_and_stops_every_verdict() {
    let mut board = gems("abcabc/bcabca/cabcab/abcabc/bcabca/cabcab");
    fill(&mut board, [2 * CELL + 12, CELL + 12, CELL - 24, CELL - 24], [240, 240, 255]);
    let game = read(&png(&on_a_phone(&board)), r#"{"meta": "level 3"}"#).unwrap();
    assert_eq!(game.doubts(), [Cell::new(1, 2)]);
    assert_eq!(game.meta, Some(json!({"value": "level 3", "doubts": [{"row": 1, "column": 2}]})));

    let converted = Game::read(&crate::json_line(&game.to_puzzle()), &Options::default()).unwrap();
    let moves = || crate::Script::from("r1c1:R");
    let tasks = [
        Task::SOLVE,
        Task::Grade { response: "U".into() },
        Task::Check {},
        Task::Analyze {},
        Task::Hints { moves: None },
    ];
    let others = [
        Task::Graph { depth: Some(1) },
        Task::Verify { moves: moves() },
        Task::Review { moves: moves(), splits: None },
    ];
    for task in tasks.into_iter().chain(others) {
        let error = Engine::default().run(task, Some(&converted)).unwrap_err();
        assert_eq!(error.remedy(), Some(Remedy::Confirm));
        assert!(error.cause().contains("row 2, column 3 is in doubt"), "{error}");
    }
}

#[test]
fn two_gems_of_a_colour_may_be_special_ones() {
    let game = read(&png(&on_a_phone(&gems("abcabc/bdabca/cabcab/abcadc/bcabca/cabcab"))), "{}").unwrap();
    assert_eq!(game.doubts(), [Cell::new(1, 1), Cell::new(3, 4)]);
}

#[test]
fn a_bare_edge_of_an_unusual_size_is_in_doubt_unless_the_size_is_given() {
    let file = png(&on_a_phone(&blocks("BBCD./E.CD./EAAF./GG.F./.HHH.")));
    let game = read(&file, "{}").unwrap();
    assert!((0..5).all(|row| game.doubts().contains(&Cell::new(row, 4))), "{game}");
    assert!(!read(&file, r#"{"size": "5x5"}"#).unwrap().doubts().contains(&Cell::new(0, 4)));
}

#[test]
fn a_plain_cell_unlike_the_floor_is_not_silently_empty() {
    let mut board = blocks(TRAFFIC);
    fill(&mut board, [CELL + 2, 4 * CELL + 2, CELL - 4, CELL - 4], [45, 45, 50]);
    let game = read(&png(&on_a_phone(&board)), "{}").unwrap();
    assert_eq!(game.cells()[25], "#");
}

#[test]
fn the_limits_hold_before_any_pixel_is_decoded() {
    // A header alone, of 20,000 by 20,000 pixels.
    let mut file = saved(&RgbImage::new(1, 1), ImageFormat::Bmp);
    file[18..26].copy_from_slice(&[20_000u32.to_le_bytes(); 2].concat());
    let gif = [&b"GIF89a"[..], &[0x20, 0x4e, 0x20, 0x4e, 0, 0, 0], b",\0\0\0\0\x01\0\x01\0\0"].concat();
    for file in [file, gif] {
        let error = read(&file, "{}").unwrap_err();
        assert_eq!((error.kind(), error.input()), (ErrorKind::Limit, Input::Picture), "{error}");
    }
    let options = Options::default().limited_by(&Engine::default().with_memory(1 << 20));
    assert!(Game::read(&png(&blocks(KLOTSKI)), &options).unwrap_err().gave_up());
}

#[test]
fn bad_files_and_hints_name_their_cause() {
    let file = png(&blocks(KLOTSKI));
    for (file, settings, cause) in [
        (&file[..file.len() / 2], "{}", "cut off or damaged"),
        (b"data:image/png;base64,@@", "{}", "not in base64"),
        (b"\0\0\0\x18ftypheic", "{}", "HEIC"),
        (&file, r#"{"crop": "900,0,10,10"}"#, "outside the picture"),
        (&file, r#"{"size": "40x40"}"#, "2x2 to 24x24"),
        (KLOTSKI.as_bytes(), r#"{"crop": "0,0,10,10"}"#, "only to a picture"),
    ] {
        let error = read(file, settings).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
    assert!(Options::parse(r#"{"crop": "1,2,0,4"}"#).unwrap_err().cause().contains("X,Y,W,H"));
}
