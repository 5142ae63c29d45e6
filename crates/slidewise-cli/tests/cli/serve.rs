use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::Child,
};

use serde_json::{Value, json};

use crate::sandbox::*;

/// The program's server on a free loopback port, for as long as this lives.
struct Server {
    child: Child,
    host: String,
    _sandbox: Sandbox,
}

struct Reply {
    status: u16,
    head: String,
    body: String,
}

impl Server {
    fn start(flags: &[&str]) -> Self {
        let sandbox = Sandbox::new();
        let mut child = sandbox
            .write("secret.txt", "secret")
            .spawn(&[&["serve", "--port", "0", "--json"], flags].concat());
        let line = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let url = json_lines(&line)[0]["url"].as_str().unwrap().to_owned();
        assert!(url.starts_with("http://127.0.0.1:"), "{url}");
        Self { child, host: url["http://".len()..].trim_end_matches('/').to_owned(), _sandbox: sandbox }
    }

    /// HTTP/1.0, so that a response is neither chunked nor kept alive.
    fn send(&self, target: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let host = if headers.contains("Host:") { String::new() } else { format!("Host: {}\r\n", self.host) };
        let length =
            if body.is_empty() { String::new() } else { format!("Content-Length: {}\r\n", body.len()) };
        write!(stream, "{target} HTTP/1.0\r\n{host}{headers}{length}\r\n{body}").unwrap();
        stream
    }

    fn ask(&self, target: &str, headers: &str, body: &str) -> Reply {
        let mut text = String::new();
        self.send(target, headers, body).read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Reply { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }

    fn post(&self, request: &Value) -> (u16, Value) {
        let reply = self.ask("POST /api", "", &request.to_string());
        (reply.status, serde_json::from_str(&reply.body).unwrap())
    }

    fn searching(&self) -> Value {
        json_lines(&self.ask("GET /api", "", "").body)[0]["searching"].clone()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

fn endless() -> Value {
    json!({"task": "solve", "puzzle": {"board": ENDLESS, "method": "optimal"}})
}

const STREAM: &str = "Accept: application/x-ndjson\r\n";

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
    assert_eq!(server.post(&json!({"task": "read", "puzzle": EIGHT})).0, 200);
    assert_eq!(server.post(&endless()).0, 503);
}
