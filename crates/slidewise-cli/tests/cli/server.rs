//! A running server, and a bare HTTP client for it.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::Child,
};

use serde_json::{Value, json};

use crate::sandbox::*;

/// The program's server on a free loopback port, for as long as this lives.
pub struct Server {
    pub child: Child,
    pub host: String,
    _sandbox: Sandbox,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        let sandbox = Sandbox::new();
        let child = sandbox
            .write("secret.txt", "secret")
            .spawn(&[&["serve", "--port", "0", "--json"], flags].concat());
        Self::of(child, sandbox)
    }

    /// With so many kB of address space.
    #[cfg(target_os = "linux")]
    pub fn capped(cap: usize, flags: &str) -> Self {
        let sandbox = Sandbox::new();
        Self::of(
            sandbox.spawn_shell(&format!("ulimit -v {cap}; exec \"$0\" serve --port 0 --json {flags}")),
            sandbox,
        )
    }

    fn of(mut child: Child, sandbox: Sandbox) -> Self {
        let line = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let url = json_lines(&line)[0]["url"].as_str().unwrap().to_owned();
        assert!(url.starts_with("http://127.0.0.1:"), "{url}");
        Self { child, host: url["http://".len()..].trim_end_matches('/').to_owned(), _sandbox: sandbox }
    }

    /// HTTP/1.0, so that a response is neither chunked nor kept alive.
    pub fn send(&self, target: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let host = if headers.contains("Host:") { String::new() } else { format!("Host: {}\r\n", self.host) };
        let length =
            if body.is_empty() { String::new() } else { format!("Content-Length: {}\r\n", body.len()) };
        write!(stream, "{target} HTTP/1.0\r\n{host}{headers}{length}\r\n{body}").unwrap();
        stream
    }

    pub fn ask(&self, target: &str, headers: &str, body: &str) -> Reply {
        let mut text = String::new();
        self.send(target, headers, body).read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Reply { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }

    pub fn post(&self, request: &Value) -> (u16, Value) {
        let reply = self.ask("POST /api", "", &request.to_string());
        (reply.status, serde_json::from_str(&reply.body).unwrap())
    }

    pub fn searching(&self) -> Value {
        json_lines(&self.ask("GET /api", "", "").body)[0]["searching"].clone()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

pub fn endless() -> Value {
    json!({"task": "solve", "puzzle": {"board": ENDLESS, "method": "optimal"}})
}

pub const STREAM: &str = "Accept: application/x-ndjson\r\n";
