//! A minute of 64 clients on loopback. Run it with `cargo test --release --test cli load -- --ignored --nocapture`.

use std::{
    fs,
    io::{Read, Write},
    net::TcpStream,
    thread,
    time::{Duration, Instant},
};

use serde_json::json;

use crate::{sandbox::*, server::*};

const MINUTE: Duration = Duration::from_secs(60);
const CLIENTS_OF_A_KIND: usize = 8;
const PAUSE: Duration = Duration::from_millis(50);
const MEMORY_MIB: u64 = 256;
/// The program itself, its connections, and the requests and responses in flight.
const OVERHEAD_MIB: u64 = 64;

/// One request. It gives the HTTP status, or 0 if it did not stay for one.
type Client = fn(&Server) -> u16;

const CLIENTS: [(&str, Client); 8] = [
    ("status", |server| checked(200, server.ask("GET /api", "", "").status)),
    ("play", |server| {
        let (status, replay) = server.post(&json!({"task": "replay", "puzzle": EIGHT, "moves": "D D"}));
        assert_eq!(replay["status"], "done", "{replay}");
        status
    }),
    ("easy search", |server| {
        let (status, answer) = server.post(&json!({"task": "solve", "puzzle": KLOTSKI}));
        assert!(status == 503 || answer["length"] == 81 || answer["status"] == "gave-up", "{answer}");
        status
    }),
    ("hungry search", |server| {
        let board = "ABCDE./FGHIJ./KLMNO./PQRST./UVWXY./......";
        let goal = "YXWVU./TSRQP./ONMLK./JIHGF./EDCBA./......";
        let (status, answer) = server
            .post(&json!({"task": "solve", "puzzle": {"board": board, "goal": goal, "method": "optimal"}}));
        assert!(status == 503 || answer["status"] == "gave-up", "{answer}");
        status
    }),
    ("abandoned search", |server| {
        let _client = server.send("POST /api", STREAM, &endless().to_string());
        thread::sleep(10 * PAUSE);
        0
    }),
    ("stalled headers", |server| {
        let mut client = TcpStream::connect(&server.host).unwrap();
        client.write_all(b"POST /api HTTP/1.1\r\nHo").unwrap();
        client.read_to_end(&mut Vec::new()).unwrap();
        0
    }),
    ("stalled body", |server| checked(408, server.ask("POST /api", "Content-Length: 900000\r\n", "").status)),
    ("large and bad", |server| checked(400, server.ask("POST /api", "", &"[".repeat(900_000)).status)),
];

fn checked(wanted: u16, status: u16) -> u16 {
    assert_eq!(status, wanted);
    status
}

fn keep_asking(server: &Server, client: Client) -> Vec<(Duration, u16)> {
    let (started, mut outcomes) = (Instant::now(), Vec::new());
    while started.elapsed() < MINUTE {
        let asked = Instant::now();
        let status = client(server);
        outcomes.push((asked.elapsed(), status));
        thread::sleep(PAUSE);
    }
    outcomes
}

#[test]
#[ignore = "takes a minute"]
fn the_server_holds_up_under_64_clients() {
    let server = &Server::start(&["--memory", &format!("{MEMORY_MIB}M"), "--time-limit", "2"]);
    thread::scope(|scope| {
        let start =
            |client| [(); CLIENTS_OF_A_KIND].map(|()| scope.spawn(move || keep_asking(server, client)));
        for (name, threads) in CLIENTS.map(|(name, client)| (name, start(client))) {
            let mut outcomes: Vec<_> =
                threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect();
            outcomes.sort();
            let (count, busy) = (outcomes.len(), outcomes.iter().filter(|outcome| outcome.1 == 503).count());
            let [median, slow] = [50, 99].map(|percent| outcomes[count * percent / 100].0);
            println!(
                "{name}: {count} requests, {busy} turned away; median {median:.1?}, 99% within {slow:.1?}"
            );
        }
    });
    wait_until(|| server.searching() == 0);
    assert_eq!(server.post(&json!({"task": "solve", "puzzle": EIGHT})).1["length"], 31);
    let status = fs::read_to_string(format!("/proc/{}/status", server.child.id())).unwrap();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")).unwrap();
    let peak = peak.parse::<u64>().unwrap() / 1024;
    println!("peak memory: {peak} MiB under --memory {MEMORY_MIB}M");
    assert!(peak < MEMORY_MIB + OVERHEAD_MIB);
}
