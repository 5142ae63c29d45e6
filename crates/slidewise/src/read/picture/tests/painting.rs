//! Screenshots of made-up games. They share no code with the pictures that the networks were trained on.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage, imageops};

use crate::read::picture::geometry::{Grid, Point};

pub const CELL: u32 = 60;
/// Where `on_a_phone` puts a board.
pub const ORIGIN: [u32; 2] = [50, 260];

pub fn fill(picture: &mut RgbImage, [x, y, width, height]: [u32; 4], colour: [u8; 3]) {
    imageops::replace(picture, &RgbImage::from_pixel(width, height, Rgb(colour)), x.into(), y.into());
}

fn rows(board: &str) -> Vec<Vec<char>> {
    board.split('/').map(|row| row.chars().collect()).collect()
}

/// Each pixel's colour from its cell's label, and from which of its neighbours within `reach` pixels have another.
fn by_cell(board: &str, colour: impl Fn(char, [u32; 2], &dyn Fn(i32) -> bool) -> [u8; 3]) -> RgbImage {
    let rows = rows(board);
    let label = |x: u32, y: u32| rows.get((y / CELL) as usize)?.get((x / CELL) as usize).copied();
    RgbImage::from_fn(rows[0].len() as u32 * CELL, rows.len() as u32 * CELL, |x, y| {
        let is_near_edge = |reach: i32| {
            let corners = [(-reach, -reach), (reach, -reach), (-reach, reach), (reach, reach)];
            corners
                .iter()
                .any(|&(dx, dy)| label(x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)) != label(x, y))
        };
        Rgb(colour(label(x, y).unwrap(), [x % CELL, y % CELL], &is_near_edge))
    })
}

/// `A` is red, and all the others have one colour.
pub fn blocks(board: &str) -> RgbImage {
    by_cell(board, |label, [x, y], is_near_edge| match label {
        _ if label == '.' || is_near_edge(2) => [225, 228, 232],
        '#' if x.abs_diff(y) < 3 || (x + y).abs_diff(CELL) < 3 => [130, 130, 135],
        '#' => [45, 45, 50],
        _ if is_near_edge(4) => [20, 50, 70],
        'A' => [220, 40, 40],
        _ => [60, 140, 200],
    })
}

/// `a` to `c` differ in colour alone, and `c` to `e` in shape alone.
pub fn gems(board: &str) -> RgbImage {
    by_cell(board, |label, place, _| {
        let [x, y] = place.map(|at| (at as f32 + 0.5 - CELL as f32 / 2.0).abs());
        let (is_inside, colour) = match label {
            'a' => (x.hypot(y) < 24.0, [230, 60, 60]),
            'b' => (x.hypot(y) < 24.0, [70, 200, 90]),
            'c' => (x.hypot(y) < 24.0, [250, 210, 60]),
            'd' => (x.min(y) < 7.0 && x.max(y) < 25.0, [250, 210, 60]),
            'e' => ((13.0..23.0).contains(&x.max(y)), [250, 210, 60]),
            '#' => (x.max(y) < 28.0, if x.max(y) < 24.0 { [135, 135, 138] } else { [95, 95, 98] }),
            _ => (false, [0; 3]),
        };
        [[30, 30, 60], [48, 48, 85], colour][if is_inside { 2 } else { usize::from(x.max(y) > 29.0) }]
    })
}

/// A smooth picture of which no two parts are alike.
pub fn landscape(side: u32) -> RgbImage {
    RgbImage::from_fn(side, side, |x, y| {
        let [x, y] = [x, y].map(|at| at as f32 / side as f32);
        let ripple = (40.0 * (x - 0.3).hypot(y - 0.2)).sin() + (23.0 * x * y + 9.0 * y).sin();
        Rgb([x, 0.5 + ripple / 4.0, 1.0 - y].map(|value| (30.0 + 200.0 * value) as u8))
    })
}

/// Each cell shows the part of the picture at its home, except that of the `blank`.
pub fn scrambled(picture: &RgbImage, homes: &[u32], blank: u32) -> RgbImage {
    let side = homes.len().isqrt() as u32;
    let (mut board, part) =
        (RgbImage::from_pixel(side * CELL, side * CELL, Rgb([40; 3])), picture.width() / side);
    for (cell, &home) in (0..).zip(homes).filter(|&(_, &home)| home != blank) {
        let tile = imageops::crop_imm(picture, home % side * part, home / side * part, part, part).to_image();
        let [x, y] = [cell % side, cell / side].map(|at| i64::from(at * CELL + 1));
        imageops::replace(&mut board, &imageops::thumbnail(&tile, CELL - 2, CELL - 2), x, y);
    }
    board
}

/// In a frame, between a title bar and a row of buttons.
pub fn on_a_phone(board: &RgbImage) -> RgbImage {
    let ([x, y], (width, height)) = (ORIGIN, board.dimensions());
    let mut screen = RgbImage::from_pixel(width + 2 * x, height + 2 * y, Rgb([250, 243, 224]));
    fill(&mut screen, [0, 0, width + 2 * x, 80], [70, 50, 120]);
    for button in 0..3 {
        fill(&mut screen, [x + button * width / 3, y + height + 90, width / 4, 44], [240, 150, 40]);
    }
    fill(&mut screen, [x - 10, y - 10, width + 20, height + 20], [110, 80, 50]);
    imageops::replace(&mut screen, board, x.into(), y.into());
    screen
}

/// As a camera sees it on a table, with its corners at these shares of the photograph's size.
pub fn photographed(picture: &RgbImage, corners: [Point; 4]) -> RgbImage {
    let (width, height) = picture.dimensions();
    let corners = corners.map(|[x, y]| [x * f64::from(width), y * f64::from(height)]);
    let from_photograph = Grid::between(corners, crate::Size::new(1, 1)).unwrap().to_picture.inverse();
    RgbImage::from_fn(width, height, |x, y| {
        let [u, v] = from_photograph.map([x.into(), y.into()]);
        let seen = imageops::sample_bilinear(picture, u as f32, v as f32).unwrap_or(Rgb([90, 70, 60]));
        Rgb(seen.0.map(|value| (f32::from(value) * (1.0 - 0.3 * x as f32 / width as f32)) as u8))
    })
}

pub fn saved(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

pub fn png(picture: &RgbImage) -> Vec<u8> {
    saved(picture, ImageFormat::Png)
}

/// With this Exif orientation.
pub fn jpeg(picture: &RgbImage, orientation: u8) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut file, 70);
    let exif =
        [&b"Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"[..], &[orientation], &[0; 7]].concat();
    encoder.add_app_segment(1, &exif).unwrap();
    encoder
        .encode(picture, picture.width() as u16, picture.height() as u16, jpeg_encoder::ColorType::Rgb)
        .unwrap();
    file
}
