use serde_json::json;

use crate::{sandbox::*, server::*};

#[test]
fn it_answers_each_task() {
    let server = Server::start(&[]);
    let (status, answer) = server.post(&json!({"task": "solve", "puzzle": {"board": EIGHT, "id": 4}}));
    assert_eq!((status, &answer["length"], &answer["id"]), (200, &json!(31), &json!(4)));
    let played = |task| server.post(&json!({"task": task, "puzzle": EIGHT, "moves": answer["moves"]})).1;
    assert_eq!(played("verify")["status"], "solved");
    assert_eq!(played("replay")["steps"][30]["solved"], true);
    assert_eq!(server.post(&json!({"task": "check", "puzzle": LOYD})).1["code"], "parity");
    assert_eq!(
        server.post(&json!({"task": "read", "puzzle": [[1, 2], [0, 3]]})).1["cells"],
        json!(["1", "2", "0", "3"])
    );
}

#[test]
fn bad_requests_are_answered_in_json() {
    let server = Server::start(&[]);
    let (status, invalid) = server.post(&json!({"task": "solve", "puzzle": "1 2\n2 0"}));
    assert_eq!((status, &invalid["line"], &invalid["column"]), (400, &json!(2), &json!(1)));
    for request in
        [json!([]), json!({"task": "dance"}), json!({"task": "check", "puzzle": EIGHT, "goal": "snail"})]
    {
        let (status, invalid) = server.post(&request);
        assert_eq!((status, &invalid["status"]), (400, &json!("invalid")), "{request}");
    }
    assert_eq!(server.ask("POST /api", "Content-Length: 2000000\r\n", "").status, 413);
}

#[test]
fn foreign_hosts_and_origins_are_refused() {
    let server = Server::start(&["--allow-host", "puzzles.test"]);
    let ours = format!("Origin: http://{}\r\n", server.host);
    for (headers, status) in [
        ("Host: other.test\r\n", 403),
        ("Host: localhost\r\nHost: other.test\r\n", 403),
        ("Origin: http://other.test\r\n", 403),
        ("Origin: http://127.0.0.1:1\r\n", 403),
        ("Origin: null\r\n", 403),
        ("Host: puzzles.test\r\nOrigin: https://puzzles.test\r\n", 200),
        (&ours, 200),
    ] {
        let reply = server.ask("GET /api", headers, "");
        assert_eq!(reply.status, status, "{headers}");
        assert!(reply.head.contains("content-security-policy: default-src 'self'"));
    }
}

#[test]
fn no_request_reads_a_file() {
    let server = Server::start(&[]);
    for target in ["GET /secret.txt", "GET /../Cargo.toml", "GET /%2e%2e/Cargo.toml"] {
        assert_eq!(server.ask(target, "", "").status, 404, "{target}");
    }
    let (_, response) =
        server.post(&json!({"task": "read", "puzzle": {"board": "1 2/0 3", "goal": "secret.txt"}}));
    assert_eq!(response["status"], "invalid");
}

#[test]
fn a_search_streams_its_progress_and_ends_at_the_server_s_time_limit() {
    let server = Server::start(&["--time-limit", "0.6"]);
    let mut lines = json_lines(&server.ask("POST /api", STREAM, &endless().to_string()).body);
    assert_eq!(lines.pop().unwrap()["code"], "time");
    assert!(!lines.is_empty() && lines.iter().all(|line| line["progress"].is_string()), "{lines:?}");
}

#[test]
fn a_search_ends_at_the_server_s_memory_limit() {
    let server = Server::start(&["--search-memory", "4K"]);
    let (_, answer) =
        server.post(&json!({"task": "solve", "puzzle": {"board": KLOTSKI, "method": "optimal"}}));
    assert_eq!(answer["code"], "memory");
}

#[test]
fn a_small_request_cannot_make_the_server_hold_much() {
    let server = Server::start(&["--search-memory", "1M"]);
    let row = (0..1000).map(|tile| format!("{tile} ")).collect::<String>() + "/";
    for (task, moves) in [("verify", "L999R999".repeat(9000)), ("replay", "L ".repeat(900))] {
        let (status, response) = server.post(&json!({"task": task, "puzzle": row, "moves": moves}));
        assert_eq!((status, &response["code"]), (200, &json!("memory")), "{task}");
    }
}

#[test]
fn a_search_stops_when_its_client_leaves() {
    let server = Server::start(&["--time-limit", "1000"]);
    for headers in ["", STREAM] {
        let client = server.send("POST /api", headers, &endless().to_string());
        wait_until(|| server.searching() == 1);
        drop(client);
        wait_until(|| server.searching() == 0);
    }
}

#[test]
fn further_searches_are_turned_away_but_play_goes_on() {
    let server = Server::start(&["--searches", "1", "--threads", "1"]);
    let _client = server.send("POST /api", "", &endless().to_string());
    wait_until(|| server.searching() == 1);
    for task in
        [json!({"task": "read", "puzzle": EIGHT}), json!({"task": "replay", "puzzle": EIGHT, "moves": "D D"})]
    {
        assert_eq!(server.post(&task).1["status"], "done", "{task}");
    }
    assert_eq!(server.post(&endless()).0, 503);
}
