//! Each kind of puzzle is read without a hint.

use image::RgbImage;
use serde_json::json;

use super::{KLOTSKI, TRAFFIC, expect, painting::*, pattern, read};
use crate::{Board, Cell, Engine, Kind, Match, Movement, Side};

fn with_goal(goal: &RgbImage) -> String {
    json!({"goal": Board::from_file(&png(goal)).unwrap()}).to_string()
}

#[cfg(feature = "raster")]
#[test]
fn what_render_draws_is_read_back() {
    use crate::{ImageFormat, Order, Picture};

    let engine = Engine::default();
    let mut games = Vec::new();
    for size in ["3x3", "4x4", "3x5", "7x7", "11x11"] {
        let order: Order = serde_json::from_value(json!({"kind": "tiles", "size": size, "seed": 3})).unwrap();
        let keep = |game| {
            games.push(game);
            std::ops::ControlFlow::Continue(())
        };
        engine.generate(&order, keep).unwrap();
    }
    games.extend(
        [KLOTSKI, "..B.../..B.CC/AAB.../D...E./D...E./FFF..."]
            .map(|board| crate::Puzzle::new(board).game().unwrap()),
    );
    for game in games {
        let picture = Picture { format: ImageFormat::Png, width: Some(480), ..Picture::default() };
        let seen = read(&engine.render(&game, &picture).unwrap().file, "{}").unwrap();
        assert_eq!((seen.kind(), seen.doubts()), (game.kind(), vec![]), "{game}");
        match game.kind() {
            Kind::Tiles => assert_eq!(seen.cells(), game.cells()),
            _ => assert_eq!(pattern(seen.cells()), pattern(game.cells())),
        }
    }
}

#[test]
fn blocks_in_lanes_have_their_target_their_walls_and_their_exit() {
    let game = expect(&png(&on_a_phone(&blocks(TRAFFIC))), "{}", TRAFFIC);
    let puzzle = game.to_puzzle();
    assert_eq!((puzzle.movement, puzzle.exit), (Some(Movement::Lanes), Some(Side::Right)));
    assert_eq!(puzzle.target.as_deref(), Some(game.cells()[14]));
}

#[test]
fn a_gap_in_the_frame_is_the_exit() {
    let mut screen = on_a_phone(&blocks(TRAFFIC));
    fill(&mut screen, [ORIGIN[0] - 10, ORIGIN[1] + 2 * CELL, 10, CELL], [225, 228, 232]);
    assert_eq!(read(&png(&screen), "{}").unwrap().to_puzzle().exit, Some(Side::Left));
    assert_eq!(expect(&png(&screen), r#"{"exit": "right"}"#, TRAFFIC).to_puzzle().exit, Some(Side::Right));
}

#[test]
fn klotski_is_solved_from_its_picture() {
    let game = expect(&png(&on_a_phone(&blocks(KLOTSKI))), "{}", KLOTSKI);
    let answer = Engine::default().solve(&game).unwrap();
    assert_eq!((answer.length, answer.optimal), (Some(81), Some(true)));
}

#[test]
fn blocks_have_any_shape_and_a_picture_as_their_goal() {
    let (start, goal) = ("AABBC/AABDC/EFFDD/EGF../HGII.", "AABBC/AABDC/EFFDD/EGF../HG.II");
    let game = expect(&png(&on_a_phone(&blocks(start))), &with_goal(&on_a_phone(&blocks(goal))), start);
    assert_eq!(game.to_puzzle().matching, Some(Match::Shape));
    assert_eq!(Engine::default().solve(&game).unwrap().length, Some(1));
    let written = read(start.as_bytes(), &with_goal(&blocks(goal))).unwrap();
    assert_eq!(Engine::default().solve(&written).unwrap().length, Some(1));
}

#[test]
fn gems_differ_in_colour_or_in_shape() {
    let full = "abcdeab/cdeabcd/eabbdea/bcdeacc/deabcde/aacdeab/cdeabcd";
    assert_eq!(expect(&png(&on_a_phone(&gems(full))), "{}", full).kind(), Kind::Gems);
    let piled = "..a..../.bc..d./acdb.ec/b#eadab/deabc#e/abcdeab";
    let game = read(&png(&on_a_phone(&gems(&format!("......./{piled}")))), "{}").unwrap();
    assert_eq!(pattern(game.cells()), pattern(piled.replace('/', "").chars().map(String::from)));
    // A grey square could be a gem too.
    assert!(game.doubts().iter().all(|&cell| game.cells()[game.size().index(cell)] == "#"));
}

#[test]
fn picture_tiles_are_matched_with_the_solved_picture() {
    let homes = [4, 0, 2, 3, 8, 1, 6, 7, 15, 5, 10, 11, 12, 9, 13, 14];
    let numbers =
        |first: u32, blank| homes.map(|home| if home == blank { 0 } else { home + first }.to_string());
    let picture = landscape(400);
    let shot = |blank| jpeg(&on_a_phone(&scrambled(&picture, &homes, blank)), 1);
    let solved = on_a_phone(&scrambled(&picture, &Vec::from_iter(0..16), 15));
    let mut in_a_window = RgbImage::from_pixel(520, 640, [235; 3].into());
    image::imageops::replace(&mut in_a_window, &picture, 50, 150);
    for goal in [&picture, &solved, &in_a_window] {
        let game = read(&shot(15), &with_goal(goal)).unwrap();
        assert_eq!(
            (game.cells(), game.doubts()),
            (numbers(1, 15).iter().map(String::as_str).collect(), vec![])
        );
    }
    let game = read(&shot(0), &with_goal(&picture)).unwrap();
    assert_eq!(game.cells(), numbers(0, 0));
    assert_eq!(game.to_puzzle().goal, Some("blank-first".into()));
}

#[test]
fn tiles_that_look_the_same_share_a_number() {
    let mut picture = landscape(300);
    fill(&mut picture, [0, 0, 200, 100], [120, 180, 240]);
    let shot = png(&on_a_phone(&scrambled(&picture, &[3, 0, 2, 1, 8, 5, 6, 4, 7], 8)));
    let game = read(&shot, &with_goal(&picture)).unwrap();
    assert_eq!(game.cells(), ["4", "1", "3", "1", "0", "6", "7", "5", "8"]);
    assert!(!game.doubts().contains(&Cell::new(0, 1)) && game.notes()[0].contains("look the same"));
}
