//! However a picture is saved or taken, it gives the same board.

use image::{ImageFormat, RgbImage, imageops};
use serde_json::{Value, json};

use super::{KLOTSKI, TRAFFIC, expect, painting::*, read};
use crate::{Board, Engine, Request};

#[test]
fn each_format_is_read() {
    let screen = on_a_phone(&blocks(KLOTSKI));
    for format in [ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::WebP] {
        expect(&saved(&screen, format), "{}", KLOTSKI);
    }
    expect(&jpeg(&screen, 1), "{}", KLOTSKI);
}

#[test]
fn a_photograph_may_be_sideways_and_at_a_slant() {
    let corners = [[0.12, 0.08], [0.93, 0.04], [0.96, 0.95], [0.02, 0.9]];
    let photograph = photographed(&on_a_phone(&blocks(TRAFFIC)), corners);
    expect(&jpeg(&imageops::rotate270(&photograph), 6), "{}", TRAFFIC);
}

#[test]
fn a_board_that_begins_like_a_bitmap_is_text() {
    assert_eq!(read(b"BM../BMAA/..../....", "{}").unwrap().cells()[..2], ["B", "M"]);
}

#[test]
fn of_two_boards_a_crop_chooses_one() {
    let other = "BAAC/BAAC/DDEE/FGHI/.JJ.";
    let screens = [KLOTSKI, other].map(|board| on_a_phone(&blocks(board)));
    let (width, height) = screens[0].dimensions();
    let mut both = RgbImage::new(2 * width, height);
    (0..)
        .zip(&screens)
        .for_each(|(at, screen)| imageops::replace(&mut both, screen, at * i64::from(width), 0));
    let file = png(&both);
    let game = read(&file, "{}").unwrap();
    assert!(game.doubts().len() == 20 && game.notes()[0].contains("another board"));
    expect(&file, &json!({"crop": [0, 0, width, height]}).to_string(), KLOTSKI);
    expect(&file, &json!({"crop": format!("{width},0,9999,9999"), "size": "5x4"}).to_string(), other);
}

#[test]
fn a_request_carries_a_picture_as_a_url() {
    let address = Board::from_file(&png(&on_a_phone(&blocks(KLOTSKI)))).unwrap();
    let ask =
        |request: Value| json!(Engine::default().respond(&request.to_string().parse::<Request>().unwrap()));
    let view = ask(json!({"task": "read", "puzzle": {"board": address, "id": 7}}));
    assert_eq!((&view["puzzle"]["board"], &view["id"]), (&json!(KLOTSKI), &json!(7)));

    let ([left, top], [right, bottom]) = (ORIGIN, [ORIGIN[0] + 4 * CELL, ORIGIN[1] + 5 * CELL]);
    let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
    let found: [[u32; 2]; 4] =
        serde_json::from_value(ask(json!({"task": "scan", "puzzle": address}))["corners"].take()).unwrap();
    assert!(
        found.as_flattened().iter().zip(corners.as_flattened()).all(|(one, other)| one.abs_diff(*other) < 6),
        "{found:?}"
    );

    let laid = |corners| {
        ask(json!({"task": "scan", "puzzle": address, "corners": corners, "settings": {"size": "5x4"}}))
    };
    assert_eq!(laid(corners)["corners"], json!(corners));
    assert_eq!(laid(corners)["puzzle"]["board"][4], json!(["I", ".", ".", "J"]));
    assert_eq!(laid([corners[0]; 4])["status"], "invalid");
}
