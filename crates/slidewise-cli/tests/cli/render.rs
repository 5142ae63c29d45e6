use std::fs;

use strum::VariantArray;

use crate::sandbox::*;

const NEAR: &str = "1 2 3/4 0 6/7 5 8";

fn png_size(sandbox: &Sandbox, name: &str) -> [u32; 2] {
    let bytes = fs::read(sandbox.path(name)).unwrap();
    assert!(bytes.starts_with(b"\x89PNG"));
    [16, 20].map(|at| u32::from_be_bytes(bytes[at..at + 4].try_into().unwrap()))
}

#[test]
fn every_kind_is_drawn_in_every_format() {
    let sandbox = Sandbox::new();
    for (puzzle, label) in
        [(NEAR, ">8<"), (LANES, ">C<"), (r#"{"kind":"gems","board":"q.../zzqz/qqzq"}"#, ">z<")]
    {
        sandbox.run(&["render", puzzle, "-o", "-"]).says(0, &["<svg", label]);
        sandbox
            .run(&["render", puzzle, "-o", "-", "--sheet"])
            .says(0, &["A solution in", ">1.  ", ">Solved<"]);
        sandbox.run(&["render", puzzle, "-o", "a.png", "--width", "90"]).says(0, &[]);
        assert_eq!(png_size(&sandbox, "a.png")[0], 90);
        sandbox.run(&["render", puzzle, "-o", "a.gif", "--width", "60"]).says(0, &[]);
        let gif = fs::read(sandbox.path("a.gif")).unwrap();
        let frames = gif.windows(3).filter(|bytes| bytes == b"\x21\xf9\x04").count();
        assert!(gif.starts_with(b"GIF89a") && frames > 5, "{frames} frames");
    }
}

#[test]
fn the_decision_tree_shows_every_rule() {
    let svg = run(&["render", "--decision-tree", "-o", "-"]).out;
    for rule in slidewise::Rule::VARIANTS {
        assert!(svg.contains(&format!(">{}<", rule.title())), "{rule}");
    }
}

#[test]
fn labels_stay_text() {
    let puzzle = r#"{"board": "\"</text><script>\" 曹/\"a&b\" _", "goal": "? ?/? _"}"#;
    let drawn = run(&["render", puzzle, "-o", "-"]);
    drawn.says(0, &["&lt;/text&gt;&lt;script&gt;", ">a&amp;b<", "fill=\"#1f2937\">曹<"]);
    assert!(!drawn.out.contains("<script"));
}

#[test]
fn a_picture_is_cut_into_tiles_unless_it_is_too_large_or_broken() {
    let sandbox = Sandbox::new();
    let with_image = |name| sandbox.run(&["render", NEAR, "--image", name, "-o", "-"]);
    sandbox.run(&["render", KLOTSKI, "-o", "photo.png", "--width", "50"]).says(0, &[]);
    assert_eq!(with_image("photo.png").out.matches("href=\"#photo\"").count(), 8);
    sandbox.run(&["render", NEAR, "--image", "photo.png", "-o", "photo.png"]).says(2, &["would replace"]);

    let mut bytes = fs::read(sandbox.path("photo.png")).unwrap();
    sandbox.write("cut.png", &bytes[..60]).write("text.jpg", "no picture");
    // Another width and height, and the checksum of such a header.
    bytes[16..24].copy_from_slice(&[0, 1, 0, 0, 0, 1, 0, 0]);
    bytes[29..33].copy_from_slice(&[0x6c, 0x84, 0x30, 0xe3]);
    sandbox.write("huge.png", bytes);
    with_image("huge.png").says(2, &["65536 pixels wide", "limit"]);
    with_image("cut.png").says(2, &["cannot be read"]);
    with_image("text.jpg").says(2, &["not a PNG, JPEG, GIF, BMP or WebP file"]);
}

#[test]
fn without_a_solution_the_old_file_stays() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.write("old.gif", "old").run(&["render", LOYD, "-o", "old.gif"]).code, 1);
    assert_eq!(sandbox.read("old.gif"), "old");
}

#[test]
#[cfg(unix)]
fn a_replaced_file_keeps_its_links_and_permissions() {
    let sandbox = Sandbox::new();
    let script = r#"chmod 640 old.svg; ln -s old.svg link.svg; "$0" render '1 2/0 3' -o link.svg; ls -lA"#;
    sandbox.write("old.svg", "old").shell(script).says(0, &["-rw-r-----", "link.svg -> old.svg"]);
    assert!(sandbox.read("old.svg").starts_with("<svg"));
}
