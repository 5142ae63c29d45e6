use std::fs;

use serde_json::json;

use crate::{sandbox::*, server::*};

#[test]
fn a_picture_is_shown_as_it_was_read_and_solved() {
    let sandbox = Sandbox::new();
    sandbox.run(&["render", EIGHT, "-o", "shot.png"]).says(0, &[]);
    sandbox.run(&["solve", "shot.png"]).says(0, &["8  6  7", "31 moves", "proved optimal"]);
    let piped = sandbox.feed(&["convert", "-", "--size", "3x3"], fs::read(sandbox.path("shot.png")).unwrap());
    assert_eq!(piped.json()["board"], EIGHT);
    assert_eq!(
        sandbox.run(&["solve", "8 6 7/2 5 4/3 1 0", "--goal", "shot.png", "--json"]).json()["length"],
        1
    );
    sandbox.run(&["solve", "shot.png", "--crop", "0,0,20,20"]).says(2, &["no puzzle", "--crop", "--size"]);
    sandbox.run(&["solve", "missing.PNG"]).says(2, &["no such file"]);
}

#[test]
fn a_doubtful_reading_is_shown_to_be_corrected() {
    let doubtful = json!({"board": "2 1/3 0", "meta": {"doubts": [{"row": 0, "column": 1}]}}).to_string();
    let refused = run(&["solve", &doubtful]);
    refused.says(2, &["row 1, column 2 is in doubt", "\"2 1/3 0\" --"]);
    assert!(refused.out.contains("[1]") && !refused.out.to_lowercase().contains("unsolvable"));

    let arguments =
        refused.err.lines().find(|line| line.contains("\" --")).unwrap().split('"').collect::<Vec<_>>();
    let flags = arguments[2].split_whitespace();
    run(&["solve", arguments[1]].into_iter().chain(flags).collect::<Vec<_>>()).says(1, &[]);
}

#[test]
fn the_server_takes_a_large_picture_at_its_own_address() {
    let sandbox = Sandbox::new();
    sandbox.run(&["render", EIGHT, "-o", "shot.png"]).says(0, &[]);
    let mut file = fs::read(sandbox.path("shot.png")).unwrap();
    file.resize(2 << 20, 0);
    let request = json!({"task": "solve", "puzzle": slidewise::Board::from_file(&file).unwrap()}).to_string();
    let server = Server::start(&[]);
    let reply = server.ask("POST /api/pictures", "", &request);
    assert!(reply.status == 200 && reply.body.contains("\"length\":31"), "{}", reply.body);
    assert_eq!(server.ask("POST /api/pictures", "Content-Length: 40000000\r\n", "").status, 413);
}

#[test]
fn doubts_are_not_lost_with_the_meta_that_holds_them() {
    let puzzle = r#"{"board": "1 2/0 3", "meta": {"doubts": [{"row": 1, "column": 1}]}}"#;
    run(&["convert", puzzle, "--to", "text"]).says(2, &["read as 1 2/0 3", "in doubt"]);
    run(&["solve", puzzle, "--meta", "mine"]).says(2, &["in doubt"]);
    run(&["solve", puzzle, "--meta", r#"{"doubts": []}"#]).says(0, &["proved optimal"]);
}
