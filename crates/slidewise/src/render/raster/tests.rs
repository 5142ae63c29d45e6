use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};

use super::*;
use crate::{
    grid::Size,
    read::Puzzle,
    render::BoardArt,
    search::{Memory, Stop},
};

const GREYS: [u8; 6] = [45, 85, 125, 165, 205, 245];
const TURNED: [u8; 6] = [4, 1, 5, 2, 6, 3];

/// Exif data whose entries are each a tag, a type, a count and a value, and which then points to `next`.
fn exif(entries: &[(u16, u16, u32, u32)], next: u32) -> Vec<u8> {
    let entry = |&(tag, kind, count, value): &(u16, u16, u32, u32)| {
        [&tag.to_le_bytes()[..], &kind.to_le_bytes(), &count.to_le_bytes(), &value.to_le_bytes()].concat()
    };
    let body: Vec<u8> = entries.iter().flat_map(entry).collect();
    [&b"II*\0\x08\0\0\0"[..], &[entries.len() as u8, 0], &body, &next.to_le_bytes()].concat()
}

fn jpeg(greys: &[u8], width: u16, segments: &[Vec<u8>], progressive: bool) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut file, 100);
    encoder.set_progressive(progressive);
    segments.iter().for_each(|exif| encoder.add_app_segment(1, &[b"Exif\0\0", &exif[..]].concat()).unwrap());
    encoder.encode(greys, width, greys.len() as u16 / width, jpeg_encoder::ColorType::Luma).unwrap();
    file
}

fn photo(file: &[u8], rows: usize, columns: usize) -> Result<Photo, Error> {
    Photo::new(file, Size { rows, columns }, 1.0, &Budget::unlimited())
}

fn reds(file: &[u8], rows: usize, columns: usize) -> Vec<u8> {
    photo(file, rows, columns).unwrap().pixels.pixels().iter().map(|pixel| pixel.red()).collect()
}

fn order(file: &[u8], rows: usize, columns: usize) -> Vec<u8> {
    reds(file, rows, columns).iter().map(|red| red / 40).collect()
}

#[test]
fn a_picture_taken_sideways_is_turned_upright() {
    let taken = |orientation| jpeg(&GREYS, 3, &[exif(&[(0x112, 3, 1, orientation)], 0)], false);
    assert_eq!(order(&taken(1), 2, 3), [1, 2, 3, 4, 5, 6]);
    assert_eq!(order(&taken(3), 2, 3), [6, 5, 4, 3, 2, 1]);
    assert_eq!(order(&taken(6), 3, 2), TURNED);
    assert_eq!(order(&taken(8), 3, 2), [3, 6, 2, 5, 1, 4]);
}

#[test]
fn odd_exif_data_keeps_its_orientation() {
    let (sideways, stray) = ((0x112, 3, 1, 6), 0x7000_0000);
    for segments in [
        vec![exif(&[(0x112, 4, 1, 6)], 0)],
        vec![exif(&[(0x10f, 2, 99, stray), sideways], 0)],
        vec![exif(&[sideways, (0x8769, 4, 1, stray)], 0)],
        vec![exif(&[sideways], stray)],
        vec![exif(&[sideways], 8)],
        vec![exif(&[sideways], 0), exif(&[], 0)],
    ] {
        assert_eq!(order(&jpeg(&GREYS, 3, &segments, false), 3, 2), TURNED, "{segments:?}");
    }
}

#[test]
fn a_png_is_turned_wherever_its_exif_chunk_stands() {
    for is_before in [true, false] {
        let mut file = Vec::new();
        let mut writer = png::Encoder::new(&mut file, 3, 2).write_header().unwrap();
        for is_exif in [is_before, !is_before] {
            match is_exif {
                true => writer.write_chunk(png::chunk::eXIf, &exif(&[(0x112, 3, 1, 6)], 0)),
                false => writer.write_image_data(&GREYS),
            }
            .unwrap();
        }
        writer.finish().unwrap();
        assert_eq!(order(&file, 3, 2), TURNED);
    }
}

#[test]
fn a_jpeg_that_is_cut_off_is_refused() {
    let noise: Vec<u8> = (0..64 * 64_u32).map(|index| (index.pow(2) % 251) as u8).collect();
    for progressive in [false, true] {
        let file = jpeg(&noise, 64, &[], progressive);
        assert!(photo(&file, 2, 2).is_ok());
        for tenths in 3..10 {
            let cut = &file[..file.len() * tenths / 10];
            // A progressive file that is closed after fewer scans is only less sharp.
            let closed = [cut, if progressive { b"" } else { b"\xff\xd9" }].concat();
            for cut in [cut, &closed] {
                assert!(
                    photo(cut, 2, 2).is_err_and(|error| error.cause.contains("cut off")),
                    "{progressive} {tenths}"
                );
            }
        }
    }
}

#[test]
fn the_middle_is_kept_and_what_is_clear_is_white() {
    let (mut file, greys_and_alphas) = (Vec::new(), [1, 255, 20, 255, 0, 0, 0, 51, 2, 255]);
    PngEncoder::new(&mut file).write_image(&greys_and_alphas, 5, 1, ExtendedColorType::La8).unwrap();
    assert_eq!(reds(&file, 1, 3), [20, 255, 204]);
}

#[test]
fn a_picture_is_not_decoded_without_room_for_it() {
    let mut budget = Budget::unlimited();
    budget.memory = Memory::new(10_000);
    let refusal = Photo::new(&jpeg(&[0; 10_000], 100, &[], false), Size::new(2, 2), 0.1, &budget).err();
    assert_eq!(refusal.unwrap().stop, Some(Stop::Memory));
}

#[test]
fn bands_join_without_a_seam() {
    let (game, budget) = (Puzzle::new("BAAC/BAAC/DEEF/DGHF/I..J").game().unwrap(), Budget::unlimited());
    let scene = BoardArt::new(&game).still(&game.owned_cells());
    let mut painter = Painter::new(scene.size, 1.0, None, &budget).unwrap();
    let whole = painter.paint(&scene, 0, painter.height).unwrap();
    let bands =
        (0..painter.height).step_by(20).flat_map(|top| painter.paint(&scene, top, 20).unwrap().take());
    let difference = bands.zip(whole.data()).map(|(part, &whole)| part.abs_diff(whole)).max();
    // The smoothing of an edge may differ where it is clipped; a missing shape differs by far more.
    assert!(difference < Some(80), "{difference:?}");
}
